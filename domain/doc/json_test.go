package doc_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"stet/domain/doc"
	"stet/domain/doc/doctest"
	"stet/domain/fault"
)

func wantPage(t *testing.T, got, want *doc.Node) {
	t.Helper()
	if !got.Equal(want) {
		t.Fatalf("got  %s\nwant %s", got.AppendJSON(nil), want.AppendJSON(nil))
	}
}

func pageJSON(blocks string) string { return `{"type":"doc","content":[` + blocks + `]}` }

func paragraphJSON(inline string) string {
	return pageJSON(`{"type":"paragraph","content":[` + inline + `]}`)
}

func TestPagesSurviveJSON(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		page := doctest.Random(random, doctest.IDs("b"))
		read, err := doc.Parse(page.AppendJSON(nil))
		if err != nil {
			t.Fatal(err)
		}
		wantPage(t, read, page)
	}
}

func TestEqualPagesHaveOneSpelling(t *testing.T) {
	page, err := doc.Parse([]byte(pageJSON(`{
		"content": [
			{"text": "周", "marks": [{"type": "code"}, {"attrs": {"title": "", "href": "/a"}, "type": "link"}], "type": "text"},
			{"type": "text", "marks": [{"type": "link", "attrs": {"href": "/a"}}, {"type": "code"}], "text": "\ud83d\ude00"}
		],
		"attrs": {"tags": [], "level": 2, "id": "a", "priority": "normal", "locked": false},
		"type": "heading"}`)))
	if err != nil {
		t.Fatal(err)
	}
	want := pageJSON(`{"type":"heading","attrs":{"id":"a","level":2},"content":[` +
		`{"type":"text","marks":[{"type":"link","attrs":{"href":"/a"}},{"type":"code"}],"text":"周😀"}]}`)
	if got := string(page.AppendJSON(nil)); got != want || page.ContentSize() != 5 {
		t.Errorf("got  %s of size %d\nwant %s", got, page.ContentSize(), want)
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	heading := func(attrs string) string { return pageJSON(`{"type":"heading","attrs":{` + attrs + `}}`) }
	for _, c := range [][2]string{
		{``, "not valid JSON"},
		{`{"type":"doc"`, "not valid JSON"},
		{`{"type":"doc","type":"doc"}`, "not valid JSON"},
		{`[]`, "must be an object"},
		{`{"type":"paragraph"}`, "of type doc"},
		{`{"type":7}`, "must be strings"},
		{`{"type":"doc","content":{}}`, "content must be a list"},
		{`{"type":"doc","style":1}`, "has only type"},
		{pageJSON(``), "doc lacks content"},
		{pageJSON(`null`), "must be an object"},
		{pageJSON(`{"type":"script"}`), `no node of type "script"`},
		{pageJSON(`{"type":"text","text":"a"}`), "doc cannot hold text"},
		{pageJSON(`{"type":"paragraph"},{"type":"frontMatter"}`), "doc cannot hold frontMatter"},
		{pageJSON(`{"type":"item","content":[{"type":"divider"}]}`), "item cannot hold divider"},
		{pageJSON(`{"type":"divider","content":[{"type":"paragraph"}]}`), "cannot have content"},
		{pageJSON(`{"type":"paragraph","text":"a"}`), "must have text"},
		{pageJSON(`{"type":"codeBlock","content":[{"type":"text","text":"a","marks":[{"type":"bold"}]}]}`), "cannot be marked bold"},
		{paragraphJSON(`{"type":"text","text":""}`), "must have text"},
		{paragraphJSON(`{"type":"text","text":"\ud83d"}`), "surrogate"},
		{paragraphJSON(`{"type":"text","text":"` + "\xff" + `"}`), "invalid UTF-8"},
		{paragraphJSON(`{"type":"text","text":"a","marks":[{"type":"blink"}]}`), `no mark of type "blink"`},
		{paragraphJSON(`{"type":"text","text":"a","marks":[{"type":"bold"},{"type":"bold"}]}`), "bold twice"},
		{paragraphJSON(`{"type":"text","text":"a","marks":[{"type":"link","attrs":{"href":1}}]}`), "of type string"},
		{heading(`"colour":"red"`), `no attribute "colour"`},
		{heading(`"level":7`), "from 1 to 6"},
		{heading(`"level":1.5`), "whole number"},
		{heading(`"level":null`), "of type number"},
		{heading(`"priority":"top"`), "one of"},
		{heading(`"id":{}`), "cannot be an object"},
		{heading(`"tags":["a",1]`), "only strings"},
		{heading(`"tags":[1]`), "of type strings"},
	} {
		if _, err := doc.Parse([]byte(c[0])); !fault.Is(err, fault.InvalidRequest) || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s: got %v, want %q", c[0], err, c[1])
		}
	}
}

func TestLimits(t *testing.T) {
	nested := func(depth int) error {
		const opening = `{"type":"blockquote","content":[{"type":"paragraph"},`
		_, err := doc.Parse([]byte(pageJSON(strings.Repeat(opening, depth-1) + `{"type":"divider"}` + strings.Repeat(`]}`, depth-1))))
		return err
	}
	sized := func(size int) error {
		return doc.New(doc.Doc, nil, doc.New(doc.Paragraph, nil, doc.NewText(strings.Repeat("a", size-4), nil))).Check()
	}
	for _, err := range []error{nested(doc.MaxDepth), sized(doc.MaxSize)} {
		if err != nil {
			t.Errorf("at a limit: %v", err)
		}
	}
	for _, err := range []error{nested(doc.MaxDepth + 1), nested(100_000), sized(doc.MaxSize + 1)} {
		if !fault.Is(err, fault.TooLarge) {
			t.Errorf("past a limit: %v", err)
		}
	}
}
