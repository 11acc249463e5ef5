package search

import (
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// class is the part that a character of folded text plays.
type class uint8

const (
	space  class = iota
	joint        // punctuation, which parts words but is compared within a term
	letter       // or digit: a run of them is a word
	glyph        // of a script that sets no spaces, so each stands alone
	sign         // stands alone too: an emoji, or the ends of C++ and C#
)

func classOf(r rune) class {
	switch {
	case r >= 'a' && r <= 'z' || r >= '0' && r <= '9':
		return letter
	case r == ' ':
		return space
	case r == '+' || r == '#':
		return sign
	case r < utf8.RuneSelf:
		return joint
	case isCommonHan(r) || r == 'ー' || r >= 0xE00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
		return glyph
	case unicode.In(r, unicode.L, unicode.N, unicode.M):
		return letter
	case unicode.Is(unicode.So, r):
		return sign
	}
	return joint
}

func isCommonHan(r rune) bool { return r >= 0x4E00 && r <= 0x9FFF }

// fold evens out case, accents, width and spacing.
func fold(text string) string { return foldTracing(text, nil) }

// stretch is a range of bytes.
type stretch struct{ from, to int }

// foldTracing also notes, if asked, which bytes of text each byte of the result came from.
func foldTracing(text string, origins *[]stretch) string {
	var folded strings.Builder
	folded.Grow(len(text))
	gap, afterGlyph := false, false
	for at := 0; at < len(text); {
		piece, size := foldFirst(text[at:])
		if piece == " " {
			gap = folded.Len() > 0
		} else if piece != "" {
			isGlyph := piece[0] >= utf8.RuneSelf && classOf(firstRune(piece)) == glyph
			// Writers differ on whether a space belongs between Chinese and Latin, so it never counts.
			if gap && isGlyph == afterGlyph {
				folded.WriteByte(' ')
			}
			folded.WriteString(piece)
			gap, afterGlyph = false, isGlyph
		}
		for origins != nil && len(*origins) < folded.Len() {
			*origins = append(*origins, stretch{at, at + size})
		}
		at += size
	}
	return folded.String()
}

// foldedRunes remembers foldCharacter, which is slow, for characters of one code point.
var foldedRunes [1 << 16]atomic.Pointer[string]

// foldFirst folds the first character of text, and says how many bytes that took.
func foldFirst(text string) (folded string, size int) {
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case r <= ' ':
		return " ", 1
	case r >= 'A' && r <= 'Z':
		return "abcdefghijklmnopqrstuvwxyz"[r-'A':][:1], 1
	case r < utf8.RuneSelf || isCommonHan(r):
		return text[:size], size
	}
	if whole := norm.NFKC.NextBoundaryInString(text, true); whole > size || int(r) >= len(foldedRunes) {
		size = max(size, whole)
		return foldCharacter(text[:size]), size
	}
	known := foldedRunes[r].Load()
	if known == nil {
		known = new(foldCharacter(string(r)))
		foldedRunes[r].Store(known)
	}
	return *known, size
}

// lookalikes are those that Unicode does not take apart, and that people type plainly.
var lookalikes = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ı", "i", "æ", "ae", "œ", "oe", "’", "'", "‘", "'", "“", `"`, "”", `"`, "‐", "-", "–", "-")

func foldCharacter(character string) string {
	bare := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		// Only accents go. Other marks, such as the one that makes か into が, make another letter.
		case r >= 0x300 && r <= 0x36F || unicode.In(r, unicode.Cf, unicode.Variation_Selector):
			return -1
		}
		return r
	}, cases.Fold().String(norm.NFKD.String(character)))
	return lookalikes.Replace(norm.NFC.String(bare))
}

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func lastRune(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}
