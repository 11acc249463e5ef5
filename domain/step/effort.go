package step

import (
	"slices"

	"stet/domain/doc"
	"stet/domain/fault"
)

// Effort measures the work of applying steps one by one. A step copies the
// text that it lands in, and the list of children of each node around it.
type Effort int

// MaxEffort bounds one batch, whose cost would otherwise be its length times that of the page.
const MaxEffort Effort = 50_000_000

// A child that is only copied counts 1.
const (
	bytesPerEffort = 16
	effortOfNode   = 16 // that a step makes anew
)

// TooMuchEffort is the refusal of a batch past MaxEffort.
func TooMuchEffort() error {
	return fault.New(fault.TooLarge, "one edit has too many steps for so long a block or page (an effort of over %d million); change a smaller part at once", MaxEffort/1_000_000)
}

// Spend adds the effort of a step on a page, and reports whether any was left for it. So a lone step always passes.
func (e *Effort) Spend(s Step, page *doc.Node) bool {
	if set, is := s.(MarkSet); is {
		return e.SpendAll(List(set), page)
	}
	if *e > MaxEffort {
		return false
	}
	from, to := extent(s)
	*e += effortIn(page, from, to)
	return true
}

// SpendAll is Spend for steps that are not applied on the way, which makes it a quick estimate.
func (e *Effort) SpendAll(steps List, page *doc.Node) bool {
	return !slices.ContainsFunc(steps, func(s Step) bool { return !e.Spend(s, page) })
}

func effortIn(node *doc.Node, from, to int) Effort {
	effort := Effort(effortOfNode + len(node.Content) + len(node.Text)/bytesPerEffort)
	for _, child := range node.Content {
		if to < 0 {
			break
		}
		if from <= child.Size() {
			effort += effortIn(child, from-1, to-1)
		}
		from, to = from-child.Size(), to-child.Size()
	}
	return effort
}
