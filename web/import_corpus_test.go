package web

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	goldhtml "github.com/yuin/goldmark/v2/renderer/html"
	"golang.org/x/net/html"

	"stet/domain/doc/doctest"
	"stet/domain/store"
)

// This file judges links with stock goldmark and rules of its own. It shares no code with the importer.

// shown is what a page holds, as HTML has it.
type shown struct {
	addresses []string
	places    map[string]string // by each name that a block has, its words
}

var (
	wikiLink  = regexp.MustCompile(`\[\[([^\]|]+?)\\?(?:\|[^\]]*)?\]\]`)
	tagInText = regexp.MustCompile(`(?:src|href)="([^"]+)"`)
	noLetter  = regexp.MustCompile(`<[^>]*>|[^\pL\pN]`)
	notionID  = regexp.MustCompile(`([0-9a-f]{32})(?:_all)?\.\w+$`)
)

func lettersOf(text string) string { return noLetter.ReplaceAllString(strings.ToLower(text), "") }

func wordsIn(n *html.Node) (text string) {
	for inner := range n.Descendants() {
		if inner.Type == html.TextNode {
			text += inner.Data
		}
	}
	return lettersOf(text)
}

func look(source string) shown {
	page := shown{places: map[string]string{}}
	place := func(name, words string) {
		if _, taken := page.places[lettersOf(name)]; !taken { // a browser goes to the first
			page.places[lettersOf(name)] = words
		}
	}
	for n := range must(html.Parse(strings.NewReader(source))).Descendants() {
		attrs := map[string]string{}
		for _, a := range n.Attr {
			attrs[a.Key] = a.Val
		}
		isHeading := n.Type == html.ElementNode && len(n.Data) == 2 && n.Data[0] == 'h' && n.Data[1] <= '6'
		for _, name := range []string{"id", "name", "data-id"} {
			if attrs[name] != "" && isHeading {
				place(attrs[name], wordsIn(n))
			} else if attrs[name] != "" {
				place(attrs[name], "")
			}
		}
		switch {
		case attrs["id"] == "main-header": // the frame around a page of Confluence's
			n.FirstChild = nil
		case isHeading:
			place(wordsIn(n), wordsIn(n))
		case n.Data == "a" || n.Data == "img" || attrs["data-target"] != "":
			page.addresses = append(page.addresses, attrs["href"]+attrs["src"]+attrs["data-target"])
		case n.Type != html.TextNode:
		case n.Parent.Data != "code":
			for _, match := range wikiLink.FindAllStringSubmatch(n.Data, -1) {
				page.addresses = append(page.addresses, "[["+match[1])
			}
		default: // HTML that Stet shows as its source
			for _, match := range tagInText.FindAllStringSubmatch(n.Data, -1) {
				if strings.HasPrefix(match[1], "/d/") || strings.HasPrefix(match[1], "/files/") {
					page.addresses = append(page.addresses, match[1])
				}
			}
		}
	}
	return page
}

func lookAtFile(name, content string) shown {
	if path.Ext(name) != ".md" {
		return look(content)
	}
	var out bytes.Buffer
	tree := parser.New(parser.WithExtensions(extension.NewGFMParser(), extension.NewFootnoteParser())).Parse([]byte(content))
	must(0, goldhtml.New(goldhtml.WithUnsafe(), goldhtml.WithExtensions(extension.NewGFMHTMLRenderer(), extension.NewFootnoteHTMLRenderer())).Render(&out, []byte(content), tree))
	page := look(out.String())
	page.addresses = slices.DeleteFunc(page.addresses, regexp.MustCompile(`^#fn(?:ref\d*)?:`).MatchString)
	return page
}

// named returns the file that an address names in the source, if it is there, and the fragment.
func (files folder) named(from, address string) (file, fragment string) {
	address, isWiki := strings.CutPrefix(address, "[[")
	name, fragment, _ := strings.Cut(address, "#")
	if plain, err := url.PathUnescape(fragment); err == nil && !isWiki {
		fragment = plain
	}
	fragment = lettersOf(fragment[strings.LastIndex(fragment, "#")+1:])
	if plain, err := url.PathUnescape(name); err == nil && !isWiki {
		name = plain
	}
	switch {
	case address == "" || address == "#" || strings.Contains(name, ":"):
		return "", ""
	case name == "":
		return from, fragment
	case !isWiki && name[0] != '/':
		name = path.Join(path.Dir(from), name)
	}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		if "/"+file == name || file == name || isWiki && (strings.HasSuffix("/"+file, "/"+name) || strings.HasSuffix("/"+file, "/"+name+".md")) {
			return file, fragment
		}
	}
	return "", ""
}

