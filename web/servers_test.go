package web

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"stet/domain/llm/llmtest"
	"stet/domain/store"
	"stet/domain/store/storetest"
	"stet/domain/transfer"
	"stet/domain/workspace"
)

// newServers starts three servers on one database. Each has a data folder of its own, and all one folder for files.
func newServers(t *testing.T, configure ...func(*Config)) (a, b, c *site) {
	t.Helper()
	t.Parallel()
	files := storetest.Postgres(t)
	place := func() store.Place { return store.Place{Dir: t.TempDir(), Database: files.Database, Files: files.Dir} }
	a, b, c = newSiteAt(t, place(), configure...), newSiteAt(t, place(), configure...), newSiteAt(t, place(), configure...)
	a.Ana, a.Agent = a.Member("Ana", workspace.Admin), a.AgentOf("Ana", "Bot", workspace.AllWrites)
	b.Ana, b.Agent, c.Ana, c.Agent = a.Ana.On(b), a.Agent.On(b), a.Ana.On(c), a.Agent.On(c)
	return a, b, c
}

// On sends the client's requests to another server.
func (c *client) On(server *site) *client {
	return &client{site: server, header: c.header, http: c.http}
}

func atOnce(count int, do func(i int)) {
	var all sync.WaitGroup
	for i := range count {
		all.Go(func() { do(i) })
	}
	all.Wait()
}

func TestServersOrderEditsThatRace(t *testing.T) {
	a, b, c := newServers(t)
	const keys = 30
	servers, page, browser := []*site{a, b, c}, a.Page("Typed:\n\nEnd"), a.Browser("Ana")
	var sockets []*socket
	for i, s := range servers {
		sockets = append(sockets, browser.On(s).Socket(page, fmt.Sprint(i), 1))
	}
	atOnce(6, func(i int) {
		for seq := 1; seq <= keys; seq++ {
			if i >= 3 {
				servers[i-3].Ana.Op("create_block", page, P{"content": fmt.Sprintf("block %d.%d.", i, seq)}).OK()
				continue
			}
			sockets[i].Send(P{"type": "steps", "seq": seq, "version": sockets[i].Version, "steps": []P{typing(7, fmt.Sprint(i))}})
			for own := false; !own; {
				before := sockets[i].Version
				f := sockets[i].Next("commit", "ack", "refused")
				want(t, "the next frame", []any{f.Type, f.Version}, []any{"commit", before + 1})
				own = strings.HasSuffix(f.Client, fmt.Sprint(":", i)) && f.Seq == seq || t.Failed()
			}
		}
	})
	text, races := a.Markdown(page), int64(0)
	typed, _, _ := strings.Cut(text, "\n")
	for i, s := range servers {
		s.WantPage(page, text)
		want(t, "one typist's keys", strings.Count(typed, fmt.Sprint(i)), keys)
		want(t, "one caller's blocks", strings.Count(text, fmt.Sprintf("block %d.", i+3)), keys)
		races += s.db.Counts.Races.Load()
	}
	want(t, "some writes lost a race", races > 0, true)
	want(t, "problems", b.Problems(), "")
	want(t, "a batch sent again, to another server", browser.On(c).Socket(page, "0", 1).Edit(keys, 1, typing(7, "0")).Type, "ack")
}

func TestAReviewCrossesServers(t *testing.T) {
	a, b, c := newServers(t)
	page := a.Page("Ship Friday.")
	editor := a.Browser("Ana").On(c).Socket(page, "e", 1)
	staged := a.Stage(page, "Ship Monday.")
	editor.Next("notice")
	waited := make(chan result)
	go func() { waited <- c.Agent.Get("/api/v1/shadows/" + staged.ShadowID + "?wait=5m").OK() }()
	b.Ana.Accept(staged.ShadowID).OK()
	want(t, "what the waiting agent hears", (<-waited).Status, "merged")
	want(t, "the version that an editor is sent", editor.Next("commit").Version, 2)
	a.WantPage(page, "Ship Monday.")
	c.Ana.Undo(staged.RunID).OK()
	a.WantPage(page, "Ship Friday.")

	for round := 1; round <= 10; round++ {
		staged := a.Agent.Op("create_block", page, P{"content": "Once."}).OK()
		atOnce(3, func(i int) {
			if r := []*site{a, b, c}[i].Ana.Accept(staged.ShadowID); r.Code != http.StatusOK {
				r.WantError("shadow_closed", "")
			}
		})
		want(t, "inserts, each accepted on three servers at once", strings.Count(b.Markdown(page), "Once."), round)
	}
}

