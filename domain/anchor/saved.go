package anchor

import "stet/domain/doc"

// Saved is an anchor without positions, which can be carried to any page that has its text.
type Saved struct {
	Attached bool   `json:"attached"`
	Words    flat   `json:"words,omitzero"`
	Home     string `json:"home,omitzero"`
	Trace    *Trace `json:"trace,omitzero"` // nil for the page as a whole
}

// Save describes an anchor by its block, its text and what stands around it.
func (s *Sheet) Save(a Anchor) Saved {
	saved := Saved{Attached: a.Lost == nil, Words: a.Words, Home: a.Home}
	if a.Lost != nil {
		trace := *a.Lost
		trace.Version, saved.Trace = 0, &trace
	} else if a.To > 0 {
		saved.Trace = s.trace(&a)
	}
	return saved
}

// IsValid reports whether Save can have made it.
func (s Saved) IsValid() bool {
	t := s.Trace
	if t == nil {
		return s.Words == "" && s.Home == ""
	}
	return s.Words.size() <= MaxWords && t.Text.size() <= 2*MaxWords && max(t.Before.size(), t.After.size()) <= contextSize &&
		t.Offset >= 0 && t.Offset <= doc.MaxSize && t.Version == 0 && (t.Block == "" || doc.ValidID(t.Block)) && (s.Home == "" || doc.ValidID(s.Home))
}

// Restore finds saved anchors on a page.
func Restore(page *doc.Node, saved []Saved) []Anchor {
	c := &commit{after: NewSheet(page), version: 1, insertions: []edit{{to: page.ContentSize()}}}
	anchors := make([]Anchor, len(saved))
	for i, s := range saved {
		a := &anchors[i]
		if *a = (Anchor{Words: s.Words, Home: s.Home, Lost: s.Trace}); s.Attached && s.Trace != nil && !c.after.comeHome(a) {
			c.refind(a, s.Trace, "")
		}
	}
	return anchors
}
