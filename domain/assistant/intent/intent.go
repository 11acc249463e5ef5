// Package intent owns what a request is after. It tells that from the words
// alone, with no model call.
//
// It may import the planner.
package intent

import (
	"regexp"
	"strings"

	"stet/domain/assistant/planner"
)

// Kind is the sort of work that a request asks for.
type Kind string

// The kinds.
const (
	Exact       Kind = "direct_block_ops"
	Rewrite     Kind = "model_block_ops"
	Question    Kind = "question"
	Agent       Kind = "agent"
	Unsupported Kind = "unsupported"
)

// Route names the path that serves a kind.
func (k Kind) Route() string {
	switch k {
	case Rewrite, Question:
		return "model"
	case Agent:
		return "agent"
	}
	return "local_rule"
}

// Lack is what an unsupported request would have needed.
type Lack int

// The lacks.
const (
	Ability Lack = iota
	Page
	Selection
)

// Context is what came with a request.
type Context struct{ Page, Blank, Selection, OtherPages bool }

// Intent is a request, sorted.
type Intent struct {
	Kind      Kind
	Exact     planner.Request
	Action    Action // of a rewrite; zero for free text
	Lacks     Lack
	WholePage bool // it names the open page
}

var (
	politeness = regexp.MustCompile(`^(?:\s|,|，|(?:hi|hey|please|pls|kindly|now|just|also|(?:can|could|would|will) you|i(?: want| need|'d like| would like)(?: you)? to|help me|let's)\b|` +
		`请你?|麻烦你?|帮我|帮忙|你?(?:能不能|能否|可不可以|可以|能)(?:帮我|帮忙|把|将))*`)
	beyond = regexp.MustCompile(`^(?:hello|thanks?|thank you|help|what can you do|who are you|你好|您好|谢谢|你能做什么|你会什么|你是谁|帮助|)[\s.!?。！？]*$|` +
		`^(?:(?:accept|approve|reject|undo)(?: (?:all|it|that|this|the|my|your|last|pending|changes?|edits?|run))*[.!]?$|` +
		`(?:draw|generate|make|create) (?:me )?an? (?:image|picture|photo|video)|search the (?:web|internet)|book an? )|` +
		`^(?:发送?(?:一封)?(?:邮件|短信|消息)|上网|撤销(?:刚才|上一?[次步]|这次|修改|改动)|(?:接受|批准|拒绝)(?:全部|所有|这些)|(?:画|生成|订)一?张)`)
	// These verbs are also nouns, with which a request for an edit may begin: "Download steps should come first".
	mayBeBeyond = regexp.MustCompile(`^(?:(?:send|e-?mail|text|tweet|print|invite|share|publish|browse|google|download|call)\b|邀请|分享|打印|下载|撤销|订)`)
	wishing     = regexp.MustCompile(`\b(?:should|needs?|must)\b|应该`)
	asking      = regexp.MustCompile(`^(?:what|who|whom|whose|when|where|why|how|which|is|are|was|were|does|do (?:we|i|you|they)|did|should|shall|can|could|has|have (?:we|i|you|they)|i wonder|tell me|explain|describe)\b|` +
		`^(?:问[^题]|解释|介绍|我想知道|告诉我|说说|讲讲|为什么|怎么|如何|什么|谁|哪|是否|有没有)`)
	questionEnd = regexp.MustCompile(`(?:[?？]|是什么|什么意思|有哪些|多少|[吗呢])[。\s]*$`)
	// Chinese asks with a word in mid-sentence, and often with no mark.
	questionWord = regexp.MustCompile(`什么|怎[么样]|哪|为何|是否|是不是|有没有`)
	couldYou     = regexp.MustCompile(`(?:can|could|would|will) you|能|可以`)
	creating     = regexp.MustCompile(`\bcreate\b|创建|新建`)
	reporting    = regexp.MustCompile(`^(?:summari[sz]e|sum up|give me (?:a|an|the) (?:\w+ )?(?:summary|overview|gist|points)|review|list|tl;?dr|find|show me|look up|search|compare)\b|^(?:总结|概括|归纳|列出|查找|查一下|找一下|搜索|比较|对比)`)
	negated      = regexp.MustCompile(`^(?:don['’]?t|do not|never|no need|stop|不要|不用|别|先别|无需|请勿)`)
	avoiding     = regexp.MustCompile(`^(?:(?:don['’]?t|do not|never) (?:mention|say|use|sound|be|repeat|call)\b|(?:不要|别|请勿)(?:提|说|用|写|出现|重复|太|[这那]么))`)
	manyPages    = regexp.MustCompile(`\b(?:pages|docs|documents|workspace|wiki|sub-?page|in line with|(?:every|each|another|other|new|child|parent|a) (?:page|doc|document))\b|` +
		`^(?:create|draft|duplicate|rename|retitle|(?:delete|move|copy|trash|remove) (?:this|the) (?:page|doc|document))\b|` +
		`(?:所有|全部|每个|每一?篇|各个?|其他|其它|别的|多个|相关|新的?|子|一个|一篇|一份)(?:的)?(?:页面|文档)|工作区|知识库|新建|创建|起草|重命名|改名|^(?:做|制定|写)一[个份篇]|(?:删除|移动|复制)(?:这个|本|此|当前)(?:页|文档)`)
	newPage = regexp.MustCompile(`\b(?:new|create a|sub-?) ?page\b|(?:新建|创建).{0,12}(?:页面|文档)`)
	editing = regexp.MustCompile(`\b(?:re-?write|rephrase|reword|revise|edit|make|change|replace|add|insert|append|put|write|delete|remove|drop|cut|turn|convert|format|reformat|split|merge|join|combine|bold|capitali[sz]e|update|mark|tick|use)\b|` +
		`改|换|删|去掉|添加|加[上入一个到在]|插入|补充|写|转[为成]|变[为成得]|拆|合并|加粗|调整|整理`)
	reordering = regexp.MustCompile(`\b(?:move|reorder|rearrange|tag|priority)\b|移动|移到|挪|标签|优先级`)
	pointing   = regexp.MustCompile(`\b(?:(?:this|these) (?:paragraph|sentence|line|block|item)s?|selection|selected|highlighted)\b|这一?段|这几段|这句|选中|所选|选区`)
	thisPage   = regexp.MustCompile(`\b(?:(?:this|the|whole|entire|current) (?:page|doc|document)|everything|throughout|all)\b|全文|本文|本页|整[篇页个]|这篇|这一?页|(?:这个|当前)(?:页面|文档)|所有|全部`)
)

