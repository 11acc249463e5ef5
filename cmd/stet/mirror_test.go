package main

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"stet/domain/workspace"
)

func TestMirrorKeepsIDsAndAPersonsOwnFormatting(t *testing.T) {
	m := newTeam(t)
	plan := m.page("Plan", "# Goals\n\nShip on Friday.\n\n- one\n- two\n", "")
	m.op("update_block", plan, config{"match_text": "Ship on", "priority": "high"})
	was := m.block(plan, "Ship on Friday.")
	m.sync(m.person)
	m.same(m.read("Plan.md"), "# Goals\n\nShip on Friday.\n\n- one\n- two\n")

	own := "\uFEFFGoals\r\n=====\r\n\r\nShip on\r\nMonday.\r\n\r\n*   one\r\n*   two\r\n"
	m.write("Plan.md", own)
	m.replace(plan, "two", "two and 三")
	m.sync(m.person)
	m.same(m.markdown(plan), "# Goals\n\nShip on Monday.\n\n- one\n- two and 三\n")
	m.same(m.read("Plan.md"), strings.Replace(own, "two", "two and 三", 1))
	if now := m.block(plan, "Ship on Monday."); now.ID != was.ID || now.Priority != "high" {
		t.Errorf("the block was %v and is %v", was, now)
	}

	m.edit("Plan.md", "Monday", "Tuesday")
	m.edit("Plan.md", "one", "one!")
	saved := m.read("Plan.md")
	m.replace(plan, "Monday", "Sunday")
	m.sync(m.person)
	m.same(m.markdown(plan), "# Goals\n\nShip on Sunday.\n\n- one!\n- two and 三\n")
	m.same(m.takeConflict(), saved)
	m.wantSaid("Plan.md: conflict")
	m.wantTree("Plan")
}

func TestMirrorMergesASaveAgainstTheTextItWasMadeFrom(t *testing.T) {
	m := newTeam(t)
	plan := m.page("Plan", "First words.\n\nLast words.\n", "")
	m.sync(m.person)
	buffer := m.read("Plan.md")
	for _, edit := range [][2]string{{"Last words.", "Last words. Typed"}, {"Typed", "Typed in a browser."}} {
		m.replace(plan, edit[0], edit[1])
		m.sync(m.person)
	}
	// An editor that never reloads saves three times.
	for _, added := range []string{"", "Added.\n\n", "Added twice.\n\n"} {
		m.write("Plan.md", added+buffer)
		m.sync(m.person)
		m.same(m.markdown(plan), added+"First words.\n\nLast words. Typed in a browser.\n")
		m.same(m.read("Plan.md"), m.markdown(plan))
	}
	// What has just come from Stet can still be reworded, and removed by insisting.
	m.edit("Plan.md", "in a browser", "in a window")
	m.sync(m.person)
	before := m.read("Plan.md")
	m.same(m.markdown(plan), "Added twice.\n\nFirst words.\n\nLast words. Typed in a window.\n")
	m.op("create_block", plan, config{"content": "Unwanted."})
	for range 2 {
		m.sync(m.person)
		m.write("Plan.md", before)
	}
	m.sync(m.person)
	m.same(m.markdown(plan), before)

	// A colleague's change comes by two ways: from Stet, and with git pull.
	m.op("create_block", plan, config{"content": "Pulled."})
	m.write("Plan.md", before+"\nPulled.\n\nMine.\n")
	m.sync(m.person)
	m.same(m.markdown(plan), before+"\nPulled.\n\nMine.\n")
}

