package mirror

import (
	"encoding/binary"
	"slices"
	"time"

	"stet/domain/store"
)

// A file holds no marker of its version, and an editor may save text that it read before the mirror's
// latest writes. So the texts that a file has had since its last save are kept for a time.
const (
	historyLife  = time.Hour
	historySteps = 1024
	historyBytes = 1 << 20
)

// history leads from a file's text back through its earlier ones, the latest last.
type history []rewrite

// rewrite is an earlier text, as its difference from the next.
type rewrite struct {
	Head, Tail int // bytes that the two share
	Middle     []byte
	At         store.Time // when it was replaced
}

func rewriteOf(earlier, later string, at store.Time) rewrite {
	r, most := rewrite{At: at}, min(len(earlier), len(later))
	for r.Head < most && earlier[r.Head] == later[r.Head] {
		r.Head++
	}
	for r.Head+r.Tail < most && earlier[len(earlier)-1-r.Tail] == later[len(later)-1-r.Tail] {
		r.Tail++
	}
	r.Middle = []byte(earlier[r.Head : len(earlier)-r.Tail])
	return r
}

func (r rewrite) undo(later string) string {
	return later[:r.Head] + string(r.Middle) + later[len(later)-r.Tail:]
}

func (h history) recent() history {
	for len(h) > 0 && h[0].At.Add(historyLife) < store.Now() {
		h = h[1:]
	}
	return h
}

// with adds the step from one text to the next. Past its limits it forgets the texts that stood
// for the shortest time, which are the least likely to have been opened.
func (h history) with(earlier, later string) history {
	h = append(slices.Clone(h.recent()), rewriteOf(earlier, later, store.Now()))
	for len(h) > 8 && (len(h) > historySteps || h.size() > historyBytes) {
		brief := 1
		for i := 2; i < len(h)-4; i++ {
			if h[i].At-h[i-1].At < h[brief].At-h[brief-1].At {
				brief = i
			}
		}
		next := later
		for _, r := range slices.Backward(h[brief+1:]) {
			next = r.undo(next)
		}
		h[brief-1] = rewriteOf(h[brief-1].undo(h[brief].undo(next)), next, h[brief-1].At)
		h = slices.Delete(h, brief, brief+1)
	}
	return h
}

func (h history) size() (bytes int) {
	for _, r := range h {
		bytes += len(r.Middle)
	}
	return bytes
}

// originOf returns the text that a save was made from. That is the latest, unless the save is nearer
// to an earlier one and shows next to nothing of what was written since.
func (h history) originOf(saved, latest string) string {
	if h = h.recent(); len(h) == 0 {
		return latest
	}
	fromSaved, fromLatest := distance{runs: map[uint64]int{}}, distance{runs: map[uint64]int{}}
	fromSaved.count(padded(saved), -1)
	fromSaved.count(padded(latest), 1)
	origin, text, start, nearest := latest, latest, fromSaved.total, fromSaved.total
	for _, r := range slices.Backward(h) {
		later, earlier := padded(text), r.undo(text)
		for _, d := range []*distance{&fromSaved, &fromLatest} {
			d.count(later[r.Head:len(later)-r.Tail], -1)
			d.count(padded(earlier)[r.Head:len(earlier)+2*len(padding)-r.Tail], 1)
		}
		if text = earlier; text == saved {
			return text
		}
		if fromSaved.total < nearest && 5*(start-fromSaved.total) >= 3*fromLatest.total {
			origin, nearest = text, fromSaved.total
		}
	}
	return origin
}

// distance counts the runs of eight bytes that one text has more or less often than another.
type distance struct {
	runs  map[uint64]int
	total int
}

const padding = "\x00\x00\x00\x00\x00\x00\x00"

func padded(text string) string { return padding + text + padding }

func (d *distance) count(text string, sign int) {
	for bytes := []byte(text); len(bytes) >= 8; bytes = bytes[1:] {
		run := binary.LittleEndian.Uint64(bytes)
		was := d.runs[run]
		if d.runs[run] = was + sign; was*sign < 0 {
			d.total--
		} else {
			d.total++
		}
	}
}
