package draft

import (
	"bytes"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"stet/domain/doc"
)

// Search is exact text to look for in the own text of blocks.
type Search struct {
	Text string
	// WholeWords passes over matches that begin or end inside a word. Chinese and Japanese have no such edges.
	WholeWords bool
}

// Match is one place where text was found.
type Match struct {
	Block         *doc.Block
	Before, After string // the rest of its paragraph or cell

	textblock int
}

// IsWhole reports whether the match is all of its block's text.
func (m Match) IsWhole() bool {
	return m.Block.Type() != doc.TableRow && strings.TrimSpace(m.Before) == "" && strings.TrimSpace(m.After) == ""
}

// Pos is where the match starts in the page.
func (m Match) Pos() int {
	pos := m.Block.Pos + 1 + doc.SizeOf(m.Block.Textblocks()[:m.textblock]) + doc.TextSize(m.Before)
	if !m.Block.Type().InlineContent {
		pos++
	}
	return pos
}

// In returns the matches in one block.
func (s Search) In(b *doc.Block) []Match { return s.among(slices.Values([]*doc.Block{b})) }

func (s Search) among(blocks iter.Seq[*doc.Block]) (matches []Match) {
	if s.Text == "" || strings.ContainsRune(s.Text, 0) {
		return nil
	}
	// Nearly all blocks do not match, and must cost no allocation.
	wanted, size := []byte(s.Text), doc.TextSize(s.Text)
	var text []byte
	for b := range blocks {
		for i, textblock := range b.Textblocks() {
			if textblock.ContentSize() < size {
				continue
			}
			if text = appendSearchable(text[:0], textblock.Content); bytes.Contains(text, wanted) {
				matches = s.appendMatches(matches, string(text), b, i)
			}
		}
	}
	return matches
}

func (s Search) appendMatches(matches []Match, text string, b *doc.Block, textblock int) []Match {
	for from := 0; ; {
		at := strings.Index(text[from:], s.Text)
		if at < 0 {
			return matches
		}
		at += from
		before, after := text[:at], text[at+len(s.Text):]
		if s.WholeWords && (InWord(before, s.Text) || InWord(s.Text, after)) {
			from = at + 1
			continue
		}
		matches, from = append(matches, Match{b, before, after, textblock}), at+len(s.Text)
	}
}

// InWord reports whether two texts, set end to end, meet inside a word.
func InWord(left, right string) bool {
	last, _ := utf8.DecodeLastRuneInString(left)
	first, _ := utf8.DecodeRuneInString(right)
	return isWordRune(last) && isWordRune(first)
}

func isWordRune(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '_') &&
		!doc.IsCJK(r) && !unicode.Is(unicode.Hangul, r)
}

// appendSearchable adds one UTF-16 unit for each position. Inline nodes are not text, and match nothing.
func appendSearchable(text []byte, content []*doc.Node) []byte {
	for _, n := range content {
		switch n.Type {
		case doc.Text:
			text = append(text, n.Text...)
		case doc.HardBreak:
			text = append(text, '\n')
		default:
			text = append(text, 0)
		}
	}
	return text
}

// FindAll returns the matches in the whole page, in order.
func (d *Draft) FindAll(s Search) []Match { return s.among(d.Root.Descendants()) }
