package review

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/store"
	"stet/domain/workspace"
)

// Shadow returns a shadow of the caller's workspace, with the changes that they may see.
func (s *Service) Shadow(ctx context.Context, caller workspace.Caller, id string) (*Shadow, error) {
	return s.readShadow(ctx, caller, id, nil)
}

// readShadow reads all of a shadow, or only what concerns one page, so that work on many pages stays linear.
func (s *Service) readShadow(ctx context.Context, caller workspace.Caller, id string, onlyPage *string) (*Shadow, error) {
	type row struct {
		Shadow
		runID string
	}
	// The revision is read first: if anything read later is newer, saving fails and starts over.
	found, err := store.One(ctx, s.db, fault.New(fault.NotFound, "there is no shadow with the id %.40q", id), func(r *row) []any {
		return []any{&r.ID, &r.runID, &r.revision, &r.generatingUntil, &r.ExpiresAt, &r.createdAt, &r.nextPosition}
	}, `SELECT shadows.id, run_id, revision, generating_until, expires_at, shadows.created_at,
			(SELECT COALESCE(MAX(position), 0) + 1 FROM changes WHERE shadow_id = shadows.id)
		FROM shadows JOIN runs ON runs.id = run_id WHERE shadows.id = ? AND workspace_id = ? AND`+seenShadow, id, caller.Workspace.ID, caller.Member.ID)
	if err != nil {
		return nil, err
	}
	shadow := &found.Shadow
	if shadow.Run, err = s.Run(ctx, caller, found.runID); err != nil {
		return nil, err
	}
	where, args := `WHERE shadow_id = ? `, []any{id}
	if onlyPage != nil {
		where, args = where+`AND page_id = ? `, append(args, *onlyPage)
		shadow.unread, err = store.One(ctx, s.db, nil, func(t *tally) []any { return []any{&t.undecided, &t.accepted} }, `
			SELECT COUNT(*) FILTER (WHERE status IN ('pending', 'conflict')), COUNT(*) FILTER (WHERE status = 'accepted')
			FROM changes WHERE shadow_id = ? AND page_id <> ? AND`+seenChange, id, *onlyPage, caller.Member.ID)
		if err != nil {
			return nil, err
		}
	}
	shadow.Changes, err = store.All(ctx, s.db, func(row **Change) []any {
		c := &Change{stored: true}
		*row = c
		return []any{
			&c.ID, &c.position, &c.PageID, &c.proposalID, &c.BlockID, &c.Kind, &c.Status, &c.Reason, &c.decidedBy,
			&c.version, &c.Undone, store.JSON(&c.storedPage), &c.Before, &c.After,
		}
	}, `SELECT id, position, page_id, proposal_id, block_id, kind, status, reason, decided_by,
			version, undone, page_change, before_text, after_text
		FROM changes `+where+`AND`+seenChange+`ORDER BY position`, append(args, caller.Member.ID)...)
	if err = cmp.Or(err, s.openPageChanges(ctx, caller, shadow.Changes)); err != nil {
		return nil, err
	}
	shadow.proposals, err = store.All(ctx, s.db, func(row **proposal) []any {
		p := &proposal{stored: true}
		*row = p
		return []any{&p.id, &p.pageID, &p.baseVersion, &p.steps, &p.position}
	}, `SELECT id, page_id, base_version, steps, position FROM proposals `+where+`ORDER BY position`, args...)
	used := shadow.usedProposals()
	shadow.proposals = slices.DeleteFunc(shadow.proposals, func(p *proposal) bool { return !used[p.id] })
	return shadow, err
}

