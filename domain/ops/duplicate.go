package ops

import (
	"cmp"
	"strings"
	"time"

	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/review"
	"stet/domain/store"
	"stet/domain/workspace"
)

// Limits of one duplicate, which is one transaction. The size counts as doc.MaxSize does.
const maxCopiedPages, maxCopiedSize = 1000, 20_000_000

// Duplicate holds the parameters of duplicate_document.
type Duplicate struct {
	DocumentID string  `json:"document_id" jsonschema:"The id of the page."`
	Title      string  `json:"title,omitempty" jsonschema:"The copy's title."`
	ParentID   *string `json:"parent_id,omitzero" jsonschema:"The page to put the copy under, or empty for the top. By default it follows the original."`
	Subpages   bool    `json:"subpages,omitempty" jsonschema:"Copy the pages under it too. People only."`
	Template   bool    `json:"template,omitempty" jsonschema:"Keep the title, and fill in {date} and {author}."`
	Date       string  `json:"date,omitempty" jsonschema:"What {date} becomes, such as 2026-03-31. By default, today on the server."`
}

var duplicateDocument = changesPage("duplicate_document", "Copy a page with its icon and files.", func(c *call, p Duplicate) (change review.PageChange, err error) {
	copier := &copier{call: c, pageIDs: map[string]string{}, blockIDs: map[[2]string]string{}}
	original := c.stage.Stored
	if p.Template {
		if copier.fills, err = Placeholders(c.caller, p.Date); err != nil {
			return change, err
		}
	} else {
		original.Title = clip(original.Name(), workspace.MaxTitle-7) + " (copy)"
	}
	if original.Title, err = workspace.Title(cmp.Or(p.Title, original.Title)); err != nil {
		return change, err
	}
	originals, err := copier.read(original, p.Subpages)
	if err != nil {
		return change, err
	}
	change = copier.copy(originals[0])
	for _, below := range originals[1:] {
		change.Below = append(change.Below, copier.copy(below))
	}
	if change.CopyOf, change.ParentID = original.ID, original.ParentID; p.ParentID != nil {
		change.ParentID = *p.ParentID
		return change, nil
	}
	change.BeforeID, err = c.workspace.NextSibling(c.ctx, c.caller, original)
	return change, err
})

// Placeholders fills in those of a template. The date is the reader's own day, or empty for the server's.
func Placeholders(caller workspace.Caller, date string) (*strings.Replacer, error) {
	date = cmp.Or(date, time.Now().Format(time.DateOnly))
	if _, err := time.Parse(time.DateOnly, date); err != nil {
		return nil, fault.New(fault.InvalidRequest, "%s must be a day, such as 2026-03-31, not %.40q", "date", date)
	}
	return strings.NewReplacer("{date}", date, "{author}", caller.Member.Name), nil
}

func clip(text string, length int) string {
	runes := []rune(text)
	return string(runes[:min(len(runes), length)])
}

// copier makes copies whose links to each other lead to each other, and that own their files.
type copier struct {
	*call
	fills    *strings.Replacer    // nil unless the original is a template
	pageIDs  map[string]string    // of the copies, by original
	blockIDs map[[2]string]string // likewise, by page and block
}

type original struct {
	workspace.Page
	content *doc.Node // with the copy's ids
}

// read returns the page and, if asked, those under it that the caller may read, each after its parent.
func (c *copier) read(top workspace.Page, subpages bool) (originals []original, err error) {
	content, err := c.stage.Page(c.ctx)
	if err != nil {
		return nil, err
	}
	if originals = []original{c.renumber(top, content)}; !subpages {
		return originals, nil
	}
	if c.caller.IsAgent() {
		return nil, fault.New(fault.Forbidden, "an agent copies one page at a time; leave out subpages")
	}
	ids, err := workspace.Subtree(c.ctx, c.db, c.caller, top.ID)
	if err != nil {
		return nil, err
	}
	tooLarge := fault.New(fault.TooLarge, "at most %d pages, with %d million characters in all, are copied at once; duplicate a smaller part",
		maxCopiedPages, maxCopiedSize/1_000_000)
	if len(ids) > maxCopiedPages {
		return nil, tooLarge
	}
	pages, err := c.workspace.FirstReadable(c.ctx, c.caller, ids, len(ids))
	size := content.Size()
	for _, page := range pages {
		if c.pageIDs[page.ParentID] == "" {
			continue
		}
		head, err := c.live.Peek(c.ctx, page.ID)
		if err != nil {
			return nil, err
		}
		if size += head.Page.Size(); size > maxCopiedSize {
			return nil, tooLarge
		}
		originals = append(originals, c.renumber(page, head.Page))
	}
	return originals, err
}

func (c *copier) renumber(page workspace.Page, content *doc.Node) original {
	c.pageIDs[page.ID] = store.NewID()
	return original{page, content.Map(func(n *doc.Node) *doc.Node {
		old := n.Str("id")
		if old == "" {
			return n
		}
		c.blockIDs[[2]string{page.ID, old}] = store.NewID()
		return n.WithAttr("id", c.blockIDs[[2]string{page.ID, old}])
	})}
}

func (c *copier) copy(from original) review.PageChange {
	change := review.PageChange{Copies: map[string]string{}, PageChange: workspace.PageChange{
		Action: workspace.Create, PageID: c.pageIDs[from.ID], ParentID: c.pageIDs[from.ParentID], Title: from.Title, Icon: from.Icon,
	}}
	if from.Restriction == workspace.RestrictedHere {
		change.CopyOf = from.ID
	}
	if c.fills != nil {
		change.Title = clip(c.fills.Replace(from.Title), workspace.MaxTitle)
	}
	change.Content = from.content.Map(func(n *doc.Node) *doc.Node {
		if n.Type == doc.Text && c.fills != nil {
			n = doc.NewText(c.fills.Replace(n.Text), n.Marks)
		}
		return n.WithAddresses(func(address string) string { return c.readdress(address, from.ID, change.Copies) })
	})
	return change
}

func (c *copier) readdress(address, pageID string, files map[string]string) string {
	if id, ok := doc.FileAt(address); ok {
		files[id] = cmp.Or(files[id], store.NewID())
		return strings.Replace(address, id, files[id], 1)
	}
	if id, _, ok := doc.PageAt(address); ok && c.pageIDs[id] != "" {
		pageID, address = id, strings.Replace(address, id, c.pageIDs[id], 1)
	} else if !strings.HasPrefix(address, "#") {
		return address
	}
	if start, blockID, _ := strings.Cut(address, "#"); c.blockIDs[[2]string{pageID, blockID}] != "" {
		return start + "#" + c.blockIDs[[2]string{pageID, blockID}]
	}
	return address
}
