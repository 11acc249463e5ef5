package source

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark-emoji/definition"
)

var (
	outlineNotice = regexp.MustCompile(`(?m)^:::(info|tip|warning|success)\r?$`)
	// outlineEmpty is an empty paragraph, after the marks of the quotes and items that it is in.
	outlineEmpty = regexp.MustCompile(`^([\s>]*(?:(?:[*+-]|\d+\.) +(?:\[[ x]\] )?)*)\\n?\s*$`)
	// outlineInline matches code, math and addresses first, so that nothing in them is taken for the rest.
	outlineInline = regexp.MustCompile("`+[^`]*`+" + `|\$[^$\s](?:[^$]*[^$\s])?\$|\\.|\]\([^)]*\)|<https?:[^>]*>` +
		`|__(\S(?:.*?\S)??)__|@\[([^\]]*)\]\(mention://[^/)]*/(\w+)/[^)]*\)|:([a-z\d_+-]+):`)
)

var outlineDialect = dialect{
	opens: func(line string, rest []string) (marker, closing string) {
		switch {
		case strings.HasPrefix(line, ":::") && outlineNotice.MatchString(line):
			return "[!" + line[3:] + "]", ":::"
		case len(line) >= 3 && strings.Trim(line, "+") == "":
			return "[!note]- " + outlineWords(takeLine(rest)), line
		}
		return "", ""
	},
	rewrite: func(line string) string { return outlineWords(outlineEmpty.ReplaceAllString(line, "$1")) },
}

func outlineWords(line string) string {
	return outlineInline.ReplaceAllStringFunc(line, func(text string) string {
		switch match := outlineInline.FindStringSubmatch(text); {
		case text == `\n`:
			return "<br>"
		case match[1] != "":
			return "<u>" + outlineWords(match[1]) + "</u>"
		case match[3] == "document":
			return "[[" + match[2] + "]]"
		case match[3] != "":
			return "@" + match[2]
		case match[4] != "":
			if emoji, known := definition.Github().Get(match[4]); known && emoji.IsUnicode() {
				return string(emoji.Unicode)
			}
		}
		return text
	})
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

// alignNotices mends a fault of the export: a notice within an item or a quote opens at the margin. One in a quote leaves it.
func alignNotices(text string) string {
	lines, opened := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), -1
	for i, line := range lines {
		switch margin, closes := strings.CutSuffix(line, ":::"); {
		case strings.HasPrefix(line, ":::") && outlineNotice.MatchString(line):
			opened = i
		case !closes || opened < 0 || strings.Trim(margin, " >") != "":
		case strings.Contains(margin, ">"):
			for j := opened + 1; j <= i; j++ {
				lines[j] = strings.TrimPrefix(strings.TrimPrefix(lines[j], strings.TrimRight(margin, " ")), " ")
			}
			lines[opened], opened = "\n"+lines[opened], -1
		default:
			lines[opened], opened = margin+lines[opened], -1
		}
	}
	return strings.Join(lines, "\n")
}