func TestPresenceAndRightsCrossServers(t *testing.T) {
	a, b, c := newServers(t)
	a.Member("Mei", workspace.Editor)
	page := a.Page("One")
	ana, mei := a.Browser("Ana").Socket(page, "a", 1), a.Browser("Mei").On(b).Socket(page, "m", 1)
	sees := func(s *socket, names string) {
		for got := ""; sorted(got) != sorted(names); {
			got = ""
			for _, person := range s.Next("presence").People {
				got += " " + person.Name + person.Agent
			}
		}
	}
	sees(ana, "Ana Mei")
	sees(mei, "Ana Mei")
	ana.Edit(1, 1, typing(4, "!"))
	ana.Send(P{"type": "cursor", "version": 2, "anchor": 5, "head": 5})
	cursor := mei.Next("cursor")
	want(t, "a cursor, after the commit that it stands on", []int{cursor.Head, mei.Version}, []int{5, 2})
	c.Agent.Op("create_block", page, P{"content": "More", "more": true}).OK()
	sees(mei, "Ana Mei AnaBot")

	c.Ana.Restrict(page, "Ana")
	c.Ana.Op("create_block", page, P{"content": "Secret"}).OK()
	mei.WantClose(4404)
	sees(ana, "Ana AnaBot")
}

func TestSearchFilesAndTheFeedAreTheSameOnEveryServer(t *testing.T) {
	a, b, c := newServers(t)
	page := a.Titled("Plan", "我们下周迁移数据仓库")
	for _, s := range []*site{c, b, a} {
		s.Ana.WantFound("数据仓库", nil, "Plan")
	}
	cursor := strings.Trim(a.Ana.Get("/api/v1/changes").field("cursor"), `"`)
	b.Ana.Get("/api/v1/changes?cursor=" + cursor).WantText(`"complete":false`).WantNoText(page)
	b.Write(page, "数据仓库", "quokka")
	c.Ana.Get("/api/v1/changes?cursor="+cursor).WantText(`"complete":false`, page)
	for _, s := range []*site{a, b, c} {
		s.Ana.WantFound("数据仓库", nil)
		s.Ana.WantFound("quok", nil, "Plan")
	}
	file := a.Ana.Upload(page, "a.txt", strings.NewReader("shared")).FileURL()
	want(t, "a file", a.Browser("Ana").On(c).Get(file).Body, "shared")
}

func TestAServerThatMissedNewsLosesNothing(t *testing.T) {
	a, b, _ := newServers(t)
	page := a.Titled("Plan", "One")
	b.Ana.WantFound("one", nil, "Plan")
	editor := a.Browser("Ana").On(b).Socket(page, "e", 1)
	a.Trigger("forget", "BEFORE INSERT ON bulletins", `DELETE FROM bulletins; RETURN NULL`)
	a.Write(page, "One", "Two")
	want(t, "the version that an editor is sent", editor.Next("commit").Version, 2)
	b.WantPage(page, "Two")
	b.Ana.WantFound("two", nil, "Plan")
}

func TestAServerHasEditorsStartOverIfTheDatabaseLosesCommits(t *testing.T) {
	a, b, _ := newServers(t)
	page, browser := a.Page("One"), a.Browser("Ana").On(b)
	editor := browser.Socket(page, "e", 1)
	editor.Edit(1, 1, typing(4, "!"))
	a.SQL(`DELETE FROM commits WHERE version = 2; DELETE FROM bulletins`)
	editor.WantClose(-1)
	want(t, "a copy that is ahead", browser.dial(page, "client=e&version=2").Next("refused", "ready").Error.Code, "stale_version")
	b.Write(page, "One", "Two")
	want(t, "problems", a.Problems(), "")
}

