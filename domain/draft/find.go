package draft

import (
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

// In returns the matches in one block.
func (s Search) In(b *doc.Block) (matches []Match) {
	if s.Text == "" || strings.ContainsRune(s.Text, 0) {
		return nil
	}
	for i, textblock := range b.Textblocks() {
		text := searchable(textblock.Content)
		for from := 0; ; {
			at := strings.Index(text[from:], s.Text)
			if at < 0 {
				break
			}
			at += from
			before, after := text[:at], text[at+len(s.Text):]
			if s.WholeWords && (InWord(before, s.Text) || InWord(s.Text, after)) {
				from = at + 1
				continue
			}
			matches, from = append(matches, Match{b, before, after, i}), at+len(s.Text)
		}
	}
	return matches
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

// searchable has one UTF-16 unit for each position. Inline nodes are not text, and match nothing.
func searchable(content []*doc.Node) string {
	if len(content) == 1 && content[0].Type == doc.Text {
		return content[0].Text
	}
	var text strings.Builder
	for _, n := range content {
		switch n.Type {
		case doc.Text:
			text.WriteString(n.Text)
		case doc.HardBreak:
			text.WriteByte('\n')
		default:
			text.WriteByte(0)
		}
	}
	return text.String()
}

// FindAll returns the matches in the whole page, in order.
func (d *Draft) FindAll(s Search) (matches []Match) {
	for b := range d.Root.Descendants() {
		matches = append(matches, s.In(b)...)
	}
	return matches
}
