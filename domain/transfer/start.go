package transfer

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"stet/domain/fault"
	"stet/domain/store"
	"stet/domain/transfer/archive"
	"stet/domain/transfer/source"
	"stet/domain/workspace"
)

// maxUnderWay is how many imports one member may have on their way in, waiting or running.
const maxUnderWay = 4

// Upload is the files of an import on their way in.
type Upload struct {
	Name     string // of the folder; a single file or zip needs none
	ParentID string
	Flat     bool  // its pages get no page to hold them, however many they are
	Size     int64 // as its sender states it, or -1
	// Next returns the path and content of one file after another, and then io.EOF.
	Next func() (path string, content io.Reader, err error)
}

// Start takes the files in and returns, while the import goes on. An upload that is refused leaves nothing.
func (s *Service) Start(ctx context.Context, caller workspace.Caller, upload Upload) (_ Import, err error) {
	j := &job{Service: s, id: store.NewID(), caller: caller, parentID: upload.ParentID, flat: upload.Flat, ended: make(chan struct{}), now: Progress{Phase: Waiting}}
	if upload.Name, err = workspace.Title(upload.Name); err != nil {
		return Import{}, err
	}
	if j.importing, err = s.Executor.Import(caller); err != nil {
		return Import{}, err
	}
	if _, err := (workspace.PageChange{Action: workspace.Create, ParentID: upload.ParentID}).Check(ctx, s.DB, caller); err != nil {
		return Import{}, err
	}
	if err := s.admit(caller, +1); err != nil {
		return Import{}, err
	}
	scratch, err := s.DB.Scratch()
	var letGo func()
	release := func() {
		if letGo != nil {
			letGo()
		}
		_ = scratch.Close() // nothing in it is wanted any more
		_ = s.admit(caller, -1)
	}
	if err == nil {
		j.source, err = receive(ctx, scratch, upload)
	}
	if err == nil {
		letGo, err = s.DB.Hold(ctx, holdOf(j.id))
	}
	if err == nil {
		err = s.DB.Write(ctx, j.record)
	}
	if err != nil {
		release()
		return Import{}, err
	}
	running, cancel := context.WithCancelCause(s.serving)
	j.cancel = cancel
	s.mu.Lock()
	s.jobs[j.id] = j
	s.mu.Unlock()
	s.running.Go(j.showProgress)
	s.running.Go(func() {
		j.end(running, j.run(running))
		cancel(nil)
		release()
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.jobs, j.id)
		close(j.ended)
	})
	return s.find(ctx, caller, j.id)
}

func (s *Service) admit(caller workspace.Caller, change int) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.uploads[caller.Member.ID]+change > maxUnderWay {
		return fault.New(fault.RateLimited, "you have %d imports under way; wait until one has ended", maxUnderWay)
	}
	s.uploads[caller.Member.ID] += change
	return nil
}

func receive(ctx context.Context, scratch *os.File, upload Upload) (*source.Source, error) {
	if upload.Size > archive.MaxUpload+archive.MaxUpload/64 { // the form around the files counts too
		return nil, archive.TooLarge()
	}
	files := archive.New(upload.Name, scratch)
	for {
		path, content, err := upload.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil {
			err = files.Add(path, content)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := files.Unpack(ctx); err != nil {
		return nil, err
	}
	return source.Open(files)
}

func (j *job) record(tx *store.Tx) error {
	name := j.source.Archive.Name
	j.importing.Tell(strings.TrimSpace("stet import " + name))
	return tx.Exec(`INSERT INTO imports VALUES (?, ?, ?, ?, ?, ?, ?, ?, '[]', ?, '', '', 0, ?)`, j.id, j.caller.Workspace.ID, j.caller.Member.ID,
		j.caller.Agent.Name, j.caller.Agent.TokenID, name, archive.Stem(name), j.parentID, Running, store.Now())
}

var errCancelled = errors.New("the import was cancelled")

func (s *Service) cancelHere(id string) {
	if j := s.job(id); j != nil {
		j.cancel(errCancelled)
	}
}

// Cancel stops a running import, takes back what it has done, and returns when that is over.
func (s *Service) Cancel(ctx context.Context, caller workspace.Caller, id string) (Report, error) {
	if err := caller.CheckEdit(); err != nil {
		return Report{}, err
	}
	if _, err := s.find(ctx, caller, id); err != nil {
		return Report{}, err
	}
	s.cancelHere(id)
	s.cancelElsewhere(id)
	report, err := s.Await(ctx, ctx, caller, id)
	if err == nil && report.Status == Done && !caller.IsAgent() { // it ended a moment too soon
		return s.TakeBack(ctx, caller, id)
	}
	return report, err
}
