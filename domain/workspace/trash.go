package workspace

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"stet/domain/fault"
	"stet/domain/store"
)

// Trash lists the deleted pages whose titles hold a text, the latest first, without those that went along with them.
func (s *Service) Trash(ctx context.Context, caller Caller, text string) ([]Page, error) {
	ids, err := store.All(ctx, s.db, store.Column[string], `SELECT id FROM pages WHERE trashed_with <> '' AND trashed_with = id`)
	if err != nil {
		return nil, err
	}
	pages, err := selectAmong(ctx, s.db, caller, ids, `ORDER BY trashed_at DESC, id`)
	text = folded(text)
	return slices.DeleteFunc(pages, func(p Page) bool { return text != "" && !strings.Contains(folded(p.Title), text) }), err
}

// doomed returns the ids of some pages in the trash and of all under them that the caller can see.
func doomed(ctx context.Context, q *store.Tx, caller Caller, pageIDs []string) (all []string, err error) {
	if err := caller.CheckErase(); err != nil {
		return nil, err
	}
	for _, id := range pageIDs {
		page, err := findEvenTrashed(ctx, q, caller, id)
		if err != nil {
			return nil, err
		}
		if page.TrashedAt == 0 {
			return nil, fault.New(fault.InvalidRequest, "the page %q is not in the trash; move it there first", page.Name())
		}
		if err := spareHidden(ctx, q, caller, id); err != nil {
			return nil, err
		}
		below, err := store.All(ctx, q, store.Column[string], withSubtree+`SELECT id FROM subtree`, id, caller.Workspace.ID)
		if err != nil {
			return nil, err
		}
		all = append(all, below...)
	}
	slices.Sort(all)
	return slices.Compact(all), nil
}

// Erase deletes pages in the trash for good, with all under them, their history and their files.
// A file that was also put on another page stays, as that page's own.
// forget removes, in the same transaction, what others keep of all those pages.
func (s *Service) Erase(ctx context.Context, caller Caller, pageIDs []string, forget func(context.Context, *store.Tx, Caller, []string) error) error {
	var hashes []string
	err := s.db.Write(ctx, func(tx *store.Tx) error {
		ids, err := doomed(ctx, tx, caller, pageIDs)
		if err != nil {
			return err
		}
		const staying = `FROM attachment_uses WHERE attachment_id = attachments.id AND lent = 1 AND attachment_uses.page_id NOT IN (SELECT value FROM json_each(?))`
		if err := tx.Exec(`UPDATE attachments SET page_id = (SELECT MIN(attachment_uses.page_id) `+staying+`)
			WHERE page_id IN (SELECT value FROM json_each(?)) AND EXISTS (SELECT 1 `+staying+`)`, store.JSON(ids), store.JSON(ids), store.JSON(ids)); err != nil {
			return err
		}
		if hashes, err = store.All(ctx, tx, store.Column[string],
			`SELECT DISTINCT hash FROM attachments WHERE page_id IN (SELECT value FROM json_each(?))`, store.JSON(ids)); err != nil {
			return err
		}
		for _, id := range pageIDs {
			if err := Audit(tx, caller, Deed{Operation: "delete_for_good", PageID: id, Outcome: "done"}); err != nil {
				return err
			}
		}
		tx.Recheck()
		return cmp.Or(forget(ctx, tx, caller, ids), erase(tx, ids))
	})
	if err != nil {
		return err
	}
	// A few at a time, as a bucket is slow and other writes wait.
	for some := range slices.Chunk(hashes, 4) {
		if err := s.removeUnusedFiles(context.WithoutCancel(ctx), some); err != nil {
			return err
		}
	}
	return nil
}

// erase leaves it to foreign keys to take the rest of a page along. Changes have none, as they may precede their page.
func erase(tx *store.Tx, ids []string) error {
	for _, id := range ids {
		tx.Announce(store.News{PageID: id})
	}
	if err := tx.Exec(`DELETE FROM changes WHERE page_id IN (SELECT value FROM json_each(?))`, store.JSON(ids)); err != nil {
		return err
	}
	return tx.Exec(`DELETE FROM pages WHERE id IN (SELECT value FROM json_each(?))`, store.JSON(ids))
}

// removeUnusedFiles runs once the rows are gone from the disk, and on the writer, so that no row is added meanwhile.
func (s *Service) removeUnusedFiles(ctx context.Context, hashes []string) error {
	return s.db.Write(ctx, func(tx *store.Tx) error {
		unused, err := store.All(ctx, tx, store.Column[string],
			`SELECT value FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM attachments WHERE hash = value)
			AND value NOT IN (SELECT hash FROM proposed_files)`, store.JSON(hashes))
		for _, hash := range unused {
			if err := tx.RemoveFile(hash); err != nil {
				return err
			}
		}
		return err
	})
}

// Unerased returns those of some pages that have not been deleted for good, whoever may see them.
func Unerased(ctx context.Context, q store.Querier, ids []string) (map[string]bool, error) {
	found, err := store.All(ctx, q, store.Column[string], `SELECT id FROM pages WHERE id IN (SELECT value FROM json_each(?))`, store.JSON(ids))
	return setOf(found), err
}

// Restore takes a page out of the trash. Only people can.
func (s *Service) Restore(ctx context.Context, caller Caller, id string) error {
	if err := caller.CheckDecide(); err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *store.Tx) error {
		if err := (PageChange{Action: Restore, PageID: id}).Apply(ctx, tx, caller); err != nil {
			return err
		}
		return Audit(tx, caller, Deed{Operation: "restore_from_trash", PageID: id, Outcome: "done"})
	})
}

// restore brings back a page with all that went to the trash with it. If its
// parent is still in the trash, it comes back at the top, as restricted as it was.
func restore(ctx context.Context, tx *store.Tx, caller Caller, page Page) error {
	if page.TrashedAt == 0 {
		return nil
	}
	if err := tx.Exec(withSubtree+`
		UPDATE pages SET trashed_with = '', trashed_at = 0
		WHERE id IN (SELECT id FROM subtree) AND trashed_with = (SELECT trashed_with FROM pages WHERE id = ?)`,
		page.ID, caller.Workspace.ID, page.ID); err != nil || page.ParentID == "" {
		return err
	}
	_, err := findPage(ctx, tx, caller, page.ParentID)
	if !fault.Is(err, fault.NotFound) {
		return err
	}
	return moveToTop(ctx, tx, caller, page)
}