func TestARunIsFollowedStoppedAndResumedOnAnyServer(t *testing.T) {
	model := llmtest.New(t)
	a, b, c := newServers(t, func(c *Config) { c.Model = model.Config() })
	page := a.Page("One")
	model.Script(llmtest.Reply{Text: "Let me think", Chunk: 3, Hold: make(chan struct{})})
	input := P{"threadId": "t", "runId": "r1", "forwardedProps": P{"document_id": page}, "messages": []P{{"id": "m", "role": "user", "content": "hmm"}}}
	streams := make(chan *reply)
	for _, s := range []*site{a, b} {
		go func() { streams <- s.Ana.Post("/api/v1/runs", input) }()
	}
	for _, s := range []*site{a, b, c} {
		for browser := s.Browser("Ana"); !strings.Contains(browser.Get("/chat?thread=t").Body, "Let me think"); {
			time.Sleep(10 * time.Millisecond)
		}
	}
	c.Ana.Post("/api/v1/runs/r1/stop", P{})
	for range 2 {
		(<-streams).WantText("RUN_STARTED", "ink", `"cancelled"`)
	}
	want(t, "calls of the model", len(model.Requests()), 1)

	model.Script(llmtest.Use("create", P{"title": "Plan"}), llmtest.Say("Done."))
	paused := a.Ask(a.Ana, page, "hmm", nil)
	atOnce(3, func(i int) {
		s := []*site{a, b, c}[i]
		want(t, "what the resumed run says", s.Resume(s.Ana, paused, true).said(), "Done.")
	})
	want(t, "pages made", b.CountPages("Plan"), 1)
}

func TestEveryServerKnowsThatTheAssistantWorksOnAThread(t *testing.T) {
	model, answer := llmtest.New(t), make(chan struct{})
	a, b, _ := newServers(t, func(c *Config) { c.Model = model.Config() })
	page, ana := a.Page("Ship on Friday."), a.Browser("Ana")
	id := a.Ana.Op("add_comment", page, P{"quote": "Friday", "body": "Is it?"}).OK().ID
	model.Script(llmtest.Reply{Text: `{"text": "Ship on Friday."}`, Hold: answer})
	ana.Form("/d/" + page + "/comments/" + id + "/ask").WantStatus(http.StatusOK)
	ana.On(b).Get("/comments?page=" + page).WantText("working on it")
	close(answer)
	a.handlers.Assistant.Wait()
	ana.On(b).Get("/comments?page=" + page).WantText("proposed no edit")
}

func TestImportsTakeTurnsAcrossServers(t *testing.T) {
	a, b, c := newServers(t)
	release := must(c.db.Hold(t.Context(), "import"))
	waiting := a.Ana.Send("name=notes", manyPages(3)).result.ID
	want(t, "an import that is alive is left so", b.handlers.Imports.MarkInterrupted(t.Context()), nil)
	want(t, "cancelled from another server", reportOf(b.Ana.Post("/api/v1/imports/"+waiting+"/cancel", P{})).Status, transfer.Cancelled)

	first, second := a.Ana.Send("name=notes", manyPages(20)), b.Ana.Send("name=notes", manyPages(20))
	release()
	want(t, "pages made by two imports alike", c.Ana.Await(first).Created+c.Ana.Await(second).Created, 20)
}

func TestAServerThatDiffersRefusesToStart(t *testing.T) {
	a, b, _ := newServers(t)
	want(t, "the link that sets up", b.handlers.SetUpKey, a.handlers.SetUpKey)
	other := a.config
	other.Secret = "another"
	_, err := New(a.db, other)
	wantIn(t, fmt.Sprint(err), "the same --secret")
	_, err = store.Own(t.Context(), store.Place{Dir: t.TempDir(), Database: a.place.Database})
	wantIn(t, fmt.Sprint(err), "attachments are not in", "--files")
	_, err = store.Restore(t.Context(), a.Backup(), a.place, true, func(*store.DB) error { return nil })
	wantIn(t, fmt.Sprint(err), "stop every server")
}
