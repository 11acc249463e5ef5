package excerpt

import (
	"slices"
	"strings"
	"unicode"

	"stet/domain/doc"
)

const maxTerms = 16

var (
	commonWords = strings.Fields(`a about all an and any are as at be by can could did do does doc document explain find for from has have how i in is it its list ` +
		`me mean means my of on or our page pages please say says should show summarise summarize tell that the their there these this to us use was we were what when where which who why will wiki with workspace would you`)
	commonHan = strings.NewReplacer("为什么", " ", "是什么", " ", "什么", " ", "怎么样", " ", "怎么", " ", "如何", " ", "哪些", " ", "哪里", " ", "多少", " ", "是否", " ", "请问", " ",
		"一下", " ", "我们", " ", "这个", " ", "页面", " ", "文档", " ", "可以", " ", "解释", " ", "告诉我", " ", "的", " ", "是", " ", "吗", " ", "呢", " ", "了", " ", "和", " ", "在", " ", "有", " ", "谁", " ")
)

// Terms returns the words of a request that could pick out a passage. Chinese comes as pairs of characters.
func Terms(request string) (terms []string) {
	add := func(term string) {
		if len(term) > 1 && len(terms) < maxTerms && !slices.Contains(commonWords, term) && !slices.Contains(terms, term) {
			terms = append(terms, term)
		}
	}
	words := commonHan.Replace(strings.ToLower(request))
	for word := range strings.FieldsFuncSeq(words, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) || doc.IsCJK(r) }) {
		add(word)
	}
	for run := range strings.FieldsFuncSeq(words, func(r rune) bool { return !unicode.IsLetter(r) || !doc.IsCJK(r) }) {
		for runes := []rune(run); len(runes) > 1; runes = runes[1:] {
			add(string(runes[:2]))
		}
	}
	return terms
}
