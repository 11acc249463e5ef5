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
	folded := make([]byte, 0, len(text))
	gap, afterGlyph := false, false
	for at, size := 0, 0; at < len(text); at += size {
		// Most of a search's time is spent here, so ASCII takes no call.
		c, piece := text[at], ""
		if size = 1; c >= utf8.RuneSelf {
			if piece, size = foldFirst(text[at:]); piece == "" {
				continue
			}
		}
		if c <= ' ' || piece == " " {
			gap = len(folded) > 0
			continue
		}
		isGlyph := piece != "" && classOf(firstRune(piece)) == glyph
		// Writers differ on whether a space belongs between Chinese and Latin, so it never counts.
		if gap && isGlyph == afterGlyph {
			folded = append(folded, ' ')
		}
		switch gap, afterGlyph = false, isGlyph; {
		case piece != "":
			folded = append(folded, piece...)
		case c >= 'A' && c <= 'Z':
			folded = append(folded, c-'A'+'a')
		default:
			folded = append(folded, c)
		}
		for origins != nil && len(*origins) < len(folded) {
			*origins = append(*origins, stretch{at, at + size})
		}
	}
	return string(folded)
}

// foldedRunes remembers foldCharacter, which is slow, for characters of one code point.
var foldedRunes [1 << 16]atomic.Pointer[string]

// foldFirst folds the first character of text, which is not ASCII, and says how many bytes that took.
func foldFirst(text string) (folded string, size int) {
	r, size := utf8.DecodeRuneInString(text)
	if isCommonHan(r) {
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
