package draft

import (
	"slices"
	"strings"

	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/markdown"
)

// mayBeRows tells rows from prose, which Markdown would put in the first cell and leave the others empty.
func mayBeRows(content string, like *doc.Node) bool {
	for line := range strings.Lines(strings.TrimSpace(content)) {
		if len(like.Content) > 1 && !strings.Contains(line, "|") {
			return false
		}
	}
	return true
}

// isWholeTable reports whether content given for one row stands for the row's table:
// it has a header and rows, and is given for the header or repeats another row.
func isWholeTable(content string, row *doc.Block) bool {
	blocks, _ := markdown.ParseBlocks(content)
	if len(blocks) != 1 || blocks[0].Type != doc.Table || len(blocks[0].Content) < 2 {
		return false
	}
	others := map[string]bool{}
	for other := row.Parent.First; other != nil; other = other.Next {
		others[other.Node().OwnText()] = other != row
	}
	rows := blocks[0].Content[1:]
	return row.Prev == nil || len(rows) > 1 && slices.ContainsFunc(rows, func(n *doc.Node) bool { return others[n.OwnText()] })
}

// parseRows reads `| a | b |` lines, with or without a header above them, as
// rows shaped like another. They keep its kind of cell if sameCells, and are body rows if not.
func parseRows(content string, like *doc.Node, sameCells bool) ([]*doc.Node, error) {
	columns := len(like.Content)
	blocks, err := markdown.ParseBlocks(content)
	if err == nil && (len(blocks) != 1 || blocks[0].Type != doc.Table) {
		header := strings.Repeat("| ", columns) + "|\n" + strings.Repeat("|-", columns) + "|\n"
		blocks, err = markdown.ParseBlocks(header + strings.TrimSpace(content))
	}
	if err != nil {
		return nil, err
	}
	if !mayBeRows(content, like) || len(blocks) != 1 || blocks[0].Type != doc.Table || len(blocks[0].Content[0].Content) != columns {
		return nil, fault.New(fault.InvalidRequest, "in this table, content must be rows of %d cells, such as `%s|`",
			columns, strings.Repeat("| … ", columns))
	}
	rows := blocks[0].Content
	if len(rows) > 1 || strings.TrimSpace(content) == "" {
		rows = rows[1:]
	}
	shaped := make([]*doc.Node, len(rows))
	for i, row := range rows {
		cells := make([]*doc.Node, columns)
		for c, model := range like.Content {
			var content []*doc.Node
			if c < len(row.Content) {
				content = row.Content[c].Content
			}
			if cells[c] = model.WithContent(content); !sameCells {
				cells[c] = doc.New(doc.TableCell, doc.Attrs{"align": model.Attr("align")}, content...)
			}
		}
		shaped[i] = row.WithContent(cells)
	}
	return shaped, nil
}
