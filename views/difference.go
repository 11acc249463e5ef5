package views

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/render"
	"stet/views/locale"
)

// difference is one block before and after, for reading. Either side may be nil.
type difference struct {
	moved         bool
	before, after *doc.Node
	header        *doc.Node // of a row's table
	ordinals      [2]int    // in a numbered list, before and after
	edits         []diff.Edit
	rewrite       bool
}

func newDifference(kind diff.Kind, before, after, header *doc.Node) difference {
	d := difference{moved: kind == diff.Move, before: before, after: after, header: header}
	if before != nil && after != nil && !d.moved {
		d.edits, d.rewrite = diff.Words(before, after)
		d.rewrite = d.rewrite || before.Type.Leaf && !sameShape(before, after)
	}
	return d
}

func sameShape(a, b *doc.Node) bool { return a.WithMetaOf(b).SameMarkup(b) }

// label says in a word what kind of change it is, and gives the label's tone.
func (d difference) label(ctx context.Context) (text, tone string) {
	switch {
	case d.moved:
		return t(ctx, "Moved"), ""
	case d.before == nil:
		return t(ctx, "Added"), "added"
	case d.after == nil:
		return t(ctx, "Removed"), "removed"
	case d.rewrite:
		return t(ctx, "Rewrite"), ""
	case d.after.Type == doc.TableRow:
		return t(ctx, "Table row"), ""
	case d.before.OwnText() == d.after.OwnText() && (len(d.edits) > 0 || !sameShape(d.before, d.after)):
		return t(ctx, "Formatting"), ""
	case len(d.edits) == 0:
		return t(ctx, "Details"), ""
	}
	return t(ctx, "Light edit"), ""
}

var typeNames = map[string]locale.Phrase{
	"paragraph": later("paragraph"), "bullet_list": later("bullet"), "numbered_list": later("numbered item"), "todo_item": later("to-do"),
	"quote": later("quote"), "callout": later("callout"), "code_block": later("code block"), "table_view": later("table"),
	"image": later("image"), "divider": later("divider"), "footnote": later("footnote"), "html": later("HTML"),
}

func typeName(ctx context.Context, n *doc.Node) string {
	if level, ok := strings.CutPrefix(n.BlockType(), "heading"); ok {
		return t(ctx, "heading %s", level)
	}
	return cmp.Or(typeNames[n.BlockType()].In(ctx), strings.ReplaceAll(n.BlockType(), "_", " "))
}

// details spells out what cannot be seen in the text: a new type, metadata, or where a link now leads.
func (d difference) details(ctx context.Context) string {
	if d.before == nil || d.after == nil || d.moved {
		return ""
	}
	var parts []string
	note := func(name string, was, now any) {
		if !doc.SameValue(was, now) {
			parts = append(parts, strings.TrimSpace(fmt.Sprintf("%s %s → %s", name, attrText(ctx, was), attrText(ctx, now))))
		}
	}
	if note("", typeName(ctx, d.before), typeName(ctx, d.after)); len(parts) == 0 {
		for _, name := range d.before.Type.AttrNames() {
			if !slices.Contains(doc.Meta, name) {
				note(attrWord(ctx, name), d.before.Attr(name), d.after.Attr(name))
			}
		}
	}
	for _, name := range doc.Meta {
		was, now := d.before.Head().Attr(name), d.after.Head().Attr(name)
		if name == "priority" {
			was, now = attrWord(ctx, fmt.Sprint(was)), attrWord(ctx, fmt.Sprint(now))
		}
		note(attrWord(ctx, name), was, now)
	}
	was, now := links(nil, d.before), links(nil, d.after)
	only := func(these, those []string) []string {
		those = slices.Sorted(slices.Values(those))
		return slices.DeleteFunc(slices.Clone(these), func(href string) bool {
			_, both := slices.BinarySearch(those, href)
			return both
		})
	}
	note(t(ctx, "link"), only(was, now), only(now, was))
	return strings.Join(parts, " · ")
}

var attrWords = map[string]locale.Phrase{
	"priority": later("priority"), "tags": later("tags"), "locked": later("locked"), "checked": later("checked"), "language": later("language"),
	"kind": later("kind"), "alt": later("alt text"), "src": later("address"), "target": later("address"), "start": later("first number"),
	"low": later("low"), "normal": later("normal"), "medium": later("medium"), "high": later("high"), "critical": later("critical"),
}

// attrWord translates the name of an attribute or of a priority.
func attrWord(ctx context.Context, name string) string { return cmp.Or(attrWords[name].In(ctx), name) }

func attrText(ctx context.Context, value any) string {
	if words, ok := value.([]string); ok {
		value = strings.Join(words, ", ")
	}
	switch value {
	case nil, "":
		return t(ctx, "none")
	case true:
		return t(ctx, "yes")
	case false:
		return t(ctx, "no")
	}
	return fmt.Sprint(value)
}

func links(hrefs []string, n *doc.Node) []string {
	if link, ok := n.Marks.Find(doc.Link); ok {
		hrefs = append(hrefs, link.Str("href"))
	}
	for _, child := range n.Content {
		hrefs = links(hrefs, child)
	}
	return hrefs
}

// block returns one side to be drawn alone: an item shows the number that it has in its list.
func (d difference) block(after bool) *doc.Node {
	if after {
		return d.after.Counted(d.ordinals[1])
	}
	return d.before.Counted(d.ordinals[0])
}

// side draws the old or the new block with its part of the edits marked.
func (d difference) side(after bool) templ.Component {
	return html(func(out []byte) []byte {
		block, spans, offset := d.block(after), make([]render.Span, len(d.edits)), 0
		if d.header != nil && block.Type == doc.TableRow {
			block, offset = doc.New(doc.Table, nil, d.header, block), 1+d.header.Size()
		}
		for i, edit := range d.edits {
			if spans[i] = (render.Span{From: offset + edit.From, To: offset + edit.To, Tag: "del"}); after {
				spans[i] = render.Span{From: offset + edit.NewFrom, To: offset + edit.NewTo, Tag: "ins"}
			}
		}
		return render.Marked(out, inert(block), spans)
	})
}

func (d difference) tone(after bool) string {
	switch {
	case after && d.after == nil, !after && d.before == nil:
		return "absent"
	case d.before != nil && d.after != nil && !d.rewrite:
		return ""
	case after:
		return "added"
	}
	return "removed"
}
