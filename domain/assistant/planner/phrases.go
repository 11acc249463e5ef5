package planner

import (
	"regexp"
	"strings"
	"sync"
)

type phrase struct {
	pattern *regexp.Regexp
	verb    verb
	follows verb // if set, it only goes on from a clause with this verb
}

// words are the parts that phrases share. Each may use those below it. A space is any white space or none.
var words = [][2]string{
	{"{it}", `(?:{block}|{selection})`},
	{"{block}", `(?:{containing}|(?:the )?(?:(?P<block>{unit}){target}|{target}(?P<block>{unit})?))`},
	{"{anchor}", `(?:{the}{target}|the{target}(?P<block>{unit})|{containing})`},
	{"{containing}", `(?:the )?(?:whole |entire )?(?P<block>{unit}) (?:containing|with|(?:that|which) (?:contains|has|mentions|(?:starts|begins) with)|starting with|beginning with|{saying}){target}(?:in it)?`},
	{"{selection}", `(?:it|them|this|these|(?:this|these|both|the selected|selected|the highlighted|the current) (?:two |three )?(?:(?P<block>{unit}s?)|text|words?|sentences?|content|part)|(?:the |this |my )?selection)`},
	{"{the}", `(?:(?:the|a|an)\s+(?:new )?(?:{words}|(?P<block>{unit}))(?: {saying}| with(?: the text)?)?\s*)?`},
	{"{beside}", `(?:the (?:{words}|{unit}) {saying}?)?{text}`},
	{"{words}", `(?:text|words?|phrase|term|name|string|sentence|note|typo)`},
	{"{saying}", `(?:saying|reading|called|named|titled|(?:that|which) (?:says|reads))`},
	{"{all}", `(?:(?:all|every|each|any)(?:\s+(?:the )?(?:occurrences?|instances?|mentions?|uses?))?(?:\s+of)?(?:\s+the\b)?\s*)`},
	{"{here}", `(?:everywhere|globally|throughout|wherever it (?:appears|occurs)|(?:everywhere )?(?:in|on|from|throughout|across) (?:{page}|the selection|the text))`},
	{"{add}", `(?:insert|add|put|place|write)`},
	{"{after}", `(?:right |just |directly |immediately |on (?:the next|a new) (?P<block>line) )?(?:after|below|under|underneath|beneath|following|behind)`},
	{"{before}", `(?:right |just |directly |immediately )?(?:before|above|in front of|ahead of)`},
	{"{end}", `(?:(?:at|to) the (?:very )?(?:end|bottom)|as the (?:last|final) {unit})(?: of {page})?`},
	{"{top}", `(?:(?:at|to) the (?:very )?(?:top|start|beginning)|as the first {unit})(?: of {page})?`},
	{"{page}", `(?P<page>(?:this |the )?(?:whole |entire |current )?(?:page|document|doc|file|note))`},
	{"{kind}", `(?:an? )?(?:{heading}|{list}|(?P<quote>(?:block ?)?quot(?:e|ation)s?))`},
	{"{heading}", `(?:(?P<h1>h1|heading (?:level )?1|(?:level[\s-]1|(?:top|first)-level) heading)|(?P<h2>h2|heading (?:level )?2|(?:level[\s-]2|second-level) heading|headings?|header)|(?P<h3>h3|heading (?:level )?3|(?:level[\s-]3|third-level) heading|sub-?heading)|(?P<h4>h4|heading (?:level )?4|level[\s-]4 heading))(?: heading)?`},
	{"{list}", `(?:(?P<todo>(?:to[\s-]?do|task|check)(?:s| list| items?|box(?:es)?)?|action items?)|(?P<numbered>(?:numbered|ordered) (?:list|items?|steps))|(?P<bullet>(?:bullet(?:ed)? |unordered )?list(?: items?)?|bullets?(?: points?)?))`},
	{"{unit}", `(?:paragraph|line|block|(?:list )?item|bullet(?: point)?|row|heading|to-?do|task)`},
	{"{level}", `(?:(?P<low>low)|(?P<normal>normal)|(?P<medium>medium)|(?P<high>high)|(?P<critical>critical))`},

	{"{它}", `{把}(?:{那段}|{所选})?`},
	{"{那段}", `(?:{含}|(?P<block>段落|标题){target}|{target}(?:(?P<block>(?:这|那)?一?{段}话?)|{字样})?)`},
	{"{含}", `(?:(?:包含|含有|含|带有?|写着|提到|以){target}(?:开头)?的|{target}所在的?)(?:这|那)?一?(?P<block>{段})`},
	{"{所选}", `(?:它们?|这个|这些|这里|选区|(?:当前)?(?:选中|所选|选择|选定)的?(?:这些?|这几)?(?:内容|文字|文本|部分|(?P<block>{段}))?|(?:这|当前|此)(?:一|几|两|三|些)?(?:(?P<block>{段})(?:话|文字|内容)?|句话?|部分|内容|文字))`},
	{"{字样}", `(?:这句话?|这个词|这[几两三]个字|一词|[二两三]字|字样)`},
	{"{把}", `(?:把|将|给|为)?`},
	{"{文中}", `(?:在?(?:{页}|正?文|{选中})(?:中|里面?|内)?的?|里面的|其中的)?(?:(?:所有|全部|每个|每一个|每处)(?:出现)?的?)?`},
	{"{选中}", `(?:选中的?(?:内容|部分)|选区)`},
	{"{改为}", `(?:都|全部|全都|统一|一律|应该?)?(?:给我)?(?:替换|更换|修改|更改|更正|订正|更新|变更|纠正|换|改)(?:为|成|作)[:：]?`},
	{"{变为}", `(?:都|全部)?(?:转换|转化|转|变|改|换|设置|设|调整|做|作)(?:为|成)(?:一个|一条)?`},
	{"{加}", `再?(?:(?P<block>[另新]起一?{段})(?:写上?)?|(?:插入|添加|追加|加上|加入|增加|新增|新加|补充|补上|写上|加|插|补)(?:(?P<block>一?{段})|一?[句个])?|写)(?:话|文字|内容)?[:：]?`},
	{"{加到}", `(?:插入|添加|追加|补充|插|加|放|写)(?:到|在|至)`},
	{"{移到}", `(?:移动|[上下]?移|挪动|挪|调整|调|搬|提)(?:到|至)`},
	{"{后}", `(?:的|之)?(?:(?:后|下)(?:面|边|方)?|(?P<block>下一行))`},
	{"{前}", `(?:的|之)?(?:(?:前|上)(?:面|边|方)?|(?P<block>上一行))`},
	{"{末尾}", `(?:{页}的?)?(?:最?末尾|结尾|最后面?|最?底部|最下面|最下方|(?P<page>文末|页尾|页末))处?`},
	{"{开头}", `(?:{页}的?)?(?:最?开头|最开始|起始|最前面?|最?顶部|最上面|最上方|(?P<page>文首|页首))处?`},
	{"{页}", `(?P<page>全文|正文|本页面?|本文档?|(?:这个|当前|此|整个|这篇)?(?:页面|文档|文章)|这一?页)`},
	{"{删}", `(?:删除掉|删除|删掉|删去|删|去掉|去除|移除|清除|拿掉)了?`},
	{"{种类}", `(?:(?P<h1>(?:一级|1级|大)标题|h1|标题 1)|(?P<h2>(?:二级|2级)?标题|h2|标题 2)|(?P<h3>(?:三级|3级|小)标题|h3|标题 3)|(?P<h4>(?:四级|4级)标题|h4)|{列表}|(?P<quote>引用块?|引文))(?:格式|形式|样式)?`},
	{"{列表}", `(?:(?P<todo>(?:待办|任务|todo)(?:事项|项)?(?:列表|清单)?|复选框)|(?P<numbered>(?:有序|编号|数字)列表)|(?P<bullet>(?:无序|项目符号)?列表项?|要点))`},
	{"{段}", `(?:个?段落|段|行|项|条|个?块|个?列表项)`},
	{"{级}", `(?:(?P<low>低|low)|(?P<normal>普通|正常|normal)|(?P<medium>中等?|medium)|(?P<high>高|high)|(?P<critical>紧急|最高|关键|critical))`},

	{"{target}", `\s*(?P<target>\x00)\s*`},
	{"{text}", `[:：]?\s*(?P<text>\x00)\s*`},
	{" ", `\s*`},
}

