package source

import (
	"regexp"
	"slices"
	"strings"

	"stet/domain/doc"
)

const maxTags = 20

// inlineTag is Obsidian's #tag, which cannot be all digits.
var inlineTag = regexp.MustCompile(`(?:^|\s)#([\pL\pN_/-]{0,31}[\pL_][\pL\pN_/-]{0,32})(?:$|[^\pL\pN_/-])`)

// withInlineTags gives each block the tags that its text names.
func withInlineTags(block *doc.Node) *doc.Node {
	var tags []string
	for _, textblock := range block.Textblocks() {
		for _, n := range textblock.Content {
			if len(n.Marks) > 0 || block.Type.Code || !strings.Contains(n.Text, "#") {
				continue
			}
			for word := range strings.FieldsSeq(n.Text) {
				if match := inlineTag.FindStringSubmatch(word); match != nil {
					tags = append(tags, match[1])
				}
			}
		}
	}
	children := slices.Clone(block.Children())
	for i, child := range children {
		children[i] = withInlineTags(child)
	}
	return tagged(block.WithChildren(children), tags)
}

func tagged(block *doc.Node, tags []string) *doc.Node {
	if slices.Sort(tags); len(tags) == 0 {
		return block
	}
	tags = slices.Compact(tags)
	return block.WithHead(block.Head().WithAttr("tags", tags[:min(len(tags), maxTags)]))
}

var tagsProperty = regexp.MustCompile(`(?im)^(?:tags?|标签): (.+)$`)

// withTagsProperty gives the properties of a Notion row the tags that they list.
func withTagsProperty(properties *doc.Node) *doc.Node {
	match := tagsProperty.FindStringSubmatch(properties.PlainText())
	if match == nil || properties.Type != doc.Paragraph {
		return properties
	}
	return tagged(properties, slices.DeleteFunc(strings.Split(match[1], ", "), func(tag string) bool { return tag == "" || len(tag) > 64 }))
}
