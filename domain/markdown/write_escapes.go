package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/util"
)

// escaper holds a textblock as it would stand with no escapes. A backslash only
// ever goes before ASCII punctuation, and is punctuation itself, so adding one
// never changes what a neighbouring delimiter can do.
type escaper struct {
	raw     []byte
	text    string      // raw, as a string
	kinds   []pieceKind // for each byte
	escapes []int       // where backslashes go
	special [128][]int  // where each character that may need one stands
	present []byte      // the characters in special
	guarded bool
}

// guard is a pair of tags that the reader drops. It keeps a paragraph that has
// to start with other syntax from being read as another kind of block.
const guard = "<u></u>"

var mayNeedEscape = func() (table [256]bool) {
	for _, c := range []byte("\\`*_~=[]()^!<&$:.@\n") {
		table[c] = true
	}
	return table
}()

func (l *line) escaped() string {
	l.raw, l.kinds, l.escapes, l.guarded = l.raw[:0], l.kinds[:0], l.escapes[:0], false
	for _, p := range l.pieces {
		l.raw = append(l.raw, p.text...)
		start := len(l.kinds)
		l.kinds = slices.Grow(l.kinds, len(p.text))[:len(l.raw)]
		for i := start; i < len(l.kinds); i++ {
			l.kinds[i] = p.kind
		}
	}
	l.text = string(l.raw)
	l.findSpecials()
	for _, c := range l.present {
		l.escapeAll(c, l.special[c])
	}
	l.escapeBlockSyntax()
	if len(l.escapes) == 0 && !l.guarded {
		return l.text
	}
	out, copied := l.raw[:0], 0
	if l.guarded {
		out = append(out, guard...)
	}
	slices.Sort(l.escapes)
	for _, at := range slices.Compact(l.escapes) {
		out, copied = append(append(out, l.text[copied:at]...), '\\'), at
	}
	return string(append(out, l.text[copied:]...))
}

func (e *escaper) findSpecials() {
	for _, c := range e.present {
		e.special[c] = e.special[c][:0]
	}
	e.present = e.present[:0]
	for i, c := range e.raw {
		if mayNeedEscape[c] {
			if len(e.special[c]) == 0 {
				e.present = append(e.present, c)
			}
			e.special[c] = append(e.special[c], i)
		}
	}
}

func (e *escaper) isText(at int) bool { return e.kinds[at] == literal || e.kinds[at] == linkText }

// escape marks a character, if it is text.
func (e *escaper) escape(at int) {
	if e.isText(at) {
		e.escapes = append(e.escapes, at)
	}
}

func (e *escaper) byteAt(at int) byte {
	if at < 0 || at >= len(e.text) {
		return ' '
	}
	return e.text[at]
}

func (l *line) escapeAll(c byte, places []int) {
	switch c {
	case '*', '_', '~', '=':
		l.escapeDelimiters(c, places)
	case '$':
		l.escapeDollars(places)
	default:
		lastAngle := -1
		if c == '<' {
			lastAngle = strings.LastIndexByte(l.text, '>')
		}
		for _, at := range places {
			if l.isText(at) && l.isSyntax(at, lastAngle) {
				l.escape(at)
			}
		}
	}
}

// isSyntax reports whether the reader would take a character of text for something else.
func (l *line) isSyntax(at, lastAngle int) bool {
	rest, previous, next := l.text[at:], l.byteAt(at-1), l.byteAt(at+1)
	switch rest[0] {
	case '\\':
		return util.IsPunct(next)
	case '`':
		return len(l.special['`']) > 1
	case '[':
		_, length := scanWikiLink(rest)
		return l.kinds[at] == linkText || length > 0 || l.namesDefinition(rest)
	case ']':
		return l.kinds[at] == linkText
	case '(':
		return previous == ']' && len(l.special['[']) > 0 && l.special['['][0] < at
	case '^':
		return previous == '[' && l.namesFootnote(l.text[at-1:])
	case '!':
		return next == '[' && !l.isText(at+1)
	case '<':
		return at < lastAngle && (opensTag(next) || parser.ScanEmail(util.StringToReadOnlyBytes(rest[1:])) > 0)
	case '&':
		return startsEntity(rest)
	case ':', '.', '@':
		return l.kinds[at] == literal && bareLinkStart(l.text[:at], rest) >= 0
	}
	return false
}

func opensTag(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' || c == '/' || c == '!' || c == '?' }

// escapeDelimiters escapes the runs of text that could pair with another run, or that touch a real delimiter.
func (e *escaper) escapeDelimiters(c byte, places []int) {
	type run struct {
		start, end             int
		opens, closes, touches bool
	}
	runs := make([]run, 0, 8)
	firstOpener, lastCloser := len(e.text), -1
	for i := 0; i < len(places); {
		r := run{start: places[i], end: places[i] + runLength(e.text[places[i]:])}
		i += r.end - r.start
		r.touches = slices.ContainsFunc(e.kinds[r.start:r.end], func(kind pieceKind) bool { return kind >= opener })
		if !r.touches && !e.isText(r.start) {
			continue
		}
		r.opens, r.closes = flanks(c, r.end-r.start, lastRune(e.text[:r.start]), firstRune(e.text[r.end:]))
		if r.opens || r.touches {
			firstOpener = min(firstOpener, r.start)
		}
		if r.closes || r.touches {
			lastCloser = r.start
		}
		runs = append(runs, r)
	}
	for _, r := range runs {
		if r.touches || r.opens && r.start < lastCloser || r.closes && r.start > firstOpener {
			e.escapeRun(r.start)
		}
	}
}

// escapeRun escapes all of a run, as a part of it left bare would be a new run.
func (e *escaper) escapeRun(start int) {
	for i := range runLength(e.text[start:]) {
		e.escape(start + i)
	}
}

// escapeDollars goes backwards, because whether a dollar opens math depends on the next one left bare.
func (e *escaper) escapeDollars(places []int) {
	closable := false
	for _, at := range slices.Backward(places) {
		previous, next := e.byteAt(at-1), e.byteAt(at+1)
		if e.isText(at) && (previous == '$' || next == '$' || next == '`' || closable && !util.IsSpace(next)) {
			e.escape(at)
		} else {
			closable = closesMath(e.text, at) || previous == '\\'
		}
	}
}
