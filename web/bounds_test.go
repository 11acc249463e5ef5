package web

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"stet/domain/assistant"
	"stet/domain/comment"
	"stet/domain/llm/llmtest"
	"stet/domain/store"
	"stet/domain/transfer"
	"stet/domain/workspace"
)

// These limits take a model, or more rows than is quick to make by request. `make test-limits` tries the rest.

func TestLimitsOfMentionsThreadsAndGrants(t *testing.T) {
	s := newSite(t)
	page, browser := s.Page("One"), s.Browser("Ana")
	fill := func(count int, statement string) {
		want(t, statement, s.db.Write(t.Context(), func(tx *store.Tx) (err error) {
			for i := 0; i < count && err == nil; i++ {
				err = tx.Exec(statement, fmt.Sprintf("m%04d", i))
			}
			return err
		}), nil)
	}
	fill(comment.MaxMentions+1, `INSERT INTO members (id, email, name, password_hash, created_at) SELECT id, id, id, '', 0 FROM (SELECT CAST(? AS TEXT) AS id) made`)
	fill(comment.MaxMentions+1, `INSERT INTO memberships SELECT CAST(? AS TEXT), id, 'editor', 0 FROM workspaces`)
	var body string
	for i := range comment.MaxMentions {
		body += fmt.Sprintf("@m%04d ", i)
	}
	s.Ana.Op("add_comment", page, P{"body": body + "@m0050"}).WantError("too_large", "50 people")
	s.Ana.Op("add_comment", page, P{"body": body}).OK()

	fill(comment.MaxThreads-2, `INSERT INTO threads SELECT id, CAST(? AS TEXT), '', 1, '{}', '' FROM pages`)
	s.Ana.Op("add_comment", page, P{"body": "The last"}).OK()
	s.Ana.Op("add_comment", page, P{"body": "One more"}).WantError("too_large", "5000 threads")

	other := s.Page("Two")
	browser.Form("/d/" + other + "/restrict").WantStatus(http.StatusOK)
	fill(workspace.MaxGrantees-1, `INSERT INTO grants VALUES ('`+other+`', 'g' || CAST(? AS TEXT))`)
	browser.Form("/d/"+other+"/restrict", "add", "m0000").WantStatus(http.StatusRequestEntityTooLarge).WantText("1000 members and groups")
}

func TestLimitsOfImports(t *testing.T) {
	s := newSite(t)
	deep, long := strings.Repeat("a/", 61)+"deep.md", strings.Repeat("b", 2046)+".md"
	left := s.Ana.Import(folder{"ok.md": "One", deep: "Two", long: "Three"}).Told(transfer.NotImported)
	wantIn(t, strings.Join(left, "\n"), "more than 60 folders")
	wantIn(t, strings.Join(left, "\n"), "longer than 2048 bytes")

	// Of five uploads that never end, four are waited for.
	var sending sync.WaitGroup
	defer sending.Wait()
	statuses := make(chan int, 5)
	for range cap(statuses) {
		body, writer := io.Pipe()
		defer writer.Close()
		request := must(http.NewRequestWithContext(t.Context(), http.MethodPost, s.URL+"/api/v1/imports", body))
		request.Header = s.Ana.header.Clone()
		request.Header.Set("Content-Type", "multipart/form-data; boundary=b")
		request.Header.Set("Expect", "100-continue")
		sending.Go(func() {
			if response, err := http.DefaultClient.Do(request); err == nil {
				statuses <- response.StatusCode
				_ = response.Body.Close()
			}
		})
	}
	select {
	case status := <-statuses:
		want(t, "the fifth", status, http.StatusTooManyRequests)
	case <-time.After(time.Minute):
		t.Fatal("all five were admitted")
	}
	s.Ana.Send("", folder{"a.md": "One"}).WantError("rate_limited", "4 imports")
}

func TestLimitsOfRuns(t *testing.T) {
	s, model := newSiteWithModel(t)
	page := s.Page("a")
	hundred := llmtest.Reply{Calls: slices.Repeat(llmtest.Use("document_info", P{}).Calls, 100)}
	model.Script(hundred, hundred)
	wantIn(t, s.Ask(s.Ana, page, "hmm", nil).last().Message, "200 calls")

	ana := s.Ana.Caller()
	model.Script(slices.Repeat([]llmtest.Reply{{Text: "Let me think", Hold: make(chan struct{})}}, 8)...)
	for i := range 8 {
		must(s.handlers.Assistant.Start(t.Context(), ana, assistant.Request{SessionID: fmt.Sprint("chat", i), Text: "hmm", PageID: page}))
	}
	s.Ask(s.Ana, page, "hmm", nil).WantError("rate_limited", "8 runs")
}
