package live

import (
	"context"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"stet/domain/doc"
	"stet/domain/step"
	"stet/domain/store"
	"stet/domain/workspace"
)

// Origin says whose words a commit holds.
type Origin string

// The origins.
const (
	Human  Origin = "human"
	Agent  Origin = "agent"
	System Origin = "system"
)

// Author says who made a commit, and by doing what.
type Author struct {
	Origin   Origin
	Action   string // empty for typing, else an operation's name, accept, undo, redo or repair
	MemberID string // for an agent, the person it acted for
	RunID    string
}

// Commit is steps that were applied together. Each raises its page's version by one.
type Commit struct {
	Author
	Version int
	At      store.Time

	steps     step.List
	stepsJSON jsontext.Value
	blocks    []string // that it wrote or removed; not read back
	client    string   // with seq, the editor that sent it and the last of its edits
	seq       int
}

// rowCost is about what a commit's row takes beside its steps.
const rowCost = 100

// minDebt is the least log that is worth a snapshot.
const minDebt = 32 << 10

// debt is what a commit adds to the cost of loading its page, in bytes of log. A key in a very
// long block is short to read and slow to apply, so such a page is given its snapshots sooner.
func (s *State) debt() int {
	const effortPerByte = 100
	var effort step.Effort
	if s.client != "" {
		effort.SpendAll(s.steps, s.Page)
	}
	return len(s.stepsJSON) + rowCost + int(effort/effortPerByte)
}

// Create stores a new page's first version, given as JSON, in the transaction that puts the page in the tree.
func Create(tx *store.Tx, pageID string, snapshot []byte, by Author) error {
	first := &State{Commit: Commit{Author: by, Version: 1, At: store.Now(), stepsJSON: jsontext.Value("[]")}}
	if err := saveCommit(tx, pageID, first); err != nil {
		return err
	}
	if err := workspace.NoteFiles(tx, by.MemberID, pageID, snapshot); err != nil {
		return err
	}
	return saveSnapshot(tx, pageID, first.Version, snapshot)
}

func saveCommit(tx *store.Tx, pageID string, c *State) error {
	tx.Announce(store.News{PageID: pageID, Version: c.Version, Typed: c.client != ""})
	if err := workspace.NoteFiles(tx, c.MemberID, pageID, c.stepsJSON); err != nil {
		return err
	}
	// Of two servers that give out one version, the first to store it wins.
	saved, err := tx.Affect(`INSERT INTO commits VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
		pageID, c.Version, c.Origin, c.Action, c.MemberID, c.RunID, c.client, c.seq, c.At, strings.Join(c.blocks, " "), checksum(c.stepsJSON), string(c.stepsJSON))
	if err == nil && saved == 0 {
		return store.ErrRaced
	}
	return err
}

func saveSnapshot(tx *store.Tx, pageID string, version int, content []byte) error {
	return tx.Exec(`INSERT INTO snapshots VALUES (?, ?, ?, ?)`, pageID, version, checksum(content), string(content))
}

// readLog returns the commits from one version to another, both included, with their steps still as JSON.
func (s *Service) readLog(ctx context.Context, pageID string, from, to int) ([]Commit, error) {
	return store.All(ctx, s.db, func(c *Commit) []any {
		return []any{&c.Version, &c.Origin, &c.Action, &c.MemberID, &c.RunID, &c.client, &c.seq, (*[]byte)(&c.stepsJSON), &c.At}
	}, `SELECT version, origin, action, member_id, run_id, client, seq, steps, created_at
		FROM commits WHERE page_id = ? AND version BETWEEN ? AND ? ORDER BY version`, pageID, from, to)
}

// readLastSeq returns the last of a client's edits that is in the log, or 0.
func (s *Service) readLastSeq(ctx context.Context, pageID, client string) (int, error) {
	return store.One(ctx, s.db, nil, store.Column[int], `SELECT seq FROM commits WHERE page_id = ? AND client <> '' AND client = ? ORDER BY seq DESC LIMIT 1`,
		pageID, client)
}

// snapshotBefore returns the version of the latest snapshot that is no later than version.
func (s *Service) snapshotBefore(ctx context.Context, pageID string, version int) (int, error) {
	return store.One(ctx, s.db, fmt.Errorf("page %s has no snapshot", pageID), store.Column[int],
		`SELECT version FROM snapshots WHERE page_id = ? AND version <= ? ORDER BY version DESC LIMIT 1`, pageID, version)
}

func (s *Service) readSnapshot(ctx context.Context, pageID string, version int) (*State, error) {
	damaged := fmt.Errorf("version %d of page %s is damaged", version, pageID)
	content, err := store.One(ctx, s.db, damaged, store.Column[[]byte],
		`SELECT content FROM snapshots WHERE page_id = ? AND version = ?`, pageID, version)
	if err != nil {
		return nil, err
	}
	commits, err := s.readLog(ctx, pageID, version, version)
	if err != nil {
		return nil, err
	}
	if len(commits) == 0 {
		return nil, damaged
	}
	page := new(doc.Node)
	if err := json.Unmarshal(content, page); err != nil {
		return nil, fmt.Errorf("%w: %s", damaged, err.Error())
	}
	return &State{commits[0], page}, nil
}

// damagedLog does not wrap the cause: it is the server's failure, not a refusal of the caller's input.
func damagedLog(pageID string, version int, cause error) error {
	return fmt.Errorf("the log of page %s is damaged at version %d: %s", pageID, version, fmt.Sprint(cause))
}

// replay applies the log to a state up to a version, and calls visit with each state on the way.
func (s *Service) replay(ctx context.Context, pageID string, state *State, to int, visit func(*State)) (*State, error) {
	commits, err := s.readLog(ctx, pageID, state.Version+1, to)
	if err != nil {
		return nil, err
	}
	for _, commit := range commits {
		next := &State{Commit: commit}
		if next.steps, err = step.Parse(commit.stepsJSON); err == nil {
			next.Page, err = next.steps.Apply(state.Page)
		}
		if err != nil || commit.Version != state.Version+1 {
			return nil, damagedLog(pageID, state.Version+1, err)
		}
		state = next
		visit(state)
	}
	return state, nil
}
