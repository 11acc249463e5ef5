package source

import (
	"cmp"
	"strings"

	"stet/domain/doc"
	"stet/domain/markdown"
)

// dialect is what a product adds to Markdown: containers between two marker lines, which become callouts.
type dialect struct {
	// opens returns the callout's own marker, such as "[!tip]", if a line opens a container, and the line that will close it.
	opens func(line string, rest []string) (marker, closing string)
	// rewrite, if there is one, is given each line outside fenced code.
	rewrite func(line string) string
}

type container struct {
	indent  int
	closing string
}

const mathFence = "$$"

// translate returns the text in Markdown that Stet reads.
func (d dialect) translate(text string) string {
	var out strings.Builder
	var open []container
	write := func(line string) {
		used := 0
		for _, c := range open {
			out.WriteString(strings.Repeat(" ", max(0, c.indent-used)) + "> ")
			used = max(used, c.indent)
		}
		out.WriteString(line[min(used, indentOf(line)):] + "\n")
	}
	fence := ""
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	for i := range lines {
		if out.Len() > markdown.MaxSource { // which the parser will refuse
			break
		}
		line, bare := lines[i], strings.TrimSpace(lines[i])
		switch {
		case fence != "":
			if strings.HasPrefix(bare, fence) && strings.Trim(bare, fence[:1]) == "" {
				fence = ""
			}
		case fenceOf(bare) != "" || bare == mathFence:
			fence = cmp.Or(fenceOf(bare), mathFence)
		case len(open) > 0 && bare == open[len(open)-1].closing:
			open, line = open[:len(open)-1], ""
		default:
			if marker, closing := d.opens(bare, lines[i+1:]); marker != "" && len(open) < doc.MaxDepth {
				open, line = append(open, container{indentOf(line), closing}), marker
			} else if d.rewrite != nil {
				line = d.rewrite(line)
			}
		}
		write(line)
	}
	return out.String()
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

func fenceOf(line string) string {
	for _, mark := range []string{"`", "~"} {
		if info := strings.TrimLeft(line, mark); len(line)-len(info) >= 3 && !strings.Contains(info, "`") {
			return line[:len(line)-len(info)]
		}
	}
	return ""
}