func TestMirrorFollowsFilesAndPagesAround(t *testing.T) {
	m := newTeam(t)
	team := m.page("Team", "People.\n", "")
	m.page("Ana", "An editor.\n", team)
	m.page("a/b: c?", "Odd.\n", "")
	notes, shouted := m.page("Notes", "Lower.\n", ""), m.page("NOTES", "Upper.\n", "")
	m.sync(m.person)
	m.wantFiles("NOTES (2).md", "Notes.md", "Team.md", "Team/Ana.md", "a%2Fb%3A c%3F.md")

	m.write("Team/new/hire.md", "# New hire\n\nWelcome.\n")
	m.rename("a%2Fb%3A c%3F.md", "Team/d%3Ae.md")
	m.rename("Notes.md", "Ideas.md")
	m.write("Ideas.md", "Lower.\n\nMore.\n")
	m.op("rename_document", shouted, config{"title": "Loud"})
	m.sync(m.person)
	m.wantTree("Ideas", "Loud", "Team", "Team>Ana", "Team>d:e", "Team>new", "Team>new>New hire")
	m.same(m.markdown(notes), "Lower.\n\nMore.\n")

	m.rename("Team", "Crew")
	m.op("rename_document", shouted, config{"title": "Ideas"})
	m.op("rename_document", notes, config{"title": "Loud"})
	m.sync(m.person)
	m.wantFiles("Crew.md", "Crew/Ana.md", "Crew/d%3Ae.md", "Crew/new.md", "Crew/new/hire.md", "Ideas.md", "Loud.md")
	m.same(m.read("Ideas.md")+m.markdown(team), "Upper.\nPeople.\n")

	// A delete takes neither children nor edits that it did not see, and an edit outlives its page.
	m.do(os.Remove(m.at("Crew.md")), os.RemoveAll(m.at("Crew/new")), os.Remove(m.at("Crew/new.md")), os.Remove(m.at("Loud.md")))
	m.replace(notes, "More", "Most")
	m.write("Ideas.md", "Unsent.\n")
	m.op("delete_document", shouted, nil)
	m.sync(m.person)
	m.same(m.takeConflict(), "Unsent.\n")
	m.wantTree("Crew", "Crew>Ana", "Crew>d:e", "Loud")
	m.wantFiles("Crew.md", "Crew/Ana.md", "Crew/d%3Ae.md", "Loud.md")

	for _, emptied := range [][]string{{"Crew", "Crew.md", "Loud.md"}, {""}, {".stet"}} {
		for _, name := range emptied {
			m.do(os.RemoveAll(m.at(name)))
		}
		m.sync(m.person)
		m.wantTree("Crew", "Crew>Ana", "Crew>d:e", "Loud")
		m.wantFiles("Crew.md", "Crew/Ana.md", "Crew/d%3Ae.md", "Loud.md")
	}
}

func TestMirrorSendsAnEditedAttachment(t *testing.T) {
	m := newTeam(t)
	home := m.page("Home", "Start.\n", "")
	picture := m.send(http.MethodPost, "/api/v1/documents/"+home+"/files?name=a.png", []byte("one")).URL
	m.op("create_block", home, config{"content": "![](" + picture + ")"})
	m.sync(m.person)
	m.write("img/b.png", "two")
	m.edit("Home.md", "Start.", "![](img/b.png)")
	m.sync(m.person)
	shown := func() (contents []string) {
		for _, address := range regexp.MustCompile(`/files/[^)]+`).FindAllString(m.markdown(home), -1) {
			body := sure(sure(m.person.client()).Send(t.Context(), http.MethodGet, address, nil, nil))
			contents = append(contents, string(sure(io.ReadAll(body))))
			m.do(body.Close())
		}
		return contents
	}
	text := m.read("Home.md")
	m.write("attachments/"+strings.Split(picture, "/")[2]+"/a.png", "one, edited")
	m.sync(m.person)
	m.same(strings.Join(shown(), "|"), "two|one, edited")

	version := m.op("export_document", home, nil).Version
	m.write("img/b.png", "two")
	m.sync(m.person)
	if now := m.op("export_document", home, nil).Version; now != version {
		t.Errorf("the same bytes made version %d of %d", now, version)
	}
	m.watch(m.person)
	m.write("img/b.png", "two, edited")
	m.until(func() bool { return shown()[0] == "two, edited" })
	m.same(m.read("Home.md"), text)
}

