package step

import (
	"strconv"

	"github.com/go-json-experiment/json"
)

// MarshalJSON writes the steps in ProseMirror's JSON.
func (l List) MarshalJSON() ([]byte, error) { return l.AppendJSON(nil), nil }

// AppendJSON is MarshalJSON into a buffer.
func (l List) AppendJSON(out []byte) []byte { return appendAll(out, l) }

// AppendJSON implements Step.
func (s Replace) AppendJSON(out []byte) []byte {
	return begin(out, "replace").span(s.From, s.To).slice(s.Slice, s.Structure).end()
}

// AppendJSON implements Step.
func (s ReplaceAround) AppendJSON(out []byte) []byte {
	return begin(out, "replaceAround").span(s.From, s.To).
		number("gapFrom", s.GapFrom).number("gapTo", s.GapTo).number("insert", s.Insert).
		slice(s.Slice, s.Structure).end()
}

// AppendJSON implements Step.
func (s AddMark) AppendJSON(out []byte) []byte {
	return begin(out, "addMark").span(s.From, s.To).value("mark", s.Mark).end()
}

// AppendJSON implements Step.
func (s RemoveMark) AppendJSON(out []byte) []byte {
	return begin(out, "removeMark").span(s.From, s.To).value("mark", s.Mark).end()
}

// AppendJSON implements Step.
func (s MarkSet) AppendJSON(out []byte) []byte {
	return object(appendAll(begin(out, "markSet").key("steps"), s)).end()
}

// AppendJSON implements Step.
func (s AddNodeMark) AppendJSON(out []byte) []byte {
	return begin(out, "addNodeMark").number("pos", s.Pos).value("mark", s.Mark).end()
}

// AppendJSON implements Step.
func (s RemoveNodeMark) AppendJSON(out []byte) []byte {
	return begin(out, "removeNodeMark").number("pos", s.Pos).value("mark", s.Mark).end()
}

// AppendJSON implements Step.
func (s Attr) AppendJSON(out []byte) []byte {
	return begin(out, "attr").number("pos", s.Pos).value("attr", s.Name).value("value", s.Value).end()
}

// object is a buffer that ends in a JSON object with at least one member, not yet closed.
type object []byte

func begin(out []byte, stepType string) object { return append(out, `{"stepType":"`+stepType+`"`...) }

func (o object) end() []byte { return append(o, '}') }

func (o object) key(name string) object { return append(o, `,"`+name+`":`...) }

func (o object) number(name string, n int) object {
	return strconv.AppendInt(o.key(name), int64(n), 10)
}

func (o object) span(from, to int) object { return o.number("from", from).number("to", to) }

func (o object) value(name string, value any) object {
	encoded, _ := json.Marshal(value) // marks and attribute values all have a JSON form
	return append(o.key(name), encoded...)
}

func (o object) slice(s Slice, structure bool) object {
	if len(s.Content) > 0 {
		o = appendAll(append(o, `,"slice":{"content":`...), s.Content)
		if s.OpenStart > 0 {
			o = o.number("openStart", s.OpenStart)
		}
		if s.OpenEnd > 0 {
			o = o.number("openEnd", s.OpenEnd)
		}
		o = o.end()
	}
	if structure {
		o = append(o.key("structure"), "true"...)
	}
	return o
}

func appendAll[T interface{ AppendJSON(out []byte) []byte }](out []byte, items []T) []byte {
	out = append(out, '[')
	for i, item := range items {
		if i > 0 {
			out = append(out, ',')
		}
		out = item.AppendJSON(out)
	}
	return append(out, ']')
}
