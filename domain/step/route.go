package step

import (
	"iter"
	"math"
	"sort"
)

// A route says where every position lands after some steps. It is their maps
// worked out into stretches, so that a search finds what would take a walk through them all.
type route []stretch

// A stretch is the positions from from up to, but without, end.
type stretch struct {
	from, end int
	lands     int // where from lands
	slope     int // 1 if the positions keep their distances, 0 if all land on one
	fate      fate
	mirrored  bool // it lay in content that a step put in, and lands in the same content of the rebased step
}

// fate is the worst that happened around a position on its way.
type fate int

const (
	intact    fate = iota
	bereft         // what followed it was removed
	swallowed      // it lay inside something that was removed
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
		add(stretch{next, start, next + shift, 1, intact, false})
		switch {
		case side == Left && mirror != nil:
			add(stretch{start, start + 1, newStart, 0, intact, false})
			add(stretch{start + 1, end + 1, mirror[i].Start + 1, 1, intact, true})
		case side == Left:
			add(stretch{start, start + 1, newStart, 0, intact, false})
			add(stretch{start + 1, end, newStart, 0, swallowed, false})
		case mirror != nil:
			add(stretch{start, end, mirror[i].Start, 1, intact, true})
		default:
			add(stretch{start, min(start+1, end), newStart, 0, bereft, false})
			add(stretch{start + 1, end, newEnd, 0, swallowed, false})
		}
		add(stretch{end, end + 1, newEnd, 0, intact, false})
		shift += changed.New - changed.Old
	}
	add(stretch{next, far, next + shift, 1, intact, false})
	return r
}

// add appends a stretch, or lengthens the last if the new one carries it on.
func (r route) add(s stretch) route {
	if len(r) == 0 || r[len(r)-1].fate != s.fate || r[len(r)-1].mirrored != s.mirrored {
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

// carry takes pos along the route, and returns the stretch that did it.
func (r route) carry(pos *int) stretch {
	s := r[r.find(*pos)]
	*pos = s.land(*pos)
	return s
}

// onward yields the pieces that s falls into when it goes on along the route.
func (r route) onward(s stretch) iter.Seq[stretch] {
	return func(yield func(stretch) bool) {
		for i := r.find(s.lands); s.from < s.end; i++ {
			next, end := r[i], s.end
			if s.slope == 1 && i < len(r)-1 {
				end = min(end, s.from+next.end-s.lands)
			}
			piece := stretch{s.from, end, next.land(s.lands), s.slope * next.slope, max(s.fate, next.fate), s.mirrored || next.mirrored}
			if !yield(piece) {
				return
			}
			s.from, s.lands = end, s.land(end)
		}
	}
}

// then returns the route that takes r first and next after it.
func (r route) then(next route) route {
	joined := make(route, 0, len(r)+len(next))
	for _, s := range r {
		for piece := range next.onward(s) {
			joined = joined.add(piece)
		}
	}
	return joined
}
