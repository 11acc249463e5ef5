package planner

import (
	"regexp"
	"strings"
)

// Some requests end in text that needs no quotation marks: all that follows a colon, a title, or a tag.
var tails = []*regexp.Regexp{
	regexp.MustCompile(`(?is)^((?:[^:：]*(?:\b(?:to|with|say|read|end|bottom|top|append|prepend)|改[为成]|换[为成]|追加|添加|加上|插入|一[段句行]话?))\s*[:：]\s*)(\S.*)$`),
	regexp.MustCompile(`^((?i:(?:please )?(?:rename|retitle|change the title|set the title)[a-z ]*? to) )([\p{Lu}\d\p{Han}][^,;!?.]{0,79})\.?$`),
	regexp.MustCompile(`^(.{0,12}(?:重命名|改名|更名)[为成]\s*)([^\s，。；！？,;!?]{1,30})。?$`),
	regexp.MustCompile(`(?i)^((?:please )?(?:tag [a-z ]*?(?:as|with) |add (?:the |a )?tag:? )|.{0,12}(?:[打加]上?|添加)标签[:： ]\s*|.*(?:tag|标签)[a-z ]*#)#?([\pL\d_-]{1,30})[.。]?$`),
}

// vague finds signs that such text describes what is wanted, or goes on to ask for more.
var vague = regexp.MustCompile(`(?i)^(?:something|anything|whatever|an? |more |less |appropriate|needed|necessary|relevant|suitable|keywords|tags$|` +
	`(?:english|chinese|french|german|japanese|spanish|title case)\W*$)|\b(?:and then|then|if|unless)\b|\band (?:add|delete|remove|move|make|fix|polish|translate|summari[sz]e)\b|[?？]$|` +
	`^(?:更|一个|一段|比较)|合适|一点|一些|语气|风格|[英中日法德][文语]|然后|并且?|如果|[吗呢吧么]。?$`)

// quoteTail puts quotation marks around such text.
func quoteTail(request string) string {
	request = strings.TrimSpace(request)
	for _, tail := range tails {
		if found := tail.FindStringSubmatch(request); found != nil {
			if _, quotes := splitQuotes(found[2]); len(quotes) == 0 && !vague.MatchString(found[2]) && !strings.ContainsAny(found[2], "‹›") {
				return found[1] + "‹" + found[2] + "›"
			}
		}
	}
	return request
}
