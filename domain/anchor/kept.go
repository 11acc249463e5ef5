package anchor

import (
	"math"
	"sort"

	"stet/domain/step"
)

// stretch is positions that steps left alone, by where they start before and after.
type stretch struct{ old, now, size int }

// kept is all such stretches, in order. What lies between two was removed on the one side and put in on the other.
// The first begins before the page and the last never ends.
type kept []stretch

const endless = math.MaxInt32

// keptBy joins halves, as joining one step at a time would cost the square of their number.
func keptBy(steps step.List) kept {
	if len(steps) > 1 {
		return keptBy(steps[:len(steps)/2]).then(keptBy(steps[len(steps)/2:]))
	}
	var k kept
	old, now := -1, -1
	for _, s := range steps {
		for _, r := range s.StepMap() {
			if r.Old+r.New == 0 {
				continue
			}
			if r.Start > old {
				k = append(k, stretch{old, now, r.Start - old})
			}
			old, now = r.Start+r.Old, now+r.Start-old+r.New
		}
	}
	return append(k, stretch{old, now, endless})
}

func (k kept) then(next kept) (both kept) {
	for len(k) > 0 && len(next) > 0 {
		a, b := k[0], next[0]
		if from, to := max(a.now, b.old), min(a.now+a.size, b.old+b.size); from < to {
			both = append(both, stretch{a.old + from - a.now, b.now + from - b.old, to - from})
		}
		if a.now+a.size < b.old+b.size {
			k = k[1:]
		} else {
			next = next[1:]
		}
	}
	return both
}

// within returns the indexes, from first up to end, of the stretches that overlap an old range.
func (k kept) within(from, to int) (first, end int) {
	first = sort.Search(len(k), func(i int) bool { return k[i].old+k[i].size > from })
	for end = first; end < len(k) && k[end].old < to; {
		end++
	}
	return first, end
}

// edit is what lies between two stretches.
type edit struct{ oldFrom, oldTo, from, to int }

// before returns the edit in front of a stretch other than the first.
func (k kept) before(i int) edit {
	return edit{k[i-1].old + k[i-1].size, k[i].old, k[i-1].now + k[i-1].size, k[i].now}
}

// insertions lists the edits that put something in.
func (k kept) insertions() (edits []edit) {
	for i := 1; i < len(k); i++ {
		if e := k.before(i); e.from < e.to {
			edits = append(edits, e)
		}
	}
	return edits
}
