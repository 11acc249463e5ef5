package step

// Range says that Old positions at Start gave way to New ones.
type Range struct{ Start, Old, New int }

// StepMap is the ranges that one step replaces, in order, by their positions before it.
type StepMap []Range //nolint:revive // ProseMirror's name, and Map is the verb

func (m StepMap) inverse() StepMap {
	inverse, shift := make(StepMap, len(m)), 0
	for i, r := range m {
		inverse[i] = Range{r.Start + shift, r.New, r.Old}
		shift += r.New - r.Old
	}
	return inverse
}

// Side says which neighbour a position stays with when content is put in at it.
type Side int

// The sides.
const (
	Left Side = iota
	Right
)

// Mapping takes positions in one version of a page to those in another.
type Mapping struct {
	routes [2]route   // by side
	layers [2][]layer // by side, from the inside out; only during a rebase
}

// Mapping leads from the page before the steps to the page after them.
func (l List) Mapping() *Mapping { return &Mapping{routes: [2]route{l.route(Left), l.route(Right)}} }

// route joins halves, as joining one step at a time would cost the square of their number.
func (l List) route(side Side) route {
	switch len(l) {
	case 0:
		return StepMap{}.route(side, nil)
	case 1:
		return l[0].StepMap().route(side, nil)
	}
	return l[:len(l)/2].route(side).then(l[len(l)/2:].route(side))
}

// Map returns where a position lands.
func (m *Mapping) Map(pos int, side Side) int {
	pos, _ = m.follow(pos, side)
	return pos
}

// follow goes back through the layers until one mirrors the position, or else
// along the route at their heart, and forward through the same layers again.
func (m *Mapping) follow(pos int, side Side) (int, fate) {
	layers, worst := m.layers[side], intact
	next := len(layers)
	for ; next > 0; next-- {
		s := layers[next-1].back.carry(&pos)
		if worst = max(worst, s.fate); s.mirrored {
			break
		}
	}
	if next == 0 {
		worst = max(worst, m.routes[side].carry(&pos).fate)
	}
	for _, l := range layers[next:] {
		worst = max(worst, l.forward.carry(&pos).fate)
	}
	return pos, worst
}

// span maps a range so that it takes in nothing new at its edges. It is gone if both ends lay inside removed content.
func (m *Mapping) span(from, to int) (newFrom, newTo int, gone bool) {
	newFrom, fromFate := m.follow(from, Right)
	newTo, toFate := m.follow(to, Left)
	return newFrom, newTo, fromFate == swallowed && toFate == swallowed
}

// node maps the start of a node, and reports whether the node is still there.
func (m *Mapping) node(pos int) (int, bool) {
	pos, fate := m.follow(pos, Right)
	return pos, fate == intact
}
