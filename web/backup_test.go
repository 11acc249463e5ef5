package web

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"stet/domain/backup"
	"stet/domain/llm"
	"stet/domain/llm/llmtest"
	"stet/domain/store"
	"stet/domain/store/storetest"
	"stet/domain/workspace"
)

func (s *site) Backup() string {
	file := filepath.Join(s.t.TempDir(), "备份 #1?.zip")
	must(store.Backup(s.t.Context(), s.place, file))
	return file
}

// Restore stops the site and serves a backup from a place, which may be its own.
func (s *site) Restore(file string, place store.Place) {
	s.shut()
	must(store.Restore(s.t.Context(), file, place, place == s.place, func(db *store.DB) error { return workspace.NoteRestore(s.t.Context(), db) }))
	s.place = place
	s.open()
}

func (s *site) Problems() string {
	return strings.Join(must(backup.Verify(s.t.Context(), s.db)).Problems, "\n")
}

func (s *site) SQL(query string, args ...any) {
	s.t.Helper()
	want(s.t, query, s.db.Write(s.t.Context(), func(tx *store.Tx) error { return tx.Exec(query, args...) }), nil)
}

// Trigger has a statement run for each row of an event.
func (s *site) Trigger(name, event, statement string) {
	s.t.Helper()
	if s.db.Shared() {
		s.SQL(`CREATE FUNCTION ` + name + `() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN ` + statement + `; RETURN NEW; END $$;
			CREATE TRIGGER ` + name + ` ` + event + ` FOR EACH ROW EXECUTE FUNCTION ` + name + `()`)
	} else {
		s.SQL(`CREATE TRIGGER ` + name + ` ` + event + ` BEGIN ` + statement + `; END`)
	}
}

func TestABackupTakenWhileSomeoneTypesBringsEverythingBack(t *testing.T) {
	s := newSite(t)
	model, browser := llmtest.New(t, llmtest.Say("Hi")), s.Browser("Ana")
	browser.Form(modelPath, "provider", "compatible", "url", model.URL, "model", "small", "key", llmtest.Key).OK()
	page, busy := s.Page("Ship Friday.\n\n发布计划"), s.Page("Typed:")
	files := map[string]string{}
	for name, content := range map[string]string{"logo.png": "\x89PNG\r\n\x1a\n\x00", "合同.pdf": "%PDF-1.7 合同"} {
		files[s.Ana.Upload(page, name, strings.NewReader(content)).FileURL()] = content
	}
	accepted := s.Agent.Op("replace_text", page, P{"find": "Friday", "replace": "Monday", "match_scope": "document"}).OK()
	s.Ana.Accept(accepted.ShadowID).OK()
	pending := s.Agent.Op("create_block", page, P{"content": "Tell Mei."}).OK()

	typist, taken := browser.Socket(busy, "a", 1), make(chan string, 1)
	typist.Edit(1, 1, typing(7, "x"))
	go func() { taken <- s.Backup() + s.Problems() }()
	for seq := 2; len(taken) == 0; seq++ {
		want(t, "typing meanwhile", typist.Edit(seq, seq, typing(7, "x")).Type, "commit")
	}
	old := s.place.Dir
	place := storetest.Place(t)
	place.Dir = filepath.Join(place.Dir, "restored")
	s.Restore(<-taken, place)
	want(t, "removing the old folder", os.RemoveAll(old), nil)

	want(t, "problems", s.Problems(), "")
	version := s.Ana.Op("document_info", busy, nil).OK().Version
	s.WantPage(busy, "Typed:"+strings.Repeat("x", max(version-1, 1)))
	for address, content := range files {
		want(t, "a file, by the old sign-in", browser.Get(address).Body, content)
	}
	must(must(s.currentModel()).Stream(t.Context(), llm.Request{}, nil)) // the model refuses any other key
	s.Ana.Op("search_documents", "", P{"query": "发布"}).WantText(page)
	s.Ana.Accept(pending.ShadowID).OK()
	s.Ana.Undo(accepted.RunID).OK()
	s.WantPage(page, "Ship Friday.\n\n发布计划\n\nTell Mei.")
}

