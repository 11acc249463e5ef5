package main

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"stet/domain/doc"
	"stet/domain/doc/doctest"
	"stet/domain/markdown"
	"stet/domain/transfer/links"
	"stet/domain/workspace"
)

func (m *team) export(command exportCmd, as serverFlags) {
	m.t.Helper()
	m.dir = filepath.Join(m.t.TempDir(), "out")
	command.Dir, command.Server = m.dir, as
	m.do(command.run(m.t.Context(), m))
}

func (m *team) bringIn(dir string) {
	m.t.Helper()
	if err := (&importCmd{Path: dir, Server: m.person}).run(m.t.Context(), m, m, false); err != nil {
		m.t.Fatalf("%v, after\n%s", err, m.log())
	}
}

var attachmentID = regexp.MustCompile(`(files|attachments)/[A-Z2-7]{12}/`)

// contents is every page of the last export, without the ids that an import need not keep.
func (m *team) contents(extension string) map[string]string {
	pages := map[string]string{}
	for _, name := range m.files() {
		if path.Ext(name) == extension && name != "stet.json" && !attachmentID.MatchString(name) {
			pages[name] = attachmentID.ReplaceAllString(m.read(name), "$1/ID/")
		}
	}
	return pages
}

// roundTrip imports an export into another server, whose own export must be the same.
func (m *team) roundTrip(format, extension string) *team {
	m.t.Helper()
	m.export(exportCmd{Format: format}, m.person)
	other := anotherTeam(m.t)
	other.bringIn(m.dir)
	other.export(exportCmd{Format: format}, other.person)
	_, want := m.tree()
	_, got := other.tree()
	m.same(strings.Join(got, "\n"), strings.Join(want, "\n"))
	again := other.contents(extension)
	for name, text := range m.contents(extension) {
		if again[name] != text {
			at := 0
			for at < min(len(text), len(again[name])) && text[at] == again[name][at] {
				at++
			}
			m.t.Errorf("%s: %.200q came back as %.200q", name, text[max(0, at-60):], again[name][max(0, at-60):])
		}
	}
	return other
}

func (m *team) handbook() (top, child string) {
	top = m.page("Z: 手册", "---\ntags: [ops]\nstatus: draft\n---\n# Other words\n\n## Time off\n\nAsk first.\n", "")
	upload := func(name string) string {
		return m.send(http.MethodPost, "/api/v1/documents/"+top+"/files?name="+name, []byte("bytes of "+name)).URL
	}
	m.page("b", "Second by name.\n", top)
	child = m.page("a", fmt.Sprintf("[why](/d/%s#%s) [[Z: 手册#Time off]] [notes](%s)\n\n![map](%s)\n\n![[/d/%s#%s]]\n\n```go\nreturn\n```\n",
		top, m.block(top, "Ask first.").ID, upload("notes.md"), upload("map.png"), top, m.block(top, "Time off").ID), top)
	m.page("A", "", top)
	m.page("", "No title.\n", "")
	return top, child
}

func TestMarkdownExportsWorkOnDiskAndImportAsTheyWere(t *testing.T) {
	m := newTeam(t)
	top, child := m.handbook()
	secret := m.page("Secret", "Hidden.\n", top)
	m.op("set_access", secret, config{"emails": []string{"ana@example.org"}})
	m.export(exportCmd{Page: top}, m.member("Vic", workspace.Viewer))
	m.same(strings.Join(slices.Sorted(maps.Keys(m.contents(".md"))), "|"), "Z%3A 手册.md|Z%3A 手册/A (2).md|Z%3A 手册/a.md|Z%3A 手册/b.md")
	m.same(m.read(regexp.MustCompile(`attachments/\w+/map.png`).FindString(m.read("Z%3A 手册/a.md"))), "bytes of map.png")
	m.same(m.read("Z%3A 手册.md"), "---\ntags: [ops]\nstatus: draft\n---\n\n# Other words\n\n## Time off\n\nAsk first.\n")
	m.same(m.contents(".md")["Z%3A 手册/a.md"], "[why](../Z%253A%20手册.md#time-off) [Z: 手册#Time off](../Z%253A%20手册.md#time-off) "+
		"[notes](../attachments/ID/notes.md)\n\n![map](../attachments/ID/map.png)\n\n![[Z%3A 手册#Time off]]\n\n```go\nreturn\n```\n")
	if err := (&exportCmd{Dir: m.dir, Server: m.person}).run(t.Context(), m); err == nil || !strings.Contains(err.Error(), "--overwrite") {
		t.Errorf("into a full folder: %v", err)
	}

	m.export(exportCmd{Page: child, Alone: true}, m.agent)
	if text := m.read("a.md"); !strings.HasPrefix(text, "[why]("+m.person.URL+"/d/"+top) {
		t.Errorf("a link out of the export reads %s", text)
	}

	m.page("Under  it", "", m.page("Notion "+strings.Repeat("ab", 16), "Named as its exports are.\n", ""))
	other := m.roundTrip("markdown", ".md")
	other.export(exportCmd{}, other.member("Vic", workspace.Viewer))
	if strings.Contains(other.read("stet.json"), "Secret") {
		t.Error("the restricted page arrived open to all")
	}
}

