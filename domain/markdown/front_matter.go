package markdown

import "strings"

// cutFrontMatter parts the YAML between two opening lines of dashes from the rest.
func cutFrontMatter(source string) (yaml, rest string, found bool) {
	first, body, _ := strings.Cut(source, "\n")
	if !isDashes(first) {
		return "", source, false
	}
	end := 0
	for line := range strings.Lines(body) {
		if isDashes(line) {
			return strings.TrimSuffix(body[:end], "\n"), body[end+len(line):], looksLikeYAML(body[:end])
		}
		end += len(line)
	}
	return "", source, false
}

func isDashes(line string) bool { return strings.TrimRight(line, " \t\n") == "---" }

// looksLikeYAML tells front matter from prose between two dividers. It does not
// parse, because front matter with a mistake in it is still front matter.
func looksLikeYAML(body string) bool {
	keys, first := body == "", true
	for line := range strings.Lines(body) {
		switch {
		case strings.IndexByte(" \t\n#-]}", line[0]) >= 0:
		case !strings.Contains(line, ":"):
			return false
		case first:
			return true
		default:
			keys = true
		}
		first = false
	}
	return keys
}
