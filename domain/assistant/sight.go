package assistant

import (
	"cmp"
	"context"
	"slices"

	"stet/domain/fault"
	"stet/domain/workspace"
)

// errOutOfSight stands in for all that was said in a run, for its member and for the model alike.
var errOutOfSight = fault.New(fault.NotFound, "this reply drew on a page that you can no longer see, so it is withheld")

// draw notes pages whose titles or text may get into what the run says.
func (t *turn) draw(pageIDs ...string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, id := range pageIDs {
		if id != "" && !slices.Contains(t.run.Extras.Drawn, id) {
			t.run.Extras.Drawn = append(t.run.Extras.Drawn, id)
		}
	}
}

func (t *turn) drawOn(reply toolReply) {
	t.draw(reply.DocumentID)
	for _, found := range reply.Results {
		t.draw(found.DocumentID)
	}
	for _, listed := range reply.Documents {
		t.draw(listed.ID)
	}
}

// checkSight refuses once a page that the run drew on is hidden from its member.
func (t *turn) checkSight(ctx context.Context) error {
	t.mu.Lock()
	drawn := t.run.Extras.Drawn
	t.mu.Unlock()
	if erased, err := t.anyErased(ctx, t.DB, drawn); erased || err != nil {
		return cmp.Or[error](err, errErased)
	}
	hidden, err := t.Workspace.AnyHidden(ctx, t.caller, drawn...)
	if hidden {
		return errOutOfSight
	}
	return err
}

// whileAdmitted ends a run as soon as its member loses their role, or the sight of a page that it drew on.
func (t *turn) whileAdmitted(ctx context.Context) (context.Context, *workspace.Watch) {
	return t.Workspace.Watch(ctx, func(ctx context.Context) error {
		return cmp.Or(t.Workspace.CheckUnchanged(ctx, t.caller), t.checkSight(ctx))
	})
}

// withheld is the progress of a run that is out of sight.
func (p progress) withheld() progress {
	why := errOutOfSight
	if p.run.Extras.Erased {
		why = errErased
	}
	p.events = []Event{{Type: runStarted, Protocol: protocol, ThreadID: p.run.SessionID, RunID: p.run.ID}, Refused(why)}
	p.turn, p.outOfSight = nil, true
	return p
}
