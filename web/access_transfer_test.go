package web

import (
	"net/http"
	"testing"

	"stet/domain/transfer"
	"stet/domain/workspace"
)

func (c *client) exported(query string) folder {
	c.site.t.Helper()
	return folder{"all.zip": c.Get("/api/v1/export?" + query).WantStatus(http.StatusOK).Body}
}

func TestALaterExportPutsNoRestrictedTextOnAnOpenPage(t *testing.T) {
	t.Parallel()
	from, to := newSite(t), newSite(t)
	ben := to.Member("Ben", workspace.Editor)
	team := from.Ana.Under("", "Team", "Ours.")
	plan, diary := from.Ana.Under(team, "Plan", "Ship."), from.Ana.Under("", "Diary", "Monday.")
	from.Ana.Under(team, "Same", "")
	from.Ana.Restrict(diary, "Ana")
	to.Ana.Import(from.Ana.exported(""))

	from.Ana.Restrict(team, "Ana")
	for _, page := range []string{team, plan, diary} {
		from.Ana.Op("create_block", page, P{"content": "Zephyr"}).OK()
	}
	from.Ana.Op("rename_document", plan, P{"title": "Layoffs"}).OK()
	from.Ana.Under(from.Ana.Under(team, "Pay", "Zephyr"), "Bonus", "")
	report := to.Ana.Import(from.Ana.exported(""))
	ben.WantTitles("Team Plan Same")
	want(t, "what Ben finds", len(ben.Search("zephyr", nil).Results), 0)
	want(t, "counts", report.Counts(), [4]int{2, 1, 1, 0})
	want(t, "kept", len(report.Told(transfer.Kept)), 2)

	ids, _ := to.Titles()
	to.Ana.Restrict(ids["Team"], "Ana")
	to.Ana.Import(from.Ana.exported(""))
	to.WantPage(ids["Team/Plan"], "Ship.\n\nZephyr")
}

func TestAnImportInheritsNothingFromAPageThatWasDeletedForGood(t *testing.T) {
	t.Parallel()
	for _, format := range []string{"snapshot", "markdown"} {
		s := newSite(t)
		ben, ana := s.Member("Ben", workspace.Editor), s.Browser("Ana")
		erase := func(page string) {
			s.Ana.Op("delete_document", page, nil).OK()
			ana.Form("/trash/" + page + "/erase").WantStatus(http.StatusSeeOther)
		}
		team := s.Ana.Under("", "Team", "")
		s.Ana.Under(team, "Plan", "")
		open := ben.exported("format=" + format)
		s.Ana.Restrict(team, "Ana", "Ben")
		restricted := ben.exported("format=" + format)
		s.Ana.Restrict(team, "Ana")
		shadow := s.Agent.Op("create", "", P{"parent_id": team, "content": "Zephyr"}).OK().ShadowID
		erase(team)

		// Ben is neither let in to what still tells of the old page, nor kept out of the new one.
		ben.TakeBack(ben.Import(restricted).ID)
		ben.Shadow(shadow).WantStatus(http.StatusNotFound)
		for range 2 {
			ben.Import(open)
			ben.WantTitles("Team Plan")
			ids, _ := s.Titles()
			s.Ana.Restrict(ids["Team"], "Ana")
			erase(ids["Team"])
		}
	}
}

func TestAnImportEndsWithItsMembersRights(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	ben := s.Member("Ben", workspace.Editor)
	ben.Import(folder{"Plan.md": "Ship.", "Team.md": "Ours."})
	ids, _ := s.Titles()

	release := must(s.db.Hold(t.Context(), "import")) // as another's import does
	waiting := []*reply{ben.Send("name=notes", folder{"Plan.md": "Sink.", "Team.md": "Ours."}), ben.Send("name=more", folder{"New.md": "One."})}
	want(t, "demoting", s.handlers.Workspace.SetRole(t.Context(), s.Ana.Caller(), ben.Caller().Member.ID, workspace.Viewer), nil)
	release()
	for _, started := range waiting {
		report := ben.Await(started)
		want(t, "the end", string(report.Status)+": "+report.Cause, "failed: your role has changed; try again")
	}
	s.Ana.WantTitles("Plan Team")
	s.WantPage(ids["Plan"], "Ship.")
}
