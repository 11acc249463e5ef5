package rewrite

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"stet/domain/assistant/excerpt"
	"stet/domain/assistant/intent"
	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/ops"
)

// Calls turns a reply into operations. With none, the model found nothing to change.
func (t *Task) Calls(reply string) ([]ops.Call, error) {
	edits, err := t.edits(reply)
	if err != nil {
		return nil, err
	}
	var changes, after, deletions []ops.Call
	for _, e := range edits {
		block, err := t.target(e)
		if err != nil {
			return nil, err
		}
		text := strings.TrimPrefix(Unwrap(e.text(textNames...), t.Request), fmt.Sprintf("[%d] ", block.Number))
		action, target := cmp.Or(e.text("action", "op", "operation"), "rewrite"), ops.Target{BlockID: block.ID}
		switch {
		case strings.HasPrefix(action, "delete") || action == "remove":
			deletions = append(deletions, ops.NewCall("delete_block", target))
		case e.text("find") != "":
			changes = append(changes, ops.NewCall("replace_text", ops.ReplaceText{Find: e.text("find"), Replace: text, Target: target}))
		case strings.TrimSpace(text) == "":
			return nil, fault.New(fault.ModelFailed, "the model gave no new text for block %d", block.Number)
		case action == "insert_before":
			changes = append(changes, ops.NewCall("create_block", ops.CreateBlock{Content: text, Place: ops.Place{BeforeBlockID: block.ID}}))
		case strings.HasPrefix(action, "insert") || action == "create_block" || t.Action == intent.Continue:
			if t.Action == intent.Continue {
				if text = t.withoutEcho(text); text == "" {
					return nil, fault.New(fault.ModelFailed, "the model only repeated the text that it was to continue")
				}
			}
			after = append(after, ops.NewCall("create_block", ops.CreateBlock{Content: text, Place: ops.Place{AfterBlockID: block.ID}}))
		case strings.TrimSpace(text) != block.Markdown():
			changes = append(changes, ops.NewCall("update_block", map[string]string{"block_id": block.ID, "content": text}))
		}
	}
	if len(edits) > 0 && len(after)+len(changes)+len(deletions) == 0 && (t.Action == intent.Shorten || t.Action == intent.Expand) {
		return nil, fault.New(fault.ModelFailed, "the model only repeated the text, at the same length")
	}
	// Blocks that are put after one anchor end up in the reverse of the order in which they were put there.
	slices.Reverse(after)
	return slices.Concat(after, changes, deletions), nil
}

// withoutEcho takes what the page already says off the start of a continuation.
func (t *Task) withoutEcho(text string) string {
	for _, b := range t.Shown {
		text = strings.TrimSpace(text)
		text = strings.TrimPrefix(strings.TrimPrefix(text, b.Markdown()), b.Text())
	}
	return strings.TrimSpace(text)
}

// target finds the block that an edit means, anywhere on the page. Models miscount more
// often than they misquote, so words that only one block has win over a number.
func (t *Task) target(e edit) (excerpt.Block, error) {
	name := e.get("block", "block_id", "id", "after_block_id")
	mark := strings.Trim(fmt.Sprint(name), "[] ")
	named := slices.IndexFunc(t.Page, func(b excerpt.Block) bool { return b.ID == mark })
	if number, err := strconv.Atoi(mark); err == nil && number > 0 && number <= len(t.Page) {
		named = number - 1
	}
	quote := strings.Trim(e.text("starts_with", "quote", "match_text", "find"), " .…")
	quoted := func(b excerpt.Block) bool {
		return strings.Contains(b.Text(), quote) || b.Type() != doc.CodeBlock && strings.HasPrefix(b.Markdown(), quote)
	}
	if quote != "" && (named < 0 || !quoted(t.Page[named])) {
		for _, blocks := range [][]excerpt.Block{t.Shown, t.Page} {
			having := slices.DeleteFunc(slices.Clone(blocks), func(b excerpt.Block) bool { return !strings.Contains(b.Text(), quote) })
			if len(having) == 1 {
				return having[0], nil
			}
			if len(having) > 1 {
				break
			}
		}
	}
	switch {
	case named >= 0:
		return t.Page[named], nil
	case name == nil && t.single():
		return t.Shown[len(t.Shown)-1], nil
	}
	return excerpt.Block{}, fault.New(fault.BlockNotFound, "the model named block %.40s, and there is none of that number", mark)
}
