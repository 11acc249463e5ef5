package review

import (
	"context"

	"stet/domain/fault"
	"stet/domain/store"
	"stet/domain/workspace"
)

// Mode says whether a run's changes wait for review.
type Mode string

// The modes.
const (
	ModeReview Mode = "review"
	ModeAuto   Mode = "auto"
)

// Run is one turn of an agent, acting for one person.
type Run struct {
	ID        string           `json:"-"`
	Member    workspace.Member `json:"member"`
	Agent     string           `json:"agent"`
	SessionID string           `json:"session_id"`
	MessageID string           `json:"message_id"`
	Request   string           `json:"request"`
	PageID    string           `json:"document_id"`
	// Scope is frozen when the run starts. nil allows every block, and an empty list none.
	Scope        []string   `json:"allowed_block_ids,omitzero"`
	Mode         Mode       `json:"mode"`
	Intent       string     `json:"intent"`
	Route        string     `json:"route"`
	Model        string     `json:"model"`
	ModelCalls   int        `json:"model_calls"`
	InputTokens  int        `json:"input_tokens"`
	OutputTokens int        `json:"output_tokens"`
	ModelMS      float64    `json:"model_ms"`
	ApplyMS      float64    `json:"apply_ms"`
	TotalMS      float64    `json:"total_ms"`
	CreatedAt    store.Time `json:"created_at"`
	// ParentID is the run that this one goes on from, after a person's decision.
	ParentID string `json:"-"`
	Extras   Extras `json:"-"`
	// InSight is set, on reading, if the reader may see every page that the run drew on.
	InSight bool `json:"-"`

	workspaceID, tokenID string
}

// Extras is what came with a request beside its page and scope. Only its member sees it.
type Extras struct {
	PageIDs  []string `json:"page_ids,omitempty"`
	Selected string   `json:"selected,omitempty"`  // the selected words, if they are within one block
	ThreadID string   `json:"thread_id,omitempty"` // of the comments that it answers
	Drawn    []string `json:"drawn,omitempty"`     // the pages that the assistant has read, listed or written
	Erased   bool     `json:"erased,omitzero"`     // one of the run's pages has been deleted for good
}

// NewRun begins a run of the calling agent. It is stored with its first change, or by Save.
func NewRun(caller workspace.Caller) *Run {
	id := store.NewID()
	return &Run{
		ID: id, Member: caller.Member, Agent: caller.Agent.Name, SessionID: caller.Agent.TokenID, MessageID: store.NewID(),
		Mode: ModeReview, Route: "agent", CreatedAt: store.Now(), workspaceID: caller.Workspace.ID, tokenID: caller.Agent.TokenID,
	}
}

// ByAssistant tells the built-in assistant's runs from those of agents with a token.
func (r *Run) ByAssistant() bool { return r.tokenID == "" && !r.IsSuggestion() }

// UsesModel reports whether the run's route is one that calls a model.
func (r *Run) UsesModel() bool { return r.Route != "local_rule" }

// Save stores the run, or what has been learnt of it since.
func (r *Run) Save(tx *store.Tx) error {
	saved, err := tx.Affect(`
		INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT (id) DO UPDATE SET mode = excluded.mode, model = excluded.model, model_ms = excluded.model_ms, apply_ms = excluded.apply_ms,
			total_ms = excluded.total_ms, model_calls = excluded.model_calls, input_tokens = excluded.input_tokens, output_tokens = excluded.output_tokens,
			extras = excluded.extras
		WHERE runs.member_id = excluded.member_id AND runs.created_at = excluded.created_at`,
		r.ID, r.workspaceID, r.Member.ID, r.Agent, r.tokenID, r.SessionID, r.MessageID, r.Request, r.PageID, store.JSON(r.Scope),
		r.Mode, r.Intent, r.Route, r.Model, r.ModelMS, r.ApplyMS, r.TotalMS, r.CreatedAt,
		r.ModelCalls, r.InputTokens, r.OutputTokens, r.ParentID, store.JSON(r.Extras))
	if err == nil && saved == 0 {
		return fault.New(fault.InvalidRequest, "another run has the id %q; send a new runId", r.PublicID())
	}
	return err
}

var selectRuns = `
	SELECT runs.id, workspace_id, member_id, email, name, agent, token_id, session_id, message_id, request, page_id, scope,
		mode, intent, route, model, model_ms, apply_ms, total_ms, runs.created_at, model_calls, input_tokens, output_tokens, parent_id, extras,` + seenSources + `
	FROM runs JOIN members ON members.id = member_id WHERE workspace_id = ? `

func runColumns(r *Run) []any {
	return []any{
		&r.ID, &r.workspaceID, &r.Member.ID, &r.Member.Email, &r.Member.Name, &r.Agent, &r.tokenID, &r.SessionID, &r.MessageID,
		&r.Request, &r.PageID, store.JSON(&r.Scope), &r.Mode, &r.Intent, &r.Route, &r.Model, &r.ModelMS, &r.ApplyMS, &r.TotalMS, &r.CreatedAt,
		&r.ModelCalls, &r.InputTokens, &r.OutputTokens, &r.ParentID, store.JSON(&r.Extras), &r.InSight,
	}
}

// Run returns a run of the caller's workspace. Other members find it only if it proposed something that they may see.
func (s *Service) Run(ctx context.Context, caller workspace.Caller, id string) (*Run, error) {
	run, err := store.One(ctx, s.db, fault.New(fault.NotFound, "there is no run with the id %.40q", id), runColumns,
		selectRuns+`AND runs.id IN (?, ?) AND (member_id = ? OR EXISTS (SELECT 1 FROM shadows WHERE run_id = runs.id AND`+seenShadow+`)) ORDER BY runs.id`,
		caller.Member.ID, caller.Workspace.ID, id, ChosenRunID(caller, id), caller.Member.ID, caller.Member.ID)
	run.veil(caller)
	return &run, err
}

// Session returns the caller's latest runs in one conversation, the newest first.
func (s *Service) Session(ctx context.Context, caller workspace.Caller, sessionID string, limit int) ([]Run, error) {
	return store.All(ctx, s.db, runColumns, selectRuns+`AND member_id = ? AND session_id = ? ORDER BY runs.created_at DESC LIMIT ?`,
		caller.Member.ID, caller.Workspace.ID, caller.Member.ID, sessionID, limit)
}

// Shadows returns what a run staged, the oldest first.
func (s *Service) Shadows(ctx context.Context, caller workspace.Caller, runID string) ([]*Shadow, error) {
	ids, err := store.All(ctx, s.db, store.Column[string], `SELECT id FROM shadows WHERE run_id = ? AND`+seenShadow+`ORDER BY created_at, id`, runID, caller.Member.ID)
	if err != nil {
		return nil, err
	}
	shadows := make([]*Shadow, len(ids))
	for i, id := range ids {
		if shadows[i], err = s.Shadow(ctx, caller, id); err != nil {
			return nil, err
		}
	}
	return shadows, nil
}
