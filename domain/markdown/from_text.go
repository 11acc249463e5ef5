package markdown

import (
	"strings"

	"stet/domain/doc"
)

// FromText reads plain text, in which nothing is syntax. Blank lines part
// paragraphs, and other line ends are kept as breaks.
func FromText(source string) (*doc.Node, error) {
	source, err := clean(source)
	if err != nil {
		return nil, err
	}
	var paragraphs, content []*doc.Node
	for line := range strings.SplitSeq(source+"\n", "\n") {
		if strings.TrimSpace(line) != "" {
			content = append(content, hardBreak, doc.NewText(strings.TrimRight(line, " \t"), nil))
		} else if content != nil {
			paragraphs, content = append(paragraphs, doc.New(doc.Paragraph, nil, content[1:]...)), nil
		}
	}
	return newPage(paragraphs)
}

// TextLines returns text as the content of a paragraph or cell, with a break for each line end.
func TextLines(text string, marks doc.Marks) (content []*doc.Node) {
	for line := range strings.SplitSeq(withPlainLines(text), "\n") {
		content = append(content, hardBreak, doc.NewText(line, marks))
	}
	return doc.JoinText(content[1:])
}
