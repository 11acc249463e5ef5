package ops

import (
	"cmp"
	"reflect"

	"stet/domain/comment"
	"stet/domain/store"
	"stet/domain/workspace"
)

type listCommentsParams struct {
	Status string `json:"status,omitempty" enum:"all open resolved" jsonschema:"By default all."`
}

type listedThread struct {
	comment.Comment `json:",embed"`
	BlockID         string            `json:"block_id"`
	Quote           string            `json:"quote"`
	Attached        bool              `json:"attached"`
	Resolved        bool              `json:"resolved"`
	Replies         []comment.Comment `json:"replies"`
}

type threadList struct {
	Version  int            `json:"version"`
	Comments []listedThread `json:"comments"`
}

var listComments = reads("list_comments", "List a page's comments with their replies, in the order of the page. attached is false once a comment's text is gone.",
	func(c *call, p listCommentsParams) (list threadList, err error) {
		listing, err := c.comments.List(c.ctx, c.caller, c.shared.DocumentID)
		if err != nil {
			return list, err
		}
		list.Version = listing.Head.Version
		for _, t := range listing.Threads {
			if resolved := t.ResolvedBy != ""; cmp.Or(p.Status, "all") == "all" || resolved == (p.Status == "resolved") {
				list.Comments = append(list.Comments, listedThread{t.Comments[0], t.BlockID, t.Quote, t.Attached, resolved, t.Comments[1:]})
			}
		}
		return list, nil
	}, schemaOf[onPage]())

// Commented is what a write of comments returns.
type Commented struct {
	ID             string `json:"id"`
	DocumentID     string `json:"document_id"`
	RequiresReview bool   `json:"requires_review"` // never
}

// comments declares a write that commenters may use too. It changes no content, so it is never staged.
func comments[P any](name, description string, write func(*call, P) (*Commented, error)) *Operation {
	op := declare(name, description, func(_ *call, p P) (action, error) {
		return action{direct: func(c *call) (any, error) { return write(c, p) }}, nil
	}, schemaOf[onPage]())
	op.Returns, op.forCommenters = reflect.TypeFor[*Commented](), true
	return op
}

// AddComment holds the parameters of add_comment.
type AddComment struct {
	Body        string `json:"body" jsonschema:"The comment, as Markdown. @ before a member's name mentions them."`
	Spot        `json:",embed"`
	BaseVersion int `json:"base_version,omitzero" jsonschema:"The version that you read. The comment follows its text from there."`
	From        int `json:"from,omitzero" jsonschema:"With to and base_version, in place of a quote: the editor's positions, which may span blocks."`
	To          int `json:"to,omitzero" jsonschema:"See from."`
}

var addComment = comments("add_comment", "Start a thread on some words, on a block or, given neither, on the page.",
	func(c *call, p AddComment) (*Commented, error) {
		opening, err := c.opening(p)
		if err != nil {
			return nil, err
		}
		return c.post(c.comments.Begin(c.ctx, c.caller, c.shared.DocumentID, opening, p.Body, ""))
	})

type replyParams struct {
	CommentID string `json:"comment_id" jsonschema:"The id of a thread's first comment."`
	Body      string `json:"body" jsonschema:"The reply, as Markdown."`
}

var replyToComment = comments("reply_to_comment", "Add to a thread, which opens it again if it was resolved.",
	func(c *call, p replyParams) (*Commented, error) {
		return c.post(c.comments.Reply(c.ctx, c.caller, c.shared.DocumentID, p.CommentID, p.Body, ""))
	})

type resolveParams struct {
	CommentID string `json:"comment_id" jsonschema:"The id of a thread's first comment."`
	Reopen    bool   `json:"reopen,omitempty" jsonschema:"Open it again instead."`
}

var resolveComment = comments("resolve_comment", "Mark a thread as resolved, or open it again.",
	func(c *call, p resolveParams) (*Commented, error) {
		pageID, by := c.shared.DocumentID, cmp.Or(c.caller.Agent.Name, c.caller.Member.Name)
		if _, err := c.workspace.Page(c.ctx, c.caller, pageID); err != nil {
			return nil, err
		}
		if p.Reopen {
			by = ""
		}
		result, err := c.store(p.CommentID, func(tx *store.Tx) error { return comment.Resolve(tx, pageID, p.CommentID, by) })
		if err == nil {
			c.comments.Announce(pageID)
		}
		return result, err
	})

func (c *call) post(p *comment.Post, err error) (*Commented, error) {
	if err != nil {
		return nil, err
	}
	result, err := c.store(p.ID, func(tx *store.Tx) error { return p.Save(c.ctx, tx) })
	if err == nil {
		p.Announce()
	}
	return result, err
}

func (c *call) store(id string, write func(*store.Tx) error) (*Commented, error) {
	result := &Commented{ID: id, DocumentID: c.shared.DocumentID}
	return result, c.db.Write(c.ctx, func(tx *store.Tx) error {
		return cmp.Or(write(tx), workspace.Audit(tx, c.caller, workspace.Deed{Operation: c.op.Name, PageID: result.DocumentID, Outcome: "done"}), c.keep(tx, result))
	})
}
