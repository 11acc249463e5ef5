package ops

import (
	"context"
	"time"

	"stet/domain/fault"
	"stet/domain/review"
	"stet/domain/workspace"
)

// defaultWait is just under the minute after which MCP clients commonly give up on a call.
const defaultWait = 50 * time.Second

type waitParams struct {
	ShadowID string `json:"shadow_id" jsonschema:"The shadow that a write returned."`
	Seconds  *int   `json:"timeout_seconds,omitempty" jsonschema:"How long to wait, from 0 to 600. By default 50."`
}

// WaitForReview is a tool for callers that cannot use the route of a shadow. It is not in the table, as it is about no page.
var WaitForReview = reads("wait_for_review",
	"Wait until a person decides on a shadow, then get each change's status. Call again while the status is pending_review or partially_accepted.",
	func(c *call, p waitParams) (*review.Shadow, error) {
		patience := defaultWait
		if p.Seconds != nil {
			if *p.Seconds < 0 || *p.Seconds > int(review.MaxWait.Seconds()) {
				return nil, fault.New(fault.InvalidRequest, "timeout_seconds must be from 0 to %.0f", review.MaxWait.Seconds())
			}
			patience = time.Duration(*p.Seconds) * time.Second
		}
		return c.review.Wait(c.ctx, c.caller, p.ShadowID, patience)
	})

// Wait carries out WaitForReview. It answers early if ctx ends.
func (e *Executor) Wait(ctx context.Context, caller workspace.Caller, params Params) (any, error) {
	c := &call{Executor: e, ctx: ctx, caller: caller, op: WaitForReview}
	if err := params.check(c.op.Name, c.op.Schema); err != nil {
		return nil, err
	}
	act, err := c.op.prepare(c, params)
	if err != nil {
		return nil, err
	}
	return act.read(c)
}
