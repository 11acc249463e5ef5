package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"

	"stet/domain/doc"
)

var breakTag = regexp.MustCompile(`^(?i)<br ?/?>$`)

// inlineRun flattens goldmark's nested inline tree into nodes that carry marks.
type inlineRun struct {
	source []byte
	inCell bool
	breaks bool // at every line end

	nodes   []*doc.Node
	texts   []string // not yet in nodes
	marks   doc.Marks
	last    rune
	wrapped bool // a line ended, and what it becomes depends on what follows
	wrap    doc.Marks
	hasTags bool
}

func (r *reader) inline(parent ast.Node, inCell bool) []*doc.Node {
	run := &r.run
	*run = inlineRun{source: r.source, inCell: inCell, breaks: r.keepsLines, nodes: run.nodes[:0], texts: run.texts[:0]}
	run.children(parent, nil, 0)
	run.flush()
	if run.hasTags {
		return doc.JoinText(pairTags(run.nodes))
	}
	return slices.Clone(run.nodes)
}

func (run *inlineRun) children(parent ast.Node, marks doc.Marks, depth int) {
	if depth > doc.MaxDepth {
		panic(refusal{doc.TooDeep()})
	}
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		switch node := child.(type) {
		case *ast.Text:
			run.addText(node.Value.Value(run.source), marks)
			if node.HardLineBreak() || run.breaks && node.SoftLineBreak() {
				run.add(hardBreak, marks)
			} else if node.SoftLineBreak() {
				run.wrapped, run.wrap = true, marks
			}
		case *ast.CodeSpan:
			run.addText(run.verbatim(node.Value.Value(run.source)), marks.With(doc.Mark{Type: doc.Code}))
		case *ast.AutoLink:
			link := doc.NewMark(doc.Link, doc.Attrs{"href": run.verbatim(node.Destination.Value(run.source))})
			run.addText(run.verbatim(node.Label.Value(run.source)), marks.With(link))
		case *ast.Link:
			run.link(node, marks, depth)
		case *ast.Image:
			run.add(doc.New(doc.InlineImage, doc.Attrs{
				"src": node.Destination.Value(run.source), "title": node.Title.Value(run.source), "alt": run.alt(node, depth),
			}), marks)
		case *ast.RawHTML:
			run.html(run.verbatim(node.Value.Value(run.source)), marks)
		case *ownInline:
			switch {
			case node.leaf == nil:
				run.children(node, marks.With(doc.Mark{Type: node.mark}), depth+1)
			case node.leaf.Type == doc.InlineMath:
				run.add(node.leaf.WithAttr("tex", run.verbatim(node.leaf.Str("tex"))), marks)
			default:
				run.add(node.leaf, marks)
			}
		}
	}
}

// verbatim reads source in which backslashes mean nothing, but for those that guard a cell's pipes.
func (run *inlineRun) verbatim(source string) string {
	if run.inCell {
		return strings.ReplaceAll(source, `\|`, "|")
	}
	return source
}

func (run *inlineRun) html(source string, marks doc.Marks) {
	if breakTag.MatchString(source) {
		run.add(hardBreak, marks)
		return
	}
	run.hasTags = run.hasTags || markOfTag[source] != nil
	run.add(doc.New(doc.InlineHTML, doc.Attrs{"source": source}), marks)
}

// inside reads a node's children apart from the run.
func (run *inlineRun) inside(node ast.Node, depth int) []*doc.Node {
	inner := inlineRun{source: run.source, inCell: run.inCell}
	inner.children(node, nil, depth+1)
	inner.flush()
	return inner.nodes
}

func (run *inlineRun) alt(image *ast.Image, depth int) string {
	var alt strings.Builder
	for _, n := range run.inside(image, depth) {
		if n.Type == doc.InlineMath {
			alt.WriteString("$" + n.PlainText() + "$")
		} else {
			alt.WriteString(n.PlainText())
		}
	}
	return alt.String()
}

func (run *inlineRun) link(node *ast.Link, marks doc.Marks, depth int) {
	href, title := node.Destination.Value(run.source), node.Title.Value(run.source)
	if member, found := strings.CutPrefix(href, mentionScheme); found && title == "" {
		if name := run.inside(node, depth); len(name) == 1 && len(name[0].Marks) == 0 && strings.HasPrefix(name[0].Text, "@") {
			run.add(doc.New(doc.Mention, doc.Attrs{"member": member, "label": name[0].Text[1:]}), marks)
			return
		}
	}
	nodes, texts := len(run.nodes), len(run.texts)
	run.children(node, marks.With(doc.NewMark(doc.Link, doc.Attrs{"href": href, "title": title})), depth+1)
	if nodes == len(run.nodes) && texts == len(run.texts) {
		// With no text to carry the mark, the address is kept as source.
		run.html("[]("+linkTarget(href, title, false)+")", marks)
	}
}

func (run *inlineRun) addText(text string, marks doc.Marks) {
	if text == "" {
		return
	}
	run.unwrap(firstRune(text))
	if !run.marks.Equal(marks) {
		run.flush()
		run.marks = marks
	}
	run.texts = append(run.texts, text)
	run.last = lastRune(text)
}

func (run *inlineRun) add(leaf *doc.Node, marks doc.Marks) {
	run.unwrap(0)
	run.flush()
	run.nodes = append(run.nodes, leaf.WithMarks(marks))
	run.last = 0
}

// unwrap turns the end of a line into a space, or into nothing within Chinese or Japanese.
func (run *inlineRun) unwrap(next rune) {
	if run.wrapped {
		run.wrapped = false
		if !doc.IsCJK(run.last) || !doc.IsCJK(next) {
			run.addText(" ", run.wrap)
		}
	}
}

func (run *inlineRun) flush() {
	if len(run.texts) > 0 {
		run.nodes = append(run.nodes, doc.NewText(strings.Join(run.texts, ""), run.marks))
		run.texts = run.texts[:0]
	}
}

// pairTags turns <u>…</u> and its kin into marks. A tag without a partner stays source.
func pairTags(nodes []*doc.Node) []*doc.Node {
	change := make([]int, len(nodes))
	unclosed := map[*doc.MarkType][]int{}
	for i, n := range nodes {
		mark := markOfTag[n.Str("source")]
		if open := unclosed[mark]; mark != nil && n.Str("source") == spellings[mark].open {
			unclosed[mark] = append(open, i)
		} else if len(open) > 0 {
			change[open[len(open)-1]], change[i] = 1, -1
			unclosed[mark] = open[:len(open)-1]
		}
	}
	var marked []*doc.Node
	depths := map[*doc.MarkType]int{}
	for i, n := range nodes {
		if change[i] != 0 {
			depths[markOfTag[n.Str("source")]] += change[i]
			continue
		}
		for mark, depth := range depths {
			if depth > 0 {
				n = n.WithMarks(n.Marks.With(doc.Mark{Type: mark}))
			}
		}
		marked = append(marked, n)
	}
	return marked
}
