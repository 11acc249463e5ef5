package diff_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/doc/doctest"
	"stet/domain/step"
)

// marked writes a word diff as "kept [-gone-]{+new+}".
func marked(before, after *doc.Node) string {
	edits, rewrite := diff.Words(before, after)
	if rewrite {
		return "rewrite"
	}
	var out strings.Builder
	text := func(nodes []*doc.Node) string { return doc.New(doc.Paragraph, nil, nodes...).PlainText() }
	at := 0
	for _, edit := range edits {
		out.WriteString(text(doc.CutInline(before.Content, at, edit.From-1)))
		if gone := text(doc.CutInline(before.Content, edit.From-1, edit.To-1)); gone != "" {
			out.WriteString("[-" + gone + "-]")
		}
		if len(edit.Content) > 0 {
			out.WriteString("{+" + text(edit.Content) + "+}")
		}
		at = edit.To - 1
	}
	return out.String() + text(doc.CutInline(before.Content, at, before.ContentSize()))
}

func TestWordsReadAsAnEditorWouldMarkThem(t *testing.T) {
	for _, c := range [][3]string{
		{"Reply within fifteen minutes.", "Reply within five minutes.", "Reply within [-fifteen-]{+five+} minutes."},
		{"Update every 2 hours", "Update every 30 minutes", "Update every [-2 hours-]{+30 minutes+}"},
		{"Use version 3.14 now", "Use version 3.15 now", "Use version [-3.14-]{+3.15+} now"},
		{"我们迁移数据库。", "我们迁移数据仓库。", "我们迁移数据{+仓+}库。"},
		{"サーバーを再起動", "サーバを再起動", "サーバ[-ー-]を再起動"},
		{"Ship 🙂 today", "Ship 🎉 today", "Ship [-🙂-]{+🎉+} today"},
		{"Ship it today", "Ship **it** today", "Ship [-it-]{+it+} today"},
		{"```\na = 1\nb = 2\nc = 3\n```", "```\na = 1\nb = 5\nb = 2\nc = 4\n```", "a = 1\n{+b = 5\n+}b = 2\nc = [-3-]{+4+}"},
		{"Be brief.", "Be brief. Nobody reads a long report in the middle of an outage.", "Be brief.{+ Nobody reads a long report in the middle of an outage.+}"},
		{"甲组先查日志，乙组再看监控，丙组核对配置，丁组联系客户，戊组记录经过，己组复盘。", "一组先翻日志，二组再盯监控，三组比对配置，四组通知客户，五组写下经过，六组复盘。", "rewrite"},
		{"The team should decide what done means for them.", "Everyone must agree on when a story is finished, and why.", "rewrite"},
	} {
		if got := marked(doctest.Page(t, c[0]).Content[0], doctest.Page(t, c[1]).Content[0]); got != c[2] {
			t.Errorf("got %q, want %q", got, c[2])
		}
	}
}

func TestChangesAreOnePerBlock(t *testing.T) {
	for _, c := range []struct{ name, before, after, want string }{
		{"a list item", "- a\n- b\n- c", "- a\n- b too\n- c", "[{update b2}]"},
		{"a nested item", "- a\n  - b", "- a\n  - b\n  - c", "[{insert n1}]"},
		{"an item with its children", "Top\n\n- a\n  - b", "Top", "[{delete b2}]"},
		{"a table row", "|h|i|\n|-|-|\n|a|b|\n|c|d|", "|h|i|\n|-|-|\n|a|b|\n|c|e|", "[{update b4}]"},
		{"a table with another column", "|h|\n|-|\n|a|", "|h|i|\n|-|-|\n|a|b|", "[{delete b1} {insert n1}]"},
		{"a move", "A\n\nB\n\nC\n\nD", "B\n\nC\n\nD\n\nA", "[{move b1}]"},
		{"a move with an edit", "A\n\nB\n\nWe ship on Friday.", "We ship on Monday.\n\nA\n\nB", "[{move b3} {update b3}]"},
		{"a move of one of two alike", "x\n\nA\n\nB\n\nC\n\nx", "A\n\nB\n\nx\n\nC\n\nx", "[{move b1}]"},
		{"a type", "Plan\n\nText", "## Plan\n\nText", "[{update b1}]"},
		{"one of several alike", "x\n\nA\n\nx\n\nB\n\nx", "x\n\nA\n\nB\n\nx", "[{delete b3}]"},
		{"an edit beside an insert", "We ship on Friday.\n\nEnd", "Hello.\n\nWe ship on Monday.\n\nEnd", "[{insert n1} {update b1}]"},
	} {
		before := doctest.Page(t, c.before)
		source := doctest.Page(t, c.after)
		after := source.WithContent(diff.Align(before.Content, stripIDs(source.Content))).WithIDs(doctest.IDs("n"))
		if got := fmt.Sprint(diff.Compare(before, after).Changes()); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func stripIDs(blocks []*doc.Node) (bare []*doc.Node) {
	for _, n := range blocks {
		bare = append(bare, n.WithHead(n.Head().WithAttr("id", nil)).WithChildren(stripIDs(n.Children())))
	}
	return bare
}

func TestAMoveIsBlamedOnTheBlockThatWasPickedUp(t *testing.T) {
	pair := diff.Compare(version(t, "a: A / b: B"), version(t, "b: B / a: A"))
	for _, id := range []string{"a", "b"} {
		if got := pair.Changes(id); !slices.Equal(got, []diff.Change{{Kind: diff.Move, BlockID: id}}) {
			t.Errorf("picking up %s gives %v", id, got)
		}
	}
}

func TestStepsSpareTypingElsewhereInTheBlock(t *testing.T) {
	before, caret := doctest.Marked(t, "Ship on Friday at no«»on.")
	typing := step.List{step.Replace{From: caret.From, To: caret.From, Slice: step.Slice{Content: []*doc.Node{doc.NewText("ooo", nil)}}}}
	for _, after := range []string{"Ship on Monday at noon.", "## Ship on Friday at noon.", "- Ship on Friday at noon.", "Ship on Friday at **noon**."} {
		page := doctest.Page(t, after)
		if _, got := step.Rebase(typing, diff.Steps(before, page), page); !strings.Contains(got.PlainText(), "nooooon") {
			t.Errorf("over %q the typing became %q", after, got.PlainText())
		}
	}
}
