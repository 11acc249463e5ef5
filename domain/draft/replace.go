package draft

import (
	"slices"
	"strings"
	"unicode/utf8"

	"stet/domain/doc"
	"stet/domain/fault"
)

// Replace puts plain text in place of matches of find, which are in the order
// of the page. What the two have in common at either end is left as it is, and
// the rest takes the formatting of what it replaces.
func (d *Draft) Replace(matches []Match, find, text string) error {
	if strings.ContainsRune(text, 0) {
		return fault.New(fault.InvalidRequest, "the new text holds a NUL character; take it out")
	}
	if len(matches)*(doc.TextSize(text)-doc.TextSize(find)) > doc.MaxSize {
		return fault.New(fault.TooLarge, "%d replacements would take the page past %d characters", len(matches), doc.MaxSize)
	}
	for len(matches) > 0 {
		first, end := matches[0], 1
		for end < len(matches) && matches[end].Block == first.Block && matches[end].textblock == first.textblock {
			end++
		}
		own := first.Block.Own()
		textblocks := slices.Clone(own.Textblocks())
		textblocks[first.textblock] = replaceIn(textblocks[first.textblock], matches[:end], find, text)
		d.SetOwn(first.Block, own.WithTextblocks(textblocks))
		matches = matches[end:]
	}
	return nil
}

func replaceIn(textblock *doc.Node, matches []Match, find, text string) *doc.Node {
	prefix, suffix := SharedEnds(find, text)
	removed, added := find[prefix:len(find)-suffix], text[prefix:len(text)-suffix]
	source := cursor{rest: textblock.Content}
	var content []*doc.Node
	passed := 0
	for _, m := range matches {
		start := len(m.Before) + prefix
		content = source.take(content, start-passed)
		gone := source.take(nil, len(removed))
		passed = start + len(removed)

		var marks doc.Marks
		switch {
		case len(gone) > 0:
			marks = gone[0].Marks
		case prefix > 0:
			marks = continuing(content[len(content)-1], source.peek())
		default:
			marks = continuing(source.peek(), last(content))
		}
		content = appendText(content, added, marks, textblock.Type.Code)
	}
	return textblock.WithContent(source.take(content, doc.MaxSize*utf8.UTFMax))
}

// SharedEnds measures, in bytes, the whole words that two texts begin and end with alike.
func SharedEnds(a, b string) (prefix, suffix int) {
	cuts := func(text string, at int) bool {
		return at == len(text) || utf8.RuneStart(text[at]) && !InWord(text[:at], text[at:])
	}
	for prefix < min(len(a), len(b)) && a[prefix] == b[prefix] {
		prefix++
	}
	for prefix > 0 && (!cuts(a, prefix) || !cuts(b, prefix)) {
		prefix--
	}
	for suffix < min(len(a), len(b))-prefix && a[len(a)-suffix-1] == b[len(b)-suffix-1] {
		suffix++
	}
	for suffix > 0 && (!cuts(a, len(a)-suffix) || !cuts(b, len(b)-suffix)) {
		suffix--
	}
	return prefix, suffix
}

// continuing is the formatting of text added beside a match: what both sides have, so that nothing spreads.
func continuing(matched, other *doc.Node) doc.Marks {
	if other == nil {
		other = doc.NewText("", nil)
	}
	return slices.DeleteFunc(slices.Clone(matched.Marks), func(mark doc.Mark) bool { return !other.Marks.Has(mark) })
}

func last(nodes []*doc.Node) *doc.Node {
	if len(nodes) == 0 {
		return nil
	}
	return nodes[len(nodes)-1]
}

func appendText(content []*doc.Node, text string, marks doc.Marks, code bool) []*doc.Node {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if code {
		return append(content, doc.NewText(text, nil))
	}
	for i, line := range strings.Split(text, "\n") {
		if i > 0 {
			content = append(content, doc.New(doc.HardBreak, nil).WithMarks(marks))
		}
		content = append(content, doc.NewText(line, marks))
	}
	return content
}

// cursor reads inline content by the bytes of its searchable text.
type cursor struct {
	rest []*doc.Node
	used int // bytes of rest[0]
}

func (c *cursor) peek() *doc.Node {
	if len(c.rest) == 0 {
		return nil
	}
	return c.rest[0]
}

func (c *cursor) take(out []*doc.Node, count int) []*doc.Node {
	for count > 0 && len(c.rest) > 0 {
		n, length := c.rest[0], max(len(c.rest[0].Text), 1)
		end := min(length, c.used+count)
		if end-c.used < length {
			n = doc.NewText(n.Text[c.used:end], n.Marks)
		}
		out, count, c.used = append(out, n), count-(end-c.used), end
		if end == length {
			c.rest, c.used = c.rest[1:], 0
		}
	}
	return out
}
