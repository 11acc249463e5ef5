package web

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"stet/domain/llm/llmtest"
	"stet/domain/workspace"
)

// Unread is the count in a browser's sidebar.
func (c *client) Unread() string {
	_, rest, _ := strings.Cut(c.Get("/tree").Body, `<span id="unread" class="badge by-person">`)
	count, _, _ := strings.Cut(rest, "<")
	return cmp.Or(count, "0")
}

func TestEditingAndDeletingComments(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.Member("Cal", workspace.Commenter)
	s.Member("Mei", workspace.Editor)
	page := s.Page("Ship Friday.")
	ana, cal, mei, at := s.Browser("Ana"), s.Browser("Cal"), s.Browser("Mei"), "/d/"+page+"/comments"
	socket := ana.Socket(page, "a", 1)

	cal.Get(at+"/new?version=1&from=6&to=12").WantText("Friday", "Suggest an edit")
	cal.Form(at+"?version=1&from=6&to=12", "body", "<script>x</script>\r\n\r\n**Why**,\r\n@mei? `@Ana` ![chart](https://example.org/a.png) [x](javascript:alert(1))").WantStatus(200)
	socket.Next("notice")
	id := s.Ana.Threads(page)[0].ID
	mei.Get("/comments?page="+page).WantText("&lt;script&gt;", "<strong>Why</strong>,<br>", `>@Mei</span>`, "<code>@Ana</code>", `href="https://example.org/a.png"`).
		WantNoText("<script>", "<img", `href="javascript`, "Edit comment", "Delete comment")

	for _, other := range []*client{mei, ana} {
		other.Form(at+"/"+id, "body", "Mine").WantStatus(http.StatusForbidden)
	}
	mei.Form(at + "/" + id + "/delete").WantStatus(http.StatusForbidden)
	cal.Get(at + "/" + id).WantText("**Why**")
	cal.Form(at+"/"+id, "body", "Why, @Mei?").WantStatus(200)
	want(t, "told once", mei.Unread(), "1")

	mei.Form(at+"/"+id+"/replies", "body", "Because.").WantStatus(200)
	cal.Form(at + "/" + id + "/delete").WantStatus(200)
	mei.Get("/comments?page="+page).WantText("This comment was deleted.", "Because.").WantNoText("Why")
	want(t, "its mention", mei.Unread(), "0")
	ana.Form(at + "/" + s.Ana.Threads(page)[0].Replies[0].ID + "/delete").WantStatus(200)
	want(t, "threads", len(s.Ana.Threads(page)), 0)

	for i := range 32 {
		id = s.Ana.Op("add_comment", page, P{"body": fmt.Sprint("Number ", i, ".")}).OK().ID
	}
	mei.Get("/comments?page="+page).WantText("Open (32)", "(2 left)").WantNoText("Number 31.")
	mei.Get("/comments?page="+page+"&current="+id).WantText("Number 31.", "(1 left)")
}

func TestTheInbox(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	mei, cal := s.Member("Mei", workspace.Editor), s.Member("Cal", workspace.Commenter)
	s.Member("李雷", workspace.Viewer)
	ana, meiBrowser, calBrowser := s.Browser("Ana"), s.Browser("Mei"), s.Browser("Cal")
	all := []*client{ana, meiBrowser, calBrowser, s.Browser("李雷")}
	unread := func() string { return each(all, (*client).Unread) }
	page := s.Page("Ship Friday.")
	id := cal.Op("add_comment", page, P{"quote": "Friday", "body": "请@李雷看看. Not @Meiling, nor x@Mei."}).OK().ID
	want(t, "the page's maker, and the one mentioned", unread(), "1 0 0 1")
	mei.Op("reply_to_comment", page, P{"comment_id": id, "body": "Fine"}).OK()
	want(t, "and all in the thread", unread(), "2 0 1 2")

	ana.Get("/inbox").WantText("Cal commented on “Notes”", "Fine", "/d/"+page+"?thread="+id)
	calBrowser.Get("/inbox").WantText("Mei replied on “Notes”")
	want(t, "opening it", ana.Form("/d/"+page+"/read?open=1&thread="+id).Header.Get("Location"), "/d/"+page+"?thread="+id)
	calBrowser.Form("/inbox/read?shown=99999999999999")
	want(t, "read", unread(), "0 0 0 2")

	// Mentions in a page count when typed, accepted or created, and not when moved or brought back.
	meiID := must(s.handlers.Workspace.MemberByEmail(t.Context(), emailOf("Mei"))).ID
	mention := "[@Mei](mention:" + meiID + ")"
	ana.Socket(page, "a", 1).Edit(1, 1, P{"stepType": "replace", "from": 1, "to": 1, "slice": P{"content": []P{{"type": "mention", "attrs": P{"member": meiID, "label": "Mei"}}}}})
	s.Ana.Op("create_block", page, P{"content": "One\n\nTwo"}).OK()
	s.Ana.Op("move_block", page, P{"match_text": "Ship"}).OK()
	s.Ana.Op("duplicate_document", page, nil).OK()
	staged := s.Agent.Op("create_block", page, P{"content": "Ask " + mention}).OK()
	want(t, "typed", meiBrowser.Unread(), "1")
	s.Ana.Accept(staged.ShadowID).OK()
	s.Page("For " + mention)
	want(t, "accepted and created", meiBrowser.Unread(), "3")
	meiBrowser.Get("/inbox").WantText("Ana mentioned you in “Notes”", "Ask @Mei")

	secret := s.Ana.Op("create", "", P{"title": "Secret", "content": "Hush"}).OK().DocumentID
	s.Ana.Op("set_access", secret, P{"emails": []string{emailOf("Cal")}}).OK()
	s.Ana.Op("add_comment", secret, P{"quote": "Hush", "body": "Hush, @Mei"}).OK()
	s.Ana.Op("create_block", secret, P{"content": mention}).OK()
	want(t, "on a page that she cannot read", meiBrowser.Unread(), "3")
	meiBrowser.Get("/inbox").WantNoText("Secret", "Hush", secret)
	meiBrowser.Get("/comments?page=" + secret).WantNoText("Hush")
	mei.Op("list_comments", secret, nil).WantError("not_found", "")
	s.Ana.Op("delete_document", page, nil).OK()
	want(t, "in the trash", unread(), "0 1 0 0")
}