func TestSocketAheadOfABackupIsRefusedThoughItsVersionIsGivenOutAgain(t *testing.T) {
	s := newSite(t)
	page, browser := s.Page("One"), s.Browser("Ana")
	typist := browser.Socket(page, "a", 1)
	shared, file := typist.Edit(1, 1, typing(4, " two")), s.Backup()
	ahead := typist.Edit(2, 2, typing(8, " quokka"))
	s.Ana.Op("search_documents", "", P{"query": "quokka"}).OK()
	s.Restore(file, s.place)
	// The same number and the same size, with other words.
	want(t, "version", browser.Socket(page, "b", 2).Edit(1, 2, typing(8, " wombat")).Version, ahead.Version)

	join := func(has frame) *socket {
		return browser.dial(page, fmt.Sprintf("client=a&version=%d&at=%d", has.Version, has.At))
	}
	stale := join(ahead)
	refusal := stale.Next("ready", "refused")
	want(t, "refusal", []any{refusal.Error.Code, strings.Contains(string(refusal.Page), "One two wombat")}, []any{"stale_version", true})
	want(t, "a batch sent all the same", stale.Edit(3, 3, typing(15, "!")).Type, "refused")
	want(t, "a copy that the backup has", join(shared).Next("ready", "refused").Type, "ready")
	s.WantPage(page, "One two wombat")
	s.Restart()
	s.Ana.Op("search_documents", "", P{"query": "quokka"}).WantNoText(page)
	s.Ana.Op("search_documents", "", P{"query": "wombat"}).WantText(page)
}

func TestABaseVersionFromAfterABackupOverwritesNobody(t *testing.T) {
	s := newSite(t)
	mei, page := s.Member("Mei", workspace.Editor), s.Page("One")
	file := s.Backup()
	s.Ana.Op("create_block", page, P{"content": "Lost"}).OK()
	ahead := s.Ana.Op("export_document", page, nil).OK()
	s.Restore(file, s.place)
	rewrite := P{"full_content": ahead.Content + "\nMore", "base_version": ahead.Version}
	s.Ana.Op("markdown_edit", page, rewrite).WantError("stale_version", "no version 2")

	want(t, "version", mei.Op("create_block", page, P{"content": "By Mei"}).OK().Version, ahead.Version)
	mei.Op("export_document", page, nil).OK()
	s.Restart()
	for _, script := range []*client{s.Ana, s.Agent} {
		script.Op("document_info", page, nil).OK()
		script.Op("markdown_edit", page, rewrite).WantError("stale_version", "restored from a backup")
		script.Op("delete_document", page, P{"base_version": 2}).WantError("stale_version", "restored from a backup")
		script.Op("add_comment", page, P{"base_version": 2, "from": 6, "to": 10, "body": "Why?"}).WantError("stale_version", "restored from a backup")
	}
	s.Ana.Op("markdown_edit", page, P{"full_content": "First", "base_version": 1}).OK() // the backup has that one
	read := s.Ana.Op("export_document", page, nil).OK()
	s.Ana.Op("markdown_edit", page, P{"full_content": read.Content + "\nMore", "base_version": read.Version}).OK()
	s.WantPage(page, "First\n\nBy Mei\n\nMore")

	later := s.Page("New")
	version := s.Ana.Op("create_block", later, P{"content": "Newer"}).OK().Version
	s.Ana.Op("markdown_edit", later, P{"full_content": "Newest", "base_version": version}).OK()
	wantAudit(s.Browser("Ana"), "restore_backup")
}

func TestVerifyNamesThePageOfEachDamage(t *testing.T) {
	s := newSite(t)
	browser, whole := s.Browser("Ana"), s.Page("Whole")
	for damage, cause := range map[string]string{
		`UPDATE commits SET steps = replace(steps, 'last', 'lost') WHERE page_id = ?`:                    "version 4 is not as it was written",
		`UPDATE snapshots SET content = replace(content, 'One', 'Two') WHERE page_id = ?`:                "version 1 is not as it was written",
		`DELETE FROM commits WHERE version = 2 AND page_id = ?`:                                          "damaged at version 2",
		`DELETE FROM commits WHERE version >= 3 AND page_id = ?`:                                         "version 3 is missing",
		`DELETE FROM snapshots WHERE page_id = ?`:                                                        "version 1 of page",
		`UPDATE snapshots SET version = 4 WHERE version = 3 AND page_id = ?`:                             "snapshot of version 4",
		`UPDATE proposals SET steps = '[{"stepType":"replace","from":1,"to":900000}]' WHERE page_id = ?`: "waits for review",
		`UPDATE attachments SET hash = 'gone' WHERE page_id = ?`:                                         `attachment "合同.pdf": files/gone is missing`,
	} {
		page := s.Ana.Op("create", "", P{"title": "发布", "content": "One"}).OK().DocumentID
		typist := browser.Socket(page, "a", 1)
		for i, text := range []string{"first", strings.Repeat("长文", 7000), "last"} { // the long one brings a snapshot
			typist.Edit(i+1, i+1, typing(1, text))
		}
		s.Agent.Op("create_block", page, P{"content": "More"}).OK()
		s.Ana.Upload(page, "合同.pdf", strings.NewReader("%PDF")).WantStatus(http.StatusCreated)
		s.SQL(damage, page)
		_, named, _ := strings.Cut(s.Problems(), `page "发布" (`+page+")")
		if !strings.Contains(named, cause) {
			t.Errorf("after %s, verify says %q", damage, named)
		}
	}
	want(t, "a whole page is named", strings.Contains(s.Problems(), whole), false)
}
