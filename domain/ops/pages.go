package ops

import (
	"cmp"

	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/live"
	"stet/domain/markdown"
	"stet/domain/review"
	"stet/domain/store"
	"stet/domain/workspace"
)

// NewPage holds the parameters of create.
type NewPage struct {
	Title    string `json:"title,omitempty" jsonschema:"By default, the heading that the content opens with."`
	Content  string `json:"content,omitempty" jsonschema:"The page's content."`
	ParentID string `json:"parent_id,omitempty" jsonschema:"The page to put it under. By default, the top of the tree."`
}

var create = changesPage("create", "Make a new page from Markdown.", func(_ *call, p NewPage) (review.PageChange, error) {
	return p.change(markdown.Parse)
})

type importParams struct {
	NewPage
	Format string `json:"format,omitempty" enum:"markdown html text" jsonschema:"What the content is. By default markdown."`
}

var importDocument = changesPage("import_document", "Make a new page from Markdown, HTML or plain text.",
	func(_ *call, p importParams) (review.PageChange, error) {
		readers := map[string]func(string) (*doc.Node, error){"markdown": markdown.Parse, "html": markdown.FromHTML, "text": markdown.FromText}
		return p.change(readers[cmp.Or(p.Format, "markdown")])
	})

func (p NewPage) change(read func(string) (*doc.Node, error)) (review.PageChange, error) {
	content, err := read(p.Content)
	if err != nil {
		return review.PageChange{}, fault.Within(err, "content")
	}
	if heading := content.Opening(); p.Title == "" && heading != nil {
		p.Title = string([]rune(heading.OwnText())[:min(workspace.MaxTitle, len([]rune(heading.OwnText())))])
	}
	return newPage(p.Title, p.ParentID, content.WithIDs(store.NewID))
}

func newPage(title, parentID string, content *doc.Node) (review.PageChange, error) {
	title, err := workspace.Title(title)
	return review.PageChange{
		PageChange: workspace.PageChange{Action: workspace.Create, PageID: store.NewID(), Title: title, ParentID: parentID},
		Content:    content,
	}, err
}

// change starts a change to the open page.
func (c *call) change(action workspace.Action) review.PageChange {
	page := c.stage.Stored
	return review.PageChange{PageChange: workspace.PageChange{
		Action: action, PageID: page.ID, Title: page.Title, ParentID: page.ParentID, OldTitle: page.Title, OldParentID: page.ParentID,
	}}
}

// Rename holds the parameters of rename_document.
type Rename struct {
	Title string `json:"title" jsonschema:"The new title."`
}

var renameDocument = changesPage("rename_document", "Give a page another title.", func(c *call, p Rename) (change review.PageChange, err error) {
	change = c.change(workspace.Rename)
	change.Title, err = workspace.Title(p.Title)
	return change, err
}, schemaOf[onPage]())

type movePageParams struct {
	ParentID string `json:"parent_id,omitempty" jsonschema:"The page to put it under. By default, the top of the tree."`
}

var moveDocument = changesPage("move_document", "Move a page, with the pages under it.", func(c *call, p movePageParams) (review.PageChange, error) {
	change := c.change(workspace.Move)
	change.ParentID = p.ParentID
	err := change.NoteExposure(c.ctx, c.db, c.caller)
	return change, err
}, schemaOf[onPage]())

type duplicateParams struct {
	Title string `json:"title,omitempty" jsonschema:"The copy's title."`
}

var duplicateDocument = changesPage("duplicate_document", "Copy a page, without the pages under it, beside the original.",
	func(c *call, p duplicateParams) (review.PageChange, error) {
		content, err := c.stage.Page(c.ctx)
		if err != nil {
			return review.PageChange{}, err
		}
		page := c.stage.Stored
		title := []rune(page.Name())
		change, err := newPage(cmp.Or(p.Title, string(title[:min(len(title), workspace.MaxTitle-7)])+" (copy)"), page.ParentID, content.WithNewIDs(store.NewID))
		change.CopyOf = page.ID
		return change, err
	}, schemaOf[onPage]())

var deleteDocument = changesPage("delete_document", "Move a page, with the pages under it, to the trash.",
	func(c *call, _ struct{}) (change review.PageChange, err error) {
		if version := c.shared.BaseVersion; version != 0 && version != c.version() {
			return review.PageChange{}, fault.New(fault.StaleVersion, "the page has changed since version %d; read version %d first", version, c.version())
		}
		if change = c.change(workspace.Delete); c.caller.IsAgent() {
			change.Seen, err = c.review.See(c.ctx, c.caller, change.PageID, checkNoLocks)
		}
		return change, err
	}, schemaOf[onPage]())

// checkNoLocks keeps an agent from removing a locked block by removing its page.
func checkNoLocks(head *live.State) error {
	for b := range doc.NewOutline(head.Page).Root.Descendants() {
		if isLocked(b) {
			return lockedOut(b.ID)
		}
	}
	return nil
}

type completeParams struct {
	ShadowID string `json:"shadow_id" jsonschema:"Your shadow."`
}

// completeShadow changes no page, so it needs no switch.
var completeShadow = reads("complete_shadow", "Say that you have no more to add to a shadow, which ends generating.",
	func(c *call, p completeParams) (*review.Shadow, error) {
		return c.review.Complete(c.ctx, c.caller, p.ShadowID)
	})
