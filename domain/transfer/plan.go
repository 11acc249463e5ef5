// Package transfer owns moving many pages at once: it finds the pages in a
// folder, names them, makes them through whatever it is handed, and reports
// what it could not bring in.
//
// It may import fault, doc, markdown and workspace, and nothing else of Stet's.
package transfer

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"stet/domain/fault"
)

// Plan is the tree of pages that a folder will become. No file has been read yet.
type Plan struct {
	Pages int // how many there are

	files  fs.FS
	top    []*entry
	report Report
	order  *collate.Collator
}

// entry is one page to be: a file, a folder, or a file with the folder of its name.
type entry struct {
	name         string
	file, folder string
	children     []*entry
}

// PlanFolder finds the Markdown files in a folder. To keep links from leading
// out of it, pass the FS of an os.Root.
func PlanFolder(files fs.FS) (*Plan, error) {
	p := &Plan{files: files, order: collate.New(language.Und, collate.Numeric)}
	var err error
	if p.top, err = p.scan("."); err != nil {
		return nil, err
	}
	if p.Pages == 0 && len(p.report.Failed) == 0 {
		return nil, fault.New(fault.InvalidRequest, "there are no Markdown files (.md or .markdown) in it")
	}
	return p, nil
}

// PlanFile is PlanFolder for one of the folder's files.
func PlanFile(files fs.FS, file string) (*Plan, error) {
	if !isMarkdown(file) {
		return nil, fault.New(fault.InvalidRequest, "it is not a Markdown file (.md or .markdown)")
	}
	return &Plan{Pages: 1, files: files, top: []*entry{fileEntry(file)}}, nil
}

func isMarkdown(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".md" || extension == ".markdown"
}

func fileEntry(file string) *entry {
	return &entry{name: norm.NFC.String(strings.TrimSuffix(path.Base(file), path.Ext(file))), file: file}
}

func (p *Plan) scan(folder string) ([]*entry, error) {
	listed, err := fs.ReadDir(p.files, folder)
	if err != nil {
		return nil, err
	}
	var entries []*entry
	var folders []string
	named := map[string]*entry{}
	for _, item := range listed {
		name, at := item.Name(), path.Join(folder, item.Name())
		switch {
		case strings.HasPrefix(name, ".") || name == "__MACOSX":
		case !utf8.ValidString(name) && (item.IsDir() || isMarkdown(name)):
			p.report.fail(strings.ToValidUTF8(at, "?"), errors.New("its name is not valid UTF-8; rename it"))
		case item.IsDir():
			folders = append(folders, at)
		case isMarkdown(name):
			page := fileEntry(at)
			entries, named[page.name] = append(entries, page), page
		case item.Type() == fs.ModeSymlink:
			if target, err := fs.Stat(p.files, at); err != nil || target.IsDir() {
				p.report.Unfollowed = append(p.report.Unfollowed, at)
			}
		}
	}
	for _, at := range folders {
		children, err := p.scan(at)
		if err != nil {
			p.report.fail(at, err)
		}
		if len(children) == 0 {
			continue
		}
		name := norm.NFC.String(path.Base(at))
		page := named[name]
		if delete(named, name); page == nil {
			page = &entry{name: name}
			entries = append(entries, page)
		}
		page.folder, page.children = at, children
	}
	slices.SortStableFunc(entries, func(a, b *entry) int { return p.order.CompareString(a.name, b.name) })
	p.Pages += len(entries)
	return entries, nil
}
