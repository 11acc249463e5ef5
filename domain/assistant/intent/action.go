package intent

import "regexp"

// Action is one of the usual rewrites.
type Action string

// The actions. Free is any other instruction.
const (
	Free      Action = ""
	Polish    Action = "polish"
	Shorten   Action = "shorten"
	Expand    Action = "expand"
	Translate Action = "translate"
	Fix       Action = "fix"
	Continue  Action = "continue"
)

var actions = []struct {
	action Action
	words  *regexp.Regexp
}{
	{Translate, regexp.MustCompile(`\btranslate\b|翻译|译[成为]`)},
	{Continue, regexp.MustCompile(`^(?:continue|keep) (?:writing|this|the|from)\b|续写|[继续接着]{2}(?:往下)?写`)},
	{Shorten, regexp.MustCompile(`\b(?:shorten|shorter|condense|tighten|concise)\b|缩短|缩写|精简|简洁|简短|压缩`)},
	{Expand, regexp.MustCompile(`\b(?:expand|elaborate|lengthen|longer|flesh)\b|扩写|扩充|展开|详细一[点些]`)},
	{Fix, regexp.MustCompile(`\b(?:fix|correct|proofread)\b|纠错|纠正|订正|修正|校对|错别字|语病`)},
	{Polish, regexp.MustCompile(`\b(?:polish|improve|refine|simplify|tidy|clean up)\b|润色|优化|通顺|打磨`)},
}

func actionOf(words string) Action {
	for _, a := range actions {
		if a.words.MatchString(words) {
			return a.action
		}
	}
	return Free
}
