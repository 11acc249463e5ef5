package review

import (
	"cmp"
	"context"
	"slices"

	"github.com/go-json-experiment/json"

	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/live"
	"stet/domain/store"
	"stet/domain/workspace"
)

// MaxChanges is how many changes to one page a shadow may hold.
const MaxChanges = 10_000

// Target says where an agent's write goes.
type Target struct {
	PageID   string // the page that the write is about; for a new page, its parent
	ShadowID string // of the agent's own open shadow; empty starts one
	Run      *Run   // of the new shadow
	More     bool   // the agent will add to it
	// Also stores rows of the caller's in the transaction of a Write. It may be nil.
	Also func(*store.Tx) error
}

// Stage is an agent's view of its shadow, in which to read one page or add to it.
type Stage struct {
	Shadow *Shadow
	// The page as people have it. Both are zero if the shadow creates it.
	Stored workspace.Page
	Head   *live.State

	service  *Service
	pageID   string
	creation *Change
	included []*Change // the undecided changes that Page has made
	changed  bool
}

// Open returns a page as the caller sees it through their shadow, if they name
// one. It checks that both are theirs to see.
func (s *Service) Open(ctx context.Context, caller workspace.Caller, target Target) (*Stage, error) {
	stage := &Stage{service: s, pageID: target.PageID}
	if target.ShadowID == "" {
		stage.Shadow = &Shadow{ID: store.NewID(), Run: target.Run, createdAt: store.Now(), nextPosition: 1}
	} else {
		shadow, err := s.readShadow(ctx, caller, target.ShadowID, &target.PageID)
		if err != nil {
			return nil, err
		}
		if err := cmp.Or(shadow.checkOwner(caller), shadow.checkOpen()); err != nil {
			return nil, err
		}
		stage.Shadow = shadow
	}
	for _, c := range stage.Shadow.Undecided() {
		if isCreation(c) {
			stage.creation = c
			return stage, nil
		}
	}
	if target.PageID == "" {
		return stage, nil
	}
	var err error
	if stage.Stored, err = s.workspace.Page(ctx, caller, target.PageID); err == nil {
		stage.Head, err = s.live.Head(ctx, target.PageID)
	}
	return stage, err
}

// NewPage returns the change that makes the page, if the page exists only in the shadow.
func (st *Stage) NewPage() *PageChange {
	if st.creation == nil {
		return nil
	}
	return st.creation.Page
}

// Page returns the page as accepting all that can be accepted would leave it.
func (st *Stage) Page(ctx context.Context) (*doc.Node, error) {
	if st.creation != nil {
		return st.service.NewContent(ctx, st.creation)
	}
	page, included, err := st.onto(ctx, st.Head.Page)
	st.included = included
	return page, err
}

// PageAt is Page for an earlier version.
func (st *Stage) PageAt(ctx context.Context, version int) (*doc.Node, error) {
	page, err := st.service.live.At(ctx, st.pageID, version)
	if err == nil {
		page, _, err = st.onto(ctx, page)
	}
	return page, err
}

func (st *Stage) onto(ctx context.Context, page *doc.Node) (*doc.Node, []*Change, error) {
	waiting := filter(st.Shadow.Undecided(), isBlockChange)
	if len(waiting) == 0 {
		return page, nil, nil
	}
	outline := doc.NewOutline(page)
	conflicts, err := st.service.merge(ctx, st.Shadow, outline, waiting)
	return outline.Page(), filter(waiting, func(c *Change) bool { return conflicts[c] == "" }), err
}

// Propose stages an edit of what Page returned, and returns the changes that
// are new. One that it amends is withdrawn, so that nobody accepts what they have not seen.
func (st *Stage) Propose(edit diff.Pair, moved []string) ([]*Change, error) {
	if st.creation != nil {
		amended := *st.creation.Page
		amended.Content = edit.After.Page()
		c := DescribePage(amended)
		c.position = st.creation.position
		st.replace([]*Change{st.creation}, []*Change{c})
		return []*Change{c}, nil
	}
	pair := edit
	if len(st.included) > 0 {
		pair.Before = doc.NewOutline(st.Head.Page)
	}
	earlier := map[diff.Change]*Change{}
	for _, c := range st.included {
		if earlier[c.inPair()] = c; c.Kind == diff.Move {
			moved = append(moved, c.BlockID)
		}
	}
	differences := pair.Changes(moved...)
	if len(differences) > MaxChanges {
		return nil, fault.New(fault.TooLarge, "a shadow holds at most %d changes to one page, and this makes %d", MaxChanges, len(differences))
	}
	steps, err := json.Marshal(diff.Steps(st.Head.Page, pair.After.Page()))
	if err != nil {
		return nil, err
	}
	p := &proposal{id: store.NewID(), pageID: st.pageID, baseVersion: st.Head.Version, steps: steps, position: st.Shadow.nextPosition, pair: &pair}
	st.Shadow.proposals = append(st.Shadow.proposals, p)

	touched := map[string]bool{}
	if len(st.included) > 0 {
		touched = touchedBy(edit, moved)
	}
	var fresh []*Change
	changes := Describe(st.pageID, pair, differences)
	for i, c := range changes {
		if same := earlier[c.inPair()]; same != nil && !touched[c.BlockID] {
			changes[i], same.dirty = same, true
		} else {
			fresh = append(fresh, c)
		}
		changes[i].proposalID, changes[i].position = p.id, st.position()
	}
	st.replace(st.included, changes)
	return fresh, nil
}

// touchedBy returns the blocks that an edit changes, and those that hold them.
func touchedBy(edit diff.Pair, moved []string) map[string]bool {
	touched := map[string]bool{}
	for _, c := range edit.Changes(moved...) {
		for _, b := range []*doc.Block{edit.Before.Find(c.BlockID), edit.After.Find(c.BlockID)} {
			for ; b != nil; b = b.Parent {
				touched[b.ID] = true
			}
		}
	}
	return touched
}

// ProposePage stages a whole-page operation. It takes the place of an undecided one of its kind.
func (st *Stage) ProposePage(change PageChange) *Change {
	c := DescribePage(change)
	if st.creation != nil && st.creation.PageID == change.PageID {
		// It keeps its place before the pages under it. Deleting it leaves nothing to review.
		if c.position = st.creation.position; change.Action == workspace.Delete {
			c.Status = Rejected
		}
		st.replace([]*Change{st.creation}, filter([]*Change{c}, (*Change).Undecided))
		return c
	}
	c.position = st.position()
	st.replace(filter(st.Shadow.Undecided(), func(old *Change) bool {
		return isPageChange(old) && old.PageID == change.PageID && old.Page.Action == change.Action
	}), []*Change{c})
	return c
}

func (st *Stage) position() int {
	st.Shadow.nextPosition++
	return st.Shadow.nextPosition - 1
}

func (st *Stage) replace(olds, news []*Change) {
	shadow, gone := st.Shadow, map[*Change]bool{}
	for _, c := range olds {
		gone[c] = true
	}
	shadow.Changes = slices.DeleteFunc(shadow.Changes, func(c *Change) bool { return gone[c] })
	for _, c := range news {
		delete(gone, c)
	}
	for c := range gone {
		shadow.withdrawn = append(shadow.withdrawn, c.ID)
	}
	shadow.Changes = append(shadow.Changes, news...)
	st.changed = st.changed || len(olds)+len(news) > 0
}
