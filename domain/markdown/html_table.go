package markdown

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"stet/domain/doc"
)

const maxSpan = 100

// table reads a grid. A cell that spans others keeps the first place, and the others are empty.
func (f *flow) table(n *html.Node, marks doc.Marks) {
	var rows [][]*doc.Node
	var names [][]string
	var busy []int // for each column, the row until which a cell from above fills it
	blank := doc.New(doc.TableCell, nil)
	for _, row := range f.rowsOf(n, marks) {
		var cells []*doc.Node
		f.note(row)
		for cell := range row.ChildNodes() {
			if cell.Data != "td" && cell.Data != "th" || f.cells > MaxCells {
				continue
			}
			from := len(cells)
			for len(cells) < len(busy) && busy[len(cells)] > len(rows) {
				cells = append(cells, blank)
			}
			for i := range htmlNumber(cell, "colspan", 1, maxSpan) {
				if len(busy) == len(cells) {
					busy = append(busy, 0)
				}
				busy[len(cells)] = len(rows) + htmlNumber(cell, "rowspan", 1, maxSpan)
				if cells = append(cells, blank); i == 0 {
					cells[len(cells)-1] = f.cell(cell, marks)
				}
			}
			f.cells += len(cells) - from
		}
		if len(cells) > 0 {
			rows, names, f.waiting = append(rows, cells), append(names, f.waiting), nil
		}
	}
	for _, cells := range rows {
		f.cells += len(busy) - len(cells)
	}
	if len(rows) == 0 || f.cells > MaxCells {
		return
	}
	content := make([]*doc.Node, len(rows))
	for i, cells := range rows {
		cells = append(cells, slices.Repeat([]*doc.Node{blank}, len(busy)-len(cells))...)
		for j, cell := range cells {
			if i == 0 {
				cells[j] = doc.New(doc.TableHeader, doc.Attrs{"align": cell.Attr("align")}, cell.Content...)
			}
		}
		f.waiting = names[i]
		content[i] = f.named(doc.New(doc.TableRow, nil, cells...))
	}
	f.add(doc.New(doc.Table, nil, content...))
}

// rowsOf also writes the caption.
func (f *flow) rowsOf(n *html.Node, marks doc.Marks) (rows []*html.Node) {
	for child := range n.ChildNodes() {
		switch child.Data {
		case "tr":
			rows = append(rows, child)
		case "thead", "tbody", "tfoot":
			rows = append(rows, f.rowsOf(child, marks)...)
		case "caption":
			f.element(child, marks)
		}
	}
	return rows
}

func (f *flow) cell(n *html.Node, marks doc.Marks) *doc.Node {
	attrs := doc.Attrs{}
	_, styled, _ := strings.Cut(strings.ReplaceAll(HTMLAttr(n, "style"), " ", ""), "text-align:")
	styled, _, _ = strings.Cut(styled, ";")
	for _, align := range []string{HTMLAttr(n, "align"), HTMLAttr(n, "data-align"), styled} {
		if align == "left" || align == "center" || align == "right" {
			attrs["align"] = align
		}
	}
	return doc.New(doc.TableCell, attrs, f.oneLine(n, marks)...)
}

// oneLine reads an element that can hold only text, such as a cell. Each block in it becomes a line.
func (f *flow) oneLine(n *html.Node, marks doc.Marks) []*doc.Node {
	content := f.lines(nil, f.within(n, marks))
	return content[min(1, len(content)):]
}

// lines appends each block after a break.
func (f *flow) lines(content, blocks []*doc.Node) []*doc.Node {
	ordinal := 0
	for i, block := range blocks {
		if ordinal++; i == 0 || !doc.SameList(blocks[i-1], block) {
			ordinal = 0
		}
		f.waiting = append(f.waiting, f.names[block.Head()]...)
		if line := lineOf(block); len(line) > 0 {
			content = append(append(content, hardBreak, doc.NewText(markerOf(block, ordinal), nil)), line...)
		}
		content = f.lines(content, block.Children())
	}
	return content
}

func markerOf(block *doc.Node, ordinal int) string {
	switch {
	case block.Type != doc.Item:
		return ""
	case block.Attr("checked") == true:
		return "☑ "
	case block.Attr("checked") == false:
		return "☐ "
	case block.Str("kind") == "numbered":
		return strconv.Itoa(block.Int("start")+ordinal) + ". "
	}
	return "• "
}

func lineOf(block *doc.Node) (line []*doc.Node) {
	switch {
	case block.Type == doc.Image:
		return []*doc.Node{doc.New(doc.InlineImage, doc.Attrs{"src": block.Str("src"), "alt": block.Str("alt"), "title": block.Str("title")})}
	case block.Type == doc.Embed:
		return []*doc.Node{doc.New(doc.WikiLink, doc.Attrs{"target": block.Str("target"), "label": block.Str("label"), "embed": true})}
	case block.Type == doc.MathBlock:
		return []*doc.Node{doc.New(doc.InlineMath, doc.Attrs{"tex": block.PlainText()})}
	case block.Type.Code:
		return TextLines(block.PlainText(), doc.Marks{doc.NewMark(doc.Code, nil)})
	}
	for i, textblock := range block.Textblocks() {
		if i > 0 {
			line = append(line, doc.NewText(" | ", nil))
		}
		line = append(line, textblock.Content...)
	}
	return line
}
