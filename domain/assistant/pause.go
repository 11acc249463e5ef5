package assistant

import (
	"cmp"
	"context"
	"fmt"

	"stet/domain/fault"
	"stet/domain/ops"
	"stet/domain/review"
	"stet/domain/store"
	"stet/domain/workspace"
)

// pause is a run that has ended to wait for a decision on a shadow. It is stored, so it outlasts a restart.
type pause struct {
	ShadowID  string `json:"shadow_id"`
	CallID    string `json:"call_id"`
	Operation string `json:"operation"`
	Title     string `json:"title"`
	Warning   string `json:"warning,omitzero"`
	Agent     *agent `json:"agent,omitzero"` // nil if nothing is left to do afterwards

	runID, resumedBy string
}

func (p *pause) confirms() bool { return p.Operation != waitForReview }

func (p *pause) interrupt() Interrupt {
	if p.confirms() {
		question := fmt.Sprintf("Confirm %s for %q?", p.Operation, p.Title)
		if p.Warning != "" {
			question += " Note that " + p.Warning + "."
		}
		return Interrupt{p.ShadowID, "tool_call", p.CallID, question}
	}
	return Interrupt{p.ShadowID, "review", p.CallID, "Review the staged changes, then resume."}
}

// Answer is a person's reply to an interrupt.
type Answer struct {
	SessionID, RunID string // the run's is made if empty
	InterruptID      string
	Cancelled        bool
	Approved         *bool // a confirmation that is not cancelled needs it
}

// Resume settles an interrupt from what was stored, and begins the run that goes on from it.
// It returns that run's id. A second answer changes nothing, and gets the first one's run.
func (s *Service) Resume(ctx context.Context, person workspace.Caller, answer Answer) (string, error) {
	s.resuming.Lock()
	defer s.resuming.Unlock()
	ctx = context.WithoutCancel(ctx)
	unknown := fault.New(fault.NotFound, "this thread has no interrupt with the id %.40q", answer.InterruptID)
	p, err := store.One(ctx, s.DB, unknown, func(p *pause) []any { return []any{store.JSON(p), &p.runID, &p.resumedBy} },
		`SELECT state, run_id, resumed_by FROM run_pauses WHERE shadow_id = ?`, answer.InterruptID)
	if err != nil {
		return "", err
	}
	paused, err := s.progress(ctx, person, p.runID)
	switch {
	case fault.Is(err, fault.NotFound) || err == nil && paused.run.SessionID != answer.SessionID:
		return "", unknown
	case err != nil || p.resumedBy != "":
		return p.resumedBy, err
	case paused.outOfSight:
		return "", errOutOfSight
	case p.confirms() && !answer.Cancelled && answer.Approved == nil:
		return "", fault.New(fault.InvalidRequest, `the payload must be {"approved": true} or {"approved": false}`)
	}
	approved := !answer.Cancelled && (answer.Approved == nil || *answer.Approved)
	// The pages are not frozen again: the agent has its own record of them, and the decision may delete one.
	request := requestOf(paused.run)
	request.RunID, request.PageID, request.Extras = answer.RunID, "", review.Extras{}
	t, err := s.newTurn(ctx, person, request)
	if err != nil {
		return "", err
	}
	t.run.ParentID, t.run.PageID, t.run.Extras, t.run.Intent, t.run.Route = p.runID, paused.run.PageID, paused.run.Extras, paused.run.Intent, paused.run.Route
	s.mu.Lock()
	_, err = s.isRepeat(ctx, s.DB, t.run)
	s.mu.Unlock()
	if err != nil {
		return "", err
	}
	result, err := t.settle(ctx, person, &p, approved)
	if err != nil {
		return "", err
	}
	reply, err := readReply(result, nil)
	if err != nil {
		return "", err
	}
	// Settling twice is harmless, so a crash before this write loses nothing.
	s.mu.Lock()
	defer s.mu.Unlock()
	claimed, err := t.claim(ctx, func(tx *store.Tx) (bool, error) {
		// Another server may have had the same answer.
		resumedBy, err := store.One(ctx, tx, nil, store.Column[string], `SELECT resumed_by FROM run_pauses WHERE run_id = ?`, p.runID)
		if p.resumedBy = cmp.Or(resumedBy, t.run.ID); resumedBy != "" || err != nil {
			return false, err
		}
		return true, tx.Exec(`UPDATE run_pauses SET resumed_by = ? WHERE run_id = ?`, t.run.ID, p.runID)
	})
	if claimed {
		s.launch(t, func(ctx context.Context) error { return t.goOn(ctx, &p, reply, approved) })
	}
	return p.resumedBy, err
}

// settle makes the person's decision, if none has been made elsewhere, and reads back what stands.
func (t *turn) settle(ctx context.Context, person workspace.Caller, p *pause, approved bool) (any, error) {
	if !p.confirms() {
		return t.Review.Shadow(ctx, person, p.ShadowID)
	}
	decide := t.Review.Reject
	if approved {
		decide = t.Review.Accept
	}
	shadow, err := decide(ctx, person, p.ShadowID, review.Verdict{})
	if fault.Is(err, fault.ShadowClosed) {
		shadow, err = t.Review.Shadow(ctx, person, p.ShadowID)
	}
	if err != nil {
		return nil, err
	}
	result := &ops.Result{
		DocumentID: shadow.Changes[0].PageID, Title: p.Title, Changes: shadow.Changes, RequiresReview: shadow.IsOpen(), ShadowID: shadow.ID, RunID: shadow.Run.PublicID(),
	}
	if page, err := t.freeze(ctx, result.DocumentID); err == nil {
		result.Title, result.Version = page.title, page.Version
	}
	return result, nil
}

func (t *turn) goOn(ctx context.Context, p *pause, reply toolReply, approved bool) error {
	t.report(p.CallID, reply)
	if p.confirms() {
		approved = reply.Changes[0].Status == string(review.Accepted)
	}
	if p.Agent == nil || !approved {
		return nil
	}
	if err := t.connect(ctx); err != nil {
		return err
	}
	p.Agent.answer(reply.brief(), false)
	return t.runAgent(ctx, p.Agent)
}
