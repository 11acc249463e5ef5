package web

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"stet/domain/doc/doctest"
	"stet/domain/live"
	"stet/domain/review"
	"stet/domain/store"
	"stet/domain/workspace"
)

// Listed returns the first group of each match in the body.
func (r *reply) Listed(pattern string) (found []string) {
	r.t.Helper()
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(r.WantStatus(http.StatusOK).Body, -1) {
		found = append(found, match[1])
	}
	return found
}

func (r *reply) Branches() []string { return r.Listed(`(?s)<li id="branch-.*?<a [^>]*>([^<]*)</a>`) }

func (s *site) WantChildren(parent, titles string) {
	s.t.Helper()
	var got []string
	for _, page := range s.Ana.Op("list_documents", "", P{"parent_id": parent}).OK().Documents {
		got = append(got, page.Title)
	}
	want(s.t, "the pages under it", strings.Join(got, ","), titles)
}

func TestPagesAreReorderedAndAnUndoPutsThemBack(t *testing.T) {
	s := newSite(t)
	top := s.Titled("Top", "")
	a, b, c := s.Ana.Under(top, "A", ""), s.Ana.Under(top, "B", ""), s.Ana.Under(top, "C", "")
	ana := s.Browser("Ana")
	ana.Form("/d/"+c+"/move", "before", a).WantStatus(http.StatusOK)
	s.WantChildren(top, "C,A,B")
	ana.Form("/d/"+c+"/move", "after", a).WantStatus(http.StatusOK)
	s.WantChildren(top, "A,C,B")
	for _, side := range []string{"before", "after"} {
		ana.Form("/d/"+c+"/move", side, c).WantStatus(http.StatusOK)
		s.WantChildren(top, "A,C,B")
	}

	staged := s.Agent.Op("move_document", c, P{"parent_id": b}).OK()
	s.Ana.Accept(staged.ShadowID).OK()
	s.WantChildren(top, "A,B")
	s.Ana.Op("move_document", b, P{"before_id": c}).WantError("invalid_request", "into itself")
	s.Ana.Op("move_document", a, P{"before_id": b, "after_id": b}).WantError("invalid_request", "only one")
	s.Ana.Op("move_document", a, P{"after_id": "nowhere"}).WantError("not_found", "no page")
	ana.Get("/d/"+b+"/move").WantText(">A<", "Move up").WantNoText(">C<")
	s.Ana.Undo(staged.RunID).OK()
	s.WantChildren(top, "A,C,B")

	s.Ana.Restrict(top, "Ana")
	ana.Form("/d/" + a + "/move").WantText("More people will see this page")
	s.WantChildren(top, "A,C,B")
	ana.Form("/d/"+a+"/move", "sure", "true").WantStatus(http.StatusOK)
	s.WantChildren(top, "C,B")
}

func TestALongBranchIsShownAStretchAtATime(t *testing.T) {
	s := newSite(t)
	const count = 500
	var ids []string
	for i := range count {
		ids = append(ids, fmt.Sprintf("page%d", i))
	}
	caller, blank := s.CallerOf("Ana"), doctest.Page(t, "Text")
	if err := s.db.Write(t.Context(), func(tx *store.Tx) (err error) {
		for i := 0; i < count && err == nil; i++ {
			page := workspace.PageChange{Action: workspace.Create, PageID: ids[i], Title: ids[i]}
			err = review.PageChange{PageChange: page, Content: blank}.Make(t.Context(), tx, caller, live.Author{MemberID: caller.Member.ID})
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	ana := s.Browser("Ana")
	walk := func(tree *reply, button string) map[string]bool {
		seen := map[string]bool{}
		for {
			shown := tree.Branches()
			if len(shown) > 300 || !strings.Contains(strings.Join(ids, " ")+" ", strings.Join(shown, " ")+" ") {
				t.Fatalf("the tree shows %v", shown)
			}
			for _, title := range shown {
				seen[title] = true
			}
			next := tree.Listed(`id="tree--` + button + `"[^>]* value="([^"]*)"`)
			if next == nil {
				return seen
			}
			tree = ana.Get("/tree?stretch=" + next[0])
		}
	}
	want(t, "the first stretch", ana.Get("/tree").Branches(), ids[:50])
	want(t, "pages reached forwards", len(walk(ana.Get("/tree"), "later")), count)
	want(t, "the stretch of the open page", ana.Get("/tree?page=page490").Branches(), ids[465:])
	want(t, "pages reached backwards", len(walk(ana.Get("/tree?page=page490"), "earlier")), count)
	for _, stretch := range []string{"x", "0.0.100000.", "1.-1.5."} {
		ana.Get("/tree?stretch=" + stretch).WantStatus(http.StatusBadRequest)
	}
}

func TestIconsFavouritesAndRecentPages(t *testing.T) {
	s := newSite(t)
	s.Member("Vic", workspace.Viewer)
	top := s.Ana.Op("create", "", P{"title": "Handbook", "icon": "📘"}).OK().DocumentID
	inner, secret := s.Ana.Under(top, "Oncall", ""), s.Titled("Zephyr", "")
	ana, vic := s.Browser("Ana"), s.Browser("Vic")
	for _, icon := range []string{"👩🏽‍💻", "🇨🇳", "1️⃣", "", "🚀"} {
		ana.Form("/d/"+inner+"/icon", "icon", icon).WantStatus(http.StatusOK)
	}
	for _, icon := range []string{"a", "字", "🚀🚀", "<b>🚀", "🚀" + strings.Repeat("\u0301", 99)} {
		ana.Form("/d/"+inner+"/icon", "icon", icon).WantStatus(http.StatusBadRequest)
	}
	vic.Form("/d/"+inner+"/icon", "icon", "🔥").WantStatus(http.StatusForbidden)
	want(t, "the breadcrumbs", vic.Get("/d/"+inner).WantText("🚀").Listed(`<li><a class="clipped" data-icon="([^"]*)"`), []string{"📘"})

	for _, id := range []string{secret, top, inner} {
		vic.Get("/d/" + id)
	}
	vic.Form("/d/"+secret+"/favourite", "on", "true").WantStatus(http.StatusOK)
	tiles := func(c *client) string { return strings.Join(c.Get("/home").Listed(`</span> ?<strong>([^<]*)`), ",") }
	want(t, "recent, then favourite", tiles(vic), "Oncall,Handbook,Zephyr,Zephyr")
	want(t, "another member's", tiles(ana), "")
	s.Ana.Restrict(secret, "Ana")
	vic.Get("/home").WantNoText("Zephyr")
}
