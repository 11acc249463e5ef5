package web

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"stet/domain/workspace"
)

var shareAddress = regexp.MustCompile(`/s/\w+`)

// Publish gives a page a public link from a browser, and returns the link's path.
func (c *client) Publish(page string, fields ...string) string {
	c.site.t.Helper()
	return shareAddress.FindString(c.Form("/d/"+page+"/publish", fields...).WantStatus(http.StatusOK).Body)
}

func TestAPublicLinkShowsItsPagesAndNothingElse(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	ana, visitor := s.Browser("Ana"), s.Stranger()
	above := s.Ana.Under("", "Canary above", "Canary text")
	guide := s.Ana.Under(above, "Guide", "")
	setup, secret := s.Ana.Under(guide, "Setup", "# Setup\n\n## Steps\n\nPlug it in.\n\n![[Canary above]]"), s.Ana.Under(guide, "Canary below", "Canary text")
	s.Ana.Restrict(secret, "Ana")
	upload := func(page string) string { return s.Ana.Upload(page, "a b.png", strings.NewReader("picture")).FileURL() }
	own, copied, removed := upload(guide), upload(above), upload(guide)
	s.Ana.Op("create_block", guide, P{"content": "![gone](" + removed + ")"}).OK()
	s.Ana.Op("markdown_edit", guide, P{"base_version": 2, "full_content": strings.Join([]string{
		"---\nowner: Canary\n---", "![own](" + own + ")", "[copy](" + copied + ")", "```go\nreturn \"<好😀>\" // why\n```",
		"[in](/d/" + setup + "#steps) [[setup]] [out](/d/" + above + ") [far](" + s.URL + "/d/" + secret + ") [[/d/" + secret + "]] [web](https://example.org/)",
		"![[Setup#Steps]]", "![[/d/" + above + "]]", "![[Canary below]]", "Tagged", "<!-- Canary note -->", "[//]: # (Canary remark)", "<!-- Canary one --><!-- Canary two -->",
	}, "\n\n")}).OK()
	s.Ana.Op("update_block", guide, P{"match_text": "Tagged", "tags": []string{"canary-tag"}}).OK()
	s.Agent.Op("create_block", guide, P{"content": "Canary proposal"}).OK()
	hidden := []string{"Canary", "canary", above, secret, "/d/", "Ana", "application/json"}

	link := ana.Publish(guide)
	visitor.Get(link).WantStatus(http.StatusOK).WantNoText(append(hidden, setup, "Plug it in")...)
	gone := visitor.Get("/s/unknown").WantStatus(http.StatusNotFound).Body
	want(t, "a child", visitor.Get(link+"/"+setup).Body, gone)

	want(t, "the link with children", ana.Publish(guide, "children", "on"), link)
	page := visitor.Get(link).WantNoText(hidden...).WantText(
		`<a href="`+link+"/"+setup+`#steps">in</a>`, `<a href="`+link+"/"+setup+`">setup</a> out far  <a href="https://example.org/">web</a>`,
		"Plug it in.", `<span class="token-string">&#34;&lt;好😀&gt;&#34;</span> <span class="token-comment">// why</span>`, `<img src="`+link)
	want(t, "robots", page.Header.Get("X-Robots-Tag"), "noindex, nofollow")
	want(t, "a member sees the same", ana.Get(link).Body, page.Body)
	visitor.Get(link+"/"+setup).WantText("Plug it in.", `href="`+link+`"`).WantNoText(hidden...)
	for _, id := range []string{above, secret, "unknown"} {
		want(t, "a page outside", visitor.Get(link+"/"+id).Body, gone)
	}
	for file, status := range map[string]int{own: http.StatusOK, copied: http.StatusOK, removed: http.StatusNotFound, upload(secret): http.StatusNotFound} {
		visitor.Get(link + "/" + guide + file).WantStatus(status)
		visitor.Get(file).WantStatus(http.StatusSeeOther)
	}

	// A move that would publish a page says so. A restriction or the trash holds the link off, and revoking ends it.
	s.Ana.Op("move_document", s.Page("Draft"), P{"parent_id": setup}).WantText("anyone with that link")
	s.Ana.Op("move_document", setup, P{"parent_id": guide}).WantNoText("warning")
	s.Ana.Restrict(above, "Ana")
	want(t, "restricted", visitor.Get(link).Body, gone)
	ana.Form("/d/" + setup + "/publish").WantStatus(http.StatusBadRequest).WantText("lift the restriction first")
	ana.Form("/d/" + above + "/unrestrict").WantStatus(http.StatusOK)
	s.Ana.Op("delete_document", guide, nil).OK()
	want(t, "trashed", visitor.Get(link).Body, gone)
	ana.Form("/trash/" + guide + "/restore")
	visitor.Get(link).WantStatus(http.StatusOK)
	ana.Get("/settings/access").WantText(link)
	ana.Form("/settings/access/shares/" + guide + "/revoke").WantText("No page is public")
	want(t, "a new link is another", ana.Publish(guide) != link, true)
	want(t, "revoked", visitor.Get(link).Body, gone)
	visitor.Get(link + "/" + guide + own).WantStatus(http.StatusNotFound)
	wantAudit(ana, "share_publicly")
	wantAudit(ana, "revoke_share")
}

