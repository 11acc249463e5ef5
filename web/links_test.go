package web

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"stet/domain/workspace"
)

// WantLeads checks where a link on a page leads. An empty address means nowhere.
func (c *client) WantLeads(from, target, address string) {
	c.site.t.Helper()
	var found map[string]struct{ URL string }
	if err := json.Unmarshal([]byte(c.Get("/links?page="+from+"&target="+url.QueryEscape(target)).Body), &found); err != nil {
		c.site.t.Fatal(err)
	}
	want(c.site.t, "where "+target+" leads", found[target].URL, address)
}

func (c *client) Backlinks(page string) []string {
	return c.Get("/surroundings?page=" + page).Listed(`class="mentioning"[^>]*>(.*?)</a>`)
}

func TestAChosenLinkFollowsItsTitleUnlessItHasWordsOfItsOwn(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	ana, start := s.Browser("Ana"), s.Titled("Start", "")
	plan := s.Ana.Under(start, "Plan", "")
	s.Ana.Op("create_block", start, P{"content": "[[/d/" + plan + "|Plan]] and [[/d/" + plan + "|our aims]]"}).OK()
	s.Ana.Op("rename_document", plan, P{"title": "Roadmap"}).OK()
	for words, renamed := range map[string]string{"Plan": "true", "our aims": "false", "Roadmap": "false", "Start": "false"} {
		ana.Get("/links?page=" + start + "&target=" + url.QueryEscape("/d/"+plan+"|"+words)).WantText(`"title":"Roadmap","renamed":` + renamed)
	}
	want(t, "backlinks", ana.Backlinks(plan), []string{"<mark>Roadmap</mark> and our aims"})

	s.Ana.Op("create_block", start, P{"content": "[[Plan]]"}).OK()
	exported := func(format string) string {
		return ana.Get("/d/" + start + "/export?children=true&format=" + format).WantStatus(http.StatusOK).Body
	}
	for format, page := range map[string]string{
		"markdown": "[Roadmap](Roadmap) and [our aims](Roadmap)\n\n[Roadmap](Roadmap)", "snapshot": "[[Roadmap|Roadmap]] and [[Roadmap|our aims]]\n\n[[Roadmap]]",
	} {
		other := newSite(t)
		other.Ana.Import(folder{"Start.zip": exported(format)})
		other.WantLike(other.WantTree("Start", "Start/Roadmap")["Start"], page)
	}
}

func TestLinksByTitleOutliveRenamesAndMoves(t *testing.T) {
	s := newSite(t)
	ana := s.Browser("Ana")
	sales, legal := s.Titled("Sales", ""), s.Titled("Legal", "")
	other, prices := s.Ana.Under(legal, "Price list", ""), s.Ana.Under(sales, "Price list", "## 2026\n\nTen yuan")
	from := s.Titled("Start", "See [[Sales/price LIST#2026]], [[Later]] and [[C#/F#]].\n\n![[Sales/Price list.md]]")
	want(t, "backlinks to its namesake", ana.Backlinks(other), nil)
	want(t, "backlinks", ana.Backlinks(prices), []string{"See <mark>Price list</mark>, Later and C#/F#.", "<mark>Price list</mark>"})

	ana.WantLeads(from, "Later", "")
	later, sharp := s.Titled("Later", ""), s.Titled("C#/F#", "")
	ana.WantLeads(from, "C#/F#", "/d/"+sharp)
	for id, title := range map[string]string{prices: "价目表", sales: "Revenue", later: "Sooner"} {
		s.Ana.Op("rename_document", id, P{"title": title}).OK()
	}
	s.Ana.Op("move_document", prices, P{"parent_id": legal}).OK()
	ana.WantLeads(s.Titled("Pasted", "[[Later]]"), "Later", "/d/"+later)
	heir := s.Titled("Later", "")
	s.Restart()

	ana.WantLeads(from, "Sales/price LIST#2026", "/d/"+prices+"#2026")
	ana.WantLeads(from, "Later", "/d/"+later)
	ana.WantLeads(s.Titled("New", "[[Later]]"), "Later", "/d/"+heir)
	ana.Get("/embed?page="+from+"&target="+url.QueryEscape("Sales/Price list.md")).WantText("价目表", "Ten yuan")
	want(t, "backlinks afterwards", ana.Backlinks(prices)[1], "<mark>价目表</mark>")

	// A title that was only passed while typing catches no link.
	waiting := s.Titled("Waiting", "[[Road]]")
	want(t, "backlinks to a page without any", ana.Backlinks(waiting), nil)
	for _, title := range []string{"Road", "Roadmap"} {
		s.Ana.Op("rename_document", legal, P{"title": title}).OK()
	}
	ana.WantLeads(waiting, "Road", "")
}

func TestBacklinksAndTagsFollowCommitsAndPassTheGate(t *testing.T) {
	s := newSite(t)
	s.Member("Mei", workspace.Editor)
	mei := s.Browser("Mei")
	to := s.Titled("Priority", "Itself: [[Priority]]")
	open := s.Titled("Open", "---\ntags: [Runbook, '#值班']\n---\n\n- Sort by [<b>**urgent** first](/d/"+to+"#x), [twice](/d/"+to+")\n\nPlain")
	secret := s.Titled("Zephyr", "---\ntags: runbook, offer\n---\n\n| a |\n| - |\n| "+s.URL+"/d/"+to+" |")
	s.Ana.Op("update_block", open, P{"match_text": "Plain", "tags": []string{"RUNBOOK"}}).OK()
	want(t, "pages that link", len(mei.Backlinks(to)), 2)
	tags := func() string { return strings.Join(mei.Get("/tags").Listed(`class="tag"[^>]*>(.*?)</small>`), ",") }
	want(t, "tags", tags(), "offer <small>1,Runbook <small>2,值班 <small>1")

	s.Ana.Restrict(secret, "Ana")
	links := mei.Backlinks(to)
	want(t, "the one in sight", len(links) == 1 && strings.HasPrefix(links[0], "Sort by <mark>&lt;b&gt;urgent first</mark>"), true)
	want(t, "tags in sight", tags(), "Runbook <small>1,值班 <small>1")
	mei.Get("/tag?name=runbook").WantText("/d/" + open + "#" + s.BlockID(open, "Plain")).WantNoText("Zephyr")
	mei.Get("/tag?name=offer").WantText("No page has this tag")
	mei.Get("/surroundings?page="+secret).WantNoText("Zephyr", "offer")
	mei.WantLeads(open, "Zephyr", "")
	s.Ana.WantFound("", P{"tag": "值班"}, "Open")

	staged := s.Agent.Op("delete_block", open, P{"match_text": "Sort by"}).OK()
	want(t, "backlinks while that waits", len(mei.Backlinks(to)), 1)
	s.Ana.Accept(staged.ShadowID).OK()
	want(t, "backlinks once it is accepted", mei.Backlinks(to), nil)
}

func TestManyBacklinksAreListedAFewAtATime(t *testing.T) {
	s := newSite(t)
	to := s.Titled("Hub", "")
	for range 22 {
		s.Titled("Spoke", "[[Hub]]")
	}
	gone := s.Titled("Gone", "")
	for range 25 {
		s.Ana.Under(gone, "Spoke", "[[Hub]]")
	}
	s.Ana.Op("delete_document", gone, nil).OK()
	ana := s.Browser("Ana")
	want(t, "at first", len(ana.Backlinks(to)), 20)
	want(t, "with more", len(ana.Backlinks(to+"&limit="+ana.Get("/surroundings?page=" + to).Listed(`id="more-backlinks"[^>]* value="(\d+)"`)[0])), 22)
}
