package diff

import (
	"cmp"

	"stet/domain/doc"
)

func (m *merger) insert(wanted *doc.Block) Conflict {
	if node := without(wanted, m.Before, m.page); !hollow(node) {
		at, ok := m.room(wanted)
		if !ok || m.columnsChanged(node, at.Parent) {
			return Misplaced
		}
		m.page.Insert(node, at)
	}
	m.adopt(wanted)
	return ""
}

// columnsChanged reports whether a row was written for columns that its table no longer has.
func (m *merger) columnsChanged(row *doc.Node, table *doc.Block) bool {
	if row.Type != doc.TableRow || table.First == nil {
		return false
	}
	columns, known := len(table.First.Node().Content), m.After.Find(table.First.ID)
	return columns != len(row.Content) && known != nil && len(known.Node().Content) != columns
}

// refill inserts the rows of a table that is there already, because one of its rows came first and needed room.
func (m *merger) refill(table *doc.Block) (conflict Conflict) {
	for row := table.First; row != nil; row = row.Next {
		if m.Before.Find(row.ID) == nil && m.page.Find(row.ID) == nil {
			conflict = cmp.Or(conflict, m.insert(row))
		}
	}
	return conflict
}

func (m *merger) move(wanted, now *doc.Block) Conflict {
	m.unmoved[now.ID] = true
	at, ok := m.room(wanted)
	if !ok || now.Holds(at.Parent) || Family(now.Type()) != Family(wanted.Type()) {
		return Misplaced
	}
	m.page.Move(now, at)
	delete(m.unmoved, now.ID)
	return ""
}

// adopt gathers the children that were accepted before their parent could hold them.
func (m *merger) adopt(parent *doc.Block) {
	var strays []*doc.Block
	for wanted := range parent.Descendants() {
		now := m.settled(wanted)
		if now != nil && now.Parent.ID != wanted.Parent.ID && (wanted.Parent == parent || m.Before.Find(wanted.Parent.ID) == nil) {
			strays = append(strays, wanted)
			m.unmoved[wanted.ID] = true
		}
	}
	for _, wanted := range strays {
		m.move(wanted, m.page.Find(wanted.ID))
	}
}

// room finds the place for a block of After. A row whose table is gone gets the table back.
func (m *merger) room(wanted *doc.Block) (doc.Place, bool) {
	at := m.place(wanted)
	if table := wanted.Parent; wanted.Type() == doc.TableRow && at.Parent.Type() != doc.Table && m.page.Find(table.ID) == nil {
		at = m.page.Insert(table.Own(), at).End()
	}
	return at, at.Takes(wanted.Type())
}

// place goes by the nearest neighbour that is still there: before the block if
// there is one, then behind it, then its parent.
func (m *merger) place(wanted *doc.Block) doc.Place {
	if wanted.Type() == doc.FrontMatter {
		return doc.Place{Parent: m.page.Root}
	}
	for prev := wanted.Prev; prev != nil; prev = prev.Prev {
		if anchor := m.settled(prev); anchor != nil {
			return anchor.Behind()
		}
	}
	for next := wanted.Next; next != nil; next = next.Next {
		if anchor := m.settled(next); anchor != nil {
			return anchor.Before()
		}
	}
	if wanted.Parent == m.After.Root {
		return m.page.Root.End()
	}
	switch parent := m.page.Find(wanted.Parent.ID); {
	case parent == nil:
		return m.place(wanted.Parent)
	case parent.Type() == doc.Table && wanted.Prev == nil:
		return doc.Place{Parent: parent} // it is the header
	case parent.Type().HasChildren():
		return parent.End()
	default:
		return parent.Behind()
	}
}

func (m *merger) settled(wanted *doc.Block) *doc.Block {
	if m.unmoved[wanted.ID] {
		return nil
	}
	return m.page.Find(wanted.ID)
}
