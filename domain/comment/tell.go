package comment

import (
	"context"
	"maps"
	"slices"

	"stet/domain/doc"
	"stet/domain/live"
	"stet/domain/step"
	"stet/domain/store"
)

// Reason is why something is in a member's inbox.
type Reason string

// The reasons.
const (
	Mentioned       Reason = "mention"
	MentionedInPage Reason = "page_mention"
	Replied         Reason = "reply"
	Commented       Reason = "comment"    // on a page that the member made
	Suggested       Reason = "suggestion" // likewise
	Accepted        Reason = "accepted"   // the member's suggestion
	Rejected        Reason = "rejected"
)

// notify asks nothing about access, which can change: the inbox does when it is read.
func notify(tx *store.Tx, pageID, commentID, blockID, memberID string, reason Reason, byID string) error {
	return tx.Exec(`INSERT INTO notifications SELECT pages.id, ?, ?, member_id, ?, ?, ?, 0
		FROM pages JOIN memberships ON memberships.workspace_id = pages.workspace_id WHERE pages.id = ? AND member_id = ? ON CONFLICT DO NOTHING`,
		commentID, blockID, reason, byID, store.Now(), pageID, memberID)
}

// tell gives each member whom a comment concerns the most pointed of their reasons.
func (p *Post) tell(ctx context.Context, tx *store.Tx, isNew bool) error {
	p.told = map[string]Reason{}
	if isNew && (p.Body != "" || p.opening != nil) {
		maker, err := store.One(ctx, tx, nil, store.Column[string], `SELECT member_id FROM commits WHERE page_id = ? AND version = 1`, p.pageID)
		if err != nil {
			return err
		}
		if p.told[maker] = Commented; p.RunID != "" {
			p.told[maker] = Suggested
		}
		inThread, err := store.All(ctx, tx, store.Column[string], `
			SELECT member_id FROM comments WHERE page_id = ? AND thread_id = ? AND id <> ?
			UNION SELECT n.member_id FROM comments c JOIN notifications n ON n.page_id = c.page_id AND comment_id = c.id
			WHERE c.page_id = ? AND thread_id = ? AND reason = ?`, p.pageID, p.ThreadID, p.ID, p.pageID, p.ThreadID, Mentioned)
		if err != nil {
			return err
		}
		for _, id := range inThread {
			p.told[id] = Replied
		}
	}
	for _, id := range p.mentioned {
		p.told[id] = Mentioned
	}
	// What a member's agent says is news to them.
	if !p.caller.IsAgent() {
		delete(p.told, p.MemberID)
	}
	for id, reason := range p.told {
		if err := notify(tx, p.pageID, p.ID, "", id, reason, p.MemberID); err != nil {
			return err
		}
	}
	return nil
}

// bringsBack lists the actions whose mentions are old ones.
var bringsBack = []string{"undo", "redo", "restore_version", "restore_from_export", "duplicate_document", "import_document"}

// watchMentions reads the page only if a step carries a mention, which typing does not.
func (s *Service) watchMentions(tx *live.Tx, pageID string, before, after *live.State) {
	if !slices.ContainsFunc(after.Steps(), carriesMention) {
		return
	}
	if mentioned := newlyMentioned(before.Page, after.Page, after.Author); len(mentioned) > 0 {
		tx.Store(func(sql *store.Tx) error { return notifyMentioned(sql, pageID, mentioned, after.MemberID) })
		tx.Afterwards(func() { s.live.NotifyMembers(slices.Collect(maps.Keys(mentioned)), live.TreeChanged) })
	}
}

// TellMentioned puts a new page in the inbox of those whom it mentions.
func TellMentioned(tx *store.Tx, pageID string, content *doc.Node, by live.Author) error {
	return notifyMentioned(tx, pageID, newlyMentioned(doc.New(doc.Doc, nil), content, by), by.MemberID)
}

func notifyMentioned(tx *store.Tx, pageID string, mentioned map[string]string, byID string) error {
	for memberID, blockID := range mentioned {
		if err := notify(tx, pageID, "", blockID, memberID, MentionedInPage, byID); err != nil {
			return err
		}
	}
	return nil
}

func carriesMention(s step.Step) bool {
	replace, ok := s.(step.Replace)
	return ok && holdsMention(replace.Slice.Content)
}

func holdsMention(nodes []*doc.Node) bool {
	return slices.ContainsFunc(nodes, func(n *doc.Node) bool { return n.Type == doc.Mention || holdsMention(n.Content) })
}

// newlyMentioned returns a block for each member who is mentioned more often than before. Moving a mention is no news.
func newlyMentioned(before, after *doc.Node, by live.Author) map[string]string {
	if slices.Contains(bringsBack, by.Action) {
		return nil
	}
	type mention struct{ memberID, blockID string }
	inPage, inBlock, mentioned := map[string]int{}, map[mention]int{}, map[string]string{}
	eachMention(before, "", func(memberID, blockID string) {
		inPage[memberID]--
		inBlock[mention{memberID, blockID}]--
	})
	eachMention(after, "", func(memberID, blockID string) {
		inPage[memberID]++
		if inBlock[mention{memberID, blockID}]++; inBlock[mention{memberID, blockID}] > 0 && mentioned[memberID] == "" {
			mentioned[memberID] = blockID
		}
	})
	maps.DeleteFunc(mentioned, func(id, _ string) bool { return inPage[id] <= 0 || id == by.MemberID && by.Origin != live.Agent })
	return mentioned
}

func eachMention(parent *doc.Node, blockID string, visit func(memberID, blockID string)) {
	for _, n := range parent.Content {
		switch {
		case n.Type == doc.Mention:
			visit(n.Str("member"), blockID)
		case n.Type.Leaf:
		case n.ID() != "":
			eachMention(n, n.ID(), visit)
		default:
			eachMention(n, blockID, visit)
		}
	}
}
