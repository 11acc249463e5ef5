package planner

import (
	"regexp"
	"slices"
	"strings"

	"stet/domain/ops"
)

type verb int

const (
	replace verb = iota + 1
	rename       // replaces words, or gives the page a title if they are its title
	retitle
	insertAfter
	insertBefore
	addAtEnd
	addAtTop
	remove
	removeAll
	moveAfter
	moveBefore
	moveToEnd
	moveToTop
	changeTo
	turnInto
	split
	merge
	tag
	prioritise
)

// clause is one exact edit.
type clause struct {
	verb       verb
	target     string // words of the page; empty for the selection
	text       string // the new text, or the words beside which a block is moved
	value      string // a kind of block or a priority
	wholeBlock bool   // it says "paragraph", "line" or the like
	ofPage     bool   // it says "page"
}

// Request is an exact request, understood.
type Request []clause

// filler is what may stand around clauses. It holds no word that could change their meaning, and no question mark.
var filler = regexp.MustCompile(`^(?:[\s;；,，、.。!！&]+|[-*•]\s|\d{1,2}[.)、]|` +
	`(?:hi|hello|hey|ok(?:ay)?|please|pls|kindly|just|now|and|then|also|first|next|after that|finally|thanks|thank you|for me|go ahead and|let['’]s|i(?: want| need|['’]d like| would like)(?: you)? to)\b|` +
	`[你您]好|好的|请你?|帮我|帮忙|给我|我[想要]|麻烦你?|直接|并且|并|然后|接着|同时|以及|另外|还要|顺便|最后|首先|再|先|一下|吧|即可|就行|就好|谢谢)*`)

// Parse returns an exact request, or nil unless it understands every word.
func Parse(text string, selection bool) (request Request) {
	rest, quotes := splitQuotes(quoteTail(text))
	for previous := verb(0); ; previous = request[len(request)-1].verb {
		skipped := rest[len(filler.FindString(rest)):]
		if skipped == "" || len(request) > ops.MaxBatch { // Plan refuses so many
			break
		}
		p, found := matchPhrase(skipped, previous)
		if p == nil {
			return nil
		}
		c, understood := p.read(skipped, found, quotes)
		if !understood {
			return nil
		}
		request, rest, quotes = append(request, c), skipped[found[1]:], quotes[strings.Count(skipped[:found[1]], slot):]
	}
	if !request.holdsTogether(selection) {
		return nil
	}
	return request
}

// matchPhrase finds the phrase that takes in the most.
func matchPhrase(text string, previous verb) (best *phrase, found []int) {
	for _, p := range phrases() {
		if p.follows != 0 && p.follows != previous {
			continue
		}
		if at := p.pattern.FindStringSubmatchIndex(text); at != nil && (best == nil || at[1] > found[1]) {
			best, found = p, at
		}
	}
	return best, found
}

func (p *phrase) read(text string, found []int, quotes []string) (c clause, understood bool) {
	c.verb = p.verb
	for i, name := range p.pattern.SubexpNames() {
		at := found[2*i]
		if name == "" || at < 0 {
			continue
		}
		switch name {
		case "target":
			if c.target = quotes[strings.Count(text[:at], slot)]; strings.TrimSpace(c.target) == "" {
				return c, false
			}
		case "text":
			if c.text = quotes[strings.Count(text[:at], slot)]; strings.TrimSpace(c.text) == "" && c.verb != replace && (c.text == "" || c.verb > insertBefore) {
				return c, false
			}
		case "block":
			c.wholeBlock = true
		case "page":
			c.ofPage = true
		default:
			c.value = name
		}
	}
	return c, true
}

func (c clause) onSelection() bool {
	return c.target == "" && c.verb != retitle && c.verb != addAtEnd && c.verb != addAtTop
}

// holdsTogether refuses a request in which "this" or "it" could mean something other than the selection.
func (r Request) holdsTogether(selection bool) bool {
	onSelection := slices.ContainsFunc(r, clause.onSelection)
	for i, c := range r {
		switch {
		case onSelection && (!selection || !c.onSelection()),
			c.verb == retitle && (len(r) > 1 || selection && !c.ofPage),
			onSelection && i < len(r)-1 && !slices.Contains([]verb{tag, prioritise, turnInto, merge}, c.verb):
			return false
		}
	}
	return true
}
