package diff

import (
	"slices"

	"stet/domain/doc"
	"stet/domain/step"
)

// Steps turns one version of a page into another, touching as little as it
// can, so that carets and typing elsewhere in the page are not disturbed.
func Steps(before, after *doc.Node) step.List {
	var s stepper
	s.blocks(before.Content, after.Content, 0)
	return s.steps
}

// RepairIDs returns the steps that give every block of a page an id of its own.
func RepairIDs(page *doc.Node, newID doc.NewID) (repairs step.List) {
	bad := page.BadIDs()
	if len(bad)*len(bad) > maxChildrenCopied {
		return Steps(page, page.WithNewIDsAt(bad, newID))
	}
	for _, pos := range bad {
		repairs = append(repairs, step.Attr{Pos: pos, Name: "id", Value: newID()})
	}
	return repairs
}

// stepper works from left to right, so a position is always one of the new page.
type stepper struct{ steps step.List }

func (s *stepper) blocks(olds, news []*doc.Node, pos int) {
	for len(olds) > 0 && len(news) > 0 && (olds[0] == news[0] || sameBlock(olds[0], news[0])) {
		s.node(olds[0], news[0], pos)
		olds, news, pos = olds[1:], news[1:], pos+news[0].Size()
	}
	for len(olds) > 0 && len(news) > 0 && olds[len(olds)-1] == news[len(news)-1] {
		olds, news = olds[:len(olds)-1], news[:len(news)-1]
	}
	indexes := make(map[string]int, len(olds))
	for i, old := range olds {
		indexes[old.ID()] = i
	}
	order := make([]int, len(news))
	for i, n := range news {
		if at, ok := indexes[n.ID()]; ok && sameBlock(olds[at], n) {
			order[i] = at
		} else {
			order[i] = -1
		}
	}
	oldFrom, newFrom := 0, 0
	for i, stays := range longestRise(order) {
		if stays {
			pos = s.replace(olds[oldFrom:order[i]], news[newFrom:i], pos)
			s.node(olds[order[i]], news[i], pos)
			oldFrom, newFrom, pos = order[i]+1, i+1, pos+news[i].Size()
		}
	}
	s.replace(olds[oldFrom:], news[newFrom:], pos)
}

func sameBlock(a, b *doc.Node) bool { return a.ID() == b.ID() && Family(a.Type) == Family(b.Type) }

// replace returns the position behind what it put in.
func (s *stepper) replace(olds, news []*doc.Node, pos int) int {
	if len(olds)+len(news) > 0 {
		s.steps = append(s.steps, step.Replace{From: pos, To: pos + doc.SizeOf(olds), Slice: step.Slice{Content: news}})
	}
	return pos + doc.SizeOf(news)
}

func (s *stepper) node(old, n *doc.Node, pos int) {
	if old == n {
		return
	}
	if old.Type != n.Type {
		old = s.retype(old, n, pos)
	}
	if old.Type != n.Type || n.Type == doc.TableRow && !cellByCell(old, n) {
		s.replace([]*doc.Node{old}, []*doc.Node{n}, pos)
		return
	}
	if !old.SameMarkup(n) {
		for _, name := range n.Type.AttrNames() {
			if !doc.SameValue(old.Attr(name), n.Attr(name)) {
				s.steps = append(s.steps, step.Attr{Pos: pos, Name: name, Value: n.Attr(name)})
			}
		}
	}
	pos++
	if n.Type.InlineContent {
		s.text(old.Content, n.Content, pos)
		return
	}
	for i, text := range n.Textblocks() {
		s.node(old.Content[i], text, pos)
		pos += text.Size()
	}
	s.children(old.Children(), n.Children(), pos)
}

// maxChildrenCopied bounds the steps within one table or item times its children, as each step copies the list of them.
const maxChildrenCopied = 2_000_000

