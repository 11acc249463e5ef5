package markdown

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/v2/ast"

	"stet/domain/doc"
)

// starts is where in a source, less its front matter, each block and each link definition in use begins.
type starts struct {
	blocks      map[*doc.Node]int
	definitions map[int]string
}

func (s *starts) note(block *doc.Node, node ast.Node) *doc.Node {
	if s == nil {
		return block
	}
	s.blocks[block] = node.Pos()
	if paragraph, ok := node.(*ast.Paragraph); ok {
		s.blocks[block] = paragraph.Source()[0].Start // definitions may have been cut from its top
	}
	return block
}

func (s *starts) noteDefinition(node *ast.LinkReferenceDefinition, source []byte) {
	if s != nil {
		s.definitions[node.Pos()] = labelKey(node.Label.Str(source))
	}
}

func labelKey(label string) string { return strings.ToLower(strings.Join(strings.Fields(label), " ")) }

// stretch is the lines of a source that hold a block's own text, or a link definition.
type stretch struct {
	line       int
	shape      string // the kinds of the block and of those around it
	meaning    string // equal for equal blocks
	definition string // its label, if it is one
	text, gap  string // the gap is the blank lines that follow
}

// outlined is a source with its page, cut into stretches.
type outlined struct {
	page      *doc.Node
	lead      string // blank lines at the top
	stretches []stretch
}

// outline cuts a source at every block or, if coarse, only at top-level blocks and lists.
func outline(source string, coarse bool) (*outlined, error) {
	r := &reader{starts: &starts{blocks: map[*doc.Node]int{}, definitions: map[int]string{}}}
	page, err := r.page(source)
	if err != nil {
		return nil, err
	}
	lines := slices.Collect(strings.Lines(source))
	var ends []int
	for at, c := range r.source {
		if c == '\n' {
			ends = append(ends, at)
		}
	}
	lineOf := func(at int) int {
		line, _ := slices.BinarySearch(ends, at)
		return max(0, line+len(lines)-len(ends))
	}
	var found []stretch
	var walk func(blocks []*doc.Node, around string)
	walk = func(blocks []*doc.Node, around string) {
		for i, n := range blocks {
			s := stretch{shape: around + "/" + n.Type.Name + n.Str("kind"), meaning: string(n.AppendJSON(nil))}
			continues := i > 0 && doc.SameList(blocks[i-1], n)
			if at, noted := r.starts.blocks[n]; noted {
				s.line = lineOf(at)
			} else if n.Type != doc.FrontMatter {
				continue
			}
			if coarse && continues {
				s.line = found[len(found)-1].line
			}
			if !coarse {
				// Only the first item's number counts, so an item that comes to be first must be written again.
				s.meaning = strconv.FormatBool(continues || n.Str("kind") != "numbered") + string(n.WithChildren(nil).AppendJSON(nil))
			}
			if found = append(found, s); !coarse {
				walk(n.Children(), s.shape)
			}
		}
	}
	walk(page.Content, "")
	for at, label := range r.starts.definitions {
		if line := lineOf(at); !coarse || strings.HasPrefix(lines[line], "[") {
			found = append(found, stretch{line: line, definition: label})
		}
	}
	return cut(page, lines, found), nil
}

// cut gives each stretch its lines. Blocks that start on one line are one stretch.
func cut(page *doc.Node, lines []string, found []stretch) *outlined {
	slices.SortStableFunc(found, func(a, b stretch) int { return a.line - b.line })
	o := &outlined{page: page}
	for len(found) > 0 {
		s, meanings := found[0], []string{}
		for ; len(found) > 0 && found[0].line == s.line; found = found[1:] {
			meanings = append(meanings, found[0].shape, found[0].meaning)
		}
		next := len(lines)
		if len(found) > 0 {
			next = found[0].line
		}
		end := next
		for end > s.line+1 && strings.Trim(lines[end-1], " \t\r\n>") == "" {
			end--
		}
		s.meaning, s.text, s.gap = strings.Join(meanings, ""), strings.Join(lines[s.line:end], ""), strings.Join(lines[end:next], "")
		o.stretches = append(o.stretches, s)
	}
	if len(o.stretches) > 0 {
		o.lead = strings.Join(lines[:o.stretches[0].line], "")
	}
	return o
}
