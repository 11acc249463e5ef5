package anchor

import (
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf16"

	"stet/domain/doc"
)

// flat is text with two bytes for each position of a page, so that an offset in it is a position.
type flat string

// What stands in flat text for the edge of a block or a line, and for a node that is not text.
const (
	edge   = '\n'
	object = '\uFFFC'
)

func flatten(units []uint16) flat {
	out := make([]byte, 0, 2*len(units))
	for _, unit := range units {
		out = binary.LittleEndian.AppendUint16(out, unit)
	}
	return flat(out)
}

func (f flat) size() int { return len(f) / 2 }

func (f flat) at(i int) rune { return rune(f[2*i]) | rune(f[2*i+1])<<8 }

func (f flat) cut(from, to int) flat { return f[2*max(from, 0) : 2*min(to, f.size())] }

// index finds text at or after an offset, or returns -1.
func (f flat) index(text flat, from int) int {
	for at := 2 * from; at < len(f); at++ {
		found := strings.Index(string(f[at:]), string(text))
		if found < 0 {
			break
		}
		if at += found; at%2 == 0 {
			return at / 2
		}
	}
	return -1
}

// weight counts what tells one text from another. A Chinese character says about as much as three letters.
func (f flat) weight() (weight int) {
	for i := range f.size() {
		switch r := f.at(i); {
		case isLetter(r), utf16.IsSurrogate(r), r == object:
			weight++
		case unicode.IsLetter(r):
			weight += 3
		}
	}
	return weight
}

// isLetter reports whether r is part of a word that spaces set apart.
func isLetter(r rune) bool { return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !doc.IsCJK(r) }

// contextSize is how much of its line, on either side, is kept with text that is removed.
const contextSize = 16

func (f flat) lineBefore(at int) flat {
	from := at
	for from > max(at-contextSize, 0) && f.at(from-1) != edge {
		from--
	}
	return f.cut(from, at)
}

func (f flat) lineAfter(at int) flat {
	to := at
	for to < min(at+contextSize, f.size()) && f.at(to) != edge {
		to++
	}
	return f.cut(at, to)
}

func (f flat) MarshalText() ([]byte, error) {
	units := make([]uint16, f.size())
	for i := range units {
		units[i] = uint16(f.at(i))
	}
	return []byte(string(utf16.Decode(units))), nil
}

func (f *flat) UnmarshalText(text []byte) error {
	*f = flatten(utf16.Encode([]rune(string(text))))
	return nil
}
