package doc

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// AppendJSON writes the node in ProseMirror's JSON, leaving out default attributes.
func (n *Node) AppendJSON(out []byte) []byte {
	out = appendHead(out, n.Type.Name, n.attrs)
	for i, mark := range n.Marks {
		out = mark.appendJSON(appendSeparator(out, i, `,"marks":[`))
	}
	if len(n.Marks) > 0 {
		out = append(out, ']')
	}
	if n.Type == Text {
		out = appendString(append(out, `,"text":`...), n.Text)
	}
	for i, child := range n.Content {
		out = child.AppendJSON(appendSeparator(out, i, `,"content":[`))
	}
	if len(n.Content) > 0 {
		out = append(out, ']')
	}
	return append(out, '}')
}

// JSON is AppendJSON to a buffer of about the right size.
func (n *Node) JSON() []byte { return n.AppendJSON(make([]byte, 0, 4*n.Size()+64)) }

// MarshalJSON is JSON for encoders.
func (n *Node) MarshalJSON() ([]byte, error) { return n.JSON(), nil }

// MarshalJSON writes the mark in ProseMirror's JSON.
func (m Mark) MarshalJSON() ([]byte, error) { return m.appendJSON(nil), nil }

func (m Mark) appendJSON(out []byte) []byte {
	return append(appendHead(out, m.Type.Name, m.attrs), '}')
}

func appendHead(out []byte, name string, attrs attrList) []byte {
	out = appendName(append(out, `{"type":`...), name)
	for i, a := range attrs {
		out = append(appendName(appendSeparator(out, i, `,"attrs":{`), a.name), ':')
		if text, ok := a.value.(string); ok {
			out = appendString(out, text)
			continue
		}
		value, _ := json.Marshal(a.value) // every kind of attribute value has a JSON form
		out = append(out, value...)
	}
	if len(attrs) > 0 {
		out = append(out, '}')
	}
	return out
}

func appendSeparator(out []byte, index int, opening string) []byte {
	if index == 0 {
		return append(out, opening...)
	}
	return append(out, ',')
}

// appendName quotes a name of the schema's, which has nothing to escape.
func appendName(out []byte, name string) []byte {
	return append(append(append(out, '"'), name...), '"')
}

func appendString(out []byte, text string) []byte {
	out, _ = jsontext.AppendQuote(out, text) // every way in refuses invalid UTF-8
	return out
}
