package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAMirrorAheadOfABackupLosesNothingAndOverwritesNobody(t *testing.T) {
	t.Parallel()
	p := newProgram(t)
	m := &team{t: t, dir: filepath.Join(p.dir, "wiki")}
	serve := func() {
		p.serve()
		m.person = serverFlags{URL: p.url, Token: p.token}
	}
	p.addAna()
	serve()
	pages, overtaken := map[string]string{}, []string{"Deleted", "Reused", "Saved", "Passed"}
	for _, title := range append(overtaken, "Behind", "Same") {
		pages[title] = m.page(title, "One\n\nTwo", "")
	}
	p.want(true, "Wrote", "backup", "b.zip")
	for _, title := range append(overtaken, "Behind") {
		m.replace(pages[title], "One", "Lost from "+title)
	}
	m.page("Later", "Lost from Later", "")
	m.sync(m.person)

	p.stop()
	p.want(true, "Restored", "restore", "b.zip", "--replace")
	serve()
	for _, title := range overtaken {
		m.replace(pages[title], "One", "By Mei") // under the number that the mirror knows
	}
	m.replace(pages["Passed"], "Two", "Three")
	m.edit("Saved.md", "Two", "Two, saved")
	m.do(os.Remove(m.at("Deleted.md")))
	m.sync(m.person)
	m.sync(m.person)

	m.wantTree("Behind", "Deleted", "Passed", "Reused", "Same", "Saved")
	for title, want := range map[string]string{
		"Behind": "One\n\nTwo\n", "Deleted": "By Mei\n\nTwo\n", "Passed": "By Mei\n\nThree\n",
		"Reused": "By Mei\n\nTwo\n", "Same": "One\n\nTwo\n", "Saved": "By Mei\n\nTwo, saved\n",
	} {
		m.same(m.markdown(pages[title]), want)
		m.same(m.read(title+".md"), want)
	}
	var kept []string
	for _, name := range m.files() {
		if title, _, aside := strings.Cut(name, ".conflict-"); aside && strings.Contains(m.read(name), "Lost from "+title) {
			kept = append(kept, title)
		} else if aside {
			t.Errorf("%s holds nothing that was lost", name)
		}
	}
	m.same(strings.Join(kept, " "), "Behind Later Passed Reused Saved")

	m.edit("Reused.md", "Two", "Two again")
	m.do(os.Remove(m.at("Same.md")))
	m.sync(m.person)
	m.same(m.markdown(pages["Reused"]), "By Mei\n\nTwo again\n")
	m.wantTree("Behind", "Deleted", "Passed", "Reused", "Saved")
}
