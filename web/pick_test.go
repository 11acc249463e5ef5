package web

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"stet/domain/workspace"
)

func TestPickersFindByName(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	create := func(title string) string { return site.Ana.Op("create", "", P{"title": title}).OK().DocumentID }
	for _, title := range []string{"Plan", "Launch plan", "值班手册", "100% Über_all"} {
		create(title)
	}
	site.Ana.Op("delete_document", create("Old plan"), nil).OK()
	site.Member("Bo", workspace.Viewer)
	browser := site.Browser("Ana")
	pages := func(query string) *reply {
		return browser.Get("/pick/pages?q=" + url.QueryEscape(query)).WantStatus(http.StatusOK)
	}

	pages("ＰＬＡＮ").WantText(`"Plan","parent":"","exact":true},{`, `"Launch plan"`).WantNoText("Old plan", "值班")
	pages("plan launch").WantText("Launch plan").WantNoText(`"Plan"`)
	pages("班手").WantText("值班手册").WantNoText("plan")
	for _, query := range []string{"%", "_", "über"} {
		pages(query).WantText("Über").WantNoText("plan")
	}
	pages("' OR 1=1 --").WantText("[]")
	pages(strings.Repeat("pasted", 10_000)).WantText("[]")
	browser.Get("/pick/pages?q=%ff").WantStatus(http.StatusBadRequest)
	browser.Get("/pick/members?q=b").WantText(`"Bo"`).WantNoText(`"Ana"`)
}
