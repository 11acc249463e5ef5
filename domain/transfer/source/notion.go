package source

import (
	"net/url"
	"path"
	"regexp"
	"strings"

	"stet/domain/doc"
	"stet/domain/markdown"
	"stet/domain/transfer/links"
	"stet/domain/transfer/pagefile"
)

// notion is the pages of a Notion export, whose files end in their ids.
type notion struct {
	pages   map[string]*Page // by id
	tables  map[*Page]string // the CSV file of a database
	folders map[string]*Page // by each name that its folder may have
}

var (
	notionFile = regexp.MustCompile(`^(.*) ([0-9a-f]{32})(_all)?\.(?i:(md|html|csv))$`)
	notionLink = regexp.MustCompile(`([0-9a-f]{32})(?:_all)?(?:\.(?:md|html|csv))?(?:\?[^#/]*)?(#[^/]*)?$`)
	notionSite = regexp.MustCompile(`^https://(?:[\w-]+\.)*notion\.(?:so|site|com)/`)
	notionID   = regexp.MustCompile(` [0-9a-f]{32}$`)
)

func withoutNotionID(name string) string { return notionID.ReplaceAllString(name, "") }

// findNotionPages makes one page of the files that share an id: a database may have a page, a view's CSV and that of all rows.
func (s *Source) findNotionPages() {
	n := notion{pages: map[string]*Page{}, tables: map[*Page]string{}, folders: map[string]*Page{}}
	var pages []*Page
	for _, file := range s.Archive.Files {
		match := notionFile.FindStringSubmatch(path.Base(file.Path))
		if match == nil || s.byFile[file.Path] != nil || s.isExportedAttachment(file.Path) {
			continue
		}
		name, id, all, isTable := match[1], match[2], match[3] != "", strings.EqualFold(match[4], "csv")
		page := n.pages[id]
		if page == nil {
			page = &Page{Key: "notion/" + id, Lasting: true, Product: Notion, Title: name, read: s.readNotion}
			n.pages[id], pages = page, append(pages, page)
		}
		s.spare[file.Path], page.Size = true, page.Size+file.Size
		if isTable && (all || n.tables[page] == "") {
			n.tables[page] = file.Path
		}
		if !isTable || page.File == "" || all && pagefile.Extension(page.File) == ".csv" {
			page.File = file.Path
		}
	}
	s.notion = n
	for _, page := range pages {
		s.add(page)
		// Newer exports leave the id off a folder, and tell two of one name apart by its ends.
		id, named := strings.TrimPrefix(page.Key, "notion/"), path.Join(path.Dir(page.File), page.Title)
		for _, folder := range []string{path.Join(path.Dir(page.File), strings.TrimSpace(page.Title+" "+id)), named + " " + id[:4] + "-" + id[28:], named} {
			if s.Archive.HasFolder(folder) && folder != path.Dir(page.File) && n.folders[folder] == nil {
				n.folders[folder] = page
				break
			}
		}
	}
}

// notionFolders returns the folders of the Notion pages that could be read.
func (s *Source) notionFolders() map[string]*Page {
	owners := map[string]*Page{}
	for folder, page := range s.notion.folders {
		if s.byFile[page.File] != nil {
			owners[folder] = page
		}
	}
	return owners
}

// address finds a page by the id in a link, as the path before it is often wrong, or leads to notion.so.
func (n notion) address(written string) string {
	match := notionLink.FindStringSubmatch(written)
	if match == nil || n.pages[match[1]] == nil || links.IsOutside(written) && !notionSite.MatchString(written) {
		return written
	}
	return (&url.URL{Path: "/" + n.pages[match[1]].File}).EscapedPath() + match[2]
}

func (s *Source) readNotion(page *Page) (c *Content, err error) {
	switch table := s.notion.tables[page]; pagefile.Extension(page.File) {
	case ".html":
		c, err = s.readNotionHTML(page)
	case ".csv":
		c = &Content{}
		err = s.addNotionTable(c, page, table)
	default:
		if c, err = s.readNotionMarkdown(page); err == nil && table != "" {
			err = s.addNotionTable(c, page, table)
		}
	}
	if err != nil {
		return nil, err
	}
	c.Page, c.product = links.Readdress(c.Page, s.notion.address), Notion
	return c, nil
}

// calloutKinds are the emoji that say no more than a callout's own icon does.
var calloutKinds = map[string]string{
	"💡": "tip", "⚠️": "warning", "⚠": "warning", "❗": "important", "🚨": "danger", "✅": "success", "❓": "question", "ℹ️": "info",
}

var (
	notionIcon     = regexp.MustCompile(`^<img [^<>]*width="40px" ?/?>\s*`)
	notionPictured = regexp.MustCompile(`<aside>\s+<img [^<>]*width="40px"`)
)

var notionDialect = dialect{opens: func(line string, rest []string) (marker, closing string) {
	if line != "<aside>" || len(rest) == 0 {
		return "", ""
	}
	indent := rest[0][:indentOf(rest[0])]
	first := notionIcon.ReplaceAllString(rest[0][len(indent):], "")
	emoji, words := cutEmoji(first)
	if rest[0] = indent + words; calloutKinds[emoji] != "" {
		return "[!" + calloutKinds[emoji] + "]", "</aside>"
	}
	// An emoji on a line of its own goes before the words, if they open with nothing that it would spoil.
	if words == "" && len(rest) > 2 && strings.TrimSpace(rest[1]) == "" && opensWithWords.MatchString(rest[2]) {
		rest[2] = indent + strings.TrimSpace(emoji+" "+strings.TrimSpace(rest[2]))
	} else {
		rest[0] = indent + first
	}
	return "[!note]", "</aside>"
}}

var opensWithWords = regexp.MustCompile(`^ *(?:\pL|\*\*)`)

func (s *Source) readNotionMarkdown(page *Page) (*Content, error) {
	text, hash, err := s.text(page.File)
	if err != nil {
		return nil, err
	}
	c := &Content{Hash: hash}
	if c.Page, err = markdown.ParseLines(notionDialect.translate(text)); err != nil {
		return nil, err
	}
	if c.takeTitle(); notionPictured.MatchString(text) {
		c.lose(lostIcon)
	}
	if s.notion.tables[s.notion.folders[path.Dir(page.File)]] != "" {
		if lines := propertyLines(text); len(lines) > 0 && c.Page.Content[0].Type == doc.Paragraph {
			c.row, c.Page = fingerprint(lines), c.Page.WithChild(0, withTagsProperty(properties(lines)))
		}
	}
	return c, nil
}
