package markdown

import (
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"stet/domain/doc"
)

const delimiterChars = "*_~="

// spelling is how a mark is written: by its delimiter where that can stand, else by its tags.
type spelling struct{ delimiter, open, close string }

var spellings = map[*doc.MarkType]spelling{
	doc.Bold:      {"**", "<strong>", "</strong>"},
	doc.Italic:    {"*", "<em>", "</em>"},
	doc.Strike:    {"~~", "<s>", "</s>"},
	doc.Underline: {"", "<u>", "</u>"},
	doc.Highlight: {"==", "<mark>", "</mark>"},
	doc.Code:      {"", "<code>", "</code>"},
}

// markOfTag finds the mark that a tag opens or closes.
var markOfTag = func() map[string]*doc.MarkType {
	marks := map[string]*doc.MarkType{}
	for mark, spelled := range spellings {
		marks[spelled.open], marks[spelled.close] = mark, mark
	}
	return marks
}()

// flanks says what a run of delimiters can do between two characters. It is
// CommonMark's rule, except that punctuation is no obstacle beside Chinese,
// Japanese or Korean, which put no space around it; and that 1~3 and a==b are text.
func flanks(char byte, length int, before, after rune) (opens, closes bool) {
	switch {
	case char == '~' && length > 2, char == '=' && (length != 2 || isAlphanumeric(before) && isAlphanumeric(after)):
		return false, false
	case char == '_', char == '~' && length == 1:
		left, right := parser.IsLeftFlankingDelimiterRun(before, after), parser.IsRightFlankingDelimiterRun(before, after)
		return left && (!right || util.IsPunctRune(before)), right && (!left || util.IsPunctRune(after))
	case isEastAsian(before) || isEastAsian(after):
		return !unicode.IsSpace(after), !unicode.IsSpace(before)
	}
	return parser.IsLeftFlankingDelimiterRun(before, after), parser.IsRightFlankingDelimiterRun(before, after)
}

func isAlphanumeric(r rune) bool { return r < utf8.RuneSelf && util.IsAlphaNumeric(byte(r)) }

func isEastAsian(r rune) bool { return doc.IsCJK(r) || r >= 0xAC00 && r <= 0xD7A3 }

// firstRune and lastRune take the ends of a line for spaces.
func firstRune(s string) rune {
	if s == "" {
		return ' '
	}
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func lastRune(s string) rune {
	if s == "" {
		return ' '
	}
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}

func parseDelimiter(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, at := peek(block)
	length := runLength(line)
	opens, closes := flanks(line[0], length, block.PrecedingCharacter(), firstRune(line[length:]))
	if !opens && !closes {
		return asText(parent, block, length)
	}
	node := parser.NewDelimiter(opens, closes, length, line[0], delimiter(line[0]))
	node.Value = text.NewSingleLineValueFromSegment(at.WithStop(at.Start+length), decoder)
	block.Advance(length)
	pc.PushDelimiter(node)
	return node
}

type delimiter byte

func (d delimiter) IsDelimiter(char byte) bool { return char == byte(d) }

func (d delimiter) CanOpenCloser(opener, closer *parser.Delimiter) bool {
	return opener.Char == closer.Char && (d != '~' || opener.Length == closer.Length)
}

func (d delimiter) OnMatch(length int) ast.Node {
	switch {
	case d == '~':
		return newInline(nil, doc.Strike)
	case d == '=':
		return newInline(nil, doc.Highlight)
	case length == 2:
		return newInline(nil, doc.Bold)
	}
	return newInline(nil, doc.Italic)
}
