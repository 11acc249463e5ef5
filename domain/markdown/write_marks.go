package markdown

import "stet/domain/doc"

// spellMarks finds for each mark a spelling that will be read as that mark:
// its delimiter, or for italics an underscore, or else its tags. Changing one
// can part a run of asterisks, so it goes on until all are settled.
func (l *line) spellMarks() {
	for changed := true; changed; {
		changed = l.respell(true) || l.respell(false)
	}
	if len(l.strays) > 0 {
		l.keepStraysApart()
	}
}

// keepStraysApart puts a space in each raw tag that could be paired with
// another. It is the same HTML, but never half of a mark.
func (l *line) keepStraysApart() {
	written := map[string]bool{}
	for _, p := range l.pieces {
		if p.kind == syntax && markOfTag[p.text] != nil {
			written[p.text] = true
		}
	}
	for _, at := range l.strays {
		tag := &l.pieces[at].text
		if spelled := spellings[markOfTag[*tag]]; written[spelled.open] && written[spelled.close] {
			*tag = (*tag)[:len(*tag)-1] + " >"
		}
	}
}

func (l *line) respell(italics bool) (changed bool) {
	for _, s := range l.spans {
		first, last := &l.pieces[s.opener], &l.pieces[s.closer]
		if first.kind != opener || (s.mark.Type == doc.Italic) != italics || l.stands(s) {
			continue
		}
		changed = true
		if spelled := spellings[s.mark.Type]; first.text == "*" {
			first.text, last.text = "_", "_"
		} else {
			*first, *last = piece{syntax, spelled.open}, piece{syntax, spelled.close}
		}
	}
	return changed
}

// stands reports whether the reader will pair a span's delimiters with each other.
func (l *line) stands(s span) bool {
	start, end := l.runAt(s.opener), l.runAt(s.closer)
	if !start.opens || !end.closes || start.mixed || end.mixed {
		return false
	}
	// Asterisks that could also close would do so, if what is open began as three.
	for outer := s.parent; outer >= 0 && start.closes && start.char == '*'; outer = l.spans[outer].parent {
		if at := l.spans[outer].opener; at < start.first && l.pieces[at].kind == opener && l.runAt(at).length == 3 {
			return false
		}
	}
	return true
}

// delimiterRun is delimiters of one character side by side, which the reader takes as one.
type delimiterRun struct {
	char          byte
	first, length int
	opens, closes bool
	mixed         bool // it both ends a mark and starts one
}

func (l *line) runAt(at int) delimiterRun {
	run := delimiterRun{char: l.pieces[at].text[0], first: at}
	joins := func(i int) bool {
		return i >= 0 && i < len(l.pieces) && l.pieces[i].kind >= opener && l.pieces[i].text[0] == run.char
	}
	for joins(run.first - 1) {
		run.first--
	}
	end := run.first
	for ; joins(end); end++ {
		run.length += len(l.pieces[end].text)
		run.mixed = run.mixed || l.pieces[end].kind != l.pieces[at].kind
	}
	run.opens, run.closes = flanks(run.char, run.length, lastRune(l.textAt(run.first-1)), firstRune(l.textAt(end)))
	return run
}

func (l *line) textAt(i int) string {
	if i < 0 || i >= len(l.pieces) {
		return ""
	}
	return l.pieces[i].text
}
