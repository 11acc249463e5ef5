package ops

import (
	"context"

	"stet/domain/workspace"
)

// ReplaceBlank gives the place of a page that is still blank to a new sibling. Any other page stays as it is.
func (e *Executor) ReplaceBlank(ctx context.Context, caller workspace.Caller, blankID, withID string) error {
	if _, err := e.workspace.Page(ctx, caller, blankID); err != nil {
		return err
	}
	head, err := e.live.Head(ctx, blankID)
	if err != nil || len(head.Page.Body()) > 0 {
		return err
	}
	if err = e.workspace.Replace(ctx, caller, blankID, withID); err == nil {
		e.live.Notify(caller.Workspace.ID)
	}
	return err
}