func TestMirrorWritesLinksAsPathsAndReadsThemBack(t *testing.T) {
	m := newTeam(t)
	guide := m.page("用户 Guide", "## Set up\n\nSteps.\n", "")
	heading := m.block(guide, "Set up").ID
	picture := m.send(http.MethodPost, "/api/v1/documents/"+guide+"/files?name=a+b.png", []byte("pixels")).URL
	content := "[how](/d/" + guide + "#" + heading + ") ![](" + picture + ") [gone](gone.md)\n\n![[/d/" + guide + "#" + heading + "]]\n"
	home := m.page("Home", content+"\nEnd.\n", guide)
	m.sync(m.person)
	attached := "attachments/" + strings.Split(picture, "/")[2]
	m.same(m.read("用户 Guide/Home.md"), "[how](../用户%20Guide.md#set-up) ![](../"+attached+"/a%20b.png) [gone](gone.md)\n\n![[用户 Guide#Set up]]\n\nEnd.\n")
	m.same(m.read(attached+"/a b.png"), "pixels")

	m.edit("用户 Guide/Home.md", "End.", "[next](./next.md#later) ![](img/c.png) [secret](../.env)")
	m.write("用户 Guide/next.md", "## Later\n\n[back](Home.md)\n")
	m.write("用户 Guide/img/c.png", "more pixels")
	m.write(".env", "secret")
	saved := m.read("用户 Guide/Home.md")
	m.sync(m.person)
	m.same(m.read("用户 Guide/Home.md"), saved)
	ids, _ := m.tree()
	next := ids["用户 Guide>next"]
	m.same(m.markdown(next), "## Later\n\n[back](/d/"+home+")\n")
	if got := m.markdown(home); !strings.HasPrefix(got, content+"\n[next](/d/"+next+"#"+m.block(next, "Later").ID+") ![](/files/") ||
		!strings.HasSuffix(got, "/c.png) [secret](../.env)\n") {
		t.Fatalf("the page is %s", got)
	}

	version := m.op("export_document", home, nil).Version
	m.op("rename_document", guide, config{"title": "Manual"})
	m.replace(guide, "Set up", "Set up now")
	m.sync(m.person)
	m.sync(m.person)
	if got := m.read("Manual/Home.md"); !strings.HasPrefix(got, "[how](../Manual.md#set-up-now)") || !strings.Contains(got, "(./next.md#later)") ||
		m.op("export_document", home, nil).Version != version {
		t.Fatalf("the file is %s, after %s", got, m.log())
	}
}

func TestAnAgentsSavesAreOneReview(t *testing.T) {
	m := newTeam(t)
	plan, old := m.page("Plan", "Alpha one.\n\nBeta two.\n", ""), m.page("Old", "Dust.\n", "")
	m.page("Draft", "Words.\n", "")
	m.sync(m.agent)
	m.edit("Plan.md", "Alpha one.", "Alpha first.\n\nInserted here.")
	m.write("Idea.md", "Fresh.\n")
	m.rename("Draft.md", "Final.md")
	m.do(os.Remove(m.at("Old.md")))
	m.sync(m.agent)
	m.edit("Plan.md", "Beta two", "Beta second")
	m.write("scratch/Note.md", "Passing.\n")
	m.rename("Idea.md", "New.md")
	m.sync(m.agent)
	m.do(os.RemoveAll(m.at("scratch")), os.Remove(m.at("scratch.md")))
	m.edit("New.md", "Fresh", "Fresher")
	m.sync(m.agent)
	m.wantTree("Draft", "Old", "Plan")
	m.wantFiles("Final.md", "New.md", "Plan.md")
	m.same(m.markdown(plan), "Alpha one.\n\nBeta two.\n")

	shadow := "/api/v1/shadows/" + m.op("document_info", old, nil).Shadows[0]
	var kinds []string
	var inserted string
	for _, change := range m.send(http.MethodGet, shadow, nil).Changes {
		if kinds = append(kinds, change.Kind); change.Kind == "insert" {
			inserted = change.ID
		}
	}
	m.same(strings.Join(kinds, " "), "document document document update insert update")

	// The agent saves again before the mirror hears of the decision.
	m.send(http.MethodPost, shadow+"/accept", []byte(`{"change_ids":["`+inserted+`"]}`))
	m.send(http.MethodPost, shadow+"/reject", nil)
	m.edit("Plan.md", "Inserted here.", "Inserted here, and amended.")
	m.sync(m.agent)
	m.wantFiles("Draft.md", "Old.md", "Plan.md")
	m.same(m.read("Plan.md"), "Alpha one.\n\nInserted here, and amended.\n\nBeta two.\n")
	m.same(m.markdown(plan), "Alpha one.\n\nInserted here.\n\nBeta two.\n")

	m.write("dir/Child.md", "Small.\n")
	m.edit("Plan.md", "Beta", "Gamma")
	m.sync(m.agent)
	for _, id := range m.op("document_info", plan, nil).Shadows {
		m.send(http.MethodPost, "/api/v1/shadows/"+id+"/accept", nil)
	}
	m.sync(m.agent)
	m.same(m.markdown(plan), m.read("Plan.md"))
	m.wantTree("Draft", "Old", "Plan", "dir", "dir>Child")
	m.wantFiles("Draft.md", "Old.md", "Plan.md", "dir.md", "dir/Child.md")
}

