package transfer

import (
	"context"
	"errors"
	"log/slog"
	"path"
	"sync"

	"stet/domain/fault"
	"stet/domain/ops"
	"stet/domain/store"
	"stet/domain/transfer/source"
	"stet/domain/workspace"
)

// job is an import that is under way.
type job struct {
	*Service
	id        string
	caller    workspace.Caller
	parentID  string
	flat      bool
	source    *source.Source
	importing *ops.Importing
	cancel    context.CancelCauseFunc
	ended     chan struct{}

	sourceID  string
	plans     map[*source.Page]*plan
	unchanged int

	mu    sync.Mutex
	now   Progress
	files map[string]*storedFile
	notes []Note // not yet saved
}

func (j *job) progress() Progress {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.now
}

func (j *job) begin(phase Phase) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.now = Progress{Phase: phase, Total: len(j.source.Pages)}
}

func (j *job) advance() {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.now.Done++
}

func (j *job) note(notes ...Note) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.notes = append(j.notes, notes...)
}

// run reads every page twice: first to learn the tree and what links can name, and then to write it.
func (j *job) run(ctx context.Context) (err error) {
	defer fault.Catch(&err)
	release, err := j.takeTurn(ctx)
	if err != nil {
		return err
	}
	defer release()
	j.begin(Reading)
	if err := j.survey(ctx); err != nil {
		return err
	}
	for _, refused := range append(j.source.Archive.Refused, j.source.Failed...) {
		j.note(note(NotImported, refused.Path, refused.Cause))
	}
	j.begin(Writing)
	if err := j.write(ctx); err != nil {
		return err
	}
	j.noteLoose()
	return nil
}

// noteLoose names, folder by folder, the files that went nowhere.
func (j *job) noteLoose() {
	for _, file := range j.source.Archive.Hidden {
		j.note(note(Ignored, file, fault.New(fault.NotFound, "its name starts with a dot; rename it to import it")))
	}
	byFolder := map[string][]string{}
	for _, file := range j.source.Loose() {
		if j.files[file] == nil {
			byFolder[path.Dir(file)] = append(byFolder[path.Dir(file)], path.Base(file))
		}
	}
	for folder, names := range byFolder {
		loose := note(Ignored, folder+"/", fault.New(fault.NotFound, "these files are not pages, and no page links to them"))
		loose.Items = names
		j.note(loose)
	}
}

// end records how the import ended. It outlasts ctx, which may be why it did.
func (j *job) end(ctx context.Context, failure error) {
	status, cause := Done, ""
	switch refusal := fault.From(failure); {
	case errors.Is(context.Cause(ctx), errCancelled):
		status = Cancelled
	case failure == nil:
	case ctx.Err() != nil:
		status = Interrupted
	case refusal != nil:
		status, cause = Failed, refusal.Message
	default:
		slog.Error("an import failed", "import", j.id, "error", failure)
		status, cause = Failed, fault.New(fault.InvalidRequest, "the server failed, and its log says why; run the import again to finish it").Message
	}
	ctx = context.WithoutCancel(ctx)
	err := j.importing.Finish(ctx)
	if status == Cancelled {
		j.begin(Cancelling)
		// What an agent staged is for a person to reject.
		if j.notes = nil; !j.caller.IsAgent() {
			err = j.reverse(ctx, j.caller, j.id)
		}
		if err != nil || j.importing.ShadowID != "" {
			status = Interrupted
		}
	}
	err = errors.Join(err, j.DB.Write(ctx, func(tx *store.Tx) error {
		if err := j.saveNotes(tx); err != nil {
			return err
		}
		return tx.Exec(`UPDATE imports SET status = ?, cause = ?, unchanged = ?, products = ?, shadow_id = ? WHERE id = ?`,
			status, cause, j.unchanged, store.JSON(j.source.Products()), j.importing.ShadowID, j.id)
	}))
	if err != nil {
		slog.Error("ending an import failed", "import", j.id, "error", err)
	}
	j.Live.Notify(j.caller.Workspace.ID)
}

func (j *job) saveNotes(tx *store.Tx) error {
	j.mu.Lock()
	notes := j.notes
	j.notes = nil
	j.mu.Unlock()
	return saveNotes(tx, j.id, notes)
}
