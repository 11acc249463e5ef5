package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"stet/domain/comment"
	"stet/domain/store"
	"stet/domain/workspace"
	"stet/views/route"
)

type thread struct {
	ID, Quote, Body, Author, Agent string
	BlockID                        string `json:"block_id"`
	RunID                          string `json:"run_id"`
	Attached, Resolved, Restored   bool
	Replies                        []thread
}

func (c *client) Threads(page string) []thread {
	c.site.t.Helper()
	var list struct{ Comments []thread }
	want(c.site.t, "the list", json.Unmarshal([]byte(c.Op("list_comments", page, nil).WantStatus(200).Body), &list), nil)
	return list.Comments
}

// WantOn checks the text of the block that a page's first thread is on. Empty means that it is not attached.
func (s *site) WantOn(page, text string) {
	s.t.Helper()
	got, first := "", s.Ana.Threads(page)[0]
	for _, b := range s.Ana.Op("query", page, nil).OK().Blocks {
		if first.Attached && b.ID == first.BlockID {
			got = b.Text
		}
	}
	want(s.t, "the block of "+first.Quote, got, text)
}

func TestACommentStaysWithItsWords(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("Intro\n\nWe ship on Friday.\n\nFriday is free.")
	block := s.BlockID(page, "We ship on Friday.")
	id := s.Agent.Op("add_comment", page, P{"block_id": block, "quote": "Friday", "body": "Sure?"}).OK().ID
	want(t, "listed", s.Ana.Threads(page), []thread{{ID: id, Quote: "Friday", Body: "Sure?", Author: "Ana", Agent: "Bot", BlockID: block, Attached: true, Replies: []thread{}}})
	want(t, "the version", s.Ana.Op("query", page, nil).OK().Version, 1)

	s.Browser("Ana").Socket(page, "a", 1).Edit(1, 1, typing(8, "Today "))
	s.Ana.Op("move_block", page, P{"block_id": block}).OK()
	s.WantOn(page, "Today We ship on Friday.")
	staged := s.Stage(page, "Intro\n\nFriday is free.\n\n- If all goes well, Friday is the day.")
	s.Ana.Accept(staged.ShadowID).OK()
	s.WantOn(page, "If all goes well, Friday is the day.")
	s.Ana.Undo(staged.RunID).OK()
	s.Restart()
	s.WantOn(page, "Today We ship on Friday.")

	s.Write(page, "on Friday", "soon")
	s.WantOn(page, "")
	want(t, "the quote", s.Ana.Threads(page)[0].Quote, "Friday")
	s.Ana.Op("delete_block", page, P{"match_text": "We ship"}).OK()
	s.Restart()
	s.WantOn(page, "")
	s.Ana.Op("restore_version", page, P{"version": 1}).OK()
	s.WantOn(page, "We ship on Friday.")

	// A comment on what its writer read follows from there.
	late := s.Page("Old words")
	s.Write(late, "Old", "Many new")
	s.Ana.Op("add_comment", late, P{"base_version": 1, "from": 5, "to": 10, "body": "x"}).OK()
	want(t, "by positions", s.Ana.Threads(late)[0].Quote, "words")
	s.WantOn(late, "Many new words")
}

func TestACommentCrossesALongHistoryInOneStep(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("Intro\n\nShip on Friday.")
	s.Ana.Op("add_comment", page, P{"quote": "Friday", "body": "Sure?"}).OK()
	s.Ana.Op("markdown_edit", page, P{"edits": []P{{"search": "Ship on Friday.", "replace": "Ship it.\n\nOn Friday, then."}}}).OK()
	// A log with a gap in it cannot be replayed.
	twin := s.Ana.Op("restore_from_export", "", P{"snapshot": strings.Split(s.Snapshot(page), `,"threads"`)[0] + "}"}).OK().DocumentID
	must(0, s.db.Write(t.Context(), func(tx *store.Tx) error {
		return errors.Join(
			tx.Exec(`UPDATE commits SET version = 3000 WHERE page_id = ? AND version = 2`, page),
			tx.Exec(`UPDATE snapshots SET page_id = ?, version = 3000 WHERE page_id = ?`, page, twin),
			tx.Exec(`DELETE FROM pages WHERE id = ?`, twin))
	}))
	s.Restart()
	must(0, s.db.Write(t.Context(), func(tx *store.Tx) error { return tx.Exec(`DELETE FROM anchors`) }))
	s.WantOn(page, "On Friday, then.")
}

