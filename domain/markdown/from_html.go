package markdown

import (
	"slices"
	"strings"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"golang.org/x/net/html"

	"stet/domain/doc"
	"stet/domain/fault"
)

// FromHTML reads the content of a page of HTML. It runs and fetches nothing.
func FromHTML(source string) (*doc.Node, error) {
	source, err := clean(source)
	if err != nil {
		return nil, err
	}
	converted, err := htmlConverter().ConvertString(source)
	if err != nil {
		return nil, fault.New(fault.InvalidRequest, "the HTML cannot be read: %v", err)
	}
	return Parse(strings.ReplaceAll(converted, "  <br />", "<br>")) // as it pads breaks in cells
}

// ownSyntax guards text from the syntax that the converter does not know.
var ownSyntax = strings.NewReplacer("&", "&amp;", "$", "&#36;", "=", "&#61;", "~", "&#126;", "^", "&#94;")

var marksInHTML = map[string]*doc.MarkType{
	"s": doc.Strike, "del": doc.Strike, "strike": doc.Strike, "u": doc.Underline, "ins": doc.Underline, "mark": doc.Highlight,
}

func htmlConverter() *converter.Converter {
	c := converter.NewConverter(converter.WithPlugins(
		base.NewBasePlugin(),
		commonmark.NewCommonmarkPlugin(commonmark.WithListEndComment(false)),
		table.NewTablePlugin(table.WithHeaderPromotion(true), table.WithNewlineBehavior(table.NewlineBehaviorPreserve),
			table.WithCellPaddingBehavior(table.CellPaddingBehaviorMinimal)),
	))
	c.Register.TextTransformer(func(_ converter.Context, text string) string { return ownSyntax.Replace(text) }, converter.PriorityEarly)
	c.Register.RendererFor("input", converter.TagTypeInline, renderCheckbox, converter.PriorityEarly)
	for tag := range marksInHTML {
		c.Register.RendererFor(tag, converter.TagTypeInline, renderMark, converter.PriorityEarly)
	}
	return c
}

func renderMark(ctx converter.Context, w converter.Writer, n *html.Node) converter.RenderStatus {
	var inner strings.Builder
	ctx.RenderChildNodes(ctx, &inner, n)
	spelled := spellings[marksInHTML[n.Data]]
	if strings.Contains(inner.String(), "\n\n") {
		spelled = spelling{} // a mark cannot span blocks
	}
	_, _ = w.WriteString(spelled.open + inner.String() + spelled.close)
	return converter.RenderSuccess
}

func renderCheckbox(_ converter.Context, w converter.Writer, n *html.Node) converter.RenderStatus {
	switch {
	case !slices.Contains(n.Attr, html.Attribute{Key: "type", Val: "checkbox"}):
	case slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == "checked" }):
		_, _ = w.WriteString("[x] ")
	default:
		_, _ = w.WriteString("[ ] ")
	}
	return converter.RenderSuccess
}
