package doc

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"stet/domain/fault"
)

// Attrs gives attribute values by name: nil, string, int, bool, []string or
// []int. Those left out take their defaults.
type Attrs map[string]any

type attr struct {
	name  string
	value any
}

// attrList holds only what differs from the defaults, sorted by name, so equal
// attributes are equal lists.
type attrList []attr

func (l attrList) equal(other attrList) bool {
	return slices.EqualFunc(l, other, func(a, b attr) bool { return a.name == b.name && SameValue(a.value, b.value) })
}

func (l attrList) get(rules attrRules, name string) any {
	for _, a := range l {
		if a.name == name {
			return a.value
		}
	}
	if rule := rules.find(name); rule != nil {
		return rule.Default.value
	}
	return nil
}

func (l attrList) with(rules attrRules, name string, value any) attrList {
	rule := rules.known(name)
	at, found := slices.BinarySearchFunc(l, name, func(a attr, name string) int { return strings.Compare(a.name, name) })
	rest := l[at:]
	if found {
		rest = rest[1:]
	}
	if SameValue(value, rule.Default.value) {
		return slices.Concat(l[:at], rest)
	}
	return slices.Concat(l[:at], attrList{{rule.Name, value}}, rest)
}

// SameValue compares two attribute values.
func SameValue(a, b any) bool {
	switch a := a.(type) {
	case []string:
		b, ok := b.([]string)
		return ok && slices.Equal(a, b)
	case []int:
		b, ok := b.([]int)
		return ok && slices.Equal(a, b)
	}
	return a == b
}

// Value is an attribute value as JSON carries it.
type Value struct{ value any }

// Any returns the value in the form that Attrs takes.
func (v Value) Any() any { return v.value }

// UnmarshalJSONFrom reads null, a string, a whole number, a boolean, or a list
// of strings or of whole numbers.
func (v *Value) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if dec.PeekKind() == '[' {
		return v.readList(dec)
	}
	token, err := dec.ReadToken()
	if err != nil {
		return err
	}
	switch token.Kind() {
	case 'n':
		v.value = nil
	case '"':
		v.value = token.String()
	case 't', 'f':
		v.value = token.Bool()
	case '0':
		number, err := token.Int()
		if err != nil || number > math.MaxInt32 || number < math.MinInt32 {
			return fault.New(fault.InvalidRequest, "the attribute value %s is not a small whole number", token.String())
		}
		v.value = int(number)
	default:
		return fault.New(fault.InvalidRequest, "an attribute's value cannot be an object")
	}
	return nil
}

func (v *Value) readList(dec *jsontext.Decoder) error {
	raw, err := dec.ReadValue()
	if err != nil {
		return err
	}
	words, numbers := []string{}, []int{}
	switch {
	case string(raw) == "[]" || json.Unmarshal(raw, &words) == nil:
		v.value = words
	case json.Unmarshal(raw, &numbers) == nil:
		v.value = numbers
	default:
		return fault.New(fault.InvalidRequest, "an attribute's list must hold only strings or only whole numbers")
	}
	return nil
}

type attrRule struct {
	Name    string   `json:"name"`
	Default Value    `json:"default"`
	Types   []string `json:"types"`
	OneOf   []string `json:"oneOf"`
	Min     *int     `json:"min"`
	Max     *int     `json:"max"`
}

type attrRules []attrRule

func (rules attrRules) find(name string) *attrRule {
	for i := range rules {
		if rules[i].Name == name {
			return &rules[i]
		}
	}
	return nil
}

func (rules attrRules) known(name string) *attrRule {
	rule := rules.find(name)
	if rule == nil {
		panic("doc: no attribute " + name)
	}
	return rule
}

func (rules attrRules) list(attrs Attrs) attrList {
	var list attrList
	for name, value := range attrs {
		if rule := rules.known(name); !SameValue(value, rule.Default.value) {
			list = append(list, attr{rule.Name, value})
		}
	}
	slices.SortFunc(list, func(a, b attr) int { return strings.Compare(a.name, b.name) })
	return list
}

func (rules attrRules) check(owner, name string, value any) error {
	rule := rules.find(name)
	if rule == nil {
		return fault.New(fault.InvalidRequest, "%s has no attribute %.40q", owner, name)
	}
	return rule.check(owner, value)
}

func (r *attrRule) check(owner string, value any) error {
	kind := "null"
	switch value := value.(type) {
	case string:
		kind = "string"
		if len(r.OneOf) > 0 && !slices.Contains(r.OneOf, value) {
			return fault.New(fault.InvalidRequest, "the %s of %s must be one of %s", r.Name, owner, fmt.Sprintf("%q", r.OneOf))
		}
	case int:
		kind = "number"
		if r.Min != nil && r.Max != nil && (value < *r.Min || value > *r.Max) {
			return fault.New(fault.InvalidRequest, "the %s of %s must be from %d to %d", r.Name, owner, *r.Min, *r.Max)
		}
	case bool:
		kind = "boolean"
	case []string:
		kind = "strings"
	case []int:
		kind = "numbers"
	}
	if !slices.Contains(r.Types, kind) {
		return fault.New(fault.InvalidRequest, "the %s of %s must be of type %s", r.Name, owner, strings.Join(r.Types, " or "))
	}
	return nil
}

// CheckAttr refuses an attribute that the type lacks, or a value that it does not take.
func (t *Type) CheckAttr(name string, value any) error { return t.attrs.check(t.Name, name, value) }

// AttrNames lists the type's attributes.
func (t *Type) AttrNames() []string {
	names := make([]string, len(t.attrs))
	for i, rule := range t.attrs {
		names[i] = rule.Name
	}
	return names
}
