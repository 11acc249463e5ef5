package web

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"stet/domain/workspace"
)

func TestABrowserGetsALonePageWithoutAZip(t *testing.T) {
	s := newSite(t)
	page, ana := s.Page("Hello"), s.Browser("Ana")
	s.Ana.Op("create", "", P{"title": "Inside", "parent_id": page}).OK()
	for query, want := range map[string]string{"": "Notes.md", "?format=html": "Notes.html", "?format=snapshot": "Notes.zip", "?children=true": "Notes.zip"} {
		r := ana.Get("/d/" + page + "/export" + query)
		if got := r.Header.Get("Content-Disposition"); got != "attachment; filename="+want || query == "" && r.Body != "Hello\n" {
			t.Errorf("%q gives %s: %.40q", query, got, r.Body)
		}
	}
	s.Ana.Get("/api/v1/export?format=pdf").WantStatus(http.StatusBadRequest)
	s.Ana.Get("/api/v1/export?document_id=nowhere").WantStatus(http.StatusNotFound)
}

func TestTheFeedTellsOnlyOfWhatChangedAndMayBeRead(t *testing.T) {
	s := newSite(t)
	vic := s.Member("Vic", workspace.Viewer)
	open, idle, secret := s.Page("One"), s.Page("Two"), s.Page("Three")
	cursor := ""
	next := func(story, complete string, want ...string) {
		t.Helper()
		body := vic.Get("/api/v1/changes?cursor=" + cursor).Body
		cursor = regexp.MustCompile(`"cursor":"(.*?)"`).FindStringSubmatch(body)[1]
		if !regexp.MustCompile(`"complete":`+complete+`.*`+strings.Join(want, ".*")).MatchString(body) || strings.Count(body, `"version"`) != len(want) {
			t.Errorf("%s: %s", story, body)
		}
	}
	next("at first", "true", open, idle, secret)
	s.Ana.Op("set_access", secret, P{"emails": []string{emailOf("Ana")}}).OK()
	next("after a restriction", "true", open, idle)
	for _, page := range []string{open, secret} {
		s.Ana.Op("create_block", page, P{"content": "More"}).OK()
	}
	next("after edits", "false", open)
	next("after nothing", "false")
	s.Restart()
	next("after a restart", "true", open, idle)
}
