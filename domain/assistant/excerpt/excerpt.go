// Package excerpt owns what a model is shown of pages: the blocks that fit a
// budget, and the check of what it then cites.
//
// It may import doc and markdown.
package excerpt

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"stet/domain/doc"
	"stet/domain/markdown"
)

// lineTokens is what a block's number or id costs beside its text.
const lineTokens = 6

// Tokens estimates how many tokens a text takes: one for 3.5 letters, or for one Chinese character.
func Tokens(text string) int { return len(text) * 2 / 7 }

// Block is one block of a page, without those inside it.
type Block struct {
	*doc.Block
	Number  int    // its place in the page, from 1
	Heading string // the one that it stands under
}

// Markdown writes the block.
func (b Block) Markdown() string {
	text := strings.TrimSpace(markdown.FormatBlocks([]*doc.Node{b.Own()}))
	if b.Type() == doc.TableRow {
		// A row is written as a table of its own.
		text, _, _ = strings.Cut(text, "\n")
	}
	return text
}

// Blocks lists a page's blocks. Tables are there as their rows.
func Blocks(page *doc.Node) (blocks []Block) {
	heading := ""
	for b := range doc.NewOutline(page).Root.Descendants() {
		if b.Type() == doc.Heading {
			heading = b.Text()
		}
		if b.Type() != doc.Table {
			blocks = append(blocks, Block{b, len(blocks) + 1, heading})
		}
	}
	return blocks
}

// Within keeps the blocks that are in a scope. nil allows all.
func Within(blocks []Block, scope []string) []Block {
	if scope == nil {
		return blocks
	}
	allowed := map[string]bool{}
	for _, id := range scope {
		allowed[id] = true
	}
	return slices.DeleteFunc(slices.Clone(blocks), func(b Block) bool { return !allowed[b.ID] })
}

// Fit returns the blocks that fit a budget of tokens and a number, in order. If not all do, it
// prefers those that have the terms, and otherwise the first.
func Fit(blocks []Block, terms []string, budget, most int) []Block {
	texts, total := make([]string, len(blocks)), 0
	for i, b := range blocks {
		texts[i] = b.Text()
		total += Tokens(texts[i]) + lineTokens
	}
	if total <= budget && len(blocks) <= most {
		return blocks
	}
	scores := score(blocks, texts, terms)
	order := make([]int, len(blocks))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	var kept []Block
	for _, i := range order {
		cost := Tokens(texts[i]) + lineTokens
		if len(kept) == most || cost > budget && len(kept) > 0 && scores[i] == 0 {
			break
		}
		if cost <= budget {
			kept, budget = append(kept, blocks[i]), budget-cost
		}
	}
	slices.SortFunc(kept, func(a, b Block) int { return cmp.Compare(a.Number, b.Number) })
	return kept
}

// score counts a rare term for more than a common one, and a heading's terms for the blocks under it.
func score(blocks []Block, texts, terms []string) []float64 {
	scores := make([]float64, len(blocks))
	if len(terms) == 0 {
		return scores
	}
	lower := make([]string, len(blocks))
	for i, b := range blocks {
		lower[i] = strings.ToLower(b.Heading + " " + texts[i])
	}
	for _, term := range terms {
		var having []int
		for i, text := range lower {
			if strings.Contains(text, term) {
				having = append(having, i)
			}
		}
		for _, i := range having {
			scores[i] += 1 / float64(len(having)+3)
		}
	}
	return scores
}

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