// children is blocks, but where that takes too many steps it replaces all from the first that differs to the last.
func (s *stepper) children(olds, news []*doc.Node, pos int) {
	before := len(s.steps)
	s.blocks(olds, news, pos)
	if made := len(s.steps) - before; made <= maxTextSteps || made*max(len(olds), len(news)) <= maxChildrenCopied {
		return
	}
	for len(olds) > 0 && len(news) > 0 && olds[0].Equal(news[0]) {
		olds, news, pos = olds[1:], news[1:], pos+news[0].Size()
	}
	for len(olds) > 0 && len(news) > 0 && olds[len(olds)-1].Equal(news[len(news)-1]) {
		olds, news = olds[:len(olds)-1], news[:len(news)-1]
	}
	s.steps = s.steps[:before]
	s.replace(olds, news, pos)
}

// cellByCell reports whether one row can become another by steps within its cells, each of which costs the whole row.
func cellByCell(old, n *doc.Node) bool {
	if len(old.Content) != len(n.Content) {
		return false
	}
	changed := 0
	for i, cell := range n.Content {
		if !cell.Equal(old.Content[i]) {
			changed++
		}
	}
	return changed <= maxTextSteps
}

// retype gives a block the type of n and leaves its content in place, if that
// can be done. It returns the block as it then is.
func (s *stepper) retype(old, n *doc.Node, pos int) *doc.Node {
	around := step.ReplaceAround{From: pos, To: pos + old.Size(), GapFrom: pos + 1, GapTo: pos + old.Size() - 1, Structure: true}
	content := old.Content
	switch {
	case old.Type.IsWrapper() && n.Type == doc.Paragraph && len(content) == 1:
		s.steps = append(s.steps, around)
		return content[0]
	case old.Type == doc.Paragraph && n.Type.IsWrapper():
		around.GapFrom, around.GapTo, content = around.From, around.To, []*doc.Node{old}
	case old.Type.Leaf || n.Type.Leaf || n.Type.CheckContent(content) != nil:
		return old
	}
	around.Slice, around.Insert = step.Slice{Content: []*doc.Node{n.WithContent(nil)}}, 1
	s.steps = append(s.steps, around)
	return n.WithContent(content)
}

func (s *stepper) text(olds, news []*doc.Node, pos int) {
	if doc.EqualNodes(olds, news) {
		return
	}
	a, b := tokenize(olds), tokenize(news)
	remarks := maxTextSteps
	for _, h := range fewer(hunks(a, b)) {
		was := doc.JoinText(a.appendNodes(nil, h.Start, h.End))
		now := doc.JoinText(b.appendNodes(nil, h.ReplStart, h.ReplEnd))
		if at := pos + b.pos[h.ReplStart]; len(was)+len(now) <= remarks && doc.EqualNodes(unmarked(was), unmarked(now)) {
			remarks -= len(was) + len(now)
			s.remark(was, now, at)
		} else {
			s.replace(was, now, at)
		}
	}
}

// maxTextSteps bounds the steps within one textblock, since applying each costs the whole block.
const maxTextSteps = 128

// fewer joins the hunks that are nearest to each other, until there are no more than maxTextSteps.
func fewer(hunks []hunk) []hunk {
	if len(hunks) <= maxTextSteps {
		return hunks
	}
	gaps := make([]int, len(hunks)-1)
	for i := range gaps {
		gaps[i] = hunks[i+1].Start - hunks[i].End
	}
	slices.Sort(gaps)
	widest := gaps[len(hunks)-maxTextSteps-1]
	return join(hunks, func(a, b hunk) bool { return b.Start-a.End <= widest })
}

func unmarked(nodes []*doc.Node) []*doc.Node {
	plain := make([]*doc.Node, len(nodes))
	for i, n := range nodes {
		plain[i] = n.WithMarks(nil)
	}
	return doc.JoinText(plain)
}

// remark changes the formatting of text that stays the same.
func (s *stepper) remark(olds, news []*doc.Node, pos int) {
	at := pos
	for _, old := range olds {
		for _, mark := range old.Marks {
			s.steps = append(s.steps, step.RemoveMark{From: at, To: at + old.Size(), Mark: mark})
		}
		at += old.Size()
	}
	for _, n := range news {
		for _, mark := range n.Marks {
			s.steps = append(s.steps, step.AddMark{From: pos, To: pos + n.Size(), Mark: mark})
		}
		pos += n.Size()
	}
}