func TestWhoMayCommentAndWhatIsRefused(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	cal, vic := s.Member("Cal", workspace.Commenter), s.Member("Vic", workspace.Viewer)
	page := s.Page("no, no")
	for _, bad := range []struct {
		who         *client
		config      P
		code, cause string
	}{
		{vic, P{"body": "x"}, "forbidden", "viewer"},
		{s.AgentOf("Cal", "Reader"), P{"body": "x"}, "operation_disabled", "add_comment"},
		{cal, P{"body": " \n"}, "invalid_request", "empty"},
		{cal, P{"body": strings.Repeat("字", comment.MaxBody+1)}, "too_large", "10000"},
		{cal, P{"body": "x", "block_id": "nope"}, "block_not_found", "nope"},
		{cal, P{"body": "x", "block_id": s.BlockID(page, "no, no"), "quote": "yes"}, "text_not_found", "yes"},
		{cal, P{"body": "x", "match_text": "nowhere"}, "text_not_found", "nowhere"},
		{cal, P{"body": "x", "match_text": "no, no", "quote": "yes"}, "text_not_found", "does not have the words"},
		{cal, P{"body": "x", "quote": "no"}, "ambiguous_match", "occurrence"},
		{cal, P{"body": "x", "quote": "no", "occurrence": 3}, "text_not_found", "1 to 2"},
		{cal, P{"body": "x", "from": 1, "to": 2}, "invalid_request", "base_version"},
		{cal, P{"body": "x", "from": 1, "to": 99, "base_version": 1}, "invalid_request", "positions"},
		{cal, P{"body": "x", "base_version": 9}, "stale_version", "no version 9"},
	} {
		bad.who.Op("add_comment", page, bad.config).WantError(bad.code, bad.cause)
	}
	cal.Op("reply_to_comment", page, P{"comment_id": "nope", "body": "x"}).WantError("not_found", "nope")
	want(t, "after refusals", len(vic.Threads(page)), 0)

	once := cal.With("Idempotency-Key", "k")
	id := once.Op("add_comment", page, P{"quote": "no", "occurrence": 2, "body": "Why?"}).OK().ID
	want(t, "sent again", once.Op("add_comment", page, P{"quote": "no", "occurrence": 2, "body": "Why?"}).OK().ID, id)
	s.Ana.Op("resolve_comment", page, P{"comment_id": id}).OK()
	vic.Op("list_comments", page, P{"status": "open"}).WantNoText(id)
	vic.Op("resolve_comment", page, P{"comment_id": id, "reopen": true}).WantError("forbidden", "viewer")
	s.Ana.Op("reply_to_comment", page, P{"comment_id": id, "body": "Because."}).OK()
	threads := vic.Threads(page)
	want(t, "a reply reopens", fmt.Sprintf("%d %v %s", len(threads), threads[0].Resolved, threads[0].Replies[0].Body), "1 false Because.")
	for _, format := range []string{"markdown", "html", "text"} {
		s.Ana.Op("export_document", page, P{"output_format": format}).WantNoText("Why?", id)
	}
}

