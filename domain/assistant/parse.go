package assistant

import (
	"regexp"
	"strings"
)

type verb int

const (
	replace verb = iota
	insertAfter
	insertBefore
	remove
)

// clause is one exact edit: what to do to which words of the page, and with what new text.
type clause struct {
	verb         verb
	target, text string
}

type phrase struct {
	pattern   *regexp.Regexp
	verb      verb
	textFirst bool // the new text is quoted before the page's words
}

// In a phrase, Q is a quotation and a space is any white space or none.
var shorthand = strings.NewReplacer(
	"Q", `\s*\x00\s*`, " ", `\s*`,
	"THE", `(?:the\s+(?:text|words?|phrase|sentence|line|paragraph|item|heading|block)\s*)?`,
	"ALL", `(?:(?:all|every|each)(?:\s+(?:occurrences?|instances?|mentions?))?(?:\s+of)?\s*)?`,
	"HERE", `(?:everywhere|throughout|(?:in|on|from|throughout)\s+(?:this|the)\s+(?:whole\s+)?(?:page|document))?`,
	"ADD", `(?:insert|add|put)`,
	"BA", `(?:把|将)?(?:(?:全文|文中|本页|本文|页面|文档)(?:中|里)?的?)?(?:(?:所有|全部)的?)?`,
	"WEI", `(?:都|全部|全都|统一)?(?:替换|更换|修改|更改|换|改)(?:为|成)[:：]?`,
	"JIA", `(?:插入|添加|加上|加入|增加|新增|补充|加)(?:一段|一行|一句|一项)?[:：]?`,
	"HOU", `(?:的|之)?(?:后|下)(?:面|边|方)?`,
	"FORE", `(?:的|之)?(?:前|上)(?:面|边|方)?`,
	"SHAN", `(?:删除掉|删除|删掉|删去|去掉|移除)`,
)

func say(v verb, pattern string) phrase {
	return phrase{pattern: regexp.MustCompile(`^(?:` + shorthand.Replace(pattern) + `)`), verb: v}
}

func sayTextFirst(v verb, pattern string) phrase {
	p := say(v, pattern)
	p.textFirst = true
	return p
}

var phrases = []phrase{
	say(replace, `replace ALLTHEQ(?:with|by)QHERE`),
	say(replace, `change ALLTHEQ(?:to|into)QHERE`),
	say(replace, `BAQWEIQ`),
	say(replace, `(?:替换|修改)Q(?:为|成)Q`),
	sayTextFirst(replace, `用Q(?:替换掉?|代替|取代)Q`),

	sayTextFirst(insertAfter, `ADD THEQ(?:right )?(?:after|below|under) THEQ`),
	sayTextFirst(insertBefore, `ADD THEQ(?:right )?(?:before|above) THEQ`),
	say(insertAfter, `(?:after|below) THEQ,? ADD THEQ`),
	say(insertBefore, `(?:before|above) THEQ,? ADD THEQ`),
	say(insertAfter, `在?QHOU[,，]? JIAQ`),
	say(insertBefore, `在?QFORE[,，]? JIAQ`),
	sayTextFirst(insertAfter, `(?:把|将)Q(?:插入|添加|插|加)(?:到|在)QHOU`),
	sayTextFirst(insertBefore, `(?:把|将)Q(?:插入|添加|插|加)(?:到|在)QFORE`),

	say(remove, `(?:delete|remove) THEQ`),
	say(remove, `SHAN[:：]?Q(?:这一?(?:段|行|句|项))?`),
	say(remove, `(?:把|将)Q(?:这一?(?:段|行|句|项))?SHAN`),
}

// filler is what may stand around clauses. It holds no word that could change their meaning, and no question mark.
var filler = regexp.MustCompile(`^(?:[\s;；,，、.。!！]+|[-*•]\s|\d{1,2}[.)、]|(?:please|and|then|also|first|next|finally|thanks)\b|` +
	`请|帮我|麻烦|并且|并|然后|接着|同时|以及|最后|首先|再|先|吧|谢谢)*`)

// parse returns the clauses of an exact request, or nil unless it understands every word.
func parse(request string) (clauses []clause) {
	rest, quotes := splitQuotes(request)
	for {
		if rest = rest[len(filler.FindString(rest)):]; rest == "" {
			return clauses
		}
		p, length := matchPhrase(rest)
		if length == 0 {
			return nil
		}
		c := clause{verb: p.verb, target: quotes[0]}
		count := strings.Count(rest[:length], slot)
		if count == 2 {
			c.text = quotes[1]
		}
		if p.textFirst {
			c.target, c.text = c.text, c.target
		}
		if strings.TrimSpace(c.target) == "" || c.text == "" && (c.verb == insertAfter || c.verb == insertBefore) {
			return nil
		}
		clauses, rest, quotes = append(clauses, c), rest[length:], quotes[count:]
	}
}

func matchPhrase(text string) (phrase, int) {
	for _, p := range phrases {
		if found := p.pattern.FindString(text); found != "" {
			return p, len(found)
		}
	}
	return phrase{}, 0
}
