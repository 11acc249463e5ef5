package ops

import (
	"cmp"

	"stet/domain/fault"
	"stet/domain/markdown"
	"stet/domain/render"
	"stet/domain/review"
	"stet/domain/store"
	"stet/domain/workspace"
)

// ListDocuments holds the parameters of list_documents.
type ListDocuments struct {
	Limit    int     `json:"limit,omitzero" jsonschema:"How many pages, up to 1000. By default 200."`
	Cursor   string  `json:"cursor,omitempty" jsonschema:"The next_cursor of the reply before."`
	ParentID *string `json:"parent_id,omitzero" jsonschema:"Only the pages directly under this one; empty for those at the top."`
}

type listedPage struct {
	ID       string  `json:"id"`
	Title    string  `json:"title"`
	ParentID *string `json:"parent_id"`
}

type pageList struct {
	Documents  []listedPage `json:"documents"`
	NextCursor *string      `json:"next_cursor"`
}

var listDocuments = reads("list_documents", "List the workspace's pages with their ids, titles and parents.",
	func(c *call, p ListDocuments) (pageList, error) {
		pages, next, err := c.workspace.List(c.ctx, c.caller, workspace.Listing{ParentID: p.ParentID, Cursor: p.Cursor, Limit: p.Limit})
		list := mapped(pages, func(page workspace.Page) listedPage {
			return listedPage{page.ID, page.Title, nullIfEmpty(page.ParentID)}
		})
		return pageList{list, nullIfEmpty(next)}, err
	})

type exportParams struct {
	OutputFormat string `json:"output_format,omitempty" enum:"markdown html text snapshot" jsonschema:"By default markdown. A snapshot is JSON that keeps ids, metadata and comments."`
}

// Export is what export_document returns.
type Export struct {
	Title   string `json:"title"`
	Version int    `json:"version"`
	Content string `json:"content"`
}

var exportDocument = reads("export_document", "Get a whole page as Markdown, HTML, plain text or a snapshot.",
	func(c *call, p exportParams) (Export, error) {
		page, err := c.open()
		if err != nil {
			return Export{}, err
		}
		var content []byte
		switch format := cmp.Or(p.OutputFormat, "markdown"); format {
		case "markdown":
			content = []byte(markdown.Format(page))
		case "html":
			content = render.Blocks(nil, page.Body())
		case "text":
			content = []byte(page.PlainText())
		default:
			content, err = c.writeSnapshot(page)
		}
		return Export{c.title(), c.version(), string(content)}, err
	}, schemaOf[onPage](), schemaOf[viewing]())

type pageInfo struct {
	Title          string             `json:"title"`
	ParentID       *string            `json:"parent_id"`
	Version        int                `json:"version"`
	BlockCount     int                `json:"block_count"`
	CharacterCount int                `json:"character_count"`
	CreatedAt      store.Time         `json:"created_at"`
	UpdatedAt      store.Time         `json:"updated_at"`
	Authors        []workspace.Member `json:"authors"`
	OpenShadowIDs  []string           `json:"open_shadow_ids"`
}

var documentInfo = reads("document_info", "Get a page's title, version, size, authors and open shadows.",
	func(c *call, _ struct{}) (*pageInfo, error) {
		listing, err := c.list(Filter{})
		if err != nil {
			return nil, err
		}
		authors, err := c.live.Authors(c.ctx, c.shared.DocumentID)
		if err != nil {
			return nil, err
		}
		waiting, err := c.review.WaitingOn(c.ctx, c.caller, c.shared.DocumentID)
		shadowIDs := make([]string, len(waiting))
		for i, w := range waiting {
			shadowIDs[i] = w.ShadowID
		}
		return &pageInfo{
			listing.Title, nullIfEmpty(c.stage.Stored.ParentID), listing.Version, listing.BlockCount, listing.CharacterCount,
			c.stage.Stored.CreatedAt, c.stage.Head.At, authors, shadowIDs,
		}, err
	}, schemaOf[onPage]())

type diffParams struct {
	DocumentID  string `json:"document_id,omitempty" jsonschema:"The id of the page. With shadow_id it may be left out, for all of its pages."`
	FromVersion int    `json:"from_version,omitempty" jsonschema:"The earlier version."`
	ToVersion   int    `json:"to_version,omitempty" jsonschema:"By default, the page as it is."`
	ShadowID    string `json:"shadow_id,omitempty" jsonschema:"In place of versions: what this shadow proposes."`
}

type changeList struct {
	Changes []*review.Change `json:"changes"`
}

var diffDocument = reads("diff_document", "List the blocks that differ between two versions of a page, or that a shadow would change.",
	func(c *call, p diffParams) (changeList, error) {
		if p.ShadowID != "" {
			return c.shadowChanges(p)
		}
		if p.DocumentID == "" {
			return changeList{}, fault.New(fault.InvalidRequest, "give shadow_id, or document_id with from_version")
		}
		if _, err := c.open(); err != nil {
			return changeList{}, err
		}
		to := cmp.Or(p.ToVersion, c.version())
		if min(p.FromVersion, to) < 1 || max(p.FromVersion, to) > c.version() {
			return changeList{}, fault.New(fault.InvalidRequest, "give shadow_id, or document_id with from_version and to_version from 1 to %d", c.version())
		}
		comparison, err := c.review.Compare(c.ctx, c.caller, p.DocumentID, p.FromVersion, to)
		var list changeList
		for _, item := range comparison.Items {
			list.Changes = append(list.Changes, item.Change)
		}
		return list, err
	})

func (c *call) shadowChanges(p diffParams) (list changeList, err error) {
	shadow, err := c.review.Shadow(c.ctx, c.caller, p.ShadowID)
	if err != nil {
		return list, err
	}
	for _, change := range shadow.Changes {
		if p.DocumentID == "" || change.PageID == p.DocumentID {
			list.Changes = append(list.Changes, change)
		}
	}
	return list, nil
}
