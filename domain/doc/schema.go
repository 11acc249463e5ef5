// Package doc owns the immutable tree of a page: its schema, its JSON and the
// ids of its blocks. Nodes are never changed once made, so versions of a page
// share whatever an edit left alone.
//
// It may import fault, and nothing else of Stet's.
package doc

import (
	_ "embed"
	"slices"

	"github.com/go-json-experiment/json"
)

// schemaJSON is exported from the editor, so both sides hold one schema.
//
//go:embed schema.json
var schemaJSON []byte

var types, markTypes = loadSchema()

// The node types.
var (
	Doc         = types["doc"]
	FrontMatter = types["frontMatter"]
	Paragraph   = types["paragraph"]
	Heading     = types["heading"]
	CodeBlock   = types["codeBlock"]
	MathBlock   = types["mathBlock"]
	HTMLBlock   = types["htmlBlock"]
	Item        = types["item"]
	Blockquote  = types["blockquote"]
	Callout     = types["callout"]
	Footnote    = types["footnote"]
	Table       = types["table"]
	TableRow    = types["tableRow"]
	TableCell   = types["tableCell"]
	TableHeader = types["tableHeader"]
	Image       = types["image"]
	Embed       = types["embed"]
	Divider     = types["divider"]

	Text        = types["text"]
	HardBreak   = types["hardBreak"]
	InlineImage = types["inlineImage"]
	InlineMath  = types["inlineMath"]
	InlineHTML  = types["inlineHtml"]
	FootnoteRef = types["footnoteRef"]
	WikiLink    = types["wikiLink"]
	Mention     = types["mention"]
)

// The mark types, in rank order.
var (
	Link      = markTypes["link"]
	Bold      = markTypes["bold"]
	Italic    = markTypes["italic"]
	Strike    = markTypes["strike"]
	Underline = markTypes["underline"]
	Highlight = markTypes["highlight"]
	Code      = markTypes["code"]
)

// Type is a kind of node.
type Type struct {
	Name          string
	Inline        bool // stands among text
	Leaf          bool // has no content
	InlineContent bool // holds text: a textblock
	Code          bool // holds source, without marks
	Start         *Match

	index int
	attrs attrRules
	marks []*MarkType
	hasID bool
}

// AllowsMark reports whether content of this type may carry the mark.
func (t *Type) AllowsMark(mark *MarkType) bool { return slices.Contains(t.marks, mark) }

// HasAttr reports whether the type has that attribute.
func (t *Type) HasAttr(name string) bool { return t.attrs.find(name) != nil }

// Match is a state of the automaton that says what content a type may hold.
type Match struct {
	End  bool // the content may stop here
	next []*Match
}

// Next returns the state after a node of type t, or nil if none may come here.
func (m *Match) Next(t *Type) *Match { return m.next[t.index] }

// Overlaps reports whether some type may come next in both states.
func (m *Match) Overlaps(other *Match) bool {
	for i, next := range m.next {
		if next != nil && other.next[i] != nil {
			return true
		}
	}
	return false
}

type exportedSchema struct {
	Nodes []struct {
		Name          string    `json:"name"`
		Inline        bool      `json:"inline"`
		Leaf          bool      `json:"leaf"`
		InlineContent bool      `json:"inlineContent"`
		Code          bool      `json:"code"`
		Marks         []string  `json:"marks"`
		Attrs         attrRules `json:"attrs"`
		Content       []struct {
			End  bool           `json:"end"`
			Next map[string]int `json:"next"`
		} `json:"content"`
	} `json:"nodes"`
	Marks []struct {
		Name  string    `json:"name"`
		Attrs attrRules `json:"attrs"`
	} `json:"marks"`
}

func loadSchema() (map[string]*Type, map[string]*MarkType) {
	var schema exportedSchema
	if err := json.Unmarshal(schemaJSON, &schema); err != nil {
		panic(err)
	}
	marks := map[string]*MarkType{}
	for rank, spec := range schema.Marks {
		t := &MarkType{Name: spec.Name, rank: rank, attrs: spec.Attrs}
		marks[spec.Name], t.alone = t, Marks{{Type: t}}
	}
	nodes := map[string]*Type{}
	for index, spec := range schema.Nodes {
		t := &Type{
			Name: spec.Name, Inline: spec.Inline, Leaf: spec.Leaf, InlineContent: spec.InlineContent, Code: spec.Code,
			index: index, attrs: spec.Attrs, hasID: spec.Attrs.find("id") != nil,
		}
		for _, name := range spec.Marks {
			t.marks = append(t.marks, marks[name])
		}
		nodes[spec.Name] = t
	}
	for _, spec := range schema.Nodes {
		states := make([]Match, len(spec.Content))
		for i, state := range spec.Content {
			states[i] = Match{End: state.End, next: make([]*Match, len(nodes))}
			for name, next := range state.Next {
				states[i].next[nodes[name].index] = &states[next]
			}
		}
		nodes[spec.Name].Start = &states[0]
	}
	return nodes, marks
}