func TestASnapshotKeepsIDsMetadataAndComments(t *testing.T) {
	m := newTeam(t)
	top, child := m.handbook()
	asked := m.block(top, "Ask first.").ID
	m.op("update_block", top, config{"block_id": asked, "priority": "high", "tags": []string{"hr"}, "locked": true})
	m.op("add_comment", top, config{"block_id": asked, "quote": "first", "body": "Whom?"})
	ana := sure(m.workspace.ByToken(t.Context(), m.person.Token, ""))
	m.do(m.workspace.SetIcon(t.Context(), ana, top, "📘"), m.workspace.SetTemplate(t.Context(), ana, child, true))

	other := m.roundTrip("snapshot", ".json")
	m.same(strings.ReplaceAll(other.read("stet.json"), other.person.URL, m.person.URL), m.read("stet.json"))
	if comments := other.op("list_comments", top, nil).Comments; len(comments) != 1 || comments[0].BlockID != asked || !comments[0].Attached {
		t.Errorf("the comments are %v", comments)
	}

	// Beside its original a page takes another id, and its links follow.
	m.export(exportCmd{Format: "snapshot", Page: top}, m.person)
	m.op("rename_document", top, config{"title": "Original"})
	m.bringIn(m.dir)
	ids, _ := m.tree()
	if copied := ids["Z: 手册"]; copied == top || !strings.HasPrefix(m.markdown(ids["Z: 手册>a"]), "[why](/d/"+copied+"#"+asked+")") {
		t.Errorf("the copy reads %s", m.markdown(ids["Z: 手册>a"]))
	}
}

func TestExportedHTMLHoldsAllThatItShows(t *testing.T) {
	m := newTeam(t)
	top, child := m.handbook()
	asked := m.block(top, "Ask first.").ID
	m.export(exportCmd{Format: "html"}, m.person)
	for name, wanted := range map[string][]string{
		"index.html":     {`href="Z%253A%20手册/a.html"`},
		"Z%3A 手册.html":   {`<p id="` + asked + `">Ask first.`},
		"Z%3A 手册/a.html": {`href="../Z%253A%20手册.html#` + asked + `"`, `src="data:image/png;base64,Ynl0ZXMgb2YgbWFwLnBuZw=="`, "Ask first.", `/notes.md"`, `class="token-keyword"`},
	} {
		for _, want := range wanted {
			if _, body, _ := strings.Cut(m.read(name), "</style>"); !strings.Contains(body, want) || strings.Contains(body, `"/files/`) || strings.Contains(body, "/static/") {
				t.Errorf("%s lacks %s, or needs the server", name, want)
			}
		}
	}
	m.export(exportCmd{Format: "html", Page: child}, m.person)
	if page := m.read("a.html"); !strings.Contains(page, `href="`+m.person.URL+"/d/"+top+`"`) || strings.Contains(page, "Ask first.") {
		t.Errorf("alone, the page is %s", page[max(0, len(page)-2000):])
	}
}

func countAddresses(page *doc.Node, counts func(address string, wiki bool) bool) (count int) {
	links.Respell(page, func(address string, wiki bool) string {
		if counts(address, wiki) {
			count++
		}
		return address
	})
	return count
}

func TestTheCorpusLeavesAndComesBack(t *testing.T) {
	if os.Getenv("STET_ROUND_TRIP") == "" {
		t.Skip("set STET_ROUND_TRIP=1: it takes the whole corpus through three servers")
	}
	m, source := newTeam(t), t.TempDir()
	m.do(os.CopyFS(source, doctest.Corpus(t)))
	for _, folder := range sure(os.ReadDir(source)) {
		m.bringIn(filepath.Join(source, folder.Name()))
	}
	m.roundTrip("snapshot", ".json")
	m.roundTrip("markdown", ".md")
	inStet, onDisk, pages := 0, 0, m.send(http.MethodGet, "/api/v1/changes", nil).Documents
	for _, page := range pages {
		inStet += countAddresses(sure(markdown.Parse(m.markdown(page.ID))), func(address string, wiki bool) bool {
			return !wiki && regexp.MustCompile(`^/(d|files)/[A-Z2-7]{12}`).MatchString(address)
		})
	}
	for name := range m.contents(".md") {
		onDisk += countAddresses(sure(markdown.Parse(m.read(name))), func(address string, wiki bool) bool {
			link, err := url.Parse(address)
			if err != nil || wiki || link.Scheme != "" || address == "" || address == "#" {
				return false
			}
			_, err = os.Stat(m.at(path.Join(path.Dir(name), link.Path)))
			return err == nil
		})
	}
	if t.Logf("%d pages; %d links and images work in Stet, and %d on disk", len(pages), inStet, onDisk); onDisk < inStet {
		t.Fail()
	}

	// A mirror of it all changes no page, not even when it has lost its state.
	m.dir = t.TempDir()
	m.sync(m.person)
	m.do(os.RemoveAll(m.at(".stet")))
	before := m.log()
	m.sync(m.person)
	if said := strings.TrimPrefix(m.log(), before); strings.Count(said, "\n") != 1 {
		t.Errorf("the mirror said %.2000s", said)
	}
}
