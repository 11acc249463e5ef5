package doc

import "slices"

// MarkType is a kind of formatting.
type MarkType struct {
	Name string

	rank  int
	attrs attrRules
	alone Marks // the set of only this mark, which all such text shares
}

// Mark is formatting on text or on an inline node.
type Mark struct {
	Type  *MarkType
	attrs attrList
}

// NewMark makes a mark. attrs may be nil.
func NewMark(t *MarkType, attrs Attrs) Mark { return Mark{Type: t, attrs: t.attrs.list(attrs)} }

// Str returns a string attribute.
func (m Mark) Str(name string) string {
	value, _ := m.attrs.get(m.Type.attrs, name).(string)
	return value
}

// Equal compares type and attributes.
func (m Mark) Equal(other Mark) bool { return m.Type == other.Type && m.attrs.equal(other.attrs) }

// Marks is a set of marks in rank order, at most one of each type.
type Marks []Mark

// Equal compares two sets.
func (s Marks) Equal(other Marks) bool { return slices.EqualFunc(s, other, Mark.Equal) }

// Has reports whether the set holds that very mark.
func (s Marks) Has(mark Mark) bool { return slices.ContainsFunc(s, mark.Equal) }

// Find returns the set's mark of a type.
func (s Marks) Find(t *MarkType) (Mark, bool) {
	for _, mark := range s {
		if mark.Type == t {
			return mark, true
		}
	}
	return Mark{}, false
}

// With returns the set with mark in place of any other of its type.
func (s Marks) With(mark Mark) Marks {
	if len(s) == 0 && len(mark.attrs) == 0 {
		return mark.Type.alone
	}
	at, found := slices.BinarySearchFunc(s, mark, func(a, b Mark) int { return a.Type.rank - b.Type.rank })
	rest := s[at:]
	if found {
		rest = rest[1:]
	}
	return slices.Concat(s[:at], Marks{mark}, rest)
}

// Without returns the set less that very mark.
func (s Marks) Without(mark Mark) Marks {
	at := slices.IndexFunc(s, mark.Equal)
	if at < 0 {
		return s
	}
	return slices.Concat(s[:at], s[at+1:])
}
