package live

import (
	"context"
	"slices"

	"github.com/go-json-experiment/json"

	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/store"
)

// Tx collects commits on pages that are held, and rows that must land with them.
type Tx struct {
	drafts map[string]*draft
	writes []func(*store.Tx) error
	done   []func()
}

type draft struct {
	*page
	states []*State // what recent will be
	added  int      // how many of them are new
	debt   int
}

// draft begins from the page as it is.
func (p *page) draft() *draft {
	p.mu.Lock()
	defer p.mu.Unlock()
	return &draft{page: p, states: slices.Clip(*p.recent.Load()), debt: p.debt}
}

func (d *draft) head() *State { return d.states[len(d.states)-1] }

// Edit holds pages still while edit runs, then stores what it collected in one
// transaction. Editors hear of it only afterwards, so none sees a commit that
// rolled back. If another server has committed to one of them meanwhile, it fails with store.ErrRaced.
func (s *Service) Edit(ctx context.Context, pageIDs []string, edit func(*Tx) error) error {
	tx := &Tx{drafts: map[string]*draft{}}
	// Everyone locks in the order of ids, so nobody waits in a circle.
	for _, id := range slices.Compact(slices.Sorted(slices.Values(pageIDs))) {
		p, err := s.hold(ctx, id)
		if err != nil {
			return err
		}
		defer s.release(p)
		p.writing.Lock()
		defer p.writing.Unlock()
		if err := s.load(ctx, p); err != nil {
			return err
		}
		tx.drafts[id] = p.draft()
	}
	if err := edit(tx); err != nil {
		return err
	}
	for _, d := range tx.drafts {
		d.collect(tx)
		for at := len(d.states) - d.added; at < len(d.states); at++ {
			s.watch(tx, d.id, d.states[at-1], d.states[at])
		}
	}
	if len(tx.writes) == 0 {
		return nil
	}
	err := s.db.Write(ctx, func(sql *store.Tx) error {
		for _, d := range tx.drafts {
			if d.added == 0 && s.db.Shared() {
				if err := d.checkHead(sql); err != nil {
					return err
				}
			}
		}
		for _, write := range tx.writes {
			if err := write(sql); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		// With a broken connection there is no telling whether it was stored.
		for _, d := range tx.drafts {
			s.nudge(d.page)
		}
		return err
	}
	for _, d := range tx.drafts {
		d.publish()
	}
	for _, done := range tx.done {
		done()
	}
	return nil
}

// Head returns a held page with the commits made so far.
func (tx *Tx) Head(pageID string) *State { return tx.drafts[pageID].head() }

// Found returns a held page as it was before this transaction.
func (tx *Tx) Found(pageID string) *State {
	d := tx.drafts[pageID]
	return d.states[len(d.states)-d.added-1]
}

// Store adds rows to the transaction. write runs after edit has returned.
func (tx *Tx) Store(write func(*store.Tx) error) { tx.writes = append(tx.writes, write) }

// Commit makes a held page become next, and returns the commit's version, or 0 if nothing differs.
func (tx *Tx) Commit(pageID string, next *doc.Node, by Author) (int, error) {
	d := tx.drafts[pageID]
	steps := diff.Steps(d.head().Page, next)
	if len(steps) == 0 {
		return 0, nil
	}
	page, err := steps.Apply(d.head().Page)
	if err != nil {
		return 0, err
	}
	version := d.head().Version + 1
	return version, d.add(Commit{Author: by, steps: steps}, page)
}

// add appends a commit, and a second one if the first left a block without an id of its own.
func (d *draft) add(commit Commit, page *doc.Node) (err error) {
	before := d.head()
	commit.Version, commit.At, commit.blocks = before.Version+1, store.Now(), diff.Touched(before.Page, page)
	if commit.stepsJSON, err = json.Marshal(commit.steps); err != nil {
		return err
	}
	d.states, d.added = append(d.states, &State{commit, page}), d.added+1
	d.debt += d.head().debt()
	if commit.Origin == System || !commit.steps.TouchesIDs(before.Page) {
		return nil
	}
	repairs := diff.RepairIDs(page, store.NewID)
	if len(repairs) == 0 {
		return nil
	}
	if page, err = repairs.Apply(page); err != nil {
		return err
	}
	return d.add(Commit{Author: Author{Origin: System, Action: "repair", MemberID: commit.MemberID, RunID: commit.RunID}, steps: repairs}, page)
}

func (d *draft) fresh() []*State { return d.states[len(d.states)-d.added:] }

// collect adds the draft's rows. A snapshot is taken once the log since the
// last is as large as the page, which bounds both replay and the disk it takes.
func (d *draft) collect(tx *Tx) {
	for _, state := range d.fresh() {
		tx.Store(func(sql *store.Tx) error { return saveCommit(sql, d.id, state) })
	}
	if head := d.head(); d.added > 0 && d.debt > max(minDebt, head.Page.Size()+rowCost*len(head.Page.Content)) {
		content := head.Page.AppendJSON(nil)
		tx.Store(func(sql *store.Tx) error {
			sql.Announce(store.News{PageID: d.id, Version: head.Version, Typed: head.client != "", Snapshot: true})
			return saveSnapshot(sql, d.id, head.Version, content)
		})
		d.debt = 0
	}
}

// publish passes over what has been read from the log meanwhile.
func (d *draft) publish() {
	d.mu.Lock()
	defer d.mu.Unlock()
	ahead := d.head().Version - d.page.head().Version
	if ahead <= 0 || ahead > d.added {
		return
	}
	d.page.debt = d.debt
	kept := min(minRecent+recentPerEditor*int(d.crowd.Load()), maxRecent)
	recent := d.states[max(0, len(d.states)-kept):]
	d.recent.Store(&recent)
	for _, state := range d.states[len(d.states)-ahead:] {
		if state.client != "" {
			d.lastSeq[state.client] = state.seq
		}
		d.broadcast(commitMessage(state.Commit), nil)
	}
}
