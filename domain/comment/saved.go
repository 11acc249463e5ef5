package comment

import (
	"context"
	"slices"

	"stet/domain/anchor"
	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/store"
	"stet/domain/workspace"
)

// Saved is a thread as a snapshot holds it. It needs neither the page's log nor this server's members.
type Saved struct {
	Quote      string       `json:"quote"`
	ResolvedBy string       `json:"resolved_by,omitzero"`
	Anchor     anchor.Saved `json:"anchor"`
	Comments   []Comment    `json:"comments"`
}

// Dump returns the threads for a snapshot of l.Head. Runs are not part of one, so what only points to a run is left out.
func (l *Listing) Dump() (saved []Saved) {
	for _, t := range l.Threads {
		var comments []Comment
		for i, c := range t.Comments {
			if c.RunID, c.Restored = "", false; i == 0 || c.Body != "" {
				comments = append(comments, c)
			}
		}
		if len(comments) > 1 || comments[0].Body != "" {
			saved = append(saved, Saved{t.Quote, t.ResolvedBy, l.sheet.Save(t.anchor), comments})
		}
	}
	return saved
}

// Check refuses threads that Dump cannot have made.
func Check(threads []Saved) error {
	const maxName = 1000
	damaged := fault.New(fault.InvalidRequest, "a comment is damaged; export the page again")
	if len(threads) > MaxThreads {
		return fault.New(fault.TooLarge, "a page holds at most %d threads; delete some that are resolved", MaxThreads)
	}
	ids := map[string]bool{}
	for _, t := range threads {
		if len(t.Comments) > MaxComments {
			return tooManyComments()
		}
		if len(t.Comments) == 0 || !t.Anchor.IsValid() || len(t.Quote) > doc.MaxSize || len(t.ResolvedBy) > maxName {
			return damaged
		}
		for _, c := range t.Comments {
			if _, err := checkBody(c.Body); err != nil {
				return err
			}
			if ids[c.ID] || !doc.ValidID(c.ID) || len(c.Author+c.Email+c.Agent) > maxName {
				return damaged
			}
			ids[c.ID] = true
		}
	}
	return nil
}

// Load adds checked threads to a page that has content at a version. Comments that it has already stay as they are, and nobody is told.
// A comment becomes that of the member with its email only if by may vouch for that member.
func Load(ctx context.Context, tx *store.Tx, by workspace.Caller, pageID string, content *doc.Node, version int, threads []Saved) error {
	if len(threads) == 0 {
		return nil
	}
	members, err := store.All(ctx, tx, func(m *workspace.Member) []any { return []any{&m.ID, &m.Email, &m.Name} },
		`SELECT id, email, name FROM members JOIN memberships ON member_id = id WHERE workspace_id = ?`, by.Workspace.ID)
	if err != nil {
		return err
	}
	known, next, err := readPositions(ctx, tx, pageID)
	if err != nil {
		return err
	}
	saved := make([]anchor.Saved, len(threads))
	for i, t := range threads {
		saved[i] = t.Anchor
	}
	for i, a := range anchor.Restore(content, saved) {
		t, id := threads[i], threads[i].Comments[0].ID
		if known[id] && next[id] == 0 {
			continue // the id is that of a reply here
		}
		if err := saveThread(tx, pageID, id, Opening{a, version, t.Quote}, t.ResolvedBy); err != nil {
			return err
		}
		for _, c := range t.Comments {
			if known[c.ID] {
				continue
			}
			if at := slices.IndexFunc(members, func(m workspace.Member) bool { return m.Email == c.Email }); at >= 0 && by.MayVouchFor(members[at].ID) {
				c.MemberID = members[at].ID
			}
			c.RunID = ""
			c.mentions, _ = mentionsIn(c.Body, members)
			if err := c.save(tx, pageID, id, next[id]); err != nil {
				return err
			}
			next[id]++
		}
	}
	return checkThreadCount(ctx, tx, pageID)
}

// readPositions returns the ids of a page's comments, and the next position in each thread.
func readPositions(ctx context.Context, tx *store.Tx, pageID string) (known map[string]bool, next map[string]int, err error) {
	type row struct {
		id, threadID string
		position     int
	}
	rows, err := store.All(ctx, tx, func(r *row) []any { return []any{&r.id, &r.threadID, &r.position} },
		`SELECT id, thread_id, position FROM comments WHERE page_id = ? ORDER BY thread_id, position`, pageID)
	known, next = map[string]bool{}, map[string]int{}
	for _, r := range rows {
		known[r.id], next[r.threadID] = true, r.position+1
	}
	return known, next, err
}
