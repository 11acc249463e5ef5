package views

import (
	"bytes"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"stet/domain/doc"
	"stet/domain/markdown"
	"stet/domain/render"
)

// html wraps what package render wrote, which has escaped all text.
func html(write func() []byte) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		_, err := w.Write(write())
		return err
	})
}

func blocks(nodes ...*doc.Node) templ.Component {
	return html(func() []byte { return render.Blocks(make([]byte, 0, 3*doc.SizeOf(nodes)), nodes) })
}

// pageJSON gives the editor its document. No text in it can end the element, as it holds no "<".
func pageJSON(page *doc.Node) templ.Component {
	return html(func() []byte {
		text := bytes.ReplaceAll(page.AppendJSON(make([]byte, 0, 4*page.Size())), []byte("<"), []byte(`\u003c`))
		return slices.Concat([]byte(`<script type="application/json">`), text, []byte(`</script>`))
	})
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
