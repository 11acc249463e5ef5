package doc

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// TextSize counts the UTF-16 units of text.
func TextSize(text string) int {
	const tops = 0x8080808080808080
	size := 0
	// Eight bytes at a time: each counts once, less those that continue a character, plus those that begin a pair.
	for ; len(text) >= 8; text = text[8:] {
		w := binary.LittleEndian.Uint64([]byte(text[:8]))
		size += 8 - bits.OnesCount64(w&^(w<<1)&tops) + bits.OnesCount64(w&(w<<1)&(w<<2)&(w<<3)&tops)
	}
	for i := range len(text) {
		if b := text[i]; b >= 0xF0 {
			size += 2
		} else if b&0xC0 != 0x80 {
			size++
		}
	}
	return size
}

// ByteOffset finds a position in a text node's Text. It reports false for one
// between the halves of a surrogate pair, where UTF-8 cannot be cut.
func (n *Node) ByteOffset(pos int) (int, bool) {
	if n.size == len(n.Text) {
		return pos, true
	}
	// Stretches that end before pos are counted whole, which is many times quicker than decoding them.
	const stretch = 256
	units, start := 0, 0
	for pos-units > 2*stretch && start+stretch < len(n.Text) {
		end := start + stretch
		for end < len(n.Text) && !utf8.RuneStart(n.Text[end]) {
			end++
		}
		units, start = units+TextSize(n.Text[start:end]), end
	}
	for offset, r := range n.Text[start:] {
		if units >= pos {
			return start + offset, units == pos
		}
		units += utf16.RuneLen(r)
	}
	return len(n.Text), units == pos
}

// CutInline returns the inline nodes between two positions of a textblock's content.
func CutInline(nodes []*Node, from, to int) []*Node {
	var cut []*Node
	pos := 0
	for _, n := range nodes {
		start, end := max(from-pos, 0), min(to-pos, n.size)
		pos += n.size
		if start >= end {
			continue
		}
		if end-start < n.size {
			first, _ := n.ByteOffset(start)
			last, _ := n.ByteOffset(end)
			n = NewText(n.Text[first:last], n.Marks)
		}
		cut = append(cut, n)
	}
	return cut
}

// PlainText is what a reader sees of a node, without formatting. Cells are
// parted by tabs and blocks by newlines.
func (n *Node) PlainText() string {
	switch n.Type {
	case Text:
		return n.Text
	case HardBreak:
		return "\n"
	case Image, InlineImage:
		return n.Str("alt")
	case InlineMath:
		return n.Str("tex")
	case FootnoteRef:
		return "[" + n.Str("label") + "]"
	case Embed, WikiLink:
		return cmp.Or(n.Str("label"), n.Str("target"))
	case Mention:
		return "@" + n.Str("label")
	case InlineHTML:
		return n.Str("source")
	}
	if len(n.Content) == 1 {
		return n.Content[0].PlainText()
	}
	if len(n.Content) == 0 {
		return ""
	}
	return string(n.appendChildText(make([]byte, 0, 2*n.size)))
}

func (n *Node) appendChildText(text []byte) []byte {
	for i, child := range n.Content {
		if i > 0 && n.Type == TableRow {
			text = append(text, '\t')
		} else if i > 0 && !n.Type.InlineContent {
			text = append(text, '\n')
		}
		text = child.appendText(text)
	}
	return text
}

// appendText adds what PlainText returns. Only leaves have text other than their children's.
func (n *Node) appendText(text []byte) []byte {
	if len(n.Content) == 0 {
		return append(text, n.PlainText()...)
	}
	return n.appendChildText(text)
}

// IsCJK reports whether r belongs to Chinese or Japanese writing, which sets no spaces between words.
func IsCJK(r rune) bool {
	return r >= 0x2E80 && (r >= 0x3000 && r <= 0x30FF || r >= 0xFF00 && r <= 0xFFEF || unicode.Is(unicode.Han, r))
}
