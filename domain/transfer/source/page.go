package source

import (
	"unicode/utf8"

	"stet/domain/comment"
	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/workspace"
)

// Page is a page to be. Its content is read anew whenever it is needed, so that an import need not fit in memory.
type Page struct {
	File string // by which links name it; a folder, if no file stands for that
	// Key tells the page from the others of its source. A lasting key does so in every export of its product.
	Key     string
	Lasting bool
	Product string
	Title   string
	Icon    string
	Hash    string // of its file
	Size    int64
	Parent  *Page
	// Exported is set for a page of Stet's own export.
	Exported *Exported

	read     func(*Page) (*Content, error)
	kept     *Content // from the survey, until it is read again
	children []*Page
	under    string // the file of its parent, if that is not told by its folder
	row      uint64 // its properties, as a row of a Notion database
	plain    bool   // HTML or text, which a link from another kind of page makes an attachment
}

// Content is what a page's file holds.
type Content struct {
	Page  *doc.Node
	Hash  string         // of the file
	Names map[string]int // for links.AnchorsWith
	Lost  []*fault.Error // what could not be kept

	Threads []comment.Saved

	title, icon, under, product, key string
	aliases                          []string
	fileNames                        map[string]string
	row                              uint64
}

// Forget has the next Read start from the page's file.
func (p *Page) Forget() { p.kept = nil }

// Read reads the page's content, whose links are still those between files.
func (p *Page) Read() (*Content, error) {
	if kept := p.kept; kept != nil {
		p.kept = nil
		return kept, nil
	}
	if p.read == nil {
		return &Content{Page: doc.New(doc.Doc, nil, doc.New(doc.Paragraph, nil))}, nil
	}
	c, err := p.read(p)
	if err == nil && utf8.RuneCountInString(c.title) > workspace.MaxTitle {
		c.lose(fault.New(fault.TooLarge, "its title was cut to %d characters", workspace.MaxTitle))
	}
	return c, err
}
