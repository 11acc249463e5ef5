package source

import (
	"encoding/csv"
	"hash/fnv"
	"io"
	"regexp"
	"strings"

	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/markdown"
	"stet/domain/transfer/links"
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
	pages, rows := rowPagesOf(page), make([]*doc.Node, len(records))
	found := make([]*Page, len(records))
	for _, exactly := range []bool{true, false} {
		for i, record := range records {
			if i > 0 && found[i] == nil {
				found[i] = pages.take(records[0], record, exactly)
			}
		}
	}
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

// rowPages finds the page of a row. A CSV holds no ids, so rows of one title are told apart by their properties.
type rowPages struct {
	waiting map[rowKey][]*Page
	taken   map[*Page]bool
}

type rowKey struct {
	title      string
	properties uint64 // 0 for any
}

func rowPagesOf(database *Page) rowPages {
	r := rowPages{map[rowKey][]*Page{}, map[*Page]bool{}}
	for _, page := range database.children {
		for _, key := range []rowKey{{page.Title, page.row}, {page.Title, 0}} {
			if strings.HasPrefix(page.Key, "notion/") {
				r.waiting[key] = append(r.waiting[key], page)
			}
		}
	}
	return r
}

func (r rowPages) take(header, record []string, exactly bool) *Page {
	key := rowKey{title: titled(record[0], "Untitled")}
	var lines []string
	for i := 1; exactly && i < min(len(header), len(record)); i++ {
		if value := strings.TrimSpace(record[i]); value != "" {
			lines = append(lines, header[i]+": "+value)
		}
	}
	if key.properties = fingerprint(lines); exactly && key.properties == 0 {
		return nil
	}
	for len(r.waiting[key]) > 0 {
		page := r.waiting[key][0]
		if r.waiting[key] = r.waiting[key][1:]; !r.taken[page] {
			r.taken[page] = true
			return page
		}
	}
	return nil
}

// fingerprint is the same for the same properties in any order. Paths differ between a row and its page, so they are left out.
func fingerprint(lines []string) (sum uint64) {
	for _, line := range lines {
		if !strings.Contains(line, "/") {
			hash := fnv.New64a()
			hash.Write([]byte(strings.TrimSpace(line)))
			sum += hash.Sum64()
		}
	}
	return sum
}

// propertyLines returns the lines of "Key: value" under the title of a row's page.
func propertyLines(text string) []string {
	parts := strings.SplitN(strings.ReplaceAll(text, "\r\n", "\n"), "\n\n", 3)
	if len(parts) < 2 || !strings.HasPrefix(parts[0], "# ") {
		return nil
	}
	lines := strings.Split(strings.TrimSpace(parts[1]), "\n")
	for _, line := range lines {
		if !propertyLine.MatchString(line) {
			return nil
		}
	}
	return lines
}

var propertyLine = regexp.MustCompile(`^[\pL\pN\p{So}][^*\[` + "`" + `]*?: `)

func properties(lines []string) *doc.Node {
	var content []*doc.Node
	for _, line := range lines {
		name, value, _ := strings.Cut(line, ": ")
		content = append(content, doc.New(doc.HardBreak, nil), doc.NewText(name+":", doc.Marks{doc.NewMark(doc.Bold, nil)}), doc.NewText(" ", nil))
		content = append(content, notionValue(strings.TrimSpace(value))...)
	}
	return doc.New(doc.Paragraph, nil, content[1:]...)
}

var (
	relation = regexp.MustCompile(`(?s)(.*?) \((\S*[0-9a-f]{32}(?:\.md|\.csv|\.html|\?pvs=\d+)?)\)(?:, |$)`)
	oneFile  = regexp.MustCompile(`^(?:https?://\S+|[^\s:]*(?:%20|\.\./)[^\s:]*\.\w{2,5})$`)
)

// notionValue reads a property: relations as "Title (path)", files and addresses, or else plain text.
func notionValue(value string) (content []*doc.Node) {
	comma := doc.NewText(", ", nil)
	if matches := relation.FindAllStringSubmatch(value, -1); matches != nil && relation.ReplaceAllString(value, "") == "" {
		for _, match := range matches {
			content = append(content, comma, linked(titled(match[1], "Untitled"), match[2]))
		}
		return content[1:]
	}
	for address := range strings.SplitSeq(value, ", ") {
		if !oneFile.MatchString(address) {
			return markdown.TextLines(value, nil)
		}
		label := address
		if !links.IsOutside(address) {
			label = links.Unescape(address[strings.LastIndex(address, "/")+1:])
		}
		content = append(content, comma, linked(label, address))
	}
	return content[1:]
}

func linked(label, address string) *doc.Node {
	return doc.NewText(label, doc.Marks{doc.NewMark(doc.Link, doc.Attrs{"href": address})})
}
