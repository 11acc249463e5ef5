package source

import (
	"regexp"
	"strings"

	"github.com/clipperhouse/uax29/v2/graphemes"

	"stet/domain/doc"
	"stet/domain/markdown"
	"stet/domain/transfer/archive"
	"stet/domain/transfer/links"
	"stet/domain/transfer/pagefile"
	"stet/domain/workspace"
)

var (
	outlineUpload = regexp.MustCompile(`(?:^|/)uploads/[0-9a-f-]{36}/[0-9a-f-]{36}/`)
	outlineNotice = regexp.MustCompile(`(?m)^:::(info|tip|warning|success)\r?$`)
	// outlineInline matches code first, so that nothing in it is taken for the rest.
	outlineInline = regexp.MustCompile("`+[^`]*`+" + `|\\.|\]\([^)]*\)|__([^_\s](?:[^_]*[^_\s])?)__|@\[([^\]]*)\]\(mention://[^/)]*/(\w+)/[^)]*\)`)
	outlineLayout = regexp.MustCompile(`^(?:(?:left|right)-50|full-width)?\s*|\s*=\d*x\d*$`)
	outlineSize   = regexp.MustCompile(` \d+(?:x\d+)?$`)
)

func isOutlines(file *archive.File) bool {
	return strings.Contains(file.Comment, `"createdAt"`) || outlineUpload.MatchString(file.Path)
}

// looksLikeOutlines knows a file of an export that was unpacked and has no attachments.
func looksLikeOutlines(file, text string) bool {
	first, _, _ := strings.Cut(text, "\n")
	return strings.HasPrefix(first, "# ") && strings.HasSuffix(strings.TrimSpace(first), pagefile.Named(pagefile.Stem(file))) &&
		strings.Contains(text, "\n:::") && outlineNotice.MatchString(text)
}

var outlineDialect = dialect{
	opens: func(line string, rest []string) (marker, closing string) {
		switch {
		case strings.HasPrefix(line, ":::") && outlineNotice.MatchString(line):
			return "[!" + line[3:] + "]", ":::"
		case len(line) >= 3 && strings.Trim(line, "+") == "":
			return "[!note]- " + takeLine(rest), line
		}
		return "", ""
	},
	rewrite: func(line string) string {
		if strings.TrimSpace(line) == `\` { // an empty paragraph
			return ""
		}
		return outlineInline.ReplaceAllStringFunc(line, func(text string) string {
			switch match := outlineInline.FindStringSubmatch(text); {
			case text == `\n` && strings.HasPrefix(line, "|"):
				return "<br>"
			case match[1] != "":
				return "<u>" + match[1] + "</u>"
			case match[3] == "document":
				return "[[" + match[2] + "]]"
			case match[3] != "":
				return "@" + match[2]
			}
			return text
		})
	},
}

// takeLine removes the next line that has words from some lines, and returns it.
func takeLine(lines []string) string {
	for i, line := range lines[:min(len(lines), 3)] {
		if line = strings.TrimSpace(line); line != "" && strings.Trim(line, "+") != "" && fenceOf(line) == "" {
			lines[i] = ""
			return strings.TrimLeft(line, "# ")
		} else if line != "" {
			break
		}
	}
	return ""
}

func (s *Source) readOutline(text, hash string) (*Content, error) {
	page, err := markdown.Parse(outlineDialect.translate(text))
	if err != nil {
		return nil, err
	}
	c := &Content{Hash: hash, product: Outline}
	c.Page = links.Map(page, func(n *doc.Node) *doc.Node {
		if link, _ := n.Marks.Find(doc.Link); n.Type == doc.Text && link.Type != nil && outlineUpload.MatchString(link.Str("href")) {
			return doc.NewText(outlineSize.ReplaceAllString(n.Text, ""), n.Marks)
		}
		if n.Type == doc.Image || n.Type == doc.InlineImage {
			return n.WithAttr("title", outlineLayout.ReplaceAllString(n.Str("title"), ""))
		}
		return n
	})
	// Outline's fragments are GitHub's after "h-".
	c.Page = links.Readdress(c.Page, func(address string) string {
		if links.IsOutside(address) {
			return address
		}
		return strings.Replace(address, "#h-", "#", 1)
	})
	c.takeTitle()
	if icon, title := cutEmoji(c.title); title != "" {
		c.icon, c.title = icon, title
	}
	c.aliases = []string{c.title}
	return c, nil
}

// cutEmoji parts text from the emoji that it opens with, if any.
func cutEmoji(text string) (emoji, rest string) {
	if first := graphemes.FromString(text).First(); workspace.CheckIcon(first) == nil && first != "" {
		return first, strings.TrimSpace(text[len(first):])
	}
	return "", text
}
