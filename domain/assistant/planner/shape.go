package planner

import (
	"regexp"
	"strings"

	"stet/domain/doc"
)

// shape makes a block of a kind that a request named.
func shape(kind string, content []*doc.Node, old *doc.Node) *doc.Node {
	lead := doc.New(doc.Paragraph, nil, content...)
	switch kind {
	case "quote":
		return doc.New(doc.Blockquote, nil, lead)
	case "todo":
		return doc.New(doc.Item, doc.Attrs{"checked": old.Attr("checked") == true}, lead)
	case "bullet", "numbered":
		return doc.New(doc.Item, doc.Attrs{"kind": kind}, lead)
	}
	return doc.New(doc.Heading, doc.Attrs{"level": int(kind[1] - '0')}, content...)
}

// breaks are the places at which text can be split, the strongest first. The group is what goes.
var breaks = []*regexp.Regexp{
	regexp.MustCompile(`(\s*\n\s*)`),
	regexp.MustCompile(`(\s*[;；]\s*)|[。！？][”」）]?(\s*)|\pL{3}[.!?]["”)]?(\s+)[\p{Lu}\d]`),
	regexp.MustCompile(`(\s*[，、]\s*|,\s+(?:and\s+)?)`),
}

// pieces splits text at its lines, or else its sentences, or else its commas.
func pieces(content []*doc.Node) (parts [][]*doc.Node) {
	var flat strings.Builder
	for _, n := range content {
		_, code := n.Marks.Find(doc.Code)
		switch {
		case n.Type == doc.HardBreak:
			flat.WriteByte('\n')
		case n.Type == doc.Text && !code:
			flat.WriteString(n.Text)
		default:
			flat.WriteString(strings.Repeat("x", n.Size()))
		}
	}
	text := flat.String()
	for _, pattern := range breaks {
		parts = nil
		from, pos := 0, 0
		for _, found := range append(pattern.FindAllStringSubmatchIndex(text, -1), []int{0, 0, len(text), len(text)}) {
			cut := found[2:]
			for cut[0] < 0 {
				cut = cut[2:]
			}
			if size := doc.TextSize(text[from:cut[0]]); size > 0 {
				parts = append(parts, doc.CutInline(content, pos, pos+size))
			}
			from, pos = cut[1], pos+doc.TextSize(text[from:cut[1]])
		}
		if len(parts) > 1 {
			break
		}
	}
	return parts
}
