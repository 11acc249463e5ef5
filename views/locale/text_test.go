package locale

import (
	"testing"

	"stet/domain/fault"
)

func TestText(t *testing.T) {
	english, chinese := t.Context(), With(t.Context(), Chinese)
	tooLong := fault.New(fault.TooLarge, "%s is longer than %d characters; shorten it", fault.Words("the title"), 200)
	for _, c := range [][2]string{
		{N(english, 1, "%d change", "%d changes"), "1 change"},
		{N(english, 1200, "%d change", "%d changes"), "1,200 changes"},
		{N(chinese, 1, "Proposed %d change to %s", "Proposed %d changes to %s", "Trash"), "对“Trash”提议了 1 处修改"},
		{Later("Close %s", Later("Settings")).In(chinese), "关闭“设置”"},
		{Phrase{}.In(chinese), ""},
		{Refusal(english, tooLong), "the title is longer than 200 characters; shorten it"},
		{Refusal(chinese, fault.From(fault.Within(tooLong, "step %d", 2))), "第 2 步：标题超过了 200 个字符，请缩短"},
		{Stored(chinese, tooLong.Message), "标题超过了 200 个字符，请缩短"},
		{Stored(chinese, `the page was renamed to "50% off" in the meantime`), "在此期间，页面被重命名为“50% off”"},
		{Stored(chinese, `the page was renamed to "Trash" in the meantime`), "在此期间，页面被重命名为“Trash”"},
		{Stored(chinese, `the page was renamed to "Untitled" in the meantime`), "在此期间，页面被重命名为“无标题”"},
		{Stored(chinese, `ops[0]: there is no operation "x"; choose from a, b`), "ops[0]：没有“x”这个操作；可选的有 a, b"},
		{Stored(chinese, "100% unknown"), "100% unknown"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