func TestMirrorStaysInItsFolderAndItsRights(t *testing.T) {
	m := newTeam(t)
	top := m.page("Top", "Above.\n", "")
	inner := m.page("Inner", "Within.\n", top)
	m.page("Elsewhere", "Outside.\n", "")
	m.op("set_access", m.page("Secret", "Hidden.\n", top), config{"emails": []string{"ana@example.org"}})
	viewer := m.member("Vic", workspace.Viewer)
	m.do((&mirrorCmd{Dir: m.dir, Once: true, Page: top, Server: viewer}).run(t.Context(), m))
	m.wantFiles("Top.md", "Top/Inner.md")

	m.write("Top/Inner.md", "Mine.\n")
	m.replace(inner, "Within.", "Within.\n\nTheirs.")
	if err := m.trySync(viewer); err == nil || m.read("Top/Inner.md") != "Mine.\n" {
		t.Fatalf("got %v and %q", err, m.read("Top/Inner.md"))
	}
	m.wantSaid("cannot edit")

	outside := t.TempDir()
	m.do(os.WriteFile(filepath.Join(outside, "x.md"), []byte("Private.\n"), 0o666), os.Symlink(filepath.Join(outside, "x.md"), m.at("link.md")),
		os.Symlink(outside, m.at("Top/Inner")))
	m.page("Child", "Below.\n", inner)
	m.write("latin.md", "caf\xe9")
	m.write("Loose.md", "Free.\n")
	if err := m.trySync(m.person); err == nil || len(sure(os.ReadDir(outside))) != 1 {
		t.Fatalf("got %v, after %s", err, m.log())
	}
	m.wantSaid("latin.md: not in step: line 1")
	m.wantSaid("link.md: not in step")
	m.wantTree("Elsewhere", "Top", "Top>Inner", "Top>Inner>Child", "Top>Loose", "Top>Secret")
	m.same(m.read("Top/Inner.md")+m.read("Top/Loose.md"), "Mine.\n\nTheirs.\nFree.\n")

	if err := m.trySync(anotherTeam(t).person); err == nil || !strings.Contains(err.Error(), "another workspace") {
		t.Fatalf("with another server: %v", err)
	}
}

func TestMovingAFileLiftsNoRestriction(t *testing.T) {
	m := newTeam(t)
	vault := m.page("Vault", "Closed.\n", "")
	m.page("Plan", "Hidden.\n", vault)
	m.op("set_access", vault, config{"emails": []string{"ana@example.org"}})
	m.sync(m.person)
	m.rename("Vault/Plan.md", "Plan.md")
	_ = m.trySync(m.person)
	m.wantSaid("let more people see it")
	m.wantTree("Vault", "Vault>Plan")
	m.wantFiles("Vault.md", "Vault/Plan.md")
}
