package source

import (
	"encoding/csv"
	"io"
	"strings"

	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/markdown"
)

// addNotionTable appends a database, whose rows link to their pages once those have been surveyed.
func (s *Source) addNotionTable(c *Content, page *Page, file string) error {
	text, hash, err := s.text(file)
	if err != nil {
		return err
	}
	records, width, err := readCSV(text)
	if err != nil {
		return err
	}
	// Notion writes neither, but a spreadsheet that saved the file again may.
	if len(records) > 0 && (len(records[0]) < width || width == 1 && strings.ContainsAny(records[0][0], ";\t")) {
		c.Lost = append(c.Lost, fault.New(fault.InvalidRequest, "its columns may be wrong; the CSV must part them by commas, and name them all in its first row"))
	}
	found, rows := rowPages(page, records), make([]*doc.Node, len(records))
	for i, record := range records {
		cells := make([]*doc.Node, width)
		for j := range cells {
			value := ""
			if j < len(record) {
				value = strings.TrimSpace(record[j])
			}
			switch {
			case i == 0:
				cells[j] = doc.New(doc.TableHeader, nil, markdown.TextLines(value, nil)...)
			case j == 0 && found[i] != nil:
				cells[j] = doc.New(doc.TableCell, nil, linked(titled(value, found[i].Title), strings.TrimPrefix(found[i].Key, "notion/")))
			default:
				cells[j] = doc.New(doc.TableCell, nil, notionValue(value)...)
			}
		}
		rows[i] = doc.New(doc.TableRow, nil, cells...)
	}
	var blocks []*doc.Node
	if c.Hash += hash; c.Page != nil {
		blocks = c.Page.Body()
	}
	if len(rows) > 0 {
		blocks = append(blocks, doc.New(doc.Table, nil, rows...))
	}
	c.setBlocks(blocks)
	return c.Page.Check()
}

func readCSV(text string) (records [][]string, width int, err error) {
	reader := csv.NewReader(strings.NewReader(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)))
	reader.FieldsPerRecord = -1
	for {
		record, err := reader.Read()
		if err == io.EOF {
			return records, width, nil
		}
		if err != nil {
			return nil, 0, fault.New(fault.InvalidRequest, "the CSV cannot be read: %v", err)
		}
		if records, width = append(records, record), max(width, len(record)); len(records)*width > markdown.MaxCells {
			return nil, 0, fault.New(fault.TooLarge, "the tables have more than %d cells; split them into pages", markdown.MaxCells)
		}
	}
}
