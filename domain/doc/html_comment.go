package doc

import (
	"regexp"
	"strings"
)

var linkDefinition = regexp.MustCompile(`^\[.+\]: .+$`)

// IsComment reports whether a node is source that its author did not mean readers to see: raw HTML of nothing but
// comments, or a link definition that nothing uses, such as `[//]: # (a remark)`.
func (n *Node) IsComment() bool {
	if n.Type != HTMLBlock && n.Type != InlineHTML {
		return false
	}
	rest, closed := strings.TrimSpace(n.PlainText()), false
	for strings.HasPrefix(rest, "<!--") {
		_, rest, closed = strings.Cut(rest, "-->")
		rest = strings.TrimLeft(rest, " \t\n")
	}
	return closed && rest == "" || !closed && linkDefinition.MatchString(rest)
}
