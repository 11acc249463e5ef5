package planner

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"stet/domain/doc"
	"stet/domain/draft"
)

// inWords says an insert or delete within a block as a replacement, with the spaces that the language needs.
func inWords(c clause, m draft.Match, words string) (find, text string) {
	switch c.verb {
	case insertAfter:
		return words, words + gap(words, c.text) + c.text + glue(c.text, m.After)
	case insertBefore:
		return words, glue(m.Before, c.text) + c.text + gap(c.text, words) + words
	}
	next, _ := utf8.DecodeRuneInString(m.After)
	switch {
	case words != strings.TrimSpace(words):
	case next == ' ' && (m.Before == "" || strings.HasSuffix(m.Before, " ")):
		words += " "
	case strings.HasSuffix(m.Before, " ") && (m.After == "" || strings.ContainsRune(closingMarks, next)):
		words = " " + words
	}
	return words, ""
}

const closingMarks = ".,;:!?)]"

// gap is the space between words of the page and those added beside them.
func gap(left, right string) string {
	last, _ := utf8.DecodeLastRuneInString(left)
	first, _ := utf8.DecodeRuneInString(right)
	if unicode.IsSpace(last) || unicode.IsSpace(first) || doc.IsCJK(last) || doc.IsCJK(first) ||
		strings.ContainsRune("([-/", last) || strings.ContainsRune(closingMarks+"-/'’", first) {
		return ""
	}
	return " "
}

// glue keeps added text from running into the word on its other side.
func glue(left, right string) string {
	if draft.InWord(left, right) {
		return " "
	}
	return ""
}
