package doc

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"stet/domain/fault"
)

// Parse reads a whole page from ProseMirror's JSON and checks it.
func Parse(data []byte) (*Node, error) {
	page := new(Node)
	if err := json.Unmarshal(data, page); err != nil {
		if refusal := fault.From(err); refusal != nil {
			return nil, refusal
		}
		return nil, fault.New(fault.InvalidRequest, "the page is not valid JSON: %v", err)
	}
	if page.Type != Doc {
		return nil, fault.New(fault.InvalidRequest, "a page must be a node of type doc")
	}
	return page, page.Check()
}

// UnmarshalJSONFrom reads a node, checking its types and attributes but not
// how it is nested: the nodes at the edges of a step's slice may be incomplete.
func (n *Node) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	read, err := readNode(dec, 0)
	if err == nil {
		*n = *read
	}
	return err
}

// UnmarshalJSONFrom reads a mark, checking its type and attributes.
func (m *Mark) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	var read fields
	if err := read.from(dec, 0); err != nil {
		return err
	}
	t := markTypes[read.name]
	if t == nil {
		return fault.New(fault.InvalidRequest, "there is no mark of type %.40q", read.name)
	}
	attrs, err := read.checkedAttrs(t.attrs)
	*m = Mark{Type: t, attrs: attrs}
	return err
}

func readNode(dec *jsontext.Decoder, depth int) (*Node, error) {
	var read fields
	if err := read.from(dec, depth); err != nil {
		return nil, err
	}
	t := types[read.name]
	switch {
	case t == nil:
		return nil, fault.New(fault.InvalidRequest, "there is no node of type %.40q", read.name)
	case (t == Text) != (read.text != ""):
		return nil, fault.New(fault.InvalidRequest, "text nodes, and no others, must have text")
	case t.Leaf && len(read.content) > 0:
		return nil, fault.New(fault.InvalidRequest, "%s cannot have content", t.Name)
	}
	attrs, err := read.checkedAttrs(t.attrs)
	if t == Text {
		return NewText(read.text, read.marks), err
	}
	return build(t, attrs, read.marks, read.content), err
}

// fields are the members of a node or mark, which may come in any order.
type fields struct {
	name, text string
	attrs      []attr
	marks      Marks
	content    []*Node
}

func (f *fields) from(dec *jsontext.Decoder, depth int) error {
	if depth > MaxDepth {
		return TooDeep()
	}
	return readEach(dec, '{', "a node or mark must be an object", func() error {
		key, err := dec.ReadToken()
		if err != nil {
			return err
		}
		switch name := key.String(); name {
		case "type":
			f.name, err = readString(dec)
		case "text":
			f.text, err = readString(dec)
		case "attrs":
			err = readEach(dec, '{', "attrs must be an object", func() error { return f.readAttr(dec) })
		case "marks":
			err = readEach(dec, '[', "marks must be a list", func() error { return f.readMark(dec) })
		case "content":
			err = readEach(dec, '[', "content must be a list", func() error {
				child, err := readNode(dec, depth+1)
				f.content = append(f.content, child)
				return err
			})
		default:
			err = fault.New(fault.InvalidRequest, "a node or mark has only type, attrs, marks, content and text")
		}
		return err
	})
}

func (f *fields) readAttr(dec *jsontext.Decoder) error {
	name, err := readString(dec)
	if err != nil {
		return err
	}
	var value Value
	err = value.UnmarshalJSONFrom(dec)
	f.attrs = append(f.attrs, attr{name, value.value})
	return err
}

func (f *fields) readMark(dec *jsontext.Decoder) error {
	var mark Mark
	if err := mark.UnmarshalJSONFrom(dec); err != nil {
		return err
	}
	if _, twice := f.marks.Find(mark.Type); twice {
		return fault.New(fault.InvalidRequest, "a node has the mark %s twice", mark.Type.Name)
	}
	f.marks = f.marks.With(mark)
	return nil
}

func (f *fields) checkedAttrs(rules attrRules) (attrList, error) {
	var list attrList
	for _, a := range f.attrs {
		if err := rules.check(f.name, a.name, a.value); err != nil {
			return nil, err
		}
		list = list.with(rules, a.name, a.value)
	}
	return list, nil
}

// readEach calls read until the object or list that opens here has ended.
func readEach(dec *jsontext.Decoder, opening jsontext.Kind, otherwise string, read func() error) error {
	token, err := dec.ReadToken()
	if err != nil {
		return err
	}
	if token.Kind() != opening {
		return fault.New(fault.InvalidRequest, "%s", otherwise)
	}
	for kind := dec.PeekKind(); kind != '}' && kind != ']'; kind = dec.PeekKind() {
		if err := read(); err != nil {
			return err
		}
	}
	_, err = dec.ReadToken()
	return err
}

func readString(dec *jsontext.Decoder) (string, error) {
	token, err := dec.ReadToken()
	if err != nil {
		return "", err
	}
	if token.Kind() != '"' {
		return "", fault.New(fault.InvalidRequest, "type and text must be strings")
	}
	return token.String(), nil
}
