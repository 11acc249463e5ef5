package web

import (
	"errors"
	"fmt"
	"net/http"
	"testing"

	"stet/domain/fault"
	"stet/domain/live"
	"stet/domain/store"
	"stet/domain/store/storetest"
)

func TestAPanicHarmsNoOtherPageOrRequest(t *testing.T) {
	s := newSite(t)
	page, other, browser := s.Page("One"), s.Page("Two"), s.Browser("Ana")
	here, there := browser.Socket(page, "a", 1), browser.Socket(other, "b", 1)
	for _, edit := range []func(*live.Tx) error{
		func(*live.Tx) error { panic("while the page is held") },
		func(tx *live.Tx) error {
			tx.Store(func(*store.Tx) error { panic("in the one writer") })
			return nil
		},
	} {
		err := func() (err error) {
			defer fault.Catch(&err) // as a request's own goroutine does
			return s.handlers.Live.Edit(t.Context(), []string{page}, edit)
		}()
		want(t, "a panic came back", errors.Is(err, fault.ErrPanic), true)
	}

	executor := s.handlers.Executor
	s.handlers.Executor = nil
	s.Ana.Op("query", page, nil).WantStatus(http.StatusInternalServerError).WantNoText("goroutine")
	s.handlers.Executor = executor

	here.Edit(1, 1, typing(4, "!"))
	there.Edit(1, 1, typing(4, "!"))
	s.WantPage(page, "One!")
	s.WantPage(other, "Two!")
}

func TestADamagedPageHarmsNoOther(t *testing.T) {
	s := newSite(t)
	damaged, whole := s.Page("Quokka one"), s.Page("Quokka two")
	s.SQL(`UPDATE snapshots SET content = '{' WHERE page_id = ?`, damaged)
	s.Restart()
	s.Ana.Op("query", damaged, nil).WantStatus(http.StatusInternalServerError)
	s.Ana.Op("search_documents", "", P{"query": "quokka"}).WantText(whole)
	s.Browser("Ana").Get("/d/" + whole).WantText("Quokka two")
}

func TestARestartOpensWhatWasStillGenerating(t *testing.T) {
	storetest.OnlySQLite(t)
	s := newSite(t)
	page := s.Page("One")
	shadow := s.Agent.Op("create_block", page, P{"content": "Two", "more": true}).OK().ShadowID
	want(t, "before", s.Ana.Shadow(shadow).OK().Status, "generating")
	s.Restart()
	want(t, "after", s.Ana.Shadow(shadow).OK().Status, "pending_review")
	s.Agent.Op("create_block", page, P{"content": "Three", "shadow_id": shadow}).OK()
	s.Ana.Accept(shadow).OK()
	s.WantPage(page, "One\n\nTwo\n\nThree")
}

func TestSocketsHaveALimit(t *testing.T) {
	s := newSite(t)
	pages, browser := []string{s.Page("One"), s.Page("Two"), s.Page("Three")}, s.Browser("Ana")
	ana := s.Ana.Caller()
	var last *live.Editor
	for i := range live.MaxEditorsOfPage {
		last = must(s.handlers.Live.Join(t.Context(), ana, pages[0], fmt.Sprint("c", i), live.Copy{Version: 1}))
	}
	browser.dial(pages[0], "client=a&version=1").WantClose(4429)
	last.Leave()
	browser.Socket(pages[0], "a", 1)
	for i := range live.MaxEditorsOfMember - live.MaxEditorsOfPage {
		must(s.handlers.Live.Join(t.Context(), ana, pages[1], fmt.Sprint("c", i), live.Copy{Version: 1}))
	}
	browser.dial(pages[2], "client=a&version=1").WantClose(4429)
}
