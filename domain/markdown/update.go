package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"stet/domain/doc"
)

// Update writes a page over the source of an earlier version. Blocks that are the
// same keep their bytes, and the others take on the markers and indents around them.
// The result always reads as Format's would.
func Update(source string, page *doc.Node) string {
	plain := Format(page)
	if source == plain {
		return source
	}
	body, marked := strings.CutPrefix(source, "\uFEFF")
	newline := "\n"
	if first, _, _ := strings.Cut(body, "\n"); strings.HasSuffix(first, "\r") {
		newline = "\r\n"
	}
	// A lone carriage return ends a line for the reader, and for nothing here.
	if body = loneReturn.ReplaceAllString(body, "\n$1"); !strings.HasSuffix(body, "\n") {
		body += newline
	}
	updated := strings.ReplaceAll(plain, "\n", newline)
	for _, coarse := range []bool{false, true} {
		old, oldErr := outline(body, coarse)
		wanted, wantedErr := outline(updated, coarse)
		if oldErr != nil || wantedErr != nil {
			break
		}
		if old.page.Equal(wanted.page) {
			return source
		}
		spliced := (&splicer{old: old, wanted: wanted, coarse: coarse, newline: newline}).splice()
		if read, err := Parse(spliced); err == nil && read.Equal(wanted.page) {
			updated = spliced
			break
		}
	}
	if marked {
		return "\uFEFF" + updated
	}
	return updated
}

var (
	loneReturn = regexp.MustCompile(`\r([^\n]|$)`)
	margin     = regexp.MustCompile(`^[ \t>]*`)
	itemMarker = regexp.MustCompile(`^([ \t>]*)(\d*)([-*+.)][ \t]+)`)
	bracketed  = regexp.MustCompile(`\[([^\[\]]+)\]`)
	notMargin  = regexp.MustCompile(`[^ \t>]`)
)

type splicer struct {
	old, wanted *outlined
	coarse      bool
	newline     string
}

// pairing is one stretch of the result: kept, rewritten in place, new (old < 0), or a link definition (wanted < 0).
type pairing struct {
	old, wanted int
	kept        bool
}

func (s *splicer) pairings() (all []pairing) {
	var blocks []int // of old, without definitions
	var olds, wanteds []string
	for i, stretch := range s.old.stretches {
		if stretch.definition == "" {
			blocks, olds = append(blocks, i), append(olds, stretch.meaning)
		}
	}
	for _, stretch := range s.wanted.stretches {
		wanteds = append(wanteds, stretch.meaning)
	}
	o, w, passed := 0, 0, 0
	passDefinitions := func(to int) {
		for ; passed < to; passed++ {
			if s.old.stretches[passed].definition != "" {
				all = append(all, pairing{passed, -1, true})
			}
		}
	}
	pair := func(kept bool) {
		passDefinitions(blocks[o])
		all, o, w = append(all, pairing{blocks[o], w, kept}), o+1, w+1
	}
	for _, d := range append(lcs.DiffLines(olds, wanteds), lcs.Diff{Start: len(olds), End: len(olds), ReplEnd: len(wanteds)}) {
		for o < d.Start {
			pair(true)
		}
		for w < d.ReplEnd {
			if o < d.End && s.old.stretches[blocks[o]].shape == s.wanted.stretches[w].shape {
				pair(olds[o] == wanteds[w])
			} else {
				all, w = append(all, pairing{-1, w, false}), w+1
			}
		}
		o = d.End
	}
	passDefinitions(len(s.old.stretches))
	return s.withoutUnusedDefinitions(all)
}

// withoutUnusedDefinitions drops those that only rewritten blocks used: they would turn into blocks themselves.
func (s *splicer) withoutUnusedDefinitions(all []pairing) []pairing {
	used := map[string]bool{}
	for _, p := range all {
		if p.kept && p.wanted >= 0 {
			for _, match := range bracketed.FindAllStringSubmatch(s.old.stretches[p.old].text, -1) {
				used[labelKey(match[1])] = true
			}
		}
	}
	return slices.DeleteFunc(all, func(p pairing) bool { return p.wanted < 0 && !used[s.old.stretches[p.old].definition] })
}

func (s *splicer) splice() string {
	var out strings.Builder
	out.WriteString(s.old.lead)
	// A new block is modelled on the nearest one of its shape above it, or else on the first.
	models := map[string]string{}
	for _, old := range slices.Backward(s.old.stretches) {
		models[old.shape] = old.text
	}
	all := s.pairings()
	for i, p := range all {
		if p.old >= 0 {
			models[s.old.stretches[p.old].shape] = s.old.stretches[p.old].text
		}
		if p.kept {
			out.WriteString(s.old.stretches[p.old].text)
		} else if wanted := s.wanted.stretches[p.wanted]; s.coarse {
			out.WriteString(wanted.text)
		} else {
			out.WriteString(modelled(wanted, models[wanted.shape]))
		}
		next := pairing{old: len(s.old.stretches)}
		if i+1 < len(all) {
			next = all[i+1]
		}
		switch {
		case p.old >= 0 && next.old == p.old+1 && (!s.coarse || p.kept && next.kept):
			out.WriteString(s.old.stretches[p.old].gap)
		case i+1 == len(all):
		case p.wanted >= 0 && next.wanted >= 0:
			out.WriteString(s.wanted.stretches[p.wanted].gap)
		case p.wanted >= 0 || next.wanted >= 0:
			out.WriteString(s.newline)
		}
	}
	return out.String()
}

// modelled gives a block the indent and marker of another.
func modelled(block stretch, model string) string {
	own, theirs := margin.FindString(block.text), margin.FindString(model)
	if kind := block.shape[strings.LastIndex(block.shape, "/")+1:]; strings.HasPrefix(kind, doc.Item.Name) {
		mine, other := itemMarker.FindStringSubmatch(block.text), itemMarker.FindStringSubmatch(model)
		if mine == nil || other == nil {
			return block.text
		}
		own, theirs = mine[0], other[1]+mine[2]+other[3]
	} else if model == "" || block.shape == "/"+kind {
		return block.text
	}
	below, theirsBelow := notMargin.ReplaceAllString(own, " "), notMargin.ReplaceAllString(theirs, " ")
	var out strings.Builder
	for line := range strings.Lines(block.text) {
		if rest, found := strings.CutPrefix(line, own); found {
			line = theirs + rest
		}
		out.WriteString(line)
		own, theirs = below, theirsBelow
	}
	return out.String()
}
