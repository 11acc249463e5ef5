package diff

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff/lcs"
	"github.com/clipperhouse/uax29/v2/words"

	"stet/domain/doc"
)

// tokens is inline content cut into what a reader takes as units: words,
// Chinese and Japanese characters, single spaces and signs, and inline nodes.
type tokens struct {
	keys  []string // equal for equal text with equal marks
	texts []string // empty for an inline node
	nodes []*doc.Node
	pos   []int // where each starts, and last where the content ends
}

func tokenize(content []*doc.Node) *tokens {
	room := doc.SizeOf(content)/2 + 1
	t := &tokens{
		keys: make([]string, 0, room), texts: make([]string, 0, room),
		nodes: make([]*doc.Node, 0, room), pos: make([]int, 1, room+1),
	}
	for _, n := range content {
		if n.Type != doc.Text {
			t.add(n, "\x00"+string(n.AppendJSON(nil)), "", n.Size())
			continue
		}
		marks := ""
		if len(n.Marks) > 0 {
			marks = "\x00" + string(doc.NewText("", n.Marks).AppendJSON(nil))
		}
		inNumber := false
		for segments := words.FromString(n.Text); segments.Next(); {
			for rest := segments.Value(); rest != ""; {
				word := rest[:wordLen(rest)]
				isNumeral := len(word) == len("十") && strings.Contains(numerals, word)
				if last := len(t.keys) - 1; inNumber && isNumeral {
					t.texts[last] += word
					t.keys[last], t.pos[last+1] = t.texts[last]+marks, t.pos[last+1]+1
				} else {
					t.add(n, word+marks, word, doc.TextSize(word))
				}
				inNumber = isNumeral && len(t.texts[len(t.texts)-1]) < longestNumber
				rest = rest[len(word):]
			}
		}
	}
	return t
}

// A number in Chinese is one token, or 三十 edited to 三 and to 四十 would merge as 四, which nobody wrote.
const (
	numerals      = "〇零一二两三四五六七八九十百千万亿"
	longestNumber = 96 // bytes, which keeps the cost linear
)

// wordLen cuts a segment finer than Unicode does, which joins runs of spaces,
// runs of katakana, and letters on both sides of a full stop or colon.
func wordLen(segment string) int {
	var previous rune
	for i, r := range segment {
		if standsAlone(r) && !unicode.IsDigit(previous) {
			if i > 0 {
				return i
			}
			return utf8.RuneLen(r)
		}
		previous = r
	}
	return len(segment)
}

func standsAlone(r rune) bool { return r == ' ' || r == '.' || r == ':' || doc.IsCJK(r) }

func (t *tokens) add(n *doc.Node, key, text string, size int) {
	t.keys, t.texts, t.nodes = append(t.keys, key), append(t.texts, text), append(t.nodes, n)
	t.pos = append(t.pos, t.pos[len(t.pos)-1]+size)
}

// appendNodes adds tokens from to to as inline nodes.
func (t *tokens) appendNodes(out []*doc.Node, from, to int) []*doc.Node {
	for i := from; i < to; i++ {
		if n := t.nodes[i]; n.Type == doc.Text {
			out = append(out, doc.NewText(t.texts[i], n.Marks))
		} else {
			out = append(out, n)
		}
	}
	return out
}

// hunk replaces the tokens Start to End of one side by ReplStart to ReplEnd of the other.
type hunk = lcs.Diff

// hunks compares lines first, and words only within those that differ, so that code is read line by line.
func hunks(before, after *tokens) (found []hunk) {
	within := func(from, to, newFrom, newTo int) {
		for _, h := range lcs.DiffLines(before.keys[from:to], after.keys[newFrom:newTo]) {
			found = append(found, hunk{Start: from + h.Start, End: from + h.End, ReplStart: newFrom + h.ReplStart, ReplEnd: newFrom + h.ReplEnd})
		}
	}
	if !slices.Contains(before.keys, "\n") || !slices.Contains(after.keys, "\n") {
		within(0, len(before.keys), 0, len(after.keys))
		return slideRight(found, before, after)
	}
	olds, oldStarts := before.lines()
	news, newStarts := after.lines()
	for _, h := range lcs.DiffLines(olds, news) {
		for ; h.End-h.Start == h.ReplEnd-h.ReplStart && h.End-h.Start > 1; h.Start, h.ReplStart = h.Start+1, h.ReplStart+1 {
			within(oldStarts[h.Start], oldStarts[h.Start+1], newStarts[h.ReplStart], newStarts[h.ReplStart+1])
		}
		within(oldStarts[h.Start], oldStarts[h.End], newStarts[h.ReplStart], newStarts[h.ReplEnd])
	}
	return join(found, touching)
}

// lines returns each line with its newline, and the token at which each starts and the last ends.
func (t *tokens) lines() (lines []string, starts []int) {
	starts = []int{0}
	for i, key := range t.keys {
		if key == "\n" || i == len(t.keys)-1 {
			lines, starts = append(lines, strings.Join(t.keys[starts[len(starts)-1]:i+1], "")), append(starts, i+1)
		}
	}
	return lines, starts
}

// An insertion or deletion beside equal tokens can be drawn at several places.
// slideRight and slideLeft settle on the last or the first of them, so that two
// edits of one text are drawn alike.
func slideRight(hunks []hunk, before, after *tokens) []hunk {
	limit := len(before.keys)
	for i := len(hunks) - 1; i >= 0; i-- {
		h := &hunks[i]
		for h.End < limit &&
			(h.Start == h.End && after.keys[h.ReplStart] == before.keys[h.End] ||
				h.ReplStart == h.ReplEnd && before.keys[h.Start] == before.keys[h.End]) {
			shift(h, 1)
		}
		limit = h.Start
	}
	return join(hunks, touching)
}

func slideLeft(hunks []hunk, before, after *tokens) []hunk {
	limit := 0
	for i := range hunks {
		h := &hunks[i]
		for h.Start > limit &&
			(h.Start == h.End && after.keys[h.ReplEnd-1] == before.keys[h.Start-1] ||
				h.ReplStart == h.ReplEnd && before.keys[h.End-1] == before.keys[h.Start-1]) {
			shift(h, -1)
		}
		limit = h.End
	}
	return join(hunks, touching)
}

func shift(h *hunk, by int) {
	h.Start, h.End, h.ReplStart, h.ReplEnd = h.Start+by, h.End+by, h.ReplStart+by, h.ReplEnd+by
}

func touching(a, b hunk) bool { return a.End == b.Start }

func join(hunks []hunk, should func(a, b hunk) bool) []hunk {
	joined := hunks[:0]
	for _, h := range hunks {
		if last := len(joined) - 1; last >= 0 && should(joined[last], h) {
			joined[last].End, joined[last].ReplEnd = h.End, h.ReplEnd
		} else {
			joined = append(joined, h)
		}
	}
	return joined
}

// tidy joins hunks that only a scrap parts, which is the same on both sides by
// chance: spaces and signs within a line, or a character or two of Chinese or Japanese.
func tidy(hunks []hunk, before *tokens) []hunk {
	weight := func(h hunk) int { return max(h.End-h.Start, h.ReplEnd-h.ReplStart) }
	return join(hunks, func(a, b hunk) bool {
		characters := 0
		for _, text := range before.texts[a.End:b.Start] {
			switch r, _ := utf8.DecodeRuneInString(text); {
			case doc.IsCJK(r):
				characters++
			case text == "" || r == '\n' || unicode.IsLetter(r) || unicode.IsDigit(r):
				return false
			}
		}
		return characters <= 1 || characters == 2 && min(weight(a), weight(b)) > 2
	})
}
