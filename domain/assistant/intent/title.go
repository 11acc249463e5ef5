package intent

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"stet/domain/assistant/planner"
)

const maxTitle = 60

var (
	// A go-ahead is made of nothing but these words, and has one of the first kind.
	assent     = `ok(?:ay)?|yes|yeah|yep|sure|alright|go ahead|go for|do it|create|make it|proceed|confirm(?:ed)?|sounds good|looks good|lgtm|untitled`
	assentHan  = `好的?|可以|行|嗯+|是的|没问题|确认|确定|同意|你?直接|创建|新建|生成|就这样|就按|开始|继续|执行|未命名|无标题`
	hasAssent  = regexp.MustCompile(`(?i)\b(?:` + assent + `)\b|` + assentHan)
	onlyAssent = regexp.MustCompile(`(?i)^(?:[\s\pP]|(?:` + assent + `|great|good|fine|perfect|just|please|now|and|then|it|that|this|the|a|new|page|doc|document|directly|thanks|for me|right away|save)\b|` +
		assentHan + `|请|帮我|给我|那|就|你来|吧|啊|呀|了|它|这个|这样|一个|一下|来|做|建|写|保存|现在|马上|立即|即可|文档|页面|谢谢)*$`)

	asks = regexp.MustCompile(`(?i)^(?:[\s\pP]|(?:please|can you|could you|help me|i(?: need| want|'d like)(?: you to)?|draft|write(?: up)?|create|make|prepare|put together|me|up|an?|the|` +
		`(?:new )?(?:page|doc|document) (?:about|on|for|called|titled|named))\b|请你?|麻烦你?|帮我|帮忙|给我|为我|我想要?|我要|我需要|(?:做|写|制定|起草|创建|新建|生成|整理|设计|准备)?一[个份篇]|制定|起草|创建|新建)*`)
	sentenceEnd = regexp.MustCompile(`[\n。！？，；]|[.!?,;](?:\s|$)`)
)

func isGoAhead(text string) bool { return onlyAssent.MatchString(text) && hasAssent.MatchString(text) }

// Title returns the title for a new page. One that is empty or only says "go ahead" is replaced by one
// from the latest of the person's messages that has real content. If there is none, it is empty.
func Title(proposed string, messages []string) string {
	// Even "Go ahead" is a real title if the person has asked for it in quotation marks.
	quotes := func(message string) bool {
		return strings.Contains(message, proposed) && !strings.Contains(planner.Unquoted(message), strings.ToLower(proposed)) && !isGoAhead(message)
	}
	if strings.TrimSpace(proposed) != "" && (!isGoAhead(proposed) || slices.ContainsFunc(messages, quotes)) {
		return proposed
	}
	for _, message := range slices.Backward(messages) {
		for _, sentence := range sentenceEnd.Split(message, -1) {
			title := strings.Trim(sentence[len(asks.FindString(sentence)):], " \t\"“”「」《》吧")
			if title != "" && !onlyAssent.MatchString(sentence) {
				first, size := utf8.DecodeRuneInString(title)
				runes := []rune(string(unicode.ToUpper(first)) + title[size:])
				return strings.TrimSpace(string(runes[:min(len(runes), maxTitle)]))
			}
		}
	}
	return ""
}
