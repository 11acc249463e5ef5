// Package step owns ProseMirror's steps: edits as values that can be applied,
// inverted, mapped over other edits and stored. It gives the same results as
// the editor does, but trusts nothing in a step: a page that comes out of
// Apply passes Check if the page that went in did.
//
// It may import doc and fault, and nothing else of Stet's.
package step

import (
	"slices"

	"stet/domain/doc"
	"stet/domain/fault"
)

// Step is one edit. Positions count as in the editor: one for each UTF-16 unit
// of text, each leaf, and each opening and closing of any other node.
type Step interface {
	// Apply returns the page with the edit made, or a refusal.
	Apply(page *doc.Node) (*doc.Node, error)
	// Invert returns the step that takes this one back. This one must apply to before.
	Invert(before *doc.Node) Step
	// Map returns the step as it reads after other edits, or nil if they removed what it acts on.
	Map(over *Mapping) Step
	// StepMap says which positions the step replaces.
	StepMap() StepMap
	// AppendJSON writes the step in ProseMirror's JSON.
	AppendJSON(out []byte) []byte

	// check refuses a step that could apply to no page.
	check() error
}

// List is steps in order, each made on the page that the one before it left.
type List []Step

// TouchesIDs reports whether the steps could leave a block without an id, or
// two with one. Only new blocks and new ids can, and typing into the blank
// paragraph of an empty page, which has no id yet.
func (l List) TouchesIDs(before *doc.Node) bool {
	return before.Content[len(before.Content)-1].ID() == "" || slices.ContainsFunc(l, func(s Step) bool {
		switch s := s.(type) {
		case Replace:
			return s.Slice.holdsBlocks()
		case ReplaceAround:
			return s.Slice.holdsBlocks()
		case Attr:
			return s.Name == "id"
		}
		return false
	})
}

func inStep(index int, err error) error { return fault.Within(err, "step %d", index+1) }

func invalid(format string, args ...any) error {
	return fault.New(fault.InvalidRequest, format, args...)
}

// checkPositions refuses positions that are out of order, or that no page has.
func checkPositions(positions ...int) error {
	for i, pos := range positions {
		if pos < 0 || pos > doc.MaxSize {
			return outside(pos)
		}
		if i > 0 && pos < positions[i-1] {
			return invalid("the range from %d to %d runs backwards", positions[i-1], pos)
		}
	}
	return nil
}

func outside(pos int) error { return invalid("position %d is outside the page", pos) }
