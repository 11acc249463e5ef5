package intent

import "testing"

func TestFind(t *testing.T) {
	page, selection := Context{Page: true}, Context{Page: true, Selection: true}
	for _, c := range []struct {
		with     Context
		kind     Kind
		requests []string
	}{
		{page, Exact, []string{`delete "why?"`, `删除「所有页面」`}},
		{page, Rewrite, []string{
			"polish this page", "Could you shorten the introduction?", "能帮我润色一下全文吗", "把全文翻译成英文", "fix the typos", "add a summary at the top",
			`Can you replace "A" with "B"?`, "continue writing", "在文末加一段总结", `make the sentence "Create new pages" friendlier`,
		}},
		{selection, Rewrite, []string{"Shorten", "润色", "more formal", "改成表格", "Translate into Chinese", "Polish the wording", "Continue writing", "make it a table"}},
		{selection, Rewrite, []string{"不要提 MySQL，其余意思不变", "Don't mention the price", "别太正式"}},
		{selection, Agent, []string{"don't delete this", "不用了", "List what we need to change", "这段应该怎么改", "Create a page from this"}},
		{selection, Question, []string{"这段话有什么问题", "介绍一下这部分", "I wonder who wrote this", "Give me the key points"}},
		{page, Rewrite, []string{"订正错别字", "下载说明改得简洁些", "问题描述改得清楚一点", "Text is too long, shorten it", "Call out the risks in bold", "Find and fix typos"}},
		{page, Agent, []string{"Publish date should be March", "总结一下并加到文末", "Have the intro mention pricing"}},
		{page, Unsupported, []string{"share this page with Mei", "撤销刚才的修改", "帮我订一张机票"}},
		{page, Question, []string{
			"What does this page say about leave?", "how do I fix the build", "Summarise this page", "总结一下", "谁负责发布？", "悲观事务是什么", "请问怎么修改配置",
			`Should I delete "A"?`, "Can you tell me how to change the port?", "Which pages mention Kafka?", "Do we use Kafka",
		}},
		{page, Agent, []string{
			"Bring this page in line with the release checklist", "replace pager with phone in all pages", "Draft a Q3 launch plan", "ok, just create it",
			"帮我做一个三个月的健身计划", "好的，直接创建", "把所有页面里的调度改成编排", "hmm", `don't delete "A"`, "move the last section to the top", "Could you create a page for the offsite?",
		}},
		{Context{Page: true, OtherPages: true}, Agent, []string{"update this from “Prices”"}},
		{Context{Page: true, Blank: true}, Agent, []string{"write an agenda"}},
		{page, Unsupported, []string{"send an email to Mei", "accept all changes", "what can you do?", "你好", "polish this paragraph", "润色这段"}},
		{Context{}, Unsupported, []string{`delete "A"`, "polish it"}},
	} {
		for _, request := range c.requests {
			if got := Find(request, c.with).Kind; got != c.kind {
				t.Errorf("%s: got %s, want %s", request, got, c.kind)
			}
		}
	}
}

func TestATitleIsNeverAGoAhead(t *testing.T) {
	fitness, launch := []string{"帮我做一个三个月的健身计划", "好的，直接创建"}, []string{"Hello", "Draft a Q3 launch plan", "ok, just create it"}
	for _, c := range []struct {
		proposed string
		messages []string
		want     string
	}{
		{"", fitness, "三个月的健身计划"},
		{"直接创建", fitness, "三个月的健身计划"},
		{"好的，直接创建吧！", fitness, "三个月的健身计划"},
		{" ", launch, "Q3 launch plan"},
		{"Just create it", launch, "Q3 launch plan"},
		{"OK", []string{"Please create a page about onboarding. Keep it short.", "yes"}, "Onboarding"},
		{"如何直接创建虚拟机", fitness, "如何直接创建虚拟机"},
		{"Just Create It: a memoir", launch, "Just Create It: a memoir"},
		{"开始", []string{"新建一个叫「开始」的页面"}, "开始"},
		{"OKRs", launch, "OKRs"},
		{"文档", fitness, "文档"},
		{"ok", []string{"ok"}, ""},
	} {
		if got := Title(c.proposed, c.messages); got != c.want {
			t.Errorf("%q after %q: got %q, want %q", c.proposed, c.messages, got, c.want)
		}
	}
}
