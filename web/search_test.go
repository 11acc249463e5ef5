package web

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"stet/domain/ops"
)

func (c *client) Search(query string, config P) ops.SearchResults {
	c.site.t.Helper()
	if config == nil {
		config = P{}
	}
	config["query"] = query
	var found ops.SearchResults
	reply := c.Op("search_documents", "", config)
	reply.OK()
	if err := json.Unmarshal([]byte(reply.Body), &found); err != nil {
		c.site.t.Fatal(err)
	}
	return found
}

// WantFound checks the titles of the results, in order.
func (c *client) WantFound(query string, config P, titles ...string) {
	c.site.t.Helper()
	var got []string
	for _, result := range c.Search(query, config).Results {
		got = append(got, result.Title)
	}
	if !slices.Equal(got, titles) {
		c.site.t.Errorf("%q %v finds %q, want %q", query, config, got, titles)
	}
}

func (s *site) Titled(title, markdown string) string {
	s.t.Helper()
	return s.Ana.Op("create", "", P{"title": title, "content": markdown}).OK().DocumentID
}

func TestSearchFindsWordsInsideASentenceOfAnyScript(t *testing.T) {
	s := newSite(t)
	blocks := []string{
		"我们下周迁移数据仓库到Postgres集群。", "来週、東京タワーでガイドと打ち合わせをします。", "使用 TiFlash 副本加速查询",
		"The Café in Łódź serves Straße-wide ＷｉＦｉ, doesn’t it 🎉", "Развёртывание сервера", "ภาษาไทยไม่มีช่องว่าง",
		strings.Repeat("Filler words go on. ", 40) + "A needle lies here. " + strings.Repeat("And on. ", 40),
	}
	page := s.Page(strings.Join(blocks, "\n\n"))
	for _, story := range []struct {
		query string
		block int
		shows string
	}{
		{"数据仓库", 0, "数据仓库"}, {"迁移数据", 0, "迁移数据"}, {"postgres", 0, "Postgres"}, {"仓", 0, "仓"}, {"到postgres集", 0, "到Postgres集"},
		{"我们下周迁移数据仓库到ＰＯＳＴ", 0, "我们"}, {"タワー", 1, "タワー"}, {"ｶﾞｲﾄﾞ", 1, "ガイド"}, {"合わせ", 1, "合わせ"},
		{"tiflash副本", 2, "TiFlash 副本"}, {"使用 tif", 2, "使用"}, {"CAFE", 3, "Café"}, {"cafe\u0301", 3, "Café"}, {"lodz", 3, "Łódź"},
		{"strasse", 3, "Straße"}, {"wifi", 3, "ＷｉＦｉ"}, {"doesn't", 3, "doesn’t"}, {"🎉", 3, "🎉"}, {"РАЗВЕРТ", 4, "Развёрт"},
		{"ไทย", 5, "ไทย"}, {"ne", 6, "needle"}, {"nee", 6, "needle"}, {"need", 6, "needle"}, {`"needle lies"`, 6, "needle lies"},
	} {
		results := s.Agent.Search(story.query, nil).Results
		if len(results) != 1 || results[0].BlockID != s.BlockID(page, strings.TrimSpace(blocks[story.block])) || !strings.Contains(results[0].Snippet, story.shows) {
			t.Errorf("%q finds %+v, want block %d showing %q", story.query, results, story.block, story.shows)
		}
	}
}

func TestSearchFindsNothingThatIsOnlyPiecedTogether(t *testing.T) {
	s := newSite(t)
	s.Page("数据很多，证据仓促，仓库很大。\n\n结束\n\n开始 カイト\n\nHosts 10.4.1.1, 9.4.0.2 and 8.8.0.17 concatenate")
	for _, query := range []string{"数据仓库", "多证", "结束开始", "ガイド", "10.4.0.17", "cat", "hosts absent"} {
		s.Ana.WantFound(query, nil)
	}
}

func TestSearchPutsAnIdentifiersOwnPageFirst(t *testing.T) {
	s := newSite(t)
	s.Titled("Right", "Set `max_retry_count` on 10.4.0.17, see OPS-2291. It is C++, as is tidb_mem_quota_query.")
	s.Titled("Near", strings.Repeat("max retry count max_retry_counter 10.4.0.170 OPS-22910 ops 2291 C C# C+ tidb_mem_quota_query_x\n\n", 5))
	for _, query := range []string{"max_retry_count", "10.4.0.17", "OPS-2291"} {
		s.Ana.WantFound(query, nil, "Right", "Near")
	}
	s.Ana.WantFound("C++", nil, "Right")
	s.Ana.WantFound("c#", nil, "Near")
	s.Ana.WantFound("(tidb_mem_quota_query_x)", nil, "Near")
	for _, query := range []string{`"`, "a:(", "*", "set OR nothing", "NEAR/3", "list:set", "-absent", "\x00", "·ops·2291x"} {
		if results := s.Ana.Search(query, nil).Results; len(results) > 0 && query != "a:(" {
			t.Errorf("%q finds %+v", query, results)
		}
	}
}
