package doctest

import (
	"math/rand/v2"
	"strings"

	"stet/domain/doc"
)

// Random makes a small valid page, in English and Chinese. Over a few pages,
// every type of block, inline leaf and mark turns up.
func Random(r *rand.Rand, newID doc.NewID) *doc.Node { return RandomOf(r, newID, words) }

// RandomOf is Random with text made of the given words.
func RandomOf(r *rand.Rand, newID doc.NewID, words []string) *doc.Node {
	g := generator{r, words}
	var blocks []*doc.Node
	if g.oneIn(8) {
		blocks = append(blocks, g.source(doc.FrontMatter, nil, "status: "))
	}
	return doc.New(doc.Doc, nil, append(blocks, g.blocks(1+r.IntN(6), 0)...)...).WithIDs(newID)
}

var words = []string{
	"ship ", "the ", "plan ", "on ", "Friday", "review ", "draft", " and ", "notes. ", "café ", "42", ", ", "🙂",
	"发布", "计划", "周五", "，", "。", "「提交」", "评审",
}

type generator struct {
	*rand.Rand
	words []string
}

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g generator) text() string {
	var text strings.Builder
	for range 1 + g.IntN(4) {
		text.WriteString(pick(g, g.words...))
	}
	return text.String()
}

func (g generator) sometimesText() string { return pick(g, "", "", g.text()) }

func (g generator) blocks(count, depth int) []*doc.Node {
	var blocks []*doc.Node
	for range count {
		if !g.oneIn(4) {
			blocks = append(blocks, g.block(depth))
			continue
		}
		list := doc.Attrs{"loose": g.oneIn(4)}
		if g.oneIn(2) {
			list["kind"], list["start"] = "numbered", pick(g, 1, 1, 9)
		}
		for range 1 + g.IntN(3) {
			list["checked"] = pick[any](g, nil, nil, nil, true, false)
			blocks = append(blocks, g.wrapper(doc.Item, list, depth))
		}
	}
	return blocks
}

func (g generator) block(depth int) *doc.Node {
	switch g.IntN(18) {
	case 0, 1:
		return doc.New(doc.Heading, doc.Attrs{"level": 1 + g.IntN(6)}, g.inline()...)
	case 2:
		return g.source(doc.CodeBlock, doc.Attrs{"language": pick(g, "", "go", strings.TrimSpace(g.text()))}, "")
	case 3:
		return g.source(doc.MathBlock, nil, "")
	case 4:
		return g.source(doc.HTMLBlock, nil, pick(g, "<div>", "<div>", "<!-- -->", ""))
	case 5:
		return g.wrapper(doc.Blockquote, nil, depth)
	case 6:
		return g.wrapper(doc.Callout, doc.Attrs{"kind": pick(g, "note", "tip"), "titled": g.oneIn(2), "fold": pick(g, "", "", "+", "-")}, depth)
	case 7:
		return g.wrapper(doc.Footnote, doc.Attrs{"label": pick(g, "1", "note")}, depth)
	case 8:
		return g.table()
	case 9:
		return doc.New(doc.Image, g.image())
	case 10:
		return doc.New(doc.Embed, g.wikiLink())
	case 11:
		return doc.New(doc.Divider, nil)
	}
	return doc.New(doc.Paragraph, nil, g.inline()...)
}

func (g generator) source(t *doc.Type, attrs doc.Attrs, opening string) *doc.Node {
	return doc.New(t, attrs, doc.NewText(opening+pick(g, "", g.text(), g.text()+"\n  "+g.text()), nil))
}

func (g generator) wrapper(t *doc.Type, attrs doc.Attrs, depth int) *doc.Node {
	content := []*doc.Node{doc.New(doc.Paragraph, nil, g.inline()...)}
	if depth < 3 && g.oneIn(3) {
		content = append(content, g.blocks(1+g.IntN(2), depth+1)...)
	}
	return doc.New(t, attrs, content...)
}

func (g generator) table() *doc.Node {
	aligns := make([]any, 1+g.IntN(3))
	for i := range aligns {
		aligns[i] = pick[any](g, nil, nil, "left", "center", "right")
	}
	rows := make([]*doc.Node, 1+g.IntN(3))
	t := doc.TableHeader
	for i := range rows {
		var cells []*doc.Node
		for _, align := range aligns {
			cells = append(cells, doc.New(t, doc.Attrs{"align": align}, g.inline()...))
		}
		rows[i], t = doc.New(doc.TableRow, nil, cells...), doc.TableCell
	}
	return doc.New(doc.Table, nil, rows...)
}

func (g generator) image() doc.Attrs {
	return doc.Attrs{"src": g.sometimesText() + "plan.png", "alt": g.text(), "title": g.sometimesText()}
}

func (g generator) wikiLink() doc.Attrs {
	return doc.Attrs{"target": g.text(), "label": g.sometimesText()}
}

// inline changes one mark at a time, so that marks overlap as they do after editing.
func (g generator) inline() []*doc.Node {
	var nodes []*doc.Node
	var marks doc.Marks
	for range pick(g, 0, 1, 1, 1, 2, 3, 4, 6) {
		for g.oneIn(2) {
			mark := doc.NewMark(pick(g, doc.Link, doc.Bold, doc.Bold, doc.Italic, doc.Italic, doc.Strike, doc.Underline, doc.Highlight, doc.Code), nil)
			if mark.Type == doc.Link {
				mark = doc.NewMark(doc.Link, doc.Attrs{"href": "https://example.org/" + g.sometimesText(), "title": g.sometimesText()})
			}
			if old, found := marks.Find(mark.Type); found {
				marks = marks.Without(old)
			} else {
				marks = marks.With(mark)
			}
		}
		if g.oneIn(5) {
			nodes = append(nodes, g.leaf().WithMarks(marks))
		} else {
			nodes = append(nodes, doc.NewText(g.text(), marks))
		}
	}
	return nodes
}

func (g generator) leaf() *doc.Node {
	switch g.IntN(8) {
	case 0:
		return doc.New(doc.InlineImage, g.image())
	case 1:
		return doc.New(doc.InlineMath, doc.Attrs{"tex": "x^2" + strings.ReplaceAll(g.sometimesText(), "\n", " ")})
	case 2:
		return doc.New(doc.InlineHTML, doc.Attrs{"source": pick(g, "<kbd>", "</div>", "<!-- later -->")})
	case 3:
		return doc.New(doc.FootnoteRef, doc.Attrs{"label": pick(g, "1", "note")})
	case 4:
		return doc.New(doc.WikiLink, g.wikiLink())
	case 5:
		return doc.New(doc.Mention, doc.Attrs{"member": "m1", "label": g.text()})
	}
	return doc.New(doc.HardBreak, nil)
}
