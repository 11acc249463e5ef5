package markdown

import (
	"maps"
	"strings"

	"github.com/yuin/goldmark/v2/ast"

	"stet/domain/doc"
)

// rawFences are the info strings, in Pandoc's style, of fences that hold
// source which its own syntax could not: HTML with a blank line in it, say.
var rawFences = map[*doc.Type]string{doc.HTMLBlock: "{=html}", doc.MathBlock: "{=tex}", doc.FrontMatter: "{=yaml}"}

func sourceBlock(t *doc.Type, source string) *doc.Node {
	return doc.New(t, nil, doc.NewText(source, nil))
}

// blocks appends the blocks inside parent to out.
func (r *reader) blocks(parent ast.Node, out []*doc.Node) []*doc.Node {
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		if list, ok := child.(*ast.List); ok {
			out = r.list(list, out)
		} else if block := r.block(child); block != nil {
			// A wrapper's lead stays a paragraph, whatever it holds.
			if block.Type == doc.Paragraph && !r.inlineOnly && (len(out) > 0 || parent.Parent() == nil) {
				block = standingAlone(block)
			}
			out = append(out, r.starts.note(block, child))
		}
	}
	return out
}

func (r *reader) block(node ast.Node) *doc.Node {
	switch node := node.(type) {
	case *ast.Paragraph:
		if content := r.inline(node, false); len(content) > 0 {
			return doc.New(doc.Paragraph, nil, content...)
		}
	case *ast.Heading:
		return doc.New(doc.Heading, doc.Attrs{"level": node.Level}, r.inline(node, false)...)
	case *ast.ThematicBreak:
		return doc.New(doc.Divider, nil)
	case *ast.CodeBlock:
		return r.code(node)
	case *ast.HTMLBlock:
		return sourceBlock(doc.HTMLBlock, strings.Trim(node.Value.Str(r.source), " \t\n"))
	case *ast.LinkReferenceDefinition:
		if !r.used[node.Destination.Index().Start] {
			label := strings.ReplaceAll(node.Label.Str(r.source), "\n", " ")
			target := linkTarget(node.Destination.Value(r.source), node.Title.Value(r.source), true)
			return sourceBlock(doc.HTMLBlock, "["+label+"]: "+target)
		}
		r.starts.noteDefinition(node, r.source)
	case *ast.Blockquote:
		if attrs := r.markers[node]; attrs != nil {
			return r.wrapper(node, doc.New(doc.Callout, attrs))
		}
		return r.wrapper(node, doc.New(doc.Blockquote, nil))
	case *ownBlock:
		switch node.is {
		case doc.Table:
			return r.table(node)
		case doc.Footnote:
			return r.wrapper(node, doc.New(doc.Footnote, doc.Attrs{"label": node.label}))
		}
		return sourceBlock(doc.MathBlock, strings.Join(node.lines, "\n"))
	}
	return nil
}

// standingAlone makes a block of a paragraph that is only an image or an embed.
func standingAlone(paragraph *doc.Node) *doc.Node {
	switch only := paragraph.Content[0]; {
	case len(paragraph.Content) > 1 || len(only.Marks) > 0:
	case only.Type == doc.InlineImage:
		return doc.New(doc.Image, doc.Attrs{"src": only.Str("src"), "alt": only.Str("alt"), "title": only.Str("title")})
	case only.Type == doc.WikiLink && only.Bool("embed"):
		return doc.New(doc.Embed, doc.Attrs{"target": only.Str("target"), "label": only.Str("label")})
	}
	return paragraph
}

func (r *reader) code(node *ast.CodeBlock) *doc.Node {
	source := strings.TrimSuffix(node.Value.Str(r.source), "\n")
	if info := node.Info.Str(r.source); strings.HasPrefix(info, "{=") {
		opensPage := r.mayOpenWithYAML && node.PreviousSibling() == nil && node.Parent().Parent() == nil
		for t, raw := range rawFences {
			if info == raw && (t != doc.FrontMatter || opensPage) {
				return sourceBlock(t, source)
			}
		}
	}
	return doc.New(doc.CodeBlock, doc.Attrs{"language": node.Info.Value(r.source)}, doc.NewText(source, nil))
}

func (r *reader) wrapper(node ast.Node, blank *doc.Node) *doc.Node {
	content := r.blocks(node, nil)
	if len(content) == 0 || content[0].Type != doc.Paragraph {
		content = append([]*doc.Node{doc.New(doc.Paragraph, nil)}, content...)
	}
	return blank.WithContent(content)
}

func (r *reader) list(list *ast.List, out []*doc.Node) []*doc.Node {
	attrs := doc.Attrs{"loose": !list.IsTight}
	if list.IsOrdered() {
		attrs["kind"], attrs["start"] = "numbered", list.Start
	}
	plain := doc.New(doc.Item, attrs)
	// A page has no list nodes, so only a block between them keeps two like lists apart.
	if len(out) > 0 && doc.SameList(out[len(out)-1], plain) {
		out = append(out, doc.New(doc.Paragraph, nil))
	}
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		blank := plain
		if todo := r.markers[item]; todo != nil {
			maps.Copy(todo, attrs)
			blank = doc.New(doc.Item, todo)
		}
		out = append(out, r.starts.note(r.wrapper(item, blank), item))
	}
	return out
}