func TestSuggestingInTheBrowser(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.Member("Cal", workspace.Commenter)
	page := s.Page("no, no\n\n- **Item**\n\n| a | b |\n| - | - |\n| x | x |")
	ana, cal, at := s.Browser("Ana"), s.Browser("Cal"), "/d/"+page
	shadow := func() string {
		_, rest, _ := strings.Cut(s.Ana.Op("document_info", page, nil).Body, `"open_shadow_ids":["`)
		return rest[:12]
	}
	cal.Get(at + "/comments/new?suggest=1&block=" + s.BlockID(page, "Item")).WantText("- **Item**")
	cal.Get(at + "/comments/new?suggest=1&version=1&from=1&to=12").WantText("within one block")

	s.Write(page, "Item", "Point")
	cal.Form(at+"/suggestions?version=1&from=5&to=7", "content", "yes").WantStatus(200)
	first := shadow()
	ana.Get(at).WantText("Suggested by Cal", "review-bar by-person", "Accept all")
	cal.Get("/comments?page="+page).WantText("no, <del>no</del><ins>yes</ins>", "Withdraw").WantNoText("Accept")
	cal.Form("/reviews/"+first+"/accept", "change", s.Ana.Shadow(first).OK().Changes[0].ID).WantStatus(http.StatusForbidden)
	ana.Form("/reviews/" + first + "/withdraw").WantStatus(http.StatusForbidden)
	cal.Form("/reviews/" + s.Stage(s.Page("a"), "b").ShadowID + "/withdraw").WantStatus(http.StatusForbidden)
	cal.Form("/reviews/" + first + "/withdraw").WantStatus(200)
	cal.Get("/comments?status=resolved&page=" + page).WantText("Withdrawn")

	cal.Form(at+"/suggestions?version=1&from=30&to=31", "content", "y").WantStatus(200)
	s.Ana.Accept(shadow()).OK()
	want(t, "the second cell", strings.HasSuffix(strings.Join(strings.Fields(s.Markdown(page)), ""), "|x|y|"), true)
	cal.Get("/inbox").WantText("Ana accepted your suggestion")
	ana.Get("/versions?page=" + page).WantText("Suggested by Cal").WantNoText("by-agent")

	// A thread shows Markdown only where the change lies in it.
	linked := s.Page("See [docs](/old) **now** please")
	suggest := "/d/" + linked + "/suggestions?version=1&block=" + s.BlockID(linked, "See docs now please")
	cal.Form(suggest, "content", "See [docs](/old) **now** thanks").WantStatus(200)
	cal.Form(suggest, "content", "See [docs](/new) **now** please").WantStatus(200)
	cal.Get("/comments?page="+linked).WantText("See docs now <del>please</del><ins>thanks</ins>", "(/<del>old</del><ins>new</ins>)")
}

func TestAskingTheAssistantOnAThread(t *testing.T) {
	s, model := newSiteWithModel(t)
	cal := s.Member("Cal", workspace.Commenter)
	page := s.Page("Ship on Friday.\n\nSomething else")
	id := cal.Op("add_comment", page, P{"quote": "Friday", "body": "Isn't it Monday?"}).OK().ID
	ana, ask := s.Browser("Ana"), "/d/"+page+"/comments/"+id+"/ask"
	s.Browser("Cal").Form(ask).WantStatus(http.StatusForbidden)

	model.Script(llmtest.JSON(P{"text": "Ship on Monday."}), llmtest.JSON(P{"text": "Ship on Friday."}))
	for _, body := range []string{"It is.", ""} {
		ana.Form(ask, "body", body).WantStatus(200)
		s.handlers.Assistant.Wait()
	}
	if sent := lastSent(model); !strings.Contains(sent, "Cal: Isn't it Monday?\nAna: It is.") || strings.Contains(sent, "Something else") {
		t.Errorf("the model was sent %s", sent)
	}
	s.Ana.Get("/api/v1/runs/" + cal.Threads(page)[0].Replies[0].RunID).WantText(`"allowed_block_ids":["` + s.BlockID(page, "Ship on Friday.") + `"]`)
	ana.Get("/comments?page="+page).WantText("<del>Friday</del><ins>Monday</ins>", "Accept", "proposed no edit").WantNoText("by-person")
	s.WantPage(page, "Ship on Friday.\n\nSomething else")

	s.Write(page, " on Friday", "")
	ana.Form(ask).WantText("text of this thread is gone")
}
