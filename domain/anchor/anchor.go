// Package anchor owns where a comment is: a stretch of words or a block,
// followed from one version of a page to the next, and looked for in new text
// once it has been removed. It is pure.
//
// It may import fault, doc and step.
package anchor

import (
	"strings"

	"stet/domain/doc"
	"stet/domain/fault"
)

// MaxWords is the most positions that an anchor on words may begin with.
const MaxWords = 10_000

// Anchor is a place in one version of a page. The zero Anchor is the page as a whole.
type Anchor struct {
	From int `json:"from,omitzero"`
	To   int `json:"to,omitzero"`
	// Words are those that it began on. It goes back to them whenever they are whole again.
	Words flat `json:"words,omitzero"`
	// Home is set for an anchor on a block. From and To then follow the block's text, for when a join takes its id.
	Home string `json:"home,omitzero"`
	Lost *Trace `json:"lost,omitzero"`
}

// Trace is what an anchor was on and what stood around it.
type Trace struct {
	Block  string `json:"block_id"`
	Offset int    `json:"offset"`
	Text   flat   `json:"text"`
	Before flat   `json:"before"`
	After  flat   `json:"after"`
	// Version removed the text.
	Version int `json:"version,omitzero"`
}

// Place is an anchor as a reader sees it.
type Place struct {
	From, To int // both 0 for the page as a whole, and when it is not attached
	BlockID  string
	IsBlock  bool
	Attached bool
}

// OnBlock anchors to a block, and returns its text as the quote.
func (s *Sheet) OnBlock(id string) (Anchor, string, error) {
	b, found := s.find(id)
	if !found {
		return Anchor{}, "", fault.New(fault.BlockNotFound, "the page has no block %.40q; query lists its blocks", id)
	}
	from, to := b.inside()
	return Anchor{From: from, To: to, Home: id}, s.quote(from, min(to, from+MaxWords)), nil
}

// OnWords anchors to the words between two positions, and returns them as the quote.
func (s *Sheet) OnWords(from, to int) (Anchor, string, error) {
	if from < 0 || from >= to || to > s.page.ContentSize() {
		return Anchor{}, "", fault.New(fault.InvalidRequest, "from and to must be positions in the page, with from the lower")
	}
	if to-from > MaxWords {
		return Anchor{}, "", fault.New(fault.TooLarge, "a comment is on at most %d characters; select fewer", MaxWords)
	}
	start, end := s.trimmed(from, to)
	if start == end {
		return s.OnBlock(s.blockAt(from).id)
	}
	return Anchor{From: start, To: end, Words: s.text(start, end)}, s.quote(start, end), nil
}

func (s *Sheet) quote(from, to int) string {
	var lines []string
	s.leaves(from, to, func(n *doc.Node, pos int) {
		if !n.Type.Leaf {
			n = n.WithContent(doc.CutInline(n.Content, from-pos-1, to-pos-1))
		}
		lines = append(lines, n.PlainText())
	})
	return strings.Join(lines, "\n")
}

// Locate says where an anchor is. One on a block takes in the block's text as it is now.
func (s *Sheet) Locate(a *Anchor) Place {
	if a.Home != "" {
		s.comeHome(a)
	}
	switch {
	case a.Lost != nil:
		return Place{BlockID: a.Lost.Block, IsBlock: a.Home != ""}
	case a.To == 0:
		return Place{Attached: true}
	case a.Home == "":
		return Place{From: a.From, To: a.To, BlockID: s.blockAt(a.From).id, Attached: true}
	}
	b, found := s.find(a.Home)
	if !found {
		b = s.blockAt(a.From)
	}
	return Place{From: b.pos, To: b.pos + b.head.Size(), BlockID: b.id, IsBlock: true, Attached: true}
}

func (s *Sheet) comeHome(a *Anchor) bool {
	b, found := s.find(a.Home)
	if found {
		a.From, a.To = b.inside()
		a.Lost = nil
	}
	return found
}

// BlockIDs lists the blocks that a place touches.
func (s *Sheet) BlockIDs(p Place) (ids []string) {
	s.heads(p.From, p.To, func(b block) {
		if b.head.Type != doc.Table || b.id == p.BlockID {
			ids = append(ids, b.id)
		}
	})
	return ids
}