// openPageChanges gives the whole-page changes that were read their form for one reader.
func (s *Service) openPageChanges(ctx context.Context, caller workspace.Caller, changes []*Change) error {
	for _, c := range changes {
		if c.storedPage == nil {
			continue
		}
		c.Page = &c.storedPage.PageChange
		if c.Page.Seen = c.storedPage.Versions; len(c.Page.Seen) < 2 {
			continue
		}
		ids := slices.Collect(maps.Keys(c.Page.Seen))
		kept, err := workspace.Unerased(ctx, s.db, ids)
		if err != nil {
			return err
		}
		maps.DeleteFunc(c.Page.Seen, func(id string, _ int) bool { return !kept[id] })
		visible, err := s.workspace.CountVisible(ctx, caller, ids)
		if err != nil {
			return err
		}
		c.Page.Subpages = max(visible-1, 0)
	}
	return nil
}

// NewContent returns the page that a change creates.
func (s *Service) NewContent(ctx context.Context, c *Change) (*doc.Node, error) {
	if c.Page.Content != nil {
		return c.Page.Content, nil
	}
	content, err := store.One(ctx, s.db, store.ErrRaced, store.Column[[]byte], `SELECT content FROM changes WHERE id = ?`, c.ID)
	if err != nil {
		return nil, err
	}
	c.Page.Content, err = doc.Parse(content)
	return c.Page.Content, err
}

// claim must come first in its transaction, so that nothing is done twice by two who read the same revision.
func (s *Shadow) claim(tx *store.Tx) error {
	if s.revision == 0 {
		if err := s.Run.Save(tx); err != nil {
			return err
		}
	}
	saved, err := tx.Affect(`
		INSERT INTO shadows VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
		SET revision = excluded.revision, generating_until = excluded.generating_until, expires_at = excluded.expires_at
		WHERE shadows.revision = excluded.revision - 1`, s.ID, s.Run.ID, s.revision+1, s.generatingUntil, s.ExpiresAt, s.createdAt)
	if err == nil && saved == 0 {
		return store.ErrRaced
	}
	return err
}

func (s *Shadow) saveChanges(tx *store.Tx) error {
	for _, id := range s.withdrawn {
		if err := tx.Exec(`DELETE FROM changes WHERE id = ?`, id); err != nil {
			return err
		}
	}
	for _, c := range s.Changes {
		if err := c.save(tx, s); err != nil {
			return err
		}
	}
	return s.saveProposals(tx)
}

func (c *Change) save(tx *store.Tx, shadow *Shadow) error {
	if c.stored && !c.dirty {
		return nil
	}
	if c.stored {
		return tx.Exec(`
			UPDATE changes SET position = ?, proposal_id = ?, kind = ?, status = ?, reason = ?, decided_by = ?, version = ?, undone = ?,
				page_change = ? WHERE id = ?`,
			c.position, c.proposalID, c.Kind, c.Status, c.Reason, c.decidedBy, c.version, c.Undone, store.JSON(c.Page.stored()), c.ID)
	}
	var content []byte
	if c.Page != nil && c.Page.Content != nil {
		content = c.Page.Content.AppendJSON(nil)
		if err := c.Page.RestrictAhead(tx, shadow.Run.Member); err != nil {
			return err
		}
	}
	return tx.Exec(`INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		c.ID, shadow.ID, c.position, c.PageID, c.proposalID, c.BlockID, c.Kind, c.Status, c.Reason, c.decidedBy,
		c.version, c.Undone, store.JSON(c.Page.stored()), c.Before, c.After, string(content))
}

func (s *Shadow) usedProposals() map[string]bool {
	used := map[string]bool{}
	for _, c := range s.Changes {
		used[c.proposalID] = true
	}
	return used
}

// saveProposals stores the new ones, and drops those that amending has left without a change.
func (s *Shadow) saveProposals(tx *store.Tx) (err error) {
	used := s.usedProposals()
	for _, p := range s.proposals {
		switch {
		case p.stored && !used[p.id]:
			err = tx.Exec(`DELETE FROM proposals WHERE id = ?`, p.id)
		case !p.stored && used[p.id]:
			err = tx.Exec(`INSERT INTO proposals VALUES (?, ?, ?, ?, ?, ?)`, p.id, s.ID, p.pageID, p.baseVersion, string(p.steps), p.position)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
