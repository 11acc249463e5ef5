package ops

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"stet/domain/comment"
	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/live"
	"stet/domain/review"
	"stet/domain/search"
	"stet/domain/store"
	"stet/domain/throttle"
	"stet/domain/workspace"
)

// Executor carries out operations, the same way for every caller.
type Executor struct {
	db        *store.DB
	workspace *workspace.Service
	live      *live.Service
	search    *search.Service
	comments  *comment.Service
	review    *review.Service
	reviewURL func(shadowID string) string
	rereads   *throttle.Throttle
}

// New makes the executor. reviewURL gives the address at which a person reviews a shadow.
func New(db *store.DB, workspaces *workspace.Service, pages *live.Service, index *search.Service, comments *comment.Service, reviews *review.Service,
	reviewURL func(string) string,
) *Executor {
	return &Executor{
		db: db, workspace: workspaces, live: pages, search: index, comments: comments, review: reviews, reviewURL: reviewURL,
		rereads: throttle.New(1, rereadGap),
	}
}

// call is one operation on its way through the executor.
type call struct {
	*Executor
	ctx    context.Context
	caller workspace.Caller
	op     *Operation
	run    *review.Run
	shared struct {
		DocumentID string `json:"document_id"`
		ParentID   string `json:"parent_id"`
		Writing    `json:",embed"`
	}
	stage *review.Stage // the page, through the caller's shadow if they named one
	// remember stores a write's result in the write's own transaction. It may be nil.
	remember func(*store.Tx, any) error
	thread   *comment.Post   // that a suggestion opens
	threads  []comment.Saved // that a snapshot brings into the page
}

// Execute carries out a call. An agent's write belongs to run, or to a new run if that is nil.
func (e *Executor) Execute(ctx context.Context, caller workspace.Caller, request Call, run *review.Run) (any, error) {
	c := &call{Executor: e, ctx: ctx, caller: caller, run: run}
	result, audited, err := c.execute(request)
	if err != nil || !audited && !c.isReread() {
		deed := workspace.Deed{Operation: request.Operation, PageID: c.shared.DocumentID, Outcome: "done"}
		if c.shared.DryRun {
			deed.Outcome = "dry_run"
		}
		if run != nil {
			deed.RunID = run.ID
		}
		e.workspace.AuditLater(caller, deed, err)
	}
	return result, err
}

// rereadGap is how long one audit record stands for the same export of a page. A mirror asks again after every edit.
const rereadGap = time.Hour

func (c *call) isReread() bool {
	if c.op != exportDocument || c.run != nil {
		return false
	}
	_, wait := c.rereads.Take(strings.Join([]string{c.caller.Member.ID, c.caller.Agent.TokenID, c.shared.DocumentID}, " "))
	return wait > 0
}

// execute reports whether the audit record went into the transaction of a write.
func (c *call) execute(request Call) (result any, audited bool, err error) {
	if c.op, err = lookUp(request.Operation); err != nil {
		return nil, false, err
	}
	// Read first, so that the audit record of a refusal names its page.
	unreadable := request.Params.decode(&c.shared)
	if err := c.op.checkAllowed(c.caller); err != nil {
		return nil, false, err
	}
	if c.op.Schema.Properties["document_id"] == nil && c.shared.DocumentID == "" {
		delete(request.Params, "document_id")
	}
	if err := cmp.Or(request.Params.check(c.op.Name, c.op.Schema), unreadable); err != nil {
		return nil, false, err
	}
	act, err := c.op.prepare(c, request.Params)
	switch {
	case err != nil:
		return nil, false, err
	case slices.Contains(c.op.Schema.Required, "document_id") && c.shared.DocumentID == "":
		return nil, false, fault.New(fault.InvalidRequest, "document_id is empty; list_documents gives the ids of pages")
	case act.read != nil:
		result, err = act.read(c)
		return result, false, err
	case request.Key != "" && !c.shared.DryRun:
		result, err = c.writeOnce(request, act)
		return result, true, err
	}
	result, err = c.write(act)
	return result, !c.shared.DryRun, err
}

func (c *call) target() review.Target {
	target := review.Target{PageID: cmp.Or(c.shared.DocumentID, c.shared.ParentID), ShadowID: c.shared.ShadowID, Run: c.run, More: c.shared.More}
	if target.Run == nil {
		target.Run = review.NewRun(c.caller)
		target.Run.Scope, target.Run.PageID = c.shared.AllowedBlockIDs, c.shared.DocumentID
		if target.Run.IsSuggestion() {
			target.Run.Route = "suggestion"
		}
	}
	return target
}

// keep stores a write's result with its idempotency key, if it has one.
func (c *call) keep(tx *store.Tx, result any) error {
	if c.remember == nil {
		return nil
	}
	return c.remember(tx, result)
}

// open finds the page that a read is about, and returns its content.
func (c *call) open() (page *doc.Node, err error) {
	if c.stage, err = c.review.Open(c.ctx, c.caller, c.target()); err != nil {
		return nil, err
	}
	return c.stage.Page(c.ctx)
}

// version is that of the open page, or 0 if it is still only proposed.
func (c *call) version() int {
	if c.stage.Head == nil {
		return 0
	}
	return c.stage.Head.Version
}

func (c *call) title() string {
	if proposed := c.stage.NewPage(); proposed != nil {
		return proposed.Title
	}
	return c.stage.Stored.Title
}
