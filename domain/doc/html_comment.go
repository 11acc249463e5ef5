package doc

import "strings"

// IsHTMLComment reports whether a node is raw HTML of nothing but comments, which its author did not mean readers to see.
func (n *Node) IsHTMLComment() bool {
	if n.Type != HTMLBlock && n.Type != InlineHTML {
		return false
	}
	rest, closed := strings.TrimSpace(n.PlainText()), false
	for strings.HasPrefix(rest, "<!--") {
		_, rest, closed = strings.Cut(rest, "-->")
		rest = strings.TrimLeft(rest, " \t\n")
	}
	return closed && rest == ""
}
