package render

import (
	"unicode/utf16"
	"unicode/utf8"

	"stet/domain/doc"
)

// spanAt returns the tag of the span that covers pos, if one does, and how far
// that answer holds, up to limit. Positions must be asked for in order.
func (w *writer) spanAt(pos, limit int) (tag string, until int) {
	for len(w.spans) > 0 && w.spans[0].To <= pos {
		w.spans = w.spans[1:]
	}
	switch {
	case len(w.spans) == 0:
		return "", limit
	case w.spans[0].From > pos:
		return "", min(w.spans[0].From, limit)
	}
	return w.spans[0].Tag, min(w.spans[0].To, limit)
}

// leaf writes text or another node without content. The tags of spans go
// inside those of marks, where the background of code or a highlight cannot hide them.
func (w *writer) leaf(n *doc.Node, pos int) {
	text := n.Text
	for end := pos + n.Size(); pos < end; {
		tag, until := w.spanAt(pos, end)
		if tag != "" {
			w.open(tag)
		}
		switch {
		case n.Type != doc.Text:
			w.atom(n)
			pos = end
		case until == end:
			w.text(text)
			pos = end
		default:
			length, units := prefix(text, until-pos)
			w.text(text[:length])
			text, pos = text[length:], pos+units
		}
		if tag != "" {
			w.close(tag)
		}
	}
}

// prefix measures the fewest whole characters of text that take up so many positions.
func prefix(text string, positions int) (length, units int) {
	for units < positions && length < len(text) {
		r, size := utf8.DecodeRuneInString(text[length:])
		length, units = length+size, units+utf16.RuneLen(r)
	}
	return length, max(units, positions)
}
