package review

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json"

	"stet/domain/diff"
	"stet/domain/fault"
	"stet/domain/store"
	"stet/domain/workspace"
)

// Status is where a shadow stands.
type Status string

// The statuses. The last three are final.
const (
	Generating        Status = "generating"
	PendingReview     Status = "pending_review"
	PartiallyAccepted Status = "partially_accepted"
	Merged            Status = "merged"
	Discarded         Status = "discarded"
	Expired           Status = "expired"
)

// Shadow is a run's staged changes.
type Shadow struct {
	ID        string
	Run       *Run
	Changes   []*Change
	ExpiresAt store.Time

	createdAt       store.Time
	generatingUntil store.Time
	revision        int // 0 until it is stored
	proposals       []*proposal
	withdrawn       []string // ids of stored changes that the agent has amended
	unread          tally    // the changes on other pages, if only one page's were read
	nextPosition    int
}

// proposal is a page as an agent would have it: steps on the version that it read.
type proposal struct {
	id, pageID  string
	baseVersion int
	steps       []byte
	position    int

	pair   *diff.Pair // made when first needed
	stored bool
}

type tally struct{ undecided, accepted int }

// Status follows from the changes and the clock, so no crash can leave a shadow in a wrong state.
func (s *Shadow) Status() Status {
	count, now := s.unread, store.Now()
	for _, c := range s.Changes {
		if c.Undecided() {
			count.undecided++
		} else if c.Status == Accepted {
			count.accepted++
		}
	}
	switch {
	case count.undecided > 0 && now >= s.ExpiresAt:
		return Expired
	case now < s.generatingUntil:
		return Generating
	case count.undecided > 0 && count.accepted > 0:
		return PartiallyAccepted
	case count.undecided > 0:
		return PendingReview
	case count.accepted > 0:
		return Merged
	}
	return Discarded
}

// IsOpen reports whether the shadow can still be added to and decided on.
func (s *Shadow) IsOpen() bool {
	status := s.Status()
	return status == Generating || status == PendingReview || status == PartiallyAccepted
}

func (s *Shadow) checkOpen() error {
	if s.IsOpen() {
		return nil
	}
	return fault.New(fault.ShadowClosed, "the shadow is already %s; further changes need a new one", fault.Words(s.Status()))
}

func (s *Shadow) checkOwner(caller workspace.Caller) error {
	if s.MayWithdraw(caller) || caller.IsAgent() && !s.Run.IsSuggestion() && s.Run.Member.ID == caller.Member.ID && s.Run.tokenID == caller.Agent.TokenID {
		return nil
	}
	return fault.New(fault.Forbidden, "the shadow belongs to %s, and only that agent can work in it; leave out shadow_id", cmp.Or(s.Run.Agent, s.Run.Member.Name))
}

// Undecided returns the changes that wait for a person.
func (s *Shadow) Undecided() []*Change { return filter(s.Changes, (*Change).Undecided) }

// Decided returns the others, page by page.
func (s *Shadow) Decided() [][]*Change {
	return byPage(filter(s.Changes, func(c *Change) bool { return !c.Undecided() }))
}

// PageIDs lists the pages that the shadow changes.
func (s *Shadow) PageIDs() []string { return pagesOf(s.Changes) }

// Elsewhere counts the undecided changes on other pages, in the shadow of a Preview.
func (s *Shadow) Elsewhere() int { return s.unread.undecided }

// ShadowJSON is a shadow as the API shows it.
type ShadowJSON struct {
	ID        string     `json:"id"`
	RunID     string     `json:"run_id"`
	Status    Status     `json:"status"`
	ExpiresAt store.Time `json:"expires_at"`
	Changes   []*Change  `json:"changes"`
}

// MarshalJSON writes a ShadowJSON.
func (s *Shadow) MarshalJSON() ([]byte, error) {
	return json.Marshal(ShadowJSON{s.ID, s.Run.PublicID(), s.Status(), s.ExpiresAt, s.Changes})
}

func filter(changes []*Change, keep func(*Change) bool) []*Change {
	return slices.DeleteFunc(slices.Clone(changes), func(c *Change) bool { return !keep(c) })
}

// groupBy keeps the order of changes, and of groups by their first change.
func groupBy[K comparable](changes []*Change, key func(*Change) K) (groups [][]*Change) {
	indexes := map[K]int{}
	for _, c := range changes {
		at, seen := indexes[key(c)]
		if !seen {
			at, groups = len(groups), append(groups, nil)
			indexes[key(c)] = at
		}
		groups[at] = append(groups[at], c)
	}
	return groups
}

func byPage(changes []*Change) [][]*Change {
	return groupBy(changes, func(c *Change) string { return c.PageID })
}

func pagesOf(changes []*Change) (ids []string) {
	for _, group := range byPage(changes) {
		ids = append(ids, group[0].PageID)
	}
	return ids
}

func isBlockChange(c *Change) bool { return c.Kind != WholePage }

func isCreation(c *Change) bool { return isPageChange(c) && c.Page.Action == workspace.Create }

func isPageChange(c *Change) bool { return c.Kind == WholePage }
