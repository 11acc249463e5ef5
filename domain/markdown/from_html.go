package markdown

import (
	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/strikethrough"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"

	"stet/domain/doc"
	"stet/domain/fault"
)

// FromHTML reads what a browser would show of a page of HTML. It fetches nothing.
func FromHTML(source string) (*doc.Node, error) {
	source, err := clean(source)
	if err != nil {
		return nil, err
	}
	converted, err := htmlConverter().ConvertString(source)
	if err != nil {
		return nil, fault.New(fault.InvalidRequest, "the HTML cannot be read: %v", err)
	}
	return Parse(converted)
}

func htmlConverter() *converter.Converter {
	return converter.NewConverter(converter.WithPlugins(
		base.NewBasePlugin(),
		commonmark.NewCommonmarkPlugin(commonmark.WithListEndComment(false)),
		strikethrough.NewStrikethroughPlugin(),
		table.NewTablePlugin(table.WithHeaderPromotion(true), table.WithNewlineBehavior(table.NewlineBehaviorPreserve),
			table.WithCellPaddingBehavior(table.CellPaddingBehaviorMinimal)),
	))
}