func TestASuggestionGoesThroughReview(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	cal := s.Member("Cal", workspace.Commenter)
	page := s.Page("Ship **Friday**, rest Friday.")
	cal.Op("replace_text", page, P{"find": "rest", "replace": "x", "match_scope": "document"}).WantError("forbidden", "commenter")
	cal.Op("suggest_edit", page, P{"quote": "rest", "content": "rest"}).WantError("invalid_request", "changes nothing")
	cal.Op("suggest_edit", page, P{"quote": "rest", "content": "x", "dry_run": true}).OK()
	want(t, "threads", len(cal.Threads(page)), 0)

	staged := cal.Op("suggest_edit", page, P{"quote": "Friday", "occurrence": 1, "content": "Monday", "body": "Safer"}).OK()
	want(t, "its thread", []any{staged.RequiresReview, cal.Threads(page)[0].RunID}, []any{true, staged.RunID})
	cal.Accept(staged.ShadowID).WantError("forbidden", "commenter")
	s.Agent.Op("create_block", page, P{"content": "x", "shadow_id": staged.ShadowID}).WantError("forbidden", "Cal")
	s.WantPage(page, "Ship **Friday**, rest Friday.")
	s.Ana.Accept(staged.ShadowID).OK()
	s.WantPage(page, "Ship **Monday**, rest Friday.")
	want(t, "resolved", cal.Threads(page)[0].Resolved, true)
	s.Ana.Get("/api/v1/runs/"+staged.RunID).WantText(`"origin":"human"`, `"route":"suggestion"`)
	s.Ana.Undo(staged.RunID).OK()

	// An editor's suggestion waits too.
	block := s.BlockID(page, "Ship Friday, rest Friday.")
	want(t, "a new block", kinds(s.Ana.Op("suggest_edit", page, P{"block_id": block, "content": "Ship.\n\nRest."}).OK().Changes), "update insert")
	staged = s.Ana.Op("suggest_edit", page, P{"match_text": "rest", "content": ""}).OK()
	want(t, "no block", kinds(staged.Changes), "delete")
	s.Ana.Op("create_block", page, P{"content": "x", "shadow_id": staged.ShadowID}).WantError("invalid_request", "only suggest_edit")
	s.WantPage(page, "Ship **Friday**, rest Friday.")
}

func TestASnapshotKeepsComments(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	mei := s.Member("Mei", workspace.Editor)
	page := s.Page("Ship 😀 on Friday.\n\n- Gone soon\n- 周五发布")
	id := mei.Op("add_comment", page, P{"quote": "Friday", "body": "Sure, @Ana?"}).OK().ID
	s.Agent.Op("reply_to_comment", page, P{"comment_id": id, "body": "Yes"}).OK()
	s.Ana.Op("resolve_comment", page, P{"comment_id": id}).OK()
	for _, on := range []P{{"quote": "soon"}, {"block_id": s.BlockID(page, "周五发布")}, {}} {
		on["body"] = "Hm"
		s.Ana.Op("add_comment", page, on).OK()
	}
	s.Write(page, " soon", "")
	snapshot, threads := s.Snapshot(page), s.Ana.Threads(page)

	restored := s.Ana.Op("restore_from_export", "", P{"snapshot": snapshot}).OK().DocumentID
	want(t, "as a new page", s.Ana.Threads(restored), threads)
	want(t, "its snapshot", s.Snapshot(restored), snapshot)
	for _, into := range []string{page, s.Page("Other")} {
		s.Ana.Op("restore_from_export", into, P{"snapshot": snapshot}).OK()
		want(t, "into a page", s.Ana.Threads(into), threads)
	}

	unvouched := func(page string) string {
		return each(s.Ana.Threads(page), func(t thread) string { return fmt.Sprint(t.Author, ":", t.Restored) })
	}
	want(t, "by an editor", unvouched(mei.Op("restore_from_export", "", P{"snapshot": snapshot}).OK().DocumentID), "Ana:true Mei:false Ana:true Ana:true")
	staged := s.Agent.Op("restore_from_export", "", P{"snapshot": snapshot}).OK()
	s.Ana.Accept(staged.ShadowID).OK()
	want(t, "by an agent", unvouched(staged.DocumentID), "Ana:true Mei:true Ana:true Ana:true")
	s.Ana.Op("restore_from_export", "", P{"snapshot": strings.Replace(snapshot, id, "not an id", 1)}).WantError("invalid_request", "comment is damaged")
}

func TestDeletingAPageForGoodTakesItsComments(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("Ship Friday.")
	s.Agent.Op("add_comment", page, P{"quote": "Friday", "body": "Sure?"}).OK()
	s.Write(page, "Ship", "We ship")
	s.WantOn(page, "We ship Friday.")
	s.Ana.Op("delete_document", page, nil).OK()
	rows := func() int {
		return must(store.One(t.Context(), s.db, nil, store.Column[int],
			`SELECT (SELECT COUNT(*) FROM threads) + (SELECT COUNT(*) FROM comments) + (SELECT COUNT(*) FROM anchors) + (SELECT COUNT(*) FROM notifications)`))
	}
	want(t, "in the trash", rows(), 4)
	s.Browser("Ana").Form(route.TrashErase.URL(page))
	want(t, "deleted", rows(), 0)
}
