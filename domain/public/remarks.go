package public

import (
	"regexp"
	"strings"

	"stet/domain/doc"
)

// remark matches a comment of HTML. One that is never closed hides all that follows.
var remark = regexp.MustCompile(`(?s)<!--.*?(?:-->|$)`)

func withoutRemarks(source string) string { return remark.ReplaceAllString(source, "") }

// shownSource returns raw HTML without its comments, or nil if it has nothing else.
func shownSource(n *doc.Node) *doc.Node {
	switch source := withoutRemarks(n.PlainText()); {
	case n.IsComment() || strings.TrimSpace(source) == "":
		return nil
	case n.Type == doc.InlineHTML:
		return n.WithAttr("source", source)
	default:
		return n.WithContent([]*doc.Node{doc.NewText(source, nil)})
	}
}