// telling is how many bytes at each end of a long request say what it wants. What lies between is material.
const telling = 400

// Find sorts a request.
func Find(request string, with Context) Intent {
	if exact := planner.Parse(request, with.Selection); exact != nil && !with.OtherPages {
		if !with.Page {
			return Intent{Kind: Unsupported, Lacks: Page}
		}
		return Intent{Kind: Exact, Exact: exact}
	}
	said := planner.Unquoted(request)
	if len(said) > 2*telling {
		said = said[:telling] + " " + said[len(said)-telling:]
	}
	words := said[len(politeness.FindString(said)):]
	found := Intent{Kind: Agent, Action: actionOf(words), WholePage: thisPage.MatchString(words)}
	edits := found.Action != Free || editing.MatchString(words)
	// "Could you shorten it?" asks for an edit.
	polite := couldYou.MatchString(said[:len(said)-len(words)])
	wantsToKnow := reporting.MatchString(words) || questionWord.MatchString(words)
	switch {
	case with.Selection && !with.OtherPages && avoiding.MatchString(words):
		found.Kind = Rewrite // it says how the selection should read
	case isGoAhead(said) || negated.MatchString(words):
	case beyond.MatchString(words), mayBeBeyond.MatchString(words) && !edits && !wishing.MatchString(words):
		found.Kind = Unsupported
	case asking.MatchString(words), !polite && questionEnd.MatchString(words), wantsToKnow && !edits && !creating.MatchString(words):
		found.Kind = Question
	case wantsToKnow && found.Action == Free: // "List what we must change" has words of both kinds
	case with.OtherPages, !with.Selection && manyPages.MatchString(words), newPage.MatchString(words), reordering.MatchString(words):
	case !with.Selection && edits && pointing.MatchString(words) && !strings.Contains(words, " _ "):
		found.Kind, found.Lacks = Unsupported, Selection
	case !with.Page && found.Action != Free:
		found.Kind, found.Lacks = Unsupported, Page
	case with.Page && !with.Blank && (edits || with.Selection):
		found.Kind = Rewrite
	}
	return found
}
