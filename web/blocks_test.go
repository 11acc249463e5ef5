package web

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
)

func TestEmbedShowsWhatItsTargetNames(t *testing.T) {
	s := newSite(t)
	page := s.Page("---\nsecret: yaml\n---\n\nIntro <b> ^start\n\n## Steps\n\n- one\n  - two\n\n### Detail\n\n![[Notes]]\n\n## Later\n\nOutro")
	long := s.Ana.Op("create", "", P{"title": "Long", "content": strings.Repeat(strings.Repeat("word ", 200)+"\n\n", 30) + "Last"}).OK().DocumentID
	trashed := s.Ana.Op("create", "", P{"title": "Private", "content": "Hidden"}).OK().DocumentID
	s.Ana.Op("delete_document", trashed, nil).OK()
	browser := s.Browser("Ana")
	for _, story := range []struct{ target, has, lacks string }{
		{"/d/" + page, "Intro <code class=\"html\" title=\"&lt;b&gt;\">&lt;b&gt;", "secret"},
		{"/d/" + page + "#" + s.BlockID(page, "two"), "<ul><li><p>two", "one<"},
		{s.URL + "/d/" + page + "#" + s.BlockID(page, "Outro"), "Outro", "Intro"},
		{"folder/notes.md#steps", `<div class="embed" data-target="Notes">Notes</div>`, "Outro"},
		{"Notes#Steps#Detail", "Detail", "two"},
		{"Notes#^start", "Intro", "Steps"},
		{"#Later", "Outro", "Intro"},
		{"Notes#Nowhere", "no longer has the block", "Intro"},
		{"/d/" + long, "Read the rest", "Last"},
		{"/d/" + trashed, "Not found", "Private"},
		{"Private", "Not found", "Hidden"},
		{"Note", "Not found", "Intro"},
		{"Caf\xe9", "Not found", "Intro"},
		{"javascript:alert(1)", "Not found", "href"},
		{"https://www.example.org/a?b=<i>", `href="https://www.example.org/a?b=&lt;i&gt;"`, "<i>"},
	} {
		browser.Get("/embed?page="+page+"&target="+url.QueryEscape(story.target)).
			WantStatus(http.StatusOK).WantText(story.has).WantNoText(story.lacks, "data-id")
	}
}

func TestTheEditorIsToldColoursAndMarkdown(t *testing.T) {
	s := newSite(t)
	browser := s.Browser("Ana")
	browser.header.Set("Accept", "application/json")
	post := func(path, body string) *reply {
		return browser.Do(http.MethodPost, path, "text/plain", strings.NewReader(body))
	}

	colours := `[{"from":0,"to":4,"kind":"string"},{"from":6,"to":8,"kind":"keyword"},{"from":9,"to":12,"kind":"comment"}]`
	for _, language := range []string{"python", "py,ignore", "{.python .input}"} {
		post("/highlight?language="+url.QueryEscape(language), "'😀'\r\nif # 注").WantText(colours)
	}
	want(t, "unknown language", post("/highlight?language=none-such", "if").Body, "[]\n")
	post("/highlight?language=go", strings.Repeat("x", 128<<10+1)).WantError("too_large", "128 KiB")
	post("/highlight?language=go", "\xff").WantError("invalid_request", "UTF-8")
	browser.Get("/languages").WantText(`{"name":"Go","aliases":["go","golang"]}`)

	post("/markdown", "# A").WantText(`[{"type":"heading"`)
	post("/markdown", "---\na: 1\n---\nText").WantText(`[{"type":"frontMatter"`)
	post("/markdown?as=inline", "# *a* ").WantText(`"text":"# "`, `"italic"`)
	post("/markdown", strings.Repeat("x", 8<<20+1)).WantError("too_large", "8 MiB")

	browser.Form("/logout")
	post("/markdown", "# A").WantError("unauthorized", "")
}

func TestTheDiagramFrameHasNoOriginAndNoNetwork(t *testing.T) {
	policy := newSite(t).Stranger().Get("/diagram").WantText("diagram.js").Header.Get("Content-Security-Policy")
	if !strings.HasPrefix(policy, "default-src 'none'; script-src 'nonce-") || !strings.HasSuffix(policy, "; sandbox allow-scripts") {
		t.Errorf("the policy is %q", policy)
	}
}
