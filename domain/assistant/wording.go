package assistant

import (
	"strings"

	"stet/domain/assistant/intent"
	"stet/domain/assistant/planner"
	"stet/domain/doc"
)

// replies is what the assistant says by itself, in one language.
type replies struct {
	lacks                               map[intent.Lack]string
	noModel, noChange, sweeping, partly string
}

const (
	englishExamples = "\n\n- Replace \"A\" with \"B\"\n- Insert \"D\" after \"C\"\n- Delete \"E\""
	chineseExamples = "\n\n- 把「A」替换为「B」\n- 在「C」后插入「D」\n- 删除「E」"
)

var english = replies{
	lacks: map[intent.Lack]string{
		intent.Ability: "I work on this workspace's pages: I can rewrite a page or a selection, answer questions, and edit or create pages. " +
			"Accepting, undoing and sharing are up to you. Exact edits need no model:" + englishExamples,
		intent.Page:      "Open the page that you want to edit, and ask again.",
		intent.Selection: "Nothing is selected, so I changed nothing. Select the text, or say “this page”, and ask again.",
	},
	noModel: "That needs a model, and none is connected, so I changed nothing. An admin can connect one in Settings, or start Stet with `--model-url` and `--model`.\n\n" +
		"Exact edits need no model. Put the page's words in quotation marks, and join several edits with semicolons:" + englishExamples,
	noChange: "The model proposed no change.",
	sweeping: "This would change most of the page, so it waits for your review.",
	partly:   "Only %d of the %d blocks fit in one request, and the model saw no others. Select the rest and ask again.",
}

var chinese = replies{
	lacks: map[intent.Lack]string{
		intent.Ability:   "我只处理这个工作区的页面：改写页面或选中的内容、回答问题、编辑或新建页面。接受、撤销和分享需要你自己操作。精确修改不需要模型：" + chineseExamples,
		intent.Page:      "请先打开要修改的页面，再发送一次。",
		intent.Selection: "现在没有选中内容，所以没有做任何改动。请先选中文字，或者说明是“全文”，再发送一次。",
	},
	noModel: "这个请求需要模型，但目前还没有连接，所以没有改动任何内容。管理员可以在“设置”里连接模型，或在启动 Stet 时加上 `--model-url` 和 `--model`。\n\n" +
		"精确修改不需要模型。请把页面里的文字放在引号里，多条修改用分号隔开：" + chineseExamples,
	noChange: "模型没有提出任何修改。",
	sweeping: "这会改动页面的大部分内容，所以先等你审阅。",
	partly:   "共 %[2]d 个块，一次只能放下 %[1]d 个，模型没有看到其余部分。请选中其余部分再发送一次。",
}

// wording answers in the language of the request, whatever that of the text it quotes.
func wording(request string) replies {
	if strings.ContainsFunc(planner.Unquoted(request), doc.IsCJK) {
		return chinese
	}
	return english
}
