package search

import (
	"iter"
	"math/bits"
	"strings"
	"unicode/utf8"
)

const (
	// maxToken is how many bytes of a word the index knows.
	maxToken = 32
	// Beginnings of words this long are tokens of their own, as too many words share them to look each up.
	minStem, maxStem = 2, 3
	// Marks keep pairs and stems apart from words. FTS4 takes any byte beyond ASCII as part of a token.
	pairMark, stemMark = "·", "¬"
)

// unit is a word, a glyph or a sign.
type unit struct {
	stretch
	class class
	token string
	// paired says that it follows the unit before directly, or is a word that only punctuation parts from a word.
	paired bool
}

func units(folded string) iter.Seq[unit] {
	return func(yield func(unit) bool) {
		last, spaced := unit{}, true
		for at := 0; at < len(folded); {
			r, size := utf8.DecodeRuneInString(folded[at:])
			u := unit{stretch: stretch{at, at + size}, class: classOf(r)}
			for u.class == letter && u.to < len(folded) {
				if r, size = utf8.DecodeRuneInString(folded[u.to:]); classOf(r) != letter {
					break
				}
				u.to += size
			}
			if at = u.to; u.class < letter {
				spaced = spaced || u.class == space
				continue
			}
			u.token = tokenOf(folded[u.from:u.to])
			u.paired = !spaced && (last.to == u.from || last.class == letter && u.class == letter)
			if !yield(u) {
				return
			}
			last, spaced = u, false
		}
	}
}

func tokenOf(text string) string {
	switch {
	case text == "+":
		return "＋"
	case text == "#":
		return "＃"
	case len(text) > maxToken:
		return strings.ToValidUTF8(text[:maxToken], "")
	}
	return text
}

// pair is the token of two neighbours. With no second, it is that of one unit.
type pair struct{ first, second string }

func (p pair) writeTo(list *strings.Builder) {
	if p.second != "" {
		list.WriteString(pairMark)
		list.WriteString(p.first)
		list.WriteString(pairMark)
		list.WriteString(p.second)
	} else {
		list.WriteString(p.first)
	}
}

func (p pair) String() string {
	var token strings.Builder
	p.writeTo(&token)
	return token.String()
}

// tokenList is what the index holds of some blocks. It keeps no order, and has
// a token once more each time its count triples or so, which is all that
// ranking needs: so a common word costs little more than a rare one.
func tokenList(blocks []block) string {
	// Units are numbered as they first appear, so that a pair is counted without hashing its text.
	type single struct {
		token string
		count uint
	}
	size := sizeOf(blocks)
	singles, numbers, pairs := make([]single, 0, size/30), make(map[string]uint32, size/30), make(map[[2]uint32]uint, size/15)
	for _, b := range blocks {
		var last uint32
		for u := range units(fold(b.text)) {
			number, known := numbers[u.token]
			if !known {
				number = uint32(len(singles))
				numbers[u.token], singles = number, append(singles, single{token: u.token})
			}
			if singles[number].count++; u.paired {
				pairs[[2]uint32{last, number}]++
			}
			last = number
		}
	}
	var list strings.Builder
	list.Grow(2 * size)
	write := func(token pair, count uint) {
		for range 1 + bits.Len(count)*2/3 {
			token.writeTo(&list)
			list.WriteByte(' ')
		}
	}
	for both, count := range pairs {
		write(pair{singles[both[0]].token, singles[both[1]].token}, count)
	}
	stems := map[string]bool{}
	for _, s := range singles {
		write(pair{first: s.token}, s.count)
		length := 0
		for end := range s.token {
			if stem := s.token[:end]; length >= minStem && !stems[stem] {
				stems[stem] = true
				list.WriteString(stemMark + stem + " ")
			}
			if length++; length > maxStem {
				break
			}
		}
	}
	return list.String()
}
