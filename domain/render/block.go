package render

import (
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"stet/domain/doc"
)

// blocks writes neighbouring blocks, of which the first starts at pos.
func (w *writer) blocks(blocks []*doc.Node, pos int) {
	for i, n := range blocks {
		if i == 0 || !together(blocks[i-1], n) {
			w.openGroup(n)
		}
		w.block(n, pos)
		if i == len(blocks)-1 || !together(n, blocks[i+1]) {
			w.closeGroup(n)
		}
		pos += n.Size()
	}
}

func together(a, b *doc.Node) bool {
	return doc.SameList(a, b) || a.Type == doc.TableRow && b.Type == doc.TableRow
}

func (w *writer) openGroup(first *doc.Node) {
	switch {
	case first.Type == doc.TableRow:
		w.raw(`<div class="table"><table><tbody>`)
	case first.Type != doc.Item:
	case first.Str("kind") == "numbered":
		w.raw(`<ol start="` + strconv.Itoa(first.Int("start")) + `">`)
	default:
		w.open("ul")
	}
}

func (w *writer) closeGroup(last *doc.Node) {
	switch {
	case last.Type == doc.TableRow:
		w.raw(tableEnd)
	case last.Type != doc.Item:
	case last.Str("kind") == "numbered":
		w.close("ol")
	default:
		w.close("ul")
	}
}

const tableEnd = "</tbody></table></div>"

func (w *writer) block(n *doc.Node, pos int) {
	if n.Type == doc.Embed && w.finishing != nil {
		w.finishedEmbed(n)
		return
	}
	if n.Type.Leaf {
		w.leaf(n, pos)
		return
	}
	closing := w.opening(n)
	pos++
	switch {
	case n.Type == doc.CodeBlock && w.finishing != nil:
		w.colouredCode(n)
	case n.Type.InlineContent:
		w.inline(n.Content, pos)
	case n.Type == doc.Table:
		for _, row := range n.Content {
			w.block(row, pos)
			pos += row.Size()
		}
	default:
		w.blocks(n.Content, pos)
	}
	w.raw(closing)
}

var (
	headings = [...][2]string{{"<h1", "</h1>"}, {"<h2", "</h2>"}, {"<h3", "</h3>"}, {"<h4", "</h4>"}, {"<h5", "</h5>"}, {"<h6", "</h6>"}}
	sources  = map[*doc.Type]string{doc.MathBlock: "math", doc.HTMLBlock: "html", doc.FrontMatter: "front-matter"}
)

// opening writes what comes before a block's content, and returns what comes behind it.
func (w *writer) opening(n *doc.Node) (closing string) {
	inner := ""
	switch n.Type {
	case doc.Paragraph:
		w.raw("<p")
		closing = "</p>"
	case doc.Heading:
		tags := headings[n.Int("level")-1]
		w.raw(tags[0])
		closing = tags[1]
	case doc.CodeBlock, doc.MathBlock, doc.HTMLBlock, doc.FrontMatter:
		w.raw("<pre")
		if n.Type == doc.CodeBlock {
			w.attr("data-language", n.Str("language"))
		}
		w.optional("class", sources[n.Type])
		w.flag("data-comment", n.IsComment())
		inner, closing = "<code>", "</code></pre>"
	case doc.Item:
		return w.item(n)
	case doc.Blockquote:
		w.raw("<blockquote")
		closing = "</blockquote>"
	case doc.Callout:
		w.raw(`<aside class="callout"`)
		w.attr("data-kind", n.Str("kind"))
		w.flag("data-titled", n.Bool("titled"))
		w.optional("data-fold", n.Str("fold"))
		closing = "</aside>"
	case doc.Footnote:
		w.raw(`<div class="footnote"`)
		w.attr("data-label", n.Str("label"))
		closing = "</div>"
	case doc.Table:
		w.raw(`<div class="table"`)
		inner, closing = "<table><tbody>", tableEnd
	case doc.TableRow:
		w.raw("<tr")
		closing = "</tr>"
	case doc.TableCell:
		w.raw("<td")
		w.optional("data-align", n.Str("align"))
		closing = "</td>"
	case doc.TableHeader:
		w.raw("<th")
		w.optional("data-align", n.Str("align"))
		closing = "</th>"
	default: // a whole page has no element of its own
		return ""
	}
	w.meta(n)
	w.raw(">")
	w.raw(inner)
	return closing
}

func (w *writer) item(n *doc.Node) (closing string) {
	checked, todo := n.Attr("checked").(bool)
	w.raw("<li")
	if todo {
		w.attr("data-checked", strconv.FormatBool(checked))
	}
	w.flag("data-loose", n.Bool("loose"))
	if !todo {
		w.raw(">")
		return "</li>"
	}
	w.raw(`><label class="check"><input type="checkbox"`)
	w.flag("checked", checked)
	w.raw(` aria-label="Done" disabled=""></label><div>`) // only the editor can save a click
	return "</div></li>"
}

func (w *writer) meta(n *doc.Node) {
	if !n.Type.HasAttr("id") {
		return
	}
	w.optional("data-id", n.ID())
	if priority := n.Str("priority"); priority != "normal" {
		w.attr("data-priority", priority)
	}
	if tags := n.Tags(); len(tags) > 0 {
		list, _ := json.Marshal(tags) // every way in refuses invalid UTF-8
		w.attr("data-tags", string(list))
		w.optional("data-tag-list", strings.Join(tags, " · "))
	}
	w.flag("data-locked", n.Bool("locked"))
}
