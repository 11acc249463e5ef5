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
	Icon     string `json:"icon,omitempty" jsonschema:"An emoji to stand beside the title."`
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
		p.Title = clip(heading.Words(), workspace.MaxTitle)
	}
	change, err := newPage(p.Title, p.ParentID, content.WithIDs(store.NewID))
	change.Icon = p.Icon
	return change, cmp.Or(err, workspace.CheckIcon(p.Icon))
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

// MovePage holds the parameters of move_document.
type MovePage struct {
	DocumentID      string `json:"document_id" jsonschema:"The id of the page."`
	workspace.Place `json:",embed"`
	UnlessExposed   bool `json:"unless_exposed,omitzero" jsonschema:"Refuse the move if it would take the page out of a restricted one, or put it under a public link."`
}

var moveDocument = changesPage("move_document", "Move a page, with the pages under it.", func(c *call, p MovePage) (change review.PageChange, err error) {
	change = c.change(workspace.Move)
	if change.OldBeforeID, err = c.workspace.NextSibling(c.ctx, c.caller, c.stage.Stored); err != nil {
		return change, err
	}
	if change.ParentID, change.BeforeID, err = c.workspace.Locate(c.ctx, c.caller, p.Place); err == nil && !p.UnlessExposed {
		err = change.NoteExposure(c.ctx, c.db, c.caller)
	}
	return change, err
})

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
	ShadowID   string `json:"shadow_id" jsonschema:"Your shadow."`
	DocumentID string `json:"document_id,omitempty" jsonschema:"Not needed: the whole shadow is meant."`
}

// completeShadow changes no page, so it needs no switch.
var completeShadow = reads("complete_shadow", "Say that you have no more to add to a shadow, which ends generating.",
	func(c *call, p completeParams) (*review.Shadow, error) {
		return c.review.Complete(c.ctx, c.caller, p.ShadowID)
	})