func readFolder(fsys fs.FS, open bool) folder {
	files := folder{}
	must(0, fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if content := must(fs.ReadFile(fsys, name)); open && path.Ext(name) == ".zip" {
			maps.Copy(files, readFolder(must(zip.NewReader(bytes.NewReader(content), int64(len(content)))), true))
		} else {
			files[name] = string(content)
		}
		return nil
	}))
	return files
}

func TestEveryLinkAndImageThatResolvesInTheSourceResolvesInStet(t *testing.T) {
	t.Parallel()
	sources := map[string]fs.FS{"own": doctest.Corpus(t)}
	if corpus := os.Getenv("STET_CORPUS"); corpus != "" {
		clear(sources)
		for _, name := range must(fs.Glob(os.DirFS(corpus), "[pe]*s/*")) {
			sources[name] = os.DirFS(path.Join(corpus, name))
		}
	}
	s := newSite(t)
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		report := s.Ana.Await(s.Ana.Send("name="+path.Base(name), readFolder(sources[name], false)))
		want(t, name+": the files that failed", report.Failed, 0)
		files := readFolder(sources[name], true)
		inSource, inStet := s.countLinks(report.ID, files)
		t.Logf("%s: %d pages; links to pages, to headings and blocks, and to files: %v in the source, %v in Stet", name, report.Created, inSource, inStet)
		want(t, name+": the links", inStet, inSource)
	}
	ids, paths := s.Titles()
	want(t, "the first title that ends in an id", slices.IndexFunc(paths, regexp.MustCompile(`[0-9a-f]{32}$`).MatchString), -1)
	if len(sources) > 1 {
		want(t, "the rows that link to their pages", strings.Count(s.Markdown(ids["Habit Tracker"]), "](/d/"), 269)
		s.Ana.Op("export_document", ids["Getting Started on Mobile"], nil).WantText("(/d/" + ids["Getting Started on Mobile/Example sub page"] + ")")
	}
}

func (s *site) countLinks(importID string, files folder) (inSource, inStet [3]int) {
	keys := map[string]string{}
	for _, row := range must(store.All(s.t.Context(), s.db, func(r *[2]string) []any { return []any{&r[0], &r[1]} },
		`SELECT key, page_id FROM imported_pages WHERE import_id = ?`, importID)) {
		keys[row[0]], keys["#"+path.Base(row[0])] = row[1], row[1]
	}
	ids, sources, pages := map[string]string{}, map[string]shown{}, map[string]shown{}
	for file, content := range files {
		id := keys[file]
		if match := regexp.MustCompile(notionID.String() + `|(\d+)\.html$`).FindStringSubmatch(file); match != nil && id == "" {
			id = keys["#"+match[1]+match[2]]
		}
		if id != "" {
			ids[file], sources[file] = id, lookAtFile(file, content)
			pages[id] = look(s.Ana.Op("export_document", id, P{"output_format": "html"}).OK().Content)
		} else if path.Ext(file) == ".md" {
			s.t.Errorf("%s is no page", file)
		}
	}
	for from, source := range sources {
		var leads []string // where each address of the page in Stet leads
		for _, address := range pages[ids[from]].addresses {
			address = strings.TrimPrefix(address, s.URL)
			id, block, _ := strings.Cut(strings.TrimPrefix(address, "/d/"), "#")
			if words, there := pages[id].places[lettersOf(block)]; there && strings.ToUpper(block) == block {
				leads = append(leads, id+"#"+words)
			} else if strings.HasPrefix(address, "/files/") {
				leads = append(leads, s.Ana.Get(address).Body)
			} else {
				leads = append(leads, id)
			}
		}
		for _, address := range source.addresses {
			file, fragment := files.named(from, address)
			kind, lead := 0, ids[file]
			switch words, there := sources[file].places[fragment]; {
			case file == "":
				continue
			case lead == "":
				kind, lead = 2, files[file]
			case there && fragment != "":
				kind, lead = 1, lead+"#"+words
			}
			inSource[kind]++
			// A link to a place that has no words of its own, or to none that is there, may lead to any block of the page.
			at := slices.Index(leads, lead)
			if at < 0 && kind < 2 && (kind == 0 || strings.HasSuffix(lead, "#")) {
				at = slices.IndexFunc(leads, func(other string) bool { return strings.HasPrefix(other, lead) })
			}
			if at < 0 {
				s.t.Errorf("%s: %s does not resolve", from, address)
				continue
			}
			inStet[kind]++
			leads = slices.Delete(leads, at, at+1)
		}
	}
	return inSource, inStet
}
