package render_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"stet/domain/doc"
	"stet/domain/render"
	"stet/domain/step/oracletest"
)

func TestHTMLAgreesWithTheEditor(t *testing.T) {
	oracletest.Run(t, "html", func(t *testing.T, trial struct {
		Page *doc.Node `json:"page"`
		HTML string    `json:"html"`
	},
	) {
		want(t, []byte(common(string(render.Blocks(nil, trial.Page.Content)))), common(trial.HTML))
	})
}

// The editor keeps unsafe addresses as data so that they survive copy and paste, and only its checkboxes work.
var ownAttrs = map[string]bool{"data-href": true, "data-src": true, "data-alt": true, "disabled": true}

// common spells HTML one way, and leaves out what differs on purpose. The
// editor makes a list for each item, so each item is shown with the list that holds it.
func common(source string) string {
	var out strings.Builder
	var lists []string
	for tokens := html.NewTokenizer(strings.NewReader(source)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		token.Attr = slices.DeleteFunc(token.Attr, func(a html.Attribute) bool { return ownAttrs[a.Key] })
		isList := token.Data == "ul" || token.Data == "ol"
		switch {
		case isList && token.Type == html.StartTagToken:
			lists = append(lists, token.String())
		case isList && token.Type == html.EndTagToken:
			lists = lists[:len(lists)-1]
		case token.Data == "li":
			out.WriteString(lists[len(lists)-1] + token.String())
		default:
			out.WriteString(token.String())
		}
	}
	return out.String()
}