// sayings holds the ways to ask for each verb. Of two that take in as much, the earlier wins.
var sayings = []struct {
	verb, follows verb
	ways          []string
}{
	{verb: replace, ways: []string{
		`(?:{here},? )?(?:globally |find and )?(?:replace|swap(?: out)?) {all}?{the}{target}(?:['’]?s )?(?:with|by|for|to) {the}{text}{here}?`,
		`(?:{here},? )?(?:change(?: from)?|update|correct|switch|fix|edit|modify|turn) {all}?{the}{target}(?:['’]?s )?(?:to|into|to say|to read) {the}{text}{here}?`,
		`(?:find|search for) {all}?{target},? (?:and )?replace (?:it |them )?with{text}`,
		`(?:use|write|say){text}(?:instead of|in place of){target}{here}?`, `substitute{text}for{target}`, `substitute{target}(?:with|by){text}`,
		`rewrite {the}{target}as{text}`, `make {the}{target}(?:say|read){text}`, `where it says{target},? (?:put|write|say){text}`,
		`(?:replace|change)?:? {target}(?:->|=>|→){text}`, `{target}should (?:be|read|say){text}`,
		`{文中}{把}{文中}{target}{字样}?{改为}{text}`, `{把}{target}(?:改|换|替换|应该?[是为]|(?:调整|改写|变)[为成]){text}`, `查找{target}[,，]?并?{改为}{text}`,
		`(?:全文|全局|批量|全部)?(?:替换|修改|更改){文中}{target}(?:为|成){text}`, `用{text}来?(?:替换掉?|代替|替代|取代|换掉){文中}{target}`,
	}},
	{verb: replace, follows: replace, ways: []string{`{all}?{target}(?:with|to|by){text}{here}?`}},
	{verb: rename, ways: []string{
		`rename {all}?{the}{target}(?:to|as){text}{here}?`, `{把}{文中}{target}(?:重命名|改名|更名)(?:为|成){text}`,
		`{把}(?P<block>标题){target}{改为}{text}`,
	}},
	{verb: retitle, ways: []string{
		`(?:rename|retitle) (?:{page}|this|it)? (?:to|as)?{text}`, `(?:call|name|title) {page}{text}`, `title this{text}`,
		`make the title{text}`, `the title should (?:be|read|say){text}`,
		`(?:change|set|update|rename) (?:the |{page}(?:['’]s)? )?(?:title|name)(?: of {page})? to{text}`,
		`{把}(?:{页}的?)?(?:标题|名字|名称|名|题目)(?:{改为}|设置?为|重命名为){text}`, `{把}{页}?(?:重命名|改名|更名|命名){页}?(?:为|成|叫){text}`,
		`(?:修改|更改|设置){页}?的?标题(?:为|成){text}`,
	}},
	{verb: insertAfter, ways: []string{
		`(?:{add}|append) {the}{text}{after} (?:{anchor}|{selection})`, `{after} (?:{anchor}|{selection}),? {add} {the}{text}`,
		`follow {the}{target}with {the}{text}`,
		`{add} {the}{after} (?:{the}{target}|{selection}) (?:{saying}|with)?{text}`, `append {the}{text}to (?:{target}|{selection})`,
		`在?(?:{那段}|{所选}){后}[,，]? {加}{text}`, `{把}{text}{加到}(?:{那段}|{所选}){后}`, `{加}{text}(?:到|在){那段}{后}`,
	}},
	{verb: insertBefore, ways: []string{
		`{add} {the}{text}{before} (?:{anchor}|{selection})`, `{before} (?:{anchor}|{selection}),? {add} {the}{text}`,
		`(?:precede|prefix) {the}{target}with {the}{text}`,
		`{add} {the}{before} (?:{the}{target}|{selection}) (?:{saying}|with)?{text}`, `prepend {the}{text}to (?:{target}|{selection})`,
		`在?(?:{那段}|{所选}){前}[,，]? {加}{text}`, `{把}{text}{加到}(?:{那段}|{所选}){前}`, `{加}{text}(?:到|在){那段}{前}`,
	}},
	{verb: addAtEnd, ways: []string{
		`append {the}{text}(?:{end}|to {page})?`, `{add} {the}{text}{end}`, `{end},? (?:{add}|append) {the}{text}`, `(?:{add}|append) {the}{end} {saying}?{text}`,
		`{add} a (?:final|last) {unit} {saying}?{text}`, `end {page} with {the}{text}`,
		`[在往]?{末尾}[,，]? {加}{text}`, `(?:把|将){text}{加到}{末尾}`, `追加(?:一段|一行|一句)?{text}(?:到{末尾})?`, `{加}{text}(?:到|在){末尾}`,
	}},
	{verb: addAtTop, ways: []string{
		`prepend {the}{text}(?:{top}|to {page})?`, `{add} {the}{text}{top}`, `{top},? {add} {the}{text}`, `{add} {the}{top} {saying}?{text}`,
		`(?:start|begin) {page} with {the}{text}`,
		`[在往]?{开头}[,，]? {加}{text}`, `(?:把|将){text}{加到}{开头}`, `{加}{text}(?:到|在){开头}`,
	}},
	{verb: remove, ways: []string{
		`(?:delete|remove|erase|drop|scrap|cut(?: out)?|strike(?: out)?|(?:take|cross) out|get rid of):? (?:{the}{target}(?:from {page})?|{containing}|the{target}(?P<block>{unit})|{selection})`,
		`take {the}{target}out`,
		`{删}[:：]?(?:(?:{页}|文)?(?:中|里)的)?(?:{那段}|{所选})`, `(?:把|将)?(?:{那段}|{所选})(?:从(?:{页}|文)[中里]?)?给?{删}`,
	}},
	{verb: remove, follows: remove, ways: []string{`(?:和|与|及)?{target}`}},
	{verb: removeAll, ways: []string{
		`(?:delete|remove) (?:{all}{the}{target}{here}?|{the}{target}(?:everywhere|throughout))`,
		`{删}(?:{页}(?:中|里)?的?|文中)?(?:所有|全部)的?{target}`, `(?:把|将){文中}{target}(?:都|全部|全都){删}`,
	}},
	{verb: moveAfter, ways: []string{`(?:move|relocate) {block}(?:down )?(?:to (?:be )?|so (?:that )?it (?:comes|is) )?{after} {beside}`, `{把}{那段}{移到}(?:段落|标题)?{text}(?:这一?{段})?{后}`, `移动{那段}到{text}{后}`}},
	{verb: moveBefore, ways: []string{`(?:move|relocate) {block}(?:up )?(?:to (?:be )?|so (?:that )?it (?:comes|is) )?{before} {beside}`, `{把}{那段}{移到}(?:段落|标题)?{text}(?:这一?{段})?{前}`, `移动{那段}到{text}{前}`}},
	{verb: moveToEnd, ways: []string{`(?:move|send) {block}(?:down )?{end}`, `{把}{那段}{移到}{末尾}去?`, `移动{那段}到{末尾}`}},
	{verb: moveToTop, ways: []string{`(?:move|bring) {block}(?:up )?{top}`, `{把}{那段}(?:{移到}{开头}去?|置顶)`, `移动{那段}到{开头}`}},
	{verb: changeTo, ways: []string{
		`(?:change|set|update) {selection}? to(?: say| read)?{text}`, `(?:replace|swap) {selection}? (?:with|by|for){text}`,
		`make {selection} (?:say|read){text}`, `{selection} should (?:say|read){text}`,
		`{把}{所选}?{改为}{text}`, `用{text}(?:替换|代替){所选}`,
	}},
	{verb: turnInto, ways: []string{
		`(?:turn|convert|change|make|format|set) {it}? (?:into|to|as) {kind}`, `make {it} {kind}`, `put {it} in(?:to)? {kind}`, `{它}{变为}{种类}`,
	}},
	{verb: split, ways: []string{
		`(?:split|break) (?:up )?{it}? (?:up |down )?(?:into|as) (?:an? )?{list}`,
		`{它}(?:按句)?(?:拆分|拆开|拆解|拆|分割|分)(?:为|成)(?:一个)?{列表}`, `{它}(?P<bullet>分[条点]列出)`,
	}},
	{verb: merge, ways: []string{
		`(?:merge|join|combine) {selection}?(?: together| up| into (?:one|a single|a)(?: paragraph| block| line)?)?`,
		`{把}{所选}?(?:合并|合|并)(?:为|成)一个?(?:段落|段话?|行|块)`, `{把}{所选}?(?:合并|合并?(?:起来|在一起))`, `合并{所选}(?:为一段)?`,
	}},
	{verb: tag, ways: []string{
		`(?:tag|label) {it}? (?:as|with)?(?: the tag)?{text}`, `(?:add|apply) (?:the |a )?(?:(?:tag|label){text}|{text}(?:tag|label))(?: to {it})?`,
		`{它}(?:打上?|加上?|添加|贴上|增加)(?:一个|个)?(?:标签{text}|{text}的?标签)`,
	}},
	{verb: prioritise, ways: []string{
		`(?:set|change|raise|lower) (?:the |its |their )?priority (?:(?:of|for|on) {it} )?(?:to|as|:)? {level}`, `(?:mark|make|set|flag) {it}? (?:as |to )?{level}[\s-]priority`,
		`(?:mark|flag) {it}? as (?P<critical>critical)`, `give {it} (?:an? )?{level} priority`, `priority:? {level}`,
		`{它}的?优先级(?:(?:设置|设定|设|改|调整|调|标记|降低?|提高|提升|升)(?:为|成|到)|[:：] ){级}`, `{它}(?:设置|设|标记|标|改)(?:为|成){级}优先级`, `设置(?:{所选}的?)?优先级为{级}`,
	}},
}

// phrases are compiled on first use, so that a command which needs none starts at once.
var phrases = sync.OnceValue(func() (all []*phrase) {
	for _, saying := range sayings {
		for _, way := range saying.ways {
			for _, word := range words {
				way = strings.ReplaceAll(way, word[0], "(?:"+word[1]+")")
			}
			pattern := regexp.MustCompile(`^(?:` + way + `)`)
			pattern.Longest()
			all = append(all, &phrase{pattern, saying.verb, saying.follows})
		}
	}
	return all
})

// Prepare compiles the phrases ahead of the first request.
func Prepare() { phrases() }
