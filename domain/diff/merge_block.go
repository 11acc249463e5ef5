package diff

import (
	"slices"

	"stet/domain/doc"
)

// mergeBlock merges the own parts of a block: its type, each attribute, and its text.
func mergeBlock(base, want, now *doc.Node) (*doc.Node, bool) {
	if now.Equal(base) {
		return want, true
	}
	merged, ok := mergeShape(base, want, now)
	if !ok {
		return nil, false
	}
	head, ok := mergeAttrs(merged.Head(), doc.Meta, base.Head(), want.Head(), now.Head())
	if !ok {
		return nil, false
	}
	merged = merged.WithHead(head)

	bases, wants, nows := base.Textblocks(), want.Textblocks(), now.Textblocks()
	if len(bases) != len(wants) || len(bases) != len(nows) {
		return nil, false
	}
	texts := slices.Clone(merged.Textblocks())
	for i := range texts {
		if merged.Type == doc.TableRow {
			if texts[i], ok = mergeShape(bases[i], wants[i], nows[i]); !ok {
				return nil, false
			}
		}
		content, ok := mergeText(bases[i].Content, wants[i].Content, nows[i].Content)
		if !ok || texts[i].Type.CheckContent(content) != nil {
			return nil, false
		}
		texts[i] = texts[i].WithContent(content)
	}
	return merged.WithTextblocks(texts), true
}

// mergeShape settles a node's type and the attributes that go with that type.
func mergeShape(base, want, now *doc.Node) (*doc.Node, bool) {
	switch {
	case base.Type == want.Type && want.Type == now.Type:
		return mergeAttrs(now, shapeAttrs(now), base, want, now)
	case sameShape(base, want), sameShape(want, now):
		return now, true
	}
	return want, sameShape(base, now)
}

func sameShape(a, b *doc.Node) bool {
	return a.Type == b.Type &&
		!slices.ContainsFunc(shapeAttrs(a), func(name string) bool { return !doc.SameValue(a.Attr(name), b.Attr(name)) })
}

func shapeAttrs(n *doc.Node) []string {
	return slices.DeleteFunc(n.Type.AttrNames(), func(name string) bool { return slices.Contains(doc.Meta, name) })
}

func mergeAttrs(into *doc.Node, names []string, base, want, now *doc.Node) (*doc.Node, bool) {
	for _, name := range names {
		was, wanted, value := base.Attr(name), want.Attr(name), now.Attr(name)
		if doc.SameValue(was, value) {
			value = wanted
		} else if !doc.SameValue(was, wanted) && !doc.SameValue(wanted, value) {
			return nil, false
		}
		into = into.WithAttr(name, value)
	}
	return into, true
}
