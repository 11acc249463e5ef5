package views

import (
	"bytes"
	"context"
	"io"
	"strings"
	"sync"

	"github.com/a-h/templ"

	"stet/domain/doc"
	"stet/domain/markdown"
	"stet/domain/render"
	"stet/views/locale"
)

// scratch holds buffers to write HTML into.
var scratch = sync.Pool{New: func() any { return new([]byte) }}

// html wraps what package render wrote, which has escaped all text.
func html(write func(out []byte) []byte) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		buffer := scratch.Get().(*[]byte)
		defer scratch.Put(buffer)
		*buffer = write((*buffer)[:0])
		// The label of a to-do's box is the only word in it that is Stet's own.
		const box = `" disabled=""></label>`
		if locale.Of(ctx) != locale.English && bytes.Contains(*buffer, []byte(box)) {
			*buffer = bytes.ReplaceAll(*buffer, []byte("Done"+box), []byte(t(ctx, "Done")+box))
		}
		_, err := w.Write(*buffer)
		return err
	})
}

// inParts writes a long page a few blocks at a time, and parts no list or table. first tells write of the first part.
func inParts(nodes []*doc.Node, write func(out []byte, part []*doc.Node, first bool) []byte) templ.Component {
	const size = 64
	var parts []templ.Component
	for from, to := 0, 0; from < len(nodes); from = to {
		to = min(from+size, len(nodes))
		for to < len(nodes) && (nodes[to].Type == doc.Item || nodes[to].Type == doc.TableRow) {
			to++
		}
		part, first := nodes[from:to], from == 0
		parts = append(parts, html(func(out []byte) []byte { return write(out, part, first) }))
	}
	return templ.Join(parts...)
}

func blocks(nodes ...*doc.Node) templ.Component {
	return inParts(nodes, func(out []byte, part []*doc.Node, _ bool) []byte { return render.Blocks(out, part) })
}

// pageJSON gives the editor its document. No text in it can end the element, as it holds no "<".
func pageJSON(page *doc.Node) templ.Component {
	content := inParts(page.Content, func(out []byte, part []*doc.Node, first bool) []byte {
		for i, n := range part {
			if i > 0 || !first {
				out = append(out, ',')
			}
			out = n.AppendJSON(out)
		}
		return out
	})
	escaped := templ.ComponentFunc(func(ctx context.Context, w io.Writer) error { return content.Render(ctx, withoutTags{w}) })
	return templ.Join(templ.Raw(`<script type="application/json">{"type":"doc","content":[`), escaped, templ.Raw(`]}</script>`))
}

// withoutTags escapes each "<" of JSON on its way, which spares a copy of the page.
type withoutTags struct{ w io.Writer }

func (to withoutTags) Write(json []byte) (_ int, err error) {
	for rest, more := json, true; more && err == nil; {
		var part []byte
		part, rest, more = bytes.Cut(rest, []byte("<"))
		if _, err = to.w.Write(part); more && err == nil {
			_, err = io.WriteString(to.w, `\u003c`)
		}
	}
	return len(json), err
}

// reply shows what the assistant said.
func reply(source string) templ.Component {
	nodes, err := markdown.ParseBlocks(source)
	if err != nil {
		nodes = []*doc.Node{doc.New(doc.Paragraph, nil, doc.NewText(source, nil))}
	}
	return blocks(inertAll(nodes)...)
}

// inert shows a remote image as its address. Loading one that an agent wrote
// would tell a stranger whatever the address holds, before anyone had accepted it.
func inert(n *doc.Node) *doc.Node {
	if src := n.Str("src"); src != "" && !strings.HasPrefix(src, "data:") && !strings.HasPrefix(src, "/files/") {
		return n.WithAttr("src", "").WithAttr("alt", strings.TrimSpace(n.Str("alt")+" "+src))
	}
	if len(n.Content) == 0 {
		return n
	}
	return n.WithContent(inertAll(n.Content))
}

func inertAll(nodes []*doc.Node) []*doc.Node {
	safe := make([]*doc.Node, len(nodes))
	for i, n := range nodes {
		safe[i] = inert(n)
	}
	return safe
}
