package live

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/step"
	"stet/domain/store"
	"stet/domain/workspace"
)

// maxBacklog is how many bytes an editor may fall behind. It is then dropped,
// so that it holds up nobody, and catches up from the log when it returns.
const maxBacklog = 4 * MaxMessage

// Heartbeat is how often an editor hears from the server at least, so that it can tell a dead line from a quiet page.
const Heartbeat = 20 * time.Second

// Editor is one browser's connection to a page.
type Editor struct {
	service *Service
	page    *page
	caller  workspace.Caller
	client  string
	// stale is set if the editor's copy is of another history, on which no step may be taken to stand.
	stale *fault.Error

	mu      sync.Mutex
	frames  [][]byte
	backlog int
	wake    chan struct{}
}

// Copy names what an editor has of a page. After a restore from a backup, versions
// are given out a second time; the moment of its commit tells which one is meant.
type Copy struct {
	Version int
	At      store.Time // 0 if the editor does not say
}

// Join connects an editor that has a copy of the page. Its first frames are
// the commits since then. It must Leave.
func (s *Service) Join(ctx context.Context, caller workspace.Caller, pageID, client string, has Copy) (*Editor, error) {
	if !doc.ValidID(client) {
		return nil, fault.New(fault.InvalidRequest, "client must be 1 to 40 letters, digits, dashes or underscores")
	}
	p, err := s.hold(ctx, pageID)
	if err != nil {
		return nil, err
	}
	// With the member's id in front, nobody can pass as another member's editor.
	e := &Editor{service: s, page: p, caller: caller, client: caller.Member.ID + ":" + client, wake: make(chan struct{}, 1)}
	stored, err := s.readLastSeq(ctx, pageID, e.client)
	if err == nil {
		err = s.seat(p, caller.Member.ID)
	}
	if err != nil {
		s.release(p)
		return nil, err
	}
	p.mu.Lock()
	if stored > p.lastSeq[e.client] {
		p.lastSeq[e.client] = stored
	}
	recent := *p.recent.Load()
	p.editors = append(p.editors, e)
	p.crowd.Add(1)
	s.recount(p)
	p.mu.Unlock()
	s.nudge(p) // news from before it had a seat woke nobody

	missed, err := s.missed(ctx, pageID, recent, has)
	if refusal := fault.From(err); refusal != nil {
		e.stale = refusal
		// With the page as it is, the editor can tell what text only it still has.
		missed = [][]byte{message{Type: "refused", Error: refusal, Page: recent[len(recent)-1].Page.AppendJSON(nil)}.encode()}
	} else if err != nil {
		e.Leave()
		return nil, err
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.frames = append(missed, e.frames...)
	return e, nil
}

func (s *Service) missed(ctx context.Context, pageID string, recent []*State, has Copy) (frames [][]byte, err error) {
	if err := checkVersion(recent, has.Version); err != nil {
		return nil, err
	}
	head, size := recent[len(recent)-1].Version, recent[len(recent)-1].Page.ContentSize()
	commits := []Commit{recent[len(recent)-1].Commit}
	if has.Version < head {
		if commits, err = s.readLog(ctx, pageID, has.Version, head); err != nil {
			return nil, err
		}
	}
	if has.At != 0 && has.At != commits[0].At {
		return nil, fault.New(fault.StaleVersion, "the server was restored from a backup, and has another version %d; read the page again", has.Version)
	}
	for _, commit := range commits[1:] {
		frames = append(frames, commitMessage(commit))
	}
	return append(frames, message{Type: "ready", Version: head, Size: size}.encode()), nil
}

// Leave disconnects the editor.
func (e *Editor) Leave() {
	p := e.page
	p.mu.Lock()
	p.editors = slices.DeleteFunc(p.editors, func(other *Editor) bool { return other == e })
	p.crowd.Add(-1)
	e.service.recount(p)
	p.mu.Unlock()
	e.service.unseat(p, e.caller.Member.ID)
	e.service.release(p)
}

// Frames yields bursts of what is to be sent to the browser, until ctx ends or the browser has fallen too far behind.
func (e *Editor) Frames(ctx context.Context) iter.Seq[[][]byte] {
	return func(yield func([][]byte) bool) {
		for beats := time.Tick(Heartbeat); ; {
			select {
			case <-ctx.Done():
				return
			case <-beats:
				e.send(message{Type: "beat"}.encode())
			case <-e.wake:
			}
			e.mu.Lock()
			frames, behind := e.frames, e.backlog > maxBacklog
			e.frames, e.backlog = nil, 0
			e.mu.Unlock()
			if behind || !yield(frames) {
				return
			}
			time.Sleep(e.page.pace())
		}
	}
}

func (e *Editor) send(frame []byte) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.backlog += len(frame); e.backlog <= maxBacklog {
		e.frames = append(e.frames, frame)
	}
	select {
	case e.wake <- struct{}{}:
	default:
	}
}

// drop ends Frames, as falling behind does.
func (e *Editor) drop() {
	e.mu.Lock()
	e.backlog = maxBacklog + 1
	e.mu.Unlock()
	e.send(nil)
}

// Receive acts on a frame from the browser. Bad input is answered with a
// refusal; an error is the server's own failure, and the browser must send again.
func (e *Editor) Receive(ctx context.Context, frame []byte) error {
	var m message
	err := json.Unmarshal(frame, &m)
	switch {
	case err != nil:
		err = fault.New(fault.InvalidRequest, "the message is not valid: %v", err)
	case m.Type == "steps":
		err = e.commit(ctx, m)
	case m.Type == "cursor" && m.Anchor != nil && m.Head != nil:
		e.page.mu.Lock()
		defer e.page.mu.Unlock()
		frame := message{Type: "cursor", Client: e.client, Version: m.Version, Anchor: m.Anchor, Head: m.Head}.encode()
		if e.page.broadcast(frame, e); e.page.hasOthers {
			e.service.peers.cursor(cursor{e.page.id, string(frame)})
		}
	default:
		err = fault.New(fault.InvalidRequest, "a message must be of type steps, or cursor with anchor and head")
	}
	if refusal := fault.From(err); refusal != nil {
		e.send(message{Type: "refused", First: m.First, Seq: m.Seq, Error: refusal}.encode())
		return nil
	}
	return err
}

func (e *Editor) commit(ctx context.Context, m message) error {
	if err := e.caller.CheckEdit(); err != nil {
		return err
	}
	if e.stale != nil {
		return e.stale
	}
	first := cmp.Or(m.First, m.Seq)
	if first < 1 || first > m.Seq {
		return fault.New(fault.InvalidRequest, "a batch of steps needs a seq of 1 or more, and its first may be no higher")
	}
	steps, err := step.Parse(m.Steps)
	if err != nil {
		return err
	}
	result := e.service.submit(ctx, e.page, &batch{first: first, Commit: Commit{
		Author: Author{Origin: Human, MemberID: e.caller.Member.ID}, Version: m.Version, steps: steps, client: e.client, seq: m.Seq,
	}})
	if result.err == nil && !result.committed {
		// The lock puts the answer behind the commits that are the reason for it.
		e.page.mu.Lock()
		defer e.page.mu.Unlock()
		e.send(message{Type: "ack", First: m.First, Seq: m.Seq}.encode())
	}
	return result.err
}
