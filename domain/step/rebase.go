package step

import "stet/domain/doc"

// Rebase moves steps behind over. Both were made on the same page, and after is
// that page with over applied. It returns the steps that still apply and the
// page with them, exactly as prosemirror-collab does in the browser.
//
// A step that is invalid in itself is dropped like one that lost its place.
func Rebase(steps, over List, after *doc.Node) (List, *doc.Node) {
	// The mapping always leads from the page that the next step was made on to the page that it must apply to.
	mapping := over.Mapping()
	kept := make(List, 0, len(steps))
	var spare route
	for _, s := range steps {
		if s.check() != nil {
			continue
		}
		var redone StepMap
		if mapped := s.Map(mapping); mapped != nil {
			if page, err := mapped.Apply(after); err == nil {
				kept, after, redone = append(kept, mapped), page, mapped.StepMap()
			}
		}
		spare = mapping.surround(s.StepMap(), redone, spare)
	}
	return kept, after
}

// surround makes the mapping begin by taking a step back, and end by making
// its rebased form; redone is nil if it has none. It takes and returns memory to work in.
func (m *Mapping) surround(done, redone StepMap, spare route) route {
	if done == nil {
		return spare
	}
	var mirror StepMap
	if redone != nil {
		mirror = redone.inverse()
	}
	for _, side := range []Side{Left, Right} {
		spare = m.routes[side].then(redone.route(side, nil), spare)
		m.routes[side] = done.inverse().route(side, mirror).then(spare, m.routes[side])
	}
	return spare
}
