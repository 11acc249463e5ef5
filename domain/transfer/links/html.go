package links

import (
	"html"
	"regexp"

	"stet/domain/doc"
)

var (
	addressInTag = regexp.MustCompile(`(?i)(<(img|a|video|audio|source)\b[^<>]*?\s(?:src|href)=)("[^"]*"|'[^']*')`)
	loneImage    = regexp.MustCompile(`(?i)^\s*(?:<(?:p|div|center|figure)\b[^<>]*>\s*)*<img\b[^<>]*>\s*(?:</(?:p|div|center|figure)>\s*)*$`)
	sizeInTag    = regexp.MustCompile(`(?i)<center\b|\s(?:width|height|align|style)=`)
	altInTag     = regexp.MustCompile(`(?i)\salt=("[^"]*"|'[^']*')`)
)

// html resolves the addresses in HTML. Stet shows HTML as source, so a tag that is only a picture of the folder's becomes an image.
func (r Resolver) html(n *doc.Node) *doc.Node {
	source, last := n.PlainText(), ""
	resolved := addressInTag.ReplaceAllStringFunc(source, func(tag string) string {
		match, miss := addressInTag.FindStringSubmatch(tag), NoFile
		if match[2] == "img" {
			miss = NoImage
		}
		if last = r.address(unquote(match[3]), miss); last == unquote(match[3]) {
			return tag
		}
		return match[1] + `"` + html.EscapeString(last) + `"`
	})
	switch {
	case resolved == source:
		return n
	case !loneImage.MatchString(source) && n.Type.Inline:
		return n.WithAttr("source", resolved)
	case !loneImage.MatchString(source):
		return n.WithContent([]*doc.Node{doc.NewText(resolved, nil)})
	}
	if sizeInTag.MatchString(source) {
		r.miss(NoSize, unquote(addressInTag.FindStringSubmatch(source)[3]))
	}
	attrs := doc.Attrs{"src": last}
	if alt := altInTag.FindStringSubmatch(source); alt != nil {
		attrs["alt"] = unquote(alt[1])
	}
	if n.Type.Inline {
		return doc.New(doc.InlineImage, attrs).WithMarks(n.Marks)
	}
	return doc.New(doc.Image, attrs).WithMetaOf(n)
}

func readdressHTML(n *doc.Node, change func(string) string) *doc.Node {
	source := n.PlainText()
	changed := addressInTag.ReplaceAllStringFunc(source, func(tag string) string {
		match := addressInTag.FindStringSubmatch(tag)
		if address := change(unquote(match[3])); address != unquote(match[3]) {
			return match[1] + match[3][:1] + html.EscapeString(address) + match[3][:1]
		}
		return tag
	})
	switch {
	case changed == source:
		return n
	case n.Type.Inline:
		return n.WithAttr("source", changed)
	}
	return n.WithContent([]*doc.Node{doc.NewText(changed, nil)})
}

func unquote(value string) string { return html.UnescapeString(value[1 : len(value)-1]) }