func TestAPublicPageShowsNoRemark(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	ana := s.Browser("Ana")
	for _, markdown := range []string{
		"<div align=\"center\">\n<!-- Canary\nnote -->\nShown<!-- Canary -->\n</div>",
		"<!-- Canary --> Shown",
		"Shown\n\n<!-- Canary, never closed\n\nCanary",
		"Shown\n\n[//]: # (Canary\nover two lines)",
		"# Notes <!-- Canary -->\n\n## Shown <!-- Canary -->\n\n| a <!-- Canary --> |\n| - |\n\n> [!note] b <!-- Canary -->\n\n![[#Shown]]",
		"Shown ![a <!-- Canary -->](https://example.org/a.png)",
	} {
		shown := s.Stranger().Get(ana.Publish(s.Page(markdown))).WantText("Shown").Body
		want(t, markdown, regexp.MustCompile(`(?i).{0,40}canary`).FindString(shown), "")
	}
	untitled := s.Ana.Op("create", "", P{"content": "# Notes <!-- Canary -->"}).OK().DocumentID
	s.Stranger().Get(ana.Publish(untitled)).WantText("<title>Notes ·")
	s.Stranger().Get(ana.Publish(s.Page("`<!-- Shown -->`\n\n```html\n<!-- Also -->\n```"))).WantText("Shown", "Also")
}

func TestAMoveThatWakesAPublicLinkSaysSo(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	ana, vault, open := s.Browser("Ana"), s.Ana.Under("", "Vault", ""), s.Ana.Under("", "Open", "")
	team := s.Ana.Under(vault, "Team", "")
	guide := s.Ana.Under(team, "Guide", "")
	link := ana.Publish(guide)
	s.Ana.Restrict(vault, "Ana")
	for _, page := range []string{team, guide} {
		for _, parent := range []string{"", open} {
			s.Ana.Op("move_document", page, P{"parent_id": parent, "dry_run": true}).WantText("anyone with that link")
		}
	}
	s.Ana.Op("move_document", guide, P{"parent_id": vault, "dry_run": true}).WantNoText("warning")
	s.Ana.Restrict(guide, "Ana")
	s.Ana.Op("move_document", team, nil).WantText("more members can see it")
	s.Stranger().Get(link).WantStatus(http.StatusNotFound)
}

func TestAPublicPageMayEmbedItself(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("Mirror\n\n![[Notes]]")
	want(t, "copies", strings.Count(s.Stranger().Get(s.Browser("Ana").Publish(page)).WantStatus(http.StatusOK).Body, "Mirror</p>"), 2)
}

func TestGroupsAndOrphans(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	ben, cy := s.Member("Ben", workspace.Editor), s.Member("Cy", workspace.Editor)
	ana, bens, benID, cyID := s.Browser("Ana"), s.Browser("Ben"), s.CallerOf("Ben").Member.ID, s.CallerOf("Cy").Member.ID
	group := regexp.MustCompile(`id="group-(\w+)"`).FindStringSubmatch(ana.Form("/settings/groups", "name", "Finance").Body)[1]
	ana.Form("/settings/groups", "name", " finance ").WantStatus(http.StatusBadRequest).WantText("choose another name")
	ana.Form("/settings/groups/"+group+"/join", "member", "nobody").WantStatus(http.StatusBadRequest)
	ana.Form("/settings/groups/"+group+"/join", "member", benID).WantText("Remove Ben")
	ana.Form("/settings/groups/"+group, "name", "财务").WantText("财务")

	books := ben.Under("", "Books", "")
	pay := ben.Under(books, "Pay", "")
	bens.Form("/d/"+books+"/restrict", "add", "nobody").WantStatus(http.StatusBadRequest)
	bens.Form("/d/"+books+"/restrict", "remove", benID).WantText("Only Ben can see it.").WantNoText("Remove Ben")
	bens.Form("/d/"+books+"/restrict", "add", group, "remove", benID).WantText("Group of 1 member").WantNoText("grantee-" + benID)
	bens.Form("/d/"+pay+"/restrict", "add", cyID, "remove", "").WantText("Cannot see the restricted page above")
	bens.Form("/d/"+pay+"/restrict", "remove", cyID)
	ana.Form("/settings/groups/"+group+"/join", "member", cyID)
	cy.WantTitles("Books")
	ana.Get("/settings/access").WantText("No page is orphaned")
	ana.Form("/settings/access/orphans/" + books).WantStatus(http.StatusNotFound)

	// With Ben out of the group nobody reaches Pay, though Cy still looks after the page above it.
	ana.Form("/settings/groups/"+group+"/leave", "member", benID)
	ben.WantTitles("")
	ana.Get("/settings/access").WantText(pay, "Restricted to Ben").WantNoText(books, "Pay")
	ana.Get("/audit").WantText(`data-operation="set_access"`).WantNoText("Pay", "Books", pay)
	ana.Form("/settings/access/orphans/" + pay).WantStatus(http.StatusSeeOther)
	s.Ana.WantTitles("Pay")
	ben.WantTitles("")
	cy.WantTitles("Books")

	// A page stays restricted when its only group goes.
	ana.Form("/settings/groups/" + group + "/delete").WantNoText("财务")
	cy.WantTitles("")
	ana.Form("/settings/access/orphans/" + books).WantStatus(http.StatusSeeOther)
	s.Ana.WantTitles("Pay Books")
	ben.WantTitles("")
	ana.Get("/audit?operation=take_back_page").WantText("Pay", "Books")
}
