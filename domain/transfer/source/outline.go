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
	outlineUpload = regexp.MustCompile(`(?:^|/)(?:uploads|public)/[0-9a-f-]{36}/[0-9a-f-]{36}/`)
	outlineLayout = regexp.MustCompile(`^(?:(?:left|right)-50|full-width)?\s*|\s*=\d*x\d*$`)
	// The export puts a file's path in the place of "/doc/…" even within a full address.
	outlineSpliced = regexp.MustCompile(`^https?://[^/]+(\./[^#]*\.md(?:#.*)?)$`)
	// A link to a heading of the same page is left as it was.
	outlineHeading = regexp.MustCompile(`^(?:https?://[^/]+)?/doc/([\w~-]+)-[A-Za-z\d]{10}(#h-.*)$`)
	outlineSize    = regexp.MustCompile(` \d+(?:x\d+)?$`)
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

func (s *Source) readOutline(text, hash string) (*Content, error) {
	page, err := markdown.Parse(outlineDialect.translate(alignNotices(text)))
	if err != nil {
		return nil, err
	}
	c := &Content{Hash: hash, product: Outline}
	c.Page = page.Map(func(n *doc.Node) *doc.Node {
		if link, _ := n.Marks.Find(doc.Link); n.Type == doc.Text && link.Type != nil && outlineUpload.MatchString(link.Str("href")) {
			return doc.NewText(outlineSize.ReplaceAllString(n.Text, ""), n.Marks)
		}
		switch title := n.Str("title"); {
		case n.Type == doc.CodeBlock && n.Str("language") == "mermaidjs":
			return n.WithAttr("language", "mermaid")
		case (n.Type == doc.Image || n.Type == doc.InlineImage) && outlineLayout.ReplaceAllString(title, "") != title:
			c.lose(LostSize)
			return n.WithAttr("title", outlineLayout.ReplaceAllString(title, ""))
		}
		return n
	})
	c.takeTitle()
	if icon, title := cutEmoji(c.title); title != "" {
		c.icon, c.title = icon, title
	}
	// Outline's fragments are GitHub's after "h-".
	c.Page = links.Readdress(c.Page, func(address string) string {
		address = outlineSpliced.ReplaceAllString(address, "$1")
		if own := outlineHeading.FindStringSubmatch(address); own != nil && own[1] == links.Slug(c.title) {
			address = own[2]
		}
		if links.IsOutside(address) {
			return address
		}
		return strings.Replace(address, "#h-", "#", 1)
	})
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
