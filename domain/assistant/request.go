package assistant

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"stet/domain/fault"
	"stet/domain/live"
	"stet/domain/llm"
	"stet/domain/review"
	"stet/domain/workspace"
)

// Limits of one message to the assistant.
const (
	MaxRequest = 32_000 // characters
	MaxPages   = 8      // added beside the open one
)

var runID = regexp.MustCompile(`^[\w-]{0,80}$`)

// Request is a person's message with its context.
type Request struct {
	SessionID, RunID, MessageID string // the last two are made if empty
	Text                        string
	PageID                      string
	Scope                       []string // nil for the whole page
	Extras                      review.Extras
	Mode                        review.Mode
	Route                       string        // "agent" takes that route whatever the intent
	Earlier                     []llm.Message // the conversation so far; if nil, the one that is stored
}

func requestOf(run review.Run) Request {
	return Request{SessionID: run.SessionID, Text: run.Request, PageID: run.PageID, Scope: run.Scope, Extras: run.Extras, Mode: run.Mode}
}

func (r Request) check() error {
	switch {
	case strings.TrimSpace(r.Text) == "":
		return fault.New(fault.InvalidRequest, "the message is empty; say what to do")
	case !utf8.ValidString(r.Text + r.SessionID + r.MessageID + r.Extras.Selected + strings.Join(r.Scope, "")):
		return fault.New(fault.InvalidRequest, "the message is not valid UTF-8")
	case max(utf8.RuneCountInString(r.Text), utf8.RuneCountInString(r.Extras.Selected)) > MaxRequest:
		return fault.New(fault.TooLarge, "a message holds at most %d characters; shorten it", MaxRequest)
	case len(r.Extras.PageIDs) > MaxPages:
		return fault.New(fault.TooLarge, "a message takes at most %d added pages", MaxPages)
	case r.Mode != "" && r.Mode != review.ModeReview && r.Mode != review.ModeAuto:
		return fault.New(fault.InvalidRequest, `mode must be "review" or "auto"`)
	case r.Route != "" && r.Route != "agent":
		return fault.New(fault.InvalidRequest, `route must be "agent", or be left out`)
	case !runID.MatchString(r.RunID):
		return fault.New(fault.InvalidRequest, "runId must be up to 80 letters, digits, dashes or underscores")
	case r.SessionID == "" || max(len(r.SessionID), len(r.MessageID)) > 200:
		return fault.New(fault.InvalidRequest, "threadId and a message's id must have 1 to 200 characters")
	}
	return nil
}

// frozen is a page as it was when the request was sent.
type frozen struct {
	id, title string
	*live.State
}

var errNotAPerson = fault.New(fault.Forbidden, "an agent cannot start or follow the assistant; call the operations yourself")

func (s *Service) newTurn(ctx context.Context, person workspace.Caller, r Request) (t *turn, err error) {
	t = &turn{Service: s, caller: person, earlier: r.Earlier, began: time.Now()}
	if !person.MayAsk() {
		return nil, errNotAPerson
	}
	if err := r.check(); err != nil {
		return nil, err
	}
	if t.caller.Agent, err = t.Workspace.Assistant(ctx, person); err != nil {
		return nil, err
	}
	t.run = review.NewRun(t.caller)
	if r.RunID != "" {
		t.run.ID = review.ChosenRunID(person, r.RunID)
	}
	t.run.SessionID, t.run.MessageID = r.SessionID, cmp.Or(r.MessageID, t.run.MessageID)
	t.run.Request, t.run.PageID, t.run.Scope, t.run.Extras, t.run.Mode = r.Text, r.PageID, r.Scope, r.Extras, cmp.Or(r.Mode, review.ModeReview)
	t.run.Extras.Drawn = nil // a retry starts afresh
	for _, id := range append([]string{r.PageID}, r.Extras.PageIDs...) {
		if id == "" || slices.ContainsFunc(t.pages, func(p *frozen) bool { return p.id == id }) {
			continue
		}
		page, err := t.freeze(ctx, id)
		if err != nil {
			return nil, err
		}
		if t.pages = append(t.pages, page); id == r.PageID {
			t.page = page
		}
	}
	return t, nil
}

func (t *turn) freeze(ctx context.Context, id string) (*frozen, error) {
	page, err := t.Workspace.Page(ctx, t.caller, id)
	if err != nil {
		return nil, err
	}
	t.draw(id)
	head, err := t.Live.Head(ctx, id)
	return &frozen{id, page.Name(), head}, err
}
