package comment

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"stet/domain/doc"
	"stet/domain/draft"
	"stet/domain/fault"
	"stet/domain/markdown"
	"stet/domain/workspace"
)

func checkBody(body string) (string, error) {
	body = strings.TrimSpace(strings.ReplaceAll(body, "\r\n", "\n"))
	if !utf8.ValidString(body) || strings.ContainsRune(body, 0) {
		return "", fault.New(fault.InvalidRequest, "the comment is not valid text")
	}
	if utf8.RuneCountInString(body) > MaxBody {
		return "", fault.New(fault.TooLarge, "a comment holds at most %d characters; shorten it", MaxBody)
	}
	return body, nil
}

// lineBreak is how Markdown keeps the end of a line, as people expect of a comment.
const lineBreak = "  \n"

// parse reads Markdown. What it cannot read, or would show as nothing, stays the text that it is.
func parse(body string) []*doc.Node {
	blocks, err := markdown.ParseBlocks(strings.ReplaceAll(body, "\n", lineBreak))
	if body != "" && (err != nil || len(blocks) == 0) {
		return []*doc.Node{doc.New(doc.Paragraph, nil, doc.NewText(body, nil))}
	}
	return blocks
}

// Content is the comment for reading. Nobody reviews a comment, so nothing in it loads: images and embeds become links.
func (c Comment) Content() []*doc.Node {
	return rebuilt(parse(c.Body), func(n *doc.Node) []*doc.Node {
		switch n.Type {
		case doc.Image, doc.Embed:
			return []*doc.Node{doc.New(doc.Paragraph, nil, asLink(n))}
		case doc.InlineImage:
			return []*doc.Node{asLink(n)}
		}
		return withMentions(n, c.mentions)
	})
}

func asLink(n *doc.Node) *doc.Node {
	address := cmp.Or(n.Str("src"), n.Str("target"))
	return doc.NewText(cmp.Or(n.PlainText(), address), doc.Marks{doc.NewMark(doc.Link, doc.Attrs{"href": address})})
}

// rebuilt exchanges each leaf that is not code.
func rebuilt(nodes []*doc.Node, exchange func(*doc.Node) []*doc.Node) (out []*doc.Node) {
	for _, n := range nodes {
		switch {
		case n.Type.Code:
			source := strings.ReplaceAll(strings.TrimRight(n.PlainText(), " "), lineBreak, "\n")
			out = append(out, n.WithContent([]*doc.Node{doc.NewText(source, nil)}))
		case slices.ContainsFunc(n.Marks, func(m doc.Mark) bool { return m.Type == doc.Code }):
			out = append(out, n)
		case n.Type.Leaf:
			out = append(out, exchange(n)...)
		default:
			out = append(out, n.WithContent(rebuilt(n.Content, exchange)))
		}
	}
	return out
}

// withMentions cuts text at each @ that one of names follows, the longest if several do.
func withMentions(n *doc.Node, names []string) (out []*doc.Node) {
	text := n.Text
	for at := 0; at < len(text); at++ {
		if text[at] != '@' || draft.InWord(text[:at], "a") {
			continue
		}
		rest, longest := text[at+1:], ""
		for _, name := range names {
			if size := len(name); size > len(longest) && size <= len(rest) && strings.EqualFold(rest[:size], name) && !draft.InWord(name, rest[size:]) {
				longest = name
			}
		}
		if longest != "" {
			out = append(out, doc.NewText(text[:at], n.Marks), doc.New(doc.Mention, doc.Attrs{"label": longest}).WithMarks(n.Marks))
			text, at = rest[len(longest):], -1
		}
	}
	if out == nil {
		return []*doc.Node{n}
	}
	return append(out, doc.NewText(text, n.Marks))
}

// mentionsIn finds the members that a body names after an @, or as a page's Markdown does.
func mentionsIn(body string, members []workspace.Member) (names, memberIDs []string) {
	if !strings.Contains(body, "@") {
		return nil, nil
	}
	var known []string
	ids := map[string][]string{}
	for _, m := range members {
		known, ids[m.Name] = append(known, m.Name), append(ids[m.Name], m.ID)
	}
	rebuilt(parse(body), func(leaf *doc.Node) []*doc.Node {
		for _, n := range withMentions(leaf, known) {
			if n == leaf && n.Type == doc.Mention {
				memberIDs = append(memberIDs, n.Str("member"))
			} else if n.Type == doc.Mention {
				names, memberIDs = append(names, n.Str("label")), append(memberIDs, ids[n.Str("label")]...)
			}
		}
		return nil
	})
	slices.Sort(names)
	slices.Sort(memberIDs)
	return slices.Compact(names), slices.Compact(memberIDs)
}
