package markdown

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"

	"stet/domain/doc"
	"stet/domain/fault"
)

// tables reads GFM tables. Unlike goldmark's, it keeps cells past the header's width.
type tables struct{}

func (tables) Transform(node *ast.Paragraph, _ text.Reader, pc parser.Context) {
	r, lines := readerOf(pc), node.Source()
	for i := 1; i < len(lines); i++ {
		aligns := r.alignments(lines[i])
		if aligns == nil || len(r.cellsOf(lines[i-1])) != len(aligns) {
			continue
		}
		table := newBlock(doc.Table)
		table.aligns = aligns
		table.SetPos(lines[i-1].Start)
		table.SetBlankPreviousLines(i == 1 && node.HasBlankPreviousLines())
		r.addRows(table, append(lines[i-1:i:i], lines[i+1:]...))
		node.Parent().InsertAfter(node, table)
		if i > 1 {
			lines[i-2] = lines[i-2].TrimRightSpace(r.source)
		}
		keepLines(node, lines[:i-1])
		return
	}
}

func (r *reader) addRows(table *ownBlock, lines []text.Segment) {
	for _, line := range lines {
		cells := r.cellsOf(line)
		for len(table.aligns) < len(cells) {
			table.aligns = append(table.aligns, nil)
		}
		if r.cells+len(lines)*len(table.aligns) > MaxCells {
			panic(refusal{tooManyCells()})
		}
		row := newBlock(doc.TableRow)
		row.SetPos(line.Start)
		for _, content := range cells {
			cell := newBlock(doc.TableCell)
			cell.AppendSource(content)
			row.AppendChild(cell)
		}
		table.AppendChild(row)
	}
	r.cells += len(lines) * len(table.aligns)
}

// cellsOf splits a row at the pipes that are not escaped.
func (r *reader) cellsOf(line text.Segment) []text.Segment {
	line = line.TrimRightSpace(r.source)
	var cells []text.Segment
	add := func(start, stop int) {
		cells = append(cells, text.NewSegment(start, stop).TrimLeftSpace(r.source).TrimRightSpace(r.source))
	}
	start := line.Start
	for i := start; i < line.Stop && len(cells) <= MaxCells; i++ {
		if r.source[i] != '|' || i > line.Start && r.source[i-1] == '\\' {
			continue
		}
		if i > line.Start {
			add(start, i)
		}
		start = i + 1
	}
	if start < line.Stop {
		add(start, line.Stop)
	}
	return cells
}

// alignments reads the row of dashes under a header, or returns nil if the line is not one.
func (r *reader) alignments(line text.Segment) []any {
	if s := line.Str(r.source); strings.Trim(s, "|:- \t\n") != "" || !strings.ContainsAny(s, "|:") {
		return nil
	}
	var aligns []any
	for _, cell := range r.cellsOf(line) {
		dashes, left := strings.CutPrefix(cell.Str(r.source), ":")
		dashes, right := strings.CutSuffix(dashes, ":")
		var align any
		switch {
		case dashes == "" || strings.Trim(dashes, "-") != "":
			return nil
		case left && right:
			align = "center"
		case left:
			align = "left"
		case right:
			align = "right"
		}
		aligns = append(aligns, align)
	}
	return aligns
}

func (r *reader) table(table *ownBlock) *doc.Node {
	var rows []*doc.Node
	blanks := blankCells(doc.TableHeader, table.aligns)
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		if len(rows) == 1 {
			blanks = blankCells(doc.TableCell, table.aligns)
		}
		cells := append([]*doc.Node(nil), blanks...)
		for i, cell := 0, row.FirstChild(); cell != nil; i, cell = i+1, cell.NextSibling() {
			cells[i] = cells[i].WithContent(r.inline(cell, true))
		}
		rows = append(rows, r.starts.note(doc.New(doc.TableRow, nil, cells...), row))
	}
	return doc.New(doc.Table, nil, rows...)
}

func blankCells(t *doc.Type, aligns []any) []*doc.Node {
	cells := make([]*doc.Node, len(aligns))
	for i, align := range aligns {
		cells[i] = doc.New(t, doc.Attrs{"align": align})
	}
	return cells
}

func tooManyCells() error {
	return fault.New(fault.TooLarge, "the tables have more than %d cells; split them into pages", MaxCells)
}
