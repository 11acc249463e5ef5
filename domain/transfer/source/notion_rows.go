package source

import (
	"hash/fnv"
	"regexp"
	"strings"

	"stet/domain/doc"
	"stet/domain/markdown"
	"stet/domain/transfer/links"
)

// rowKey is what a row and its page are known by. Either part may be left out.
type rowKey struct {
	title      string
	properties uint64
}

func rowKeys(title string, properties uint64) [3]rowKey {
	return [3]rowKey{{title, properties}, {title: title}, {properties: properties}}
}

// rowPages finds the page of each record. A CSV holds no ids, titles repeat, and
// a date in one may be "@Yesterday" on its page, so the properties count too.
func rowPages(database *Page, records [][]string) []*Page {
	waiting, taken, found := map[rowKey][]*Page{}, map[*Page]bool{}, make([]*Page, len(records))
	for _, page := range database.children {
		for _, key := range rowKeys(page.Title, page.row) {
			if key != (rowKey{}) && strings.HasPrefix(page.Key, "notion/") {
				waiting[key] = append(waiting[key], page)
			}
		}
	}
	keys := make([][3]rowKey, len(records))
	for i := 1; i < len(records); i++ {
		var lines []string
		for j := 1; j < min(len(records[0]), len(records[i])); j++ {
			if value := strings.TrimSpace(records[i][j]); value != "" {
				lines = append(lines, records[0][j]+": "+value)
			}
		}
		keys[i] = rowKeys(titled(records[i][0], "Untitled"), fingerprint(lines))
	}
	for way := range 3 {
		for i := range records {
			for key := keys[i][way]; found[i] == nil && len(waiting[key]) > 0; waiting[key] = waiting[key][1:] {
				if page := waiting[key][0]; !taken[page] {
					found[i], taken[page] = page, true
				}
			}
		}
	}
	return found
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
