package views

import (
	"github.com/go-json-experiment/json"

	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/render"
	"stet/domain/review"
)

// overlayMark is one decoration on the live page. web/client/workspace/overlay.ts draws it.
type overlayMark struct {
	Change string `json:"change"`
	Kind   string `json:"kind"` // block, words, newWords or newBlock
	From   int    `json:"from"`
	To     int    `json:"to"`
	Class  string `json:"class,omitempty"`
	HTML   string `json:"html,omitempty"`
}

func overlay(preview *review.Preview) (string, error) {
	var marks []overlayMark
	for _, it := range preview.Items {
		marks = append(marks, overlayMarks(it)...)
	}
	text, err := json.Marshal(struct {
		Version int           `json:"version"`
		Marks   []overlayMark `json:"marks"`
	}{preview.Version, marks})
	return string(text), err
}

func overlayMarks(it review.Item) (marks []overlayMark) {
	add := func(kind string, from, to int, class string, content []byte) {
		if it.Conflict != "" && class != "" {
			class += " in-conflict"
		}
		marks = append(marks, overlayMark{it.ID, kind, from, to, class, string(content)})
	}
	d := itemDifference(it)
	addBlock := func(at int, class string) {
		add("newBlock", at, at, class, render.Blocks(nil, []*doc.Node{inert(d.block(true))}))
	}
	switch {
	case it.Now == nil:
		addBlock(it.Lands, "added")
	case it.Kind == diff.Delete:
		add("block", it.Pos, it.End, "removed", nil)
	case it.Kind == diff.Move:
		addBlock(it.Lands, "moved-here")
		add("block", it.Pos, it.End, "moved-away", nil)
	default:
		// An update leaves a block's children alone, so only its own text is marked.
		from, to, behind := it.Pos, it.End, it.End
		if it.Now.Type.IsWrapper() && it.End > it.Pos+it.Now.Size() {
			from, to = it.Pos+1, it.Pos+it.Now.Size()-1
			behind = to
		}
		if d.rewrite || it.Conflict != "" || it.Now.BlockType() != it.Result.BlockType() {
			add("block", from, to, "removed", nil)
			addBlock(behind, "added")
			break
		}
		add("block", from, to, "edited", nil)
		for _, edit := range d.edits {
			if edit.From < edit.To {
				add("words", it.Pos+edit.From, it.Pos+edit.To, "", nil)
			}
			if len(edit.Content) > 0 {
				add("newWords", it.Pos+edit.To, it.Pos+edit.To, "", render.Inline(nil, inertAll(edit.Content)))
			}
		}
	}
	return marks
}
