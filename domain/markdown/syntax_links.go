package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"stet/domain/doc"
)

const mentionScheme = "mention:"

// scanWikiLink matches [[inside]] at the start of s. A shell's [[ test ]] is not one.
func scanWikiLink(s string) (inside string, length int) {
	if !strings.HasPrefix(s, "[[") {
		return "", 0
	}
	end := strings.IndexAny(s[2:], "[]\n") + 2
	if end <= 2 || s[2] == ' ' || !strings.HasPrefix(s[end:], "]]") {
		return "", 0
	}
	return s[2:end], end + 2
}

func parseWikiLink(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := peek(block)
	rest, embed := strings.CutPrefix(line, "!")
	inside, length := scanWikiLink(rest)
	target, label, piped := strings.Cut(inside, "|")
	if piped {
		target = strings.TrimSuffix(target, `\`) // as in a table
	}
	// [[1]](address) is an ordinary link.
	if target+label == "" || strings.HasPrefix(rest[length:], "(") {
		return nil
	}
	block.Advance(len(line) - len(rest) + length)
	return newInline(doc.New(doc.WikiLink, doc.Attrs{"target": decode(target), "label": decode(label), "embed": embed}), nil)
}

// bareLinkStart reports where an address begins, given the text before its
// telltale character and the text from there on: the colon of http://, the dot
// of www. or the @ of an e-mail address. It returns -1 if there is none.
func bareLinkStart(before, rest string) int {
	start := len(before)
	switch {
	case rest[0] == '@':
		for start > 0 && len(before)-start < 64 && (util.IsAlphaNumeric(before[start-1]) || strings.IndexByte(".+-_", before[start-1]) >= 0) {
			start--
		}
		if start < len(before) && hasNamedZone(rest[1:1+domainLength(rest[1:])]) {
			return start
		}
	case rest[0] == '.' && strings.HasSuffix(before, "www") && isAlphanumeric(firstRune(rest[1:])):
		if start -= len("www"); !isAlphanumeric(lastRune(before[:start])) {
			return start
		}
	case strings.HasPrefix(rest, "://") && isAlphanumeric(firstRune(rest[3:])):
		for _, scheme := range []string{"https", "http", "ftp"} {
			if head, found := strings.CutSuffix(before, scheme); found && !isAlphanumeric(lastRune(head)) {
				return len(head)
			}
		}
	}
	return -1
}

func domainLength(s string) int { return parser.ScanDomain(util.StringToReadOnlyBytes(s)) }

// hasNamedZone tells example.org from the version in package@1.2.3.
func hasNamedZone(domain string) bool {
	for i := 1; i < len(domain); i++ {
		if domain[i-1] == '.' && !util.IsNumeric(domain[i]) {
			return true
		}
	}
	return false
}

// parseBareLink reads GFM's autolinks. It looks back from their punctuation,
// where goldmark's looks ahead from every space, and ends them at Chinese punctuation.
func parseBareLink(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	rest, at := peek(block)
	last := textBefore(parent, at)
	if last == nil {
		return nil
	}
	before := last.Value.Str(block.Source())
	start := bareLinkStart(before, rest)
	if start < 0 || strings.HasSuffix(before[:start], `\`) || pc.IsInLinkLabel() {
		return nil
	}
	scheme, length := "", 0
	switch rest[0] {
	case '@':
		scheme, length = "mailto:", 1+domainLength(rest[1:])
	case '.':
		scheme, length = "http://", addressLength(rest)
	default:
		length = addressLength(rest)
	}
	last.Value = last.Value.WithStop(at.Start - len(before) + start)
	block.Advance(length)
	label := before[start:] + rest[:length]
	return ast.NewAutoLink(
		text.NewSingleLineValueFromString(scheme+label, text.IdentityDecoder),
		text.NewSingleLineValueFromString(label, text.IdentityDecoder))
}

// addressLength finds the end of a bare address, less the punctuation of the sentence around it.
func addressLength(s string) int {
	for i, r := range s {
		if r <= ' ' || r == '<' || r == '`' || r == '\\' || strings.HasPrefix(s[i:], "**") ||
			r >= utf8.RuneSelf && (unicode.IsSpace(r) || unicode.IsPunct(r)) {
			s = s[:i]
			break
		}
	}
	unopened := strings.Count(s, ")") - strings.Count(s, "(")
	for {
		end := len(s) - 1
		switch {
		case s[end] == ')' && unopened > 0:
			unopened--
		case s[end] == ';':
			if name := strings.TrimRightFunc(s[:end], isAlphanumeric); strings.HasSuffix(name, "&") {
				end = len(name) - 1
			}
		case strings.IndexByte(`?!.,:*_~'">`, s[end]) < 0:
			return len(s)
		}
		s = s[:end]
	}
}
