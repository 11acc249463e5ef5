package diff

import "stet/domain/doc"

// Edit replaces the positions From to To of the old block by NewFrom to NewTo
// of the new one. Positions count from the start of each block's node.
type Edit struct {
	From, To, NewFrom, NewTo int
	Content                  []*doc.Node // what stands at NewFrom to NewTo
}

// A block of more than a few words reads better as old and new than word by
// word if it keeps little of its text, or has many edits with few tokens between them.
const (
	rewriteSize  = 24
	rewriteShare = 0.35
	manyEdits    = 8
	fewTokens    = 7
)

// Words compares the own text of two versions of a block, tidied for reading.
// It reports a rewrite, with no edits, if too little is the same.
func Words(before, after *doc.Node) (edits []Edit, rewrite bool) {
	olds, news := before.Textblocks(), after.Textblocks()
	if len(olds) != len(news) {
		return nil, true
	}
	oldPos, newPos := textStart(before), textStart(after)
	var oldSize, newSize, kept, keptTokens int
	for i, old := range olds {
		oldSize, newSize, kept = oldSize+old.ContentSize(), newSize+news[i].ContentSize(), kept+old.ContentSize()
		if !doc.EqualNodes(old.Content, news[i].Content) {
			a, b := tokenize(old.Content), tokenize(news[i].Content)
			keptTokens += len(a.keys)
			for _, h := range tidy(hunks(a, b), a) {
				edits = append(edits, Edit{
					From: oldPos + a.pos[h.Start], To: oldPos + a.pos[h.End],
					NewFrom: newPos + b.pos[h.ReplStart], NewTo: newPos + b.pos[h.ReplEnd],
					Content: doc.JoinText(b.appendNodes(nil, h.ReplStart, h.ReplEnd)),
				})
				kept, keptTokens = kept-(a.pos[h.End]-a.pos[h.Start]), keptTokens-(h.End-h.Start)
			}
		}
		oldPos, newPos = oldPos+old.Size(), newPos+news[i].Size()
	}
	shorter, longer := min(oldSize, newSize), max(oldSize, newSize)
	share := float64(kept) / float64(longer)
	// A block that was only added to or cut down keeps most of its shorter side.
	mostlyNew := share < rewriteShare && 2*kept < shorter || len(edits) >= manyEdits && keptTokens < fewTokens*len(edits) && !before.Type.Code
	if mostlyNew && longer > rewriteSize && before.Type != doc.TableRow {
		return nil, true
	}
	return edits, false
}

func textStart(block *doc.Node) int {
	if block.Type.InlineContent {
		return 1
	}
	return 2
}
