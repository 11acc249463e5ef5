package ops

import (
	"slices"

	"stet/domain/doc"
	"stet/domain/fault"
)

// Filter picks blocks. A block must pass every part that is given.
type Filter struct {
	Types       []string `json:"types,omitempty" jsonschema:"Only blocks of these types, such as paragraph, heading2, todo_item or table_row."`
	Tags        []string `json:"tags,omitempty" jsonschema:"Only blocks with any of these tags."`
	MinPriority string   `json:"min_priority,omitempty" enum:"low normal medium high critical" jsonschema:"Only blocks of this priority or higher."`
}

func (f Filter) check() error {
	known := doc.BlockTypes()
	for _, name := range f.Types {
		if !slices.Contains(known, name) {
			return fault.New(fault.InvalidRequest, "there is no block type %.40q; %s", name, advise(name, known))
		}
	}
	return nil
}

func (f Filter) picks(block *doc.Node) bool {
	hasTag := func(tag string) bool { return slices.Contains(f.Tags, tag) }
	return (len(f.Types) == 0 || slices.Contains(f.Types, block.BlockType())) &&
		(len(f.Tags) == 0 || slices.ContainsFunc(block.Tags(), hasTag)) &&
		slices.Index(priorities, block.Head().Str("priority")) >= slices.Index(priorities, f.MinPriority)
}

// Block is a block as reads list it.
type Block struct {
	ID       string   `json:"id"`
	ParentID *string  `json:"parent_id"`
	Type     string   `json:"type"`
	Text     string   `json:"text"`
	Priority string   `json:"priority"`
	Tags     []string `json:"tags"`
	Locked   bool     `json:"locked,omitzero"`
	Checked  *bool    `json:"checked,omitzero"`
}

func listed(b *doc.Block) Block {
	n := b.Node()
	block := Block{
		ID: b.ID, ParentID: nullIfEmpty(b.Parent.ID), Type: n.BlockType(), Text: n.OwnText(),
		Priority: n.Head().Str("priority"), Tags: n.Tags(), Locked: n.Head().Bool("locked"),
	}
	if checked, isTodo := n.Attr("checked").(bool); isTodo {
		block.Checked = &checked
	}
	return block
}

func nullIfEmpty(id string) *string {
	if id == "" {
		return nil
	}
	return &id
}
