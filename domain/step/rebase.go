package step

import "stet/domain/doc"

// Rebase moves steps behind over. Both were made on the same page, and after is
// that page with over applied. It returns the steps that still apply and the
// page with them, exactly as prosemirror-collab does in the browser.
//
// A step that is invalid in itself is dropped like one that lost its place, and so are those past MaxEffort.
func Rebase(steps, over List, after *doc.Node) (List, *doc.Node) {
	// The mapping always leads from the page that the next step was made on to the page that it must apply to.
	mapping := over.Mapping()
	kept := make(List, 0, len(steps))
	var effort Effort
	for i, s := range steps {
		if s.check() != nil {
			continue
		}
		var redone StepMap
		if mapped := s.Map(mapping); mapped != nil {
			if !effort.Spend(mapped, after) {
				break
			}
			if page, err := mapped.Apply(after); err == nil {
				kept, after, redone = append(kept, mapped), page, mapped.StepMap()
			}
		}
		if i < len(steps)-1 {
			mapping.surround(s.StepMap(), redone)
		}
	}
	return kept, after
}

// A layer is some neighbouring steps of a batch: the way back over them as they
// were made, and the way forward over them as they were rebased.
type layer struct {
	steps         int
	back, forward route
}

// surround makes the mapping begin by taking a step back, and end by making
// its rebased form; redone is nil if it has none. Layers of equal size are
// merged, so a batch of n steps has about log n of them and costs n log n.
func (m *Mapping) surround(done, redone StepMap) {
	if done == nil {
		return
	}
	var mirror StepMap
	if redone != nil {
		mirror = redone.inverse()
	}
	for _, side := range []Side{Left, Right} {
		layers, outer := m.layers[side], layer{1, done.inverse().route(side, mirror), redone.route(side, nil)}
		for last := len(layers) - 1; last >= 0 && layers[last].steps == outer.steps; last-- {
			layers, outer = layers[:last], outer.around(layers[last])
		}
		m.layers[side] = append(layers, outer)
	}
}

func (l layer) around(inner layer) layer {
	back := make(route, 0, len(l.back)+len(inner.back))
	for _, s := range l.back {
		if s.mirrored {
			back = back.add(s)
			continue
		}
		for piece := range inner.back.onward(s) {
			if !piece.mirrored {
				back = back.add(piece)
				continue
			}
			for landed := range l.forward.onward(piece) {
				back = back.add(landed)
			}
		}
	}
	return layer{l.steps + inner.steps, back, inner.forward.then(l.forward)}
}
