package assistant

import (
	"strings"

	"stet/domain/doc"
)

// replies is what the assistant says by itself, in one language.
type replies struct{ unsupported, noPage string }

var english = replies{
	unsupported: "I make exact edits, and did not understand all of that, so I changed nothing. Put the page's words in quotation marks:\n\n" +
		"- Replace \"A\" with \"B\"\n- Insert \"D\" after \"C\"\n- Delete \"E\"\n\nJoin several with semicolons.",
	noPage: "Open the page that you want to edit, and ask again.",
}

var chinese = replies{
	unsupported: "我只做精确修改。这句话我没有完全理解，所以没有改动任何内容。请把页面里的文字放在引号里：\n\n" +
		"- 把「A」替换为「B」\n- 在「C」后插入「D」\n- 删除「E」\n\n多条修改请用分号隔开。",
	noPage: "请先打开要修改的页面，再发送一次。",
}

// wording answers in the language of the request, whatever that of the text it quotes.
func wording(request string) replies {
	if skeleton, _ := splitQuotes(request); strings.ContainsFunc(skeleton, doc.IsCJK) {
		return chinese
	}
	return english
}
