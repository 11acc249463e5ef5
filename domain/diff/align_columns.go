package diff

import "stet/domain/doc"

// bequeath keeps the priorities and tags of a table whose columns changed, which makes it
// another table. Each row is known again by the first of its cells that no other old row has.
func (a *aligner) bequeath() {
	type cell struct {
		of   *doc.Type
		text string
	}
	cellsOf := func(n *doc.Node) (cells []cell) {
		if row := firstRow(n); row.Type == doc.TableRow {
			for _, c := range row.Content {
				cells = append(cells, cell{n.Type, c.PlainText()})
			}
		}
		return cells
	}
	owners := map[cell]*doc.Node{}
	for i, old := range a.olds {
		if a.taken[i] {
			continue
		}
		for _, c := range cellsOf(old.node) {
			if _, shared := owners[c]; shared || c.text == "" {
				owners[c] = nil
			} else {
				owners[c] = old.node
			}
		}
	}
	a.heirs = map[int]*doc.Node{}
	for n, block := range a.news {
		if a.partners[n] >= 0 || len(owners) == 0 {
			continue
		}
		cells := cellsOf(block.node)
		for _, c := range cells {
			if old := owners[c]; old != nil && len(firstRow(old).Content) != len(cells) {
				a.heirs[n] = old
				break
			}
		}
	}
}

// firstRow is a table's header, and any other block itself.
func firstRow(n *doc.Node) *doc.Node {
	if n.Type == doc.Table {
		return n.Content[0]
	}
	return n
}
