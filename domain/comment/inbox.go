package comment

import (
	"context"
	"maps"
	"slices"

	"stet/domain/doc"
	"stet/domain/store"
	"stet/domain/workspace"
)

// InboxPage is how many notifications the inbox shows at a time.
const InboxPage = 50

// Notification is a line of a member's inbox.
type Notification struct {
	Reason    Reason
	Page      workspace.Page
	ThreadID  string // empty for a mention in the page
	BlockID   string // of a mention in the page
	By, Agent string
	Text      string // of the comment, or of the block as it is now
	Quote     string
	At        store.Time
	Unread    bool
}

// Inbox returns a stretch of the caller's notifications, the unread first and then the newest, and whether more follow.
func (s *Service) Inbox(ctx context.Context, caller workspace.Caller, skip int) (list []Notification, more bool, err error) {
	ids, err := store.All(ctx, s.db, store.Column[string], `SELECT DISTINCT page_id FROM notifications WHERE member_id = ?`, caller.Member.ID)
	if err != nil {
		return nil, false, err
	}
	pages, err := s.workspace.Readable(ctx, caller, ids)
	if err != nil {
		return nil, false, err
	}
	list, err = store.All(ctx, s.db, func(n *Notification) []any {
		return []any{&n.Reason, &n.Page.ID, &n.ThreadID, &n.BlockID, &n.By, &n.Agent, &n.Text, &n.Quote, &n.At, &n.Unread}
	}, `SELECT reason, n.page_id, COALESCE(thread_id, ''), block_id, name, CASE WHEN c.member_id = by_id THEN agent ELSE '' END, COALESCE(body, ''), COALESCE(quote, ''), n.created_at, read_at = 0
		FROM notifications n JOIN members ON members.id = by_id
		LEFT JOIN comments c ON c.page_id = n.page_id AND c.id = comment_id LEFT JOIN threads t ON t.page_id = n.page_id AND t.id = thread_id
		WHERE n.member_id = ? AND n.page_id IN (SELECT value FROM json_each(?))
		ORDER BY read_at = 0 DESC, n.created_at DESC, comment_id, block_id LIMIT ? OFFSET ?`,
		caller.Member.ID, store.JSON(slices.Collect(maps.Keys(pages))), InboxPage+1, skip)
	if err != nil {
		return nil, false, err
	}
	list, more = list[:min(len(list), InboxPage)], len(list) > InboxPage
	outlines := map[string]*doc.Outline{}
	for i := range list {
		n := &list[i]
		if n.Page = pages[n.Page.ID]; n.BlockID == "" {
			n.Text = doc.New(doc.Doc, nil, parse(n.Text)...).PlainText()
			continue
		}
		if outlines[n.Page.ID] == nil {
			head, err := s.live.Peek(ctx, n.Page.ID)
			if err != nil {
				return nil, false, err
			}
			outlines[n.Page.ID] = doc.NewOutline(head.Page)
		}
		if b := outlines[n.Page.ID].Find(n.BlockID); b != nil {
			n.Text = b.Text()
		}
	}
	return list, more, nil
}

// Unread counts what the caller has not seen, on the pages that they may read.
func (s *Service) Unread(ctx context.Context, caller workspace.Caller) (total int, err error) {
	counts, err := s.unread(ctx, caller)
	for _, count := range counts {
		total += count
	}
	return total, err
}

func (s *Service) unread(ctx context.Context, caller workspace.Caller) (map[string]int, error) {
	type row struct {
		pageID string
		count  int
	}
	rows, err := store.All(ctx, s.db, func(r *row) []any { return []any{&r.pageID, &r.count} },
		`SELECT page_id, COUNT(*) FROM notifications WHERE member_id = ? AND read_at = 0 GROUP BY page_id`, caller.Member.ID)
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	counts := map[string]int{}
	for _, r := range rows {
		counts[r.pageID] = r.count
	}
	pages, err := s.workspace.Readable(ctx, caller, slices.Collect(maps.Keys(counts)))
	maps.DeleteFunc(counts, func(id string, _ int) bool { return pages[id].ID == "" })
	return counts, err
}

// MarkAllRead marks what the caller's inbox showed at a moment.
func (s *Service) MarkAllRead(ctx context.Context, caller workspace.Caller, shown store.Time) error {
	counts, err := s.unread(ctx, caller)
	if err != nil {
		return err
	}
	return s.markRead(ctx, caller, `created_at <= ? AND page_id IN (SELECT value FROM json_each(?))`, shown, store.JSON(slices.Collect(maps.Keys(counts))))
}

// MarkRead marks what the caller was told of one thread or, if threadID is empty, of a mention in a block.
func (s *Service) MarkRead(ctx context.Context, caller workspace.Caller, pageID, threadID, blockID string) error {
	if _, err := s.workspace.Page(ctx, caller, pageID); err != nil {
		return err
	}
	if threadID == "" {
		return s.markRead(ctx, caller, `page_id = ? AND comment_id = '' AND block_id = ?`, pageID, blockID)
	}
	return s.markRead(ctx, caller, `page_id = ? AND comment_id IN (SELECT id FROM comments WHERE page_id = ? AND thread_id = ?)`, pageID, pageID, threadID)
}

// UnreadThreads lists the threads of a listing that hold news for the caller.
func (s *Service) UnreadThreads(ctx context.Context, caller workspace.Caller, l *Listing) ([]string, error) {
	return store.All(ctx, s.db, store.Column[string], `
		SELECT DISTINCT thread_id FROM notifications n JOIN comments c ON c.page_id = n.page_id AND c.id = comment_id
		WHERE n.member_id = ? AND read_at = 0 AND n.page_id = ?`, caller.Member.ID, l.PageID)
}

func (s *Service) markRead(ctx context.Context, caller workspace.Caller, where string, args ...any) error {
	return s.db.Write(ctx, func(tx *store.Tx) error {
		return tx.Exec(`UPDATE notifications SET read_at = ? WHERE member_id = ? AND read_at = 0 AND `+where, append([]any{store.Now(), caller.Member.ID}, args...)...)
	})
}
