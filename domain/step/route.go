package step

import (
	"math"
	"sort"
)

// A route says where every position lands after some steps. It is their maps
// worked out into stretches, so its length follows the number of places that
// differ between the two pages, not the number of steps that led there.
type route []stretch

// A stretch is the positions from from up to, but without, end.
type stretch struct {
	from, end int
	lands     int // where from lands
	slope     int // 1 if the positions keep their distances, 0 if all land on one
	fate      fate
}

// fate is the worst that happened around a position on its way.
type fate int

const (
	intact    fate = iota
	bereft         // what followed it was removed
	swallowed      // it lay inside something that was removed
	mirrored       // it lay inside a step's own content, and lands is already its place in the rebased step's
)

const far = math.MaxInt / 4

func (s stretch) land(pos int) int { return s.lands + s.slope*(pos-s.from) }

// route works the map out for one side. If the map takes a step back, mirror
// may give the ranges where that step's content is put in again.
func (m StepMap) route(side Side, mirror StepMap) route {
	r := make(route, 0, 3*len(m)+1)
	next, shift := -far, 0
	// Where two ranges touch, the position between them belongs to the first.
	add := func(s stretch) {
		if s.from < next {
			s.from, s.lands = next, s.land(next)
		}
		if s.from < s.end {
			r, next = r.add(s), s.end
		}
	}
	for i, changed := range m {
		start, end := changed.Start, changed.Start+changed.Old
		newStart, newEnd := start+shift, start+shift+changed.New
		add(stretch{next, start, next + shift, 1, intact})
		switch {
		case side == Left && mirror != nil:
			add(stretch{start, start + 1, newStart, 0, intact})
			add(stretch{start + 1, end + 1, mirror[i].Start + 1, 1, mirrored})
		case side == Left:
			add(stretch{start, start + 1, newStart, 0, intact})
			add(stretch{start + 1, end, newStart, 0, swallowed})
		case mirror != nil:
			add(stretch{start, end, mirror[i].Start, 1, mirrored})
		default:
			add(stretch{start, min(start+1, end), newStart, 0, bereft})
			add(stretch{start + 1, end, newEnd, 0, swallowed})
		}
		add(stretch{end, end + 1, newEnd, 0, intact})
		shift += changed.New - changed.Old
	}
	add(stretch{next, far, next + shift, 1, intact})
	return r
}

// add appends a stretch, or lengthens the last if the new one carries it on.
func (r route) add(s stretch) route {
	if len(r) == 0 || r[len(r)-1].fate != s.fate {
		return append(r, s)
	}
	last := &r[len(r)-1]
	slope := s.lands - last.land(last.end-1)
	if slope != 0 && slope != 1 || !last.allows(slope) || !s.allows(slope) {
		return append(r, s)
	}
	last.end, last.slope = s.end, slope
	return r
}

// A single position lies on any slope.
func (s stretch) allows(slope int) bool { return s.slope == slope || s.end == s.from+1 }

func (r route) find(pos int) int {
	return sort.Search(len(r)-1, func(i int) bool { return r[i].end > pos })
}

func (r route) at(pos int) (int, fate) {
	s := r[r.find(pos)]
	return s.land(pos), s.fate
}

// then returns the route that takes r first and next after it. It may reuse the memory of spare.
func (r route) then(next, spare route) route {
	joined := spare[:0]
	for _, s := range r {
		if s.fate == mirrored {
			s.fate = intact
			joined = joined.add(s)
			continue
		}
		for i := next.find(s.lands); s.from < s.end; i++ {
			onward, end := next[i], s.end
			if s.slope == 1 && i < len(next)-1 {
				end = min(end, s.from+onward.end-s.lands)
			}
			joined = joined.add(stretch{s.from, end, onward.land(s.lands), s.slope * onward.slope, max(s.fate, onward.fate)})
			s.from, s.lands = end, s.land(end)
		}
	}
	return joined
}
