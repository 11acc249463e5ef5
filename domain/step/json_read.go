package step

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"stet/domain/doc"
	"stet/domain/fault"
)

// Parse reads a list of steps from ProseMirror's JSON. It refuses what could
// apply to no page; the rest is checked when it is applied.
func Parse(data []byte) (List, error) {
	var steps List
	if err := json.Unmarshal(data, &steps); err != nil {
		return nil, refusal(err)
	}
	return steps, nil
}

// UnmarshalJSONFrom is Parse for decoders.
func (l *List) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	opening, err := dec.ReadToken()
	if err != nil {
		return err
	}
	if opening.Kind() != '[' {
		return invalid("steps must be a list")
	}
	steps := List{}
	for dec.PeekKind() != ']' {
		s, err := readStep(dec)
		if err != nil {
			return inStep(len(steps), refusal(err))
		}
		steps = append(steps, s)
	}
	*l = steps
	_, err = dec.ReadToken()
	return err
}

func refusal(err error) error {
	if refused := fault.From(err); refused != nil {
		return refused
	}
	return invalid("malformed JSON: %.200v", err)
}

// markFields are all that a member of a markSet has, so sets cannot nest.
type markFields struct {
	StepType string   `json:"stepType"`
	From     *int     `json:"from"`
	To       *int     `json:"to"`
	Mark     doc.Mark `json:"mark"`
}

type fields struct {
	markFields

	GapFrom   *int           `json:"gapFrom"`
	GapTo     *int           `json:"gapTo"`
	Insert    *int           `json:"insert"`
	Structure bool           `json:"structure"`
	Pos       *int           `json:"pos"`
	Attr      string         `json:"attr"`
	Value     jsontext.Value `json:"value"`
	Steps     []markFields   `json:"steps"`
	Slice     struct {
		Content   []*doc.Node `json:"content"`
		OpenStart int         `json:"openStart"`
		OpenEnd   int         `json:"openEnd"`
	} `json:"slice"`

	err error // what building the step found wrong
}

func readStep(dec *jsontext.Decoder) (Step, error) {
	var f fields
	if err := json.UnmarshalDecode(dec, &f); err != nil {
		return nil, err
	}
	s := f.step()
	if f.err != nil {
		return nil, f.err
	}
	return s, s.check()
}

func (f *fields) step() Step {
	switch f.StepType {
	case "replace":
		return Replace{f.need("from", f.From), f.need("to", f.To), Slice(f.Slice), f.Structure}
	case "replaceAround":
		return ReplaceAround{
			f.need("from", f.From), f.need("to", f.To), f.need("gapFrom", f.GapFrom), f.need("gapTo", f.GapTo),
			Slice(f.Slice), f.need("insert", f.Insert), f.Structure,
		}
	case "addMark", "removeMark":
		return f.markStep(f.markFields)
	case "markSet":
		set := make(MarkSet, len(f.Steps))
		for i, member := range f.Steps {
			set[i] = f.markStep(member)
		}
		return set
	case "addNodeMark":
		return AddNodeMark{f.need("pos", f.Pos), f.Mark}
	case "removeNodeMark":
		return RemoveNodeMark{f.need("pos", f.Pos), f.Mark}
	case "attr":
		return Attr{f.need("pos", f.Pos), f.Attr, f.value()}
	}
	f.err = invalid("there is no step of type %.40q", f.StepType)
	return nil
}

func (f *fields) markStep(m markFields) Step {
	s := AddMark{f.need("from", m.From), f.need("to", m.To), m.Mark}
	switch m.StepType {
	case "addMark":
		return s
	case "removeMark":
		return RemoveMark(s)
	}
	f.err = notMarkStep()
	return nil
}

func (f *fields) need(name string, number *int) int {
	if number == nil {
		f.err = invalid("the step lacks %q", name)
		return 0
	}
	return *number
}

func (f *fields) value() any {
	var value doc.Value
	if f.Value == nil {
		f.err = invalid(`the step lacks "value"`)
	} else if err := json.Unmarshal(f.Value, &value); err != nil {
		f.err = err
	}
	return value.Any()
}
