package assistant

import (
	"context"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"stet/domain/fault"
	"stet/domain/review"
	"stet/domain/store"
	"stet/domain/workspace"
)

// Exchange is a request and what has come of it, as the chat shows it.
type Exchange struct {
	Run     review.Run
	Parts   []Part
	Shadows []*review.Shadow // what its tools staged, as that stands now
	Failure *fault.Error
	// Withheld says that Failure stands in for the reply, which drew on a page that is hidden or gone.
	Withheld bool
	Ended    bool
	Stopped  bool
	// PausedOn is the shadow for which the run ended to wait, and Resumed whether another has gone on from there.
	PausedOn string
	Resumed  bool
}

// Progress grows as the run says or does more, so of two readings it tells the later.
func (e Exchange) Progress() (sum int) {
	for _, part := range e.Parts {
		if sum += 1 + len(part.Text); part.Done {
			sum++
		}
	}
	return sum
}

// CanGoOn reports whether an agent is still paused on a shadow that has since been decided on.
func (e Exchange) CanGoOn() bool {
	return !e.Resumed && e.Run.UsesModel() && slices.ContainsFunc(e.Shadows, func(s *review.Shadow) bool { return s.ID == e.PausedOn && !s.IsOpen() })
}

// TitleOf returns the title that a page had when the run first worked on it, or "".
func (e Exchange) TitleOf(pageID string) string {
	for _, part := range e.Parts {
		if part.Title != "" && part.Argument("document_id") == pageID {
			return part.Title
		}
	}
	return ""
}

// Part is something that was said, in Markdown, or else a tool call.
type Part struct {
	Text string

	Operation, arguments string
	Gist
	Done bool

	id string
}

// Reads reports whether the part is a call that changes nothing.
func (p Part) Reads() bool { return slices.Contains(reading, p.Operation) }

// Argument returns one of a tool call's arguments, if it is text.
func (p Part) Argument(name string) string {
	var arguments map[string]any
	_ = json.Unmarshal([]byte(p.arguments), &arguments) // a part that is text has none
	text, _ := arguments[name].(string)
	return text
}

func read(p progress) Exchange {
	e := Exchange{Run: p.run, Ended: p.ended(), Withheld: p.outOfSight}
	for _, event := range joinText(p.events) {
		call := slices.IndexFunc(e.Parts, func(part Part) bool { return part.id != "" && part.id == event.CallID })
		switch {
		case event.Type == textContent:
			e.Parts = append(e.Parts, Part{Text: event.Delta})
		case event.Type == toolStart:
			e.Parts = append(e.Parts, Part{Operation: event.CallName, id: event.CallID})
		case event.Type == toolArgs:
			e.Parts[call].arguments = event.Delta
		case event.Type == toolResult && call >= 0:
			e.Parts[call].Gist, e.Parts[call].Done = event.Gist, true
		case event.Type == runError:
			e.Failure = &fault.Error{Code: event.Code, Message: event.Message}
		case event.Outcome != nil && event.Outcome.Type == cancelled:
			e.Stopped = true
		case event.Outcome != nil:
			e.PausedOn = event.Outcome.Interrupts[0].ID
		}
	}
	return e
}

// recap is the assistant's side of an exchange, for a model to be reminded of.
func (e Exchange) recap() string {
	var lines []string
	for _, part := range e.Parts {
		switch {
		case part.Text != "":
			lines = append(lines, part.Text)
		case part.Refusal == nil && part.Title != "" && !part.Reads():
			lines = append(lines, "(Proposed edits to “"+part.Title+"”.)")
		}
	}
	return strings.Join(slices.Compact(lines), "\n")
}

// Exchange returns one of the caller's runs as far as it has come. Its shadows are
// read from where the tools stored them, so their cards outlast a crash that took its events.
func (s *Service) Exchange(ctx context.Context, caller workspace.Caller, runID string) (Exchange, error) {
	p, err := s.progress(ctx, caller, runID)
	if err != nil {
		return Exchange{}, err
	}
	e := read(p)
	if e.Shadows, err = s.Review.Shadows(ctx, caller, p.run.ID); err != nil || e.PausedOn == "" {
		return e, err
	}
	e.Resumed, err = store.One(ctx, s.DB, nil, store.Column[bool], `SELECT resumed_by != '' FROM run_pauses WHERE run_id = ?`, p.run.ID)
	return e, err
}
