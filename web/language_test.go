package web

import (
	"net/http"
	"testing"

	"stet/domain/llm/llmtest"
	"stet/domain/workspace"
)

func TestTheLanguageIsTheMembersOrElseTheBrowsers(t *testing.T) {
	s := newSite(t)
	for header, want := range map[string]string{
		"": "en", "fr": "en", ";;q=": "en", "en-GB,zh;q=0.5": "en", "zh": "zh-CN", "zh-TW": "zh-CN", "fr,zh-Hans;q=0.8": "zh-CN",
	} {
		s.Stranger().With("Accept-Language", header).Get("/login").WantText(`<html lang="` + want + `"`)
	}
	s.Stranger().With("Accept-Language", "zh").Form("/login", "email", emailOf("Ana"), "password", "not this one").WantText("邮箱或密码不正确。")

	ana := s.Browser("Ana")
	ana.Get("/search").WantText("Sign out").WantNoText("zh-CN.js")
	ana.Form("/settings/preferences", "language", "zh-CN", "theme", "dark").WantStatus(http.StatusSeeOther)
	ana.Form("/settings/preferences", "language", "fr", "theme", "").WantStatus(http.StatusBadRequest)
	ana.Form("/settings/preferences", "language", "", "theme", "sepia").WantStatus(http.StatusBadRequest)

	elsewhere := s.Browser("Ana").With("Accept-Language", "en")
	elsewhere.Get("/search").WantText(`<html lang="zh-CN" data-theme="dark"`, "zh-CN.js", "退出登录")
	elsewhere.Get("/nowhere").WantStatus(http.StatusNotFound).WantText(`data-theme="dark"`, "找不到页面")
	elsewhere.Get("/d/100%25").WantStatus(http.StatusNotFound).WantText("没有 ID 为“100%")
	s.Ana.With("Accept-Language", "zh").Op("query", "gone", nil).WantError("not_found", "there is no page")
}

func TestAnAgentsSlipsAreShownInChinese(t *testing.T) {
	s, model := newSiteWithModel(t)
	page := s.Ana.Under("", "", "周五发布。")
	model.Script(llmtest.Use("publish", P{}), llmtest.Use("replace_text", P{"document_id": page, "find": "", "replace": "周一"}),
		llmtest.Use("query", P{"document_id": page}), llmtest.Use("create_block", P{"document_id": page, "content": " "}), llmtest.Say("好了。"))
	s.Ask(s.Ana, page, "改一下", P{"route": "agent"})
	ana := s.Browser("Ana").With("Accept-Language", "zh")
	ana.Get("/chat?thread=thread").WantText("没有名为“publish”的工具", "查找内容为空", "内容为空，请至少", "无标题").WantNoText("Untitled", " is ")
	s.Member("Vic", workspace.Viewer)
	s.Browser("Vic").With("Accept-Language", "zh").Form("/d/" + page + "/duplicate").WantText("角色是查看者")
	ana.Get("/audit").WantText("请求无效", "ana@example.org: 管理员").WantNoText("<code>replace_text", "Untitled")
}
