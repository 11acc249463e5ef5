package main

import (
	"fmt"
	"strings"
)

// task is a request about one block of a page of the corpus. A language model wrote the requests and their checks.
type task struct {
	name, kind, file string
	at               string // words of the block
	selected         bool
	request          string
	check            check
}

const (
	donePage      = "engineering-playbook/agile-development/team-agreements/definition-of-done.md"
	reviewsPage   = "engineering-playbook/code-reviews/README.md"
	feedbackPage  = "engineering-playbook/documentation/guidance/engineering-feedback.md"
	rolesPage     = "engineering-playbook/agile-development/roles.md"
	availablePage = "tidb-docs-zh/faq/high-availability-faq.md"
	reliablePage  = "tidb-docs-zh/faq/high-reliability-faq.md"
	basicsPage    = "d2l-zh/chapter_preliminaries/index.md"
)

// allTasks has four kinds: exact edits, rewrites of a selection, edits that only describe their block, and questions.
func allTasks() (all []task) {
	counts := map[string]int{}
	kind := func(kind string) func(file, at, request string, c check) {
		return func(file, at, request string, c check) {
			group := "zh-" + kind
			if strings.HasPrefix(file, "engineering") {
				group = "en-" + kind
			}
			counts[group]++
			all = append(all, task{fmt.Sprintf("%s-%d", group, counts[group]), kind, file, at, kind == "rewrite", request, c})
		}
	}
	exact, rewrite, edit, question := kind("exact"), kind("rewrite"), kind("edit"), kind("question")

	exact(rolesPage, "traditional", `Replace "traditional" with "usual"`, replaced("traditional", "usual"))
	exact(reviewsPage, "unfamiliar", `Change "unfamiliar" to "new"`, replaced("unfamiliar", "new"))
	exact(feedbackPage, "Specific", `Delete "Specific"`, gone)
	exact(feedbackPage, "Actionable", `Insert "Timely" after "Actionable"`, followedBy("Timely"))
	exact(donePage, "UX review", `Please replace "UX review" with "Design review".`, replaced("UX review", "Design review"))
	exact(donePage, "All bugs", `Remove "All bugs are fixed"`, gone)
	exact(reviewsPage, "Goals", `Rename "Goals" to "Aims"`, replaced("Goals", "Aims"))
	exact(availablePage, "5ms", "把「5ms」替换为「10ms」", replaced("5ms", "10ms"))
	exact(availablePage, "宕机", "将“宕机”改成“故障”", replaced("宕机", "故障"))
	exact(reliablePage, "客户端连接服务器", "删除「客户端连接服务器。」", gone)
	exact(reliablePage, "客户端连接服务器", "在「客户端连接服务器。」后插入「双方协商版本。」", followedBy("双方协商版本。"))
	exact(basicsPage, "幸运的是", "请把「幸运的是」换成「好在」", replaced("幸运的是", "好在"))
	exact(basicsPage, "大型数据集", "「大型数据集」改为「海量数据」", replaced("大型数据集", "海量数据"))
	exact(reliablePage, "随机字符串", "把“随机字符串”改成“随机数”。", replaced("随机字符串", "随机数"))

	rewrite(donePage, "To close", "Shorten this", rephrased(0.2, 0.9, "verif|complete|done"))
	rewrite(donePage, "decide together", "Make this more concise", rephrased(0.2, 0.9, "team"))
	rewrite(rolesPage, "traditional", "Cut this down to one short sentence", rephrased(0.1, 0.6, "role"))
	rewrite(reviewsPage, "Developers working", "Polish this", rephrased(0.6, 1.6, "review"))
	rewrite(reviewsPage, "conversation", "Rewrite this in a formal tone", rephrased(0.6, 2, "review"))
	rewrite(donePage, "Refactoring", "Expand this", rephrased(1.5, 20, "refactor"))
	rewrite(reviewsPage, "Shared understanding", "Elaborate on this point", rephrased(1.3, 8, "understand"))
	rewrite(donePage, "Documentation is", "Translate this into Chinese", translated("文档|文件"))
	rewrite(reviewsPage, "Developers working", "Translate to Chinese", translated("代码"))
	rewrite(donePage, "To close", "Continue writing", continued)
	rewrite(donePage, "All bugs", "Rephrase this as a question", matches(`^[^\n]*bugs[^\n]*\?$`))
	rewrite(reviewsPage, "Developers working", "Say must instead of should", replaced("should", "must"))
	rewrite(donePage, "Performance tests", "Put this in the past tense", matches(`^performance tests (have )?passed\.?$`))
	rewrite(availablePage, "在底层", "缩短这段", rephrased(0.15, 0.85, "日志"))
	rewrite(basicsPage, "要学习", "精简一下", rephrased(0.15, 0.9, "学习"))
	rewrite(reliablePage, "不推荐", "压缩成一句话", rephrased(0.15, 0.8, "UPDATE"))
	rewrite(basicsPage, "如何做出预测", "润色这段", rephrased(0.6, 1.6, "概率"))
	rewrite(basicsPage, "官方文档", "改写得更口语化", rephrased(0.5, 1.8, "文档"))
	rewrite(reliablePage, "客户端连接服务器", "扩写这句", rephrased(1.5, 20, "客户端"))
	rewrite(availablePage, "本文档", "写得详细一点", rephrased(1.3, 15, "高可用"))
	rewrite(reliablePage, "客户端连接服务器", "翻译成英文", translated("client.*server"))
	rewrite(basicsPage, "官方文档", "把这段译为英语", translated("document"))
	rewrite(basicsPage, "如何做出预测", "续写", continued)
	rewrite(reliablePage, "客户端连接服务器", "改成疑问句", matches(`^[^\n]*客户端[^\n]*[？?]$`))
	rewrite(availablePage, "5ms", "延迟的建议值应该是 8ms，改一下", replaced("5ms", "8ms"))
	rewrite(reliablePage, "SASL", "不要提 MySQL，其余意思不变", func(old, now string) bool {
		return rephrased(0.4, 1.2, "SASL")(old, now) && !strings.Contains(now, "MySQL")
	})

	edit(feedbackPage, "Specific", "Remove the bullet about being specific", gone)
	edit(reviewsPage, "Best Kept", "Drop the last link under Resources", gone)
	edit(reviewsPage, "Resources", "Change the last heading to Further reading", replaced("Resources", "Further reading"))
	edit(rolesPage, "traditional", "Shorten the long paragraph in the middle", rephrased(0.1, 0.85, "role"))
	edit(feedbackPage, "Actionable", "Add a bullet that says Kind below the first one", followedBy("Kind"))
	edit(availablePage, "5ms", "删掉讲网络延迟的那一段", gone)
	edit(availablePage, "在底层", "把讲复制日志的段落缩短", rephrased(0.15, 0.85, "日志"))
	edit(availablePage, "5ms", "建议的延迟改为 3ms", replaced("5ms", "3ms"))
	edit(basicsPage, "官方文档", "去掉提到官方文档的段落", gone)
	edit(availablePage, "强一致的吗", "把第一个问题的标题翻译成英文", translated("consisten"))

	question(rolesPage, "prefer", `Which term do we prefer to "scrum master"?`, answers("process lead"))
	question(reviewsPage, "Developers working", "When should developers do a peer review?", answers("(every|each) pull request"))
	question(reviewsPage, "Google", "Which company's engineering practices does this page link to?", answers("Google"))
	question(feedbackPage, "Actionable", "What three qualities does good feedback have?", answers("actionable.*specific.*detailed"))
	question(donePage, "feature is signed", "Who signs off a feature?", answers("product owner"))
	question(donePage, "decide together", "Who decides what done means?", answers("team"))
	question(feedbackPage, "assets", "Why should feedback include assets?", answers("reproduc"))
	question(availablePage, "5ms", "跨机房部署建议延迟在多少以下？", answers(`5 ?(ms|毫秒)`))
	question(availablePage, "一致性算法", "TiDB 用的是哪种一致性算法？", answers("Raft"))
	question(reliablePage, "SASL", "登录认证用什么协议？", answers("SASL"))
	question(reliablePage, "v3.0.8", "从哪个版本起可以修改 server 版本号？", answers(`3\.0\.8`))
	question(reliablePage, "ALTER USER", "修改密码推荐用什么语句？", answers("ALTER USER"))
	question(basicsPage, "autograd", "哪个包会自动计算微分？", answers("autograd"))
	question(basicsPage, "大型数据集", "数据表的行对应什么？", answers("样本"))
	return all
}
