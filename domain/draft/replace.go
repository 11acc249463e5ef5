package draft

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff/lcs"

	"stet/domain/doc"
	"stet/domain/fault"
)

// Replace puts plain text in place of matches of find, which are in the order
// of the page. The words that the two have in common are left as they are, and
// the rest takes the formatting of what it replaces.
func (d *Draft) Replace(matches []Match, find, text string) error {
	if strings.ContainsRune(text, 0) {
		return fault.New(fault.InvalidRequest, "the new text holds a NUL character; take it out")
	}
	if len(matches)*(doc.TextSize(text)-doc.TextSize(find)) > doc.MaxSize {
		return fault.New(fault.TooLarge, "%d replacements would take the page past %d characters", len(matches), doc.MaxSize)
	}
	swaps := swapsBetween(find, strings.ReplaceAll(text, "\r\n", "\n"))
	for len(matches) > 0 {
		first, end := matches[0], 1
		for end < len(matches) && matches[end].Block == first.Block && matches[end].textblock == first.textblock {
			end++
		}
		own := first.Block.Own()
		textblocks := slices.Clone(own.Textblocks())
		textblocks[first.textblock] = replaceIn(textblocks[first.textblock], matches[:end], swaps)
		d.SetOwn(first.Block, own.WithTextblocks(textblocks))
		matches = matches[end:]
	}
	return nil
}

// swap puts text in place of some bytes of a match.
type swap struct {
	from, to        int
	text            string
	isFirst, isLast bool // it is at that end of the match, and nothing outside the match bears on it
}

// swapsBetween compares two texts by words, so that a link or bold word in the middle of both is left alone.
func swapsBetween(find, text string) (swaps []swap) {
	prefix, suffix := SharedEnds(find, text)
	olds, news := wordsOf(find[prefix:len(find)-suffix]), wordsOf(text[prefix:len(text)-suffix])
	at, passed := prefix, 0
	for _, d := range lcs.DiffLines(olds, news) {
		from := at + len(strings.Join(olds[passed:d.Start], ""))
		at, passed = from+len(strings.Join(olds[d.Start:d.End], "")), d.End
		swaps = append(swaps, swap{from, at, strings.Join(news[d.ReplStart:d.ReplEnd], ""), from == 0, at == len(find)})
	}
	return swaps
}

func wordsOf(text string) (words []string) {
	start := 0
	for i := range text {
		if i > 0 && !InWord(text[:i], text[i:]) {
			words, start = append(words, text[start:i]), i
		}
	}
	if text != "" {
		words = append(words, text[start:])
	}
	return words
}

func replaceIn(textblock *doc.Node, matches []Match, swaps []swap) *doc.Node {
	source := cursor{rest: textblock.Content}
	var content []*doc.Node
	passed := 0
	for _, m := range matches {
		for _, s := range swaps {
			content = source.take(content, len(m.Before)+s.from-passed)
			gone := source.take(nil, s.to-s.from)
			passed = len(m.Before) + s.to

			var marks doc.Marks
			switch {
			case len(gone) > 0:
				marks = gone[0].Marks
			case len(swaps) > 1 && s.isFirst:
				marks = source.peek().Marks
			case len(swaps) > 1 && s.isLast:
				marks = last(content).Marks
			case s.from > 0:
				marks = continuing(last(content), source.peek())
			default:
				marks = continuing(source.peek(), last(content))
			}
			content = appendText(content, s.text, marks, textblock.Type.Code)
		}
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
