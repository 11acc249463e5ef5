package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
)

func TestARunningMirrorFollowsBothSides(t *testing.T) {
	m := newTeam(t)
	plan := m.page("Plan", "One.\n\nTwo.\n", "")
	m.page("Spare", "Idle.\n", "")
	m.watch(m.person)
	if err := m.trySync(m.person); err == nil || !strings.Contains(err.Error(), "another 'stet mirror'") {
		t.Fatalf("a second mirror: %v", err)
	}

	// This editor has the file open from before the mirror replaces it, and writes afterwards.
	early := sure(os.OpenFile(m.at("Plan.md"), os.O_WRONLY|os.O_APPEND, 0))
	m.replace(plan, "One.", "One, changed.")
	m.until(func() bool { return m.read("Plan.md") == "One, changed.\n\nTwo.\n" })
	m.edit("Plan.md", "changed", "changed twice")
	m.until(func() bool { return strings.Contains(m.markdown(plan), "twice") })
	sure(early.WriteString("\nLate.\n"))
	m.do(early.Close())
	m.until(func() bool { return m.read("Plan.md") == "One, changed twice.\n\nTwo.\n\nLate.\n" })

	// This one saves by rename.
	m.rename("Plan.md", "Plan.md~")
	m.write("Plan.md", m.read("Plan.md~")+"\nLater.\n")
	m.do(os.Remove(m.at("Plan.md~")), os.Remove(m.at("Spare.md")))
	m.write("deep/er/New.md", "Fresh.\n")
	m.until(func() bool { return strings.Contains(m.log(), "Spare.md: moved to the trash") })
	m.wantTree("Plan", "deep", "deep>er", "deep>er>New")
	m.same(m.markdown(plan), "One, changed twice.\n\nTwo.\n\nLate.\n\nLater.\n")

	m.rename("deep", "far")
	m.until(func() bool { return strings.Contains(m.log(), "deep.md: moved to far.md") })
	m.edit("far/er/New.md", "Fresh", "Moved")
	m.until(func() bool { return strings.Contains(m.log(), "far/er/New.md: saved") })
	m.wantTree("Plan", "far", "far>er", "far>er>New")

	m.do(os.Rename(m.dir, m.dir+".unmounted"))
	m.replace(plan, "Two", "2")
	m.until(func() bool { return strings.Contains(m.log(), "no page was deleted") })
	m.wantTree("Plan", "far", "far>er", "far>er>New")
}

func TestRejectedChangesLeaveARunningMirror(t *testing.T) {
	m := newTeam(t)
	plan, other := m.page("Plan", "One.\n", ""), m.page("Other", "Two.\n", "")
	m.watch(m.agent)
	for i, name := range []string{"Plan.md", "Other.md", "Plan.md"} {
		m.write(name, m.read(name)+fmt.Sprintf("\nSave %d.\n", i))
		m.until(func() bool { return strings.Count(m.log(), "for review") == i+1 })
	}
	shadows := m.op("document_info", plan, nil).Shadows
	m.same(strings.Join(shadows, " "), m.op("document_info", other, nil).Shadows[0])
	m.send(http.MethodPost, "/api/v1/shadows/"+shadows[0]+"/reject", nil)
	m.until(func() bool { return m.read("Plan.md")+m.read("Other.md") == "One.\nTwo.\n" })
}

func TestAWriteWhoseAnswerIsLostIsMadeOnce(t *testing.T) {
	m := newTeam(t)
	plan := m.page("Plan", "One.\n", "")
	m.sync(m.person)
	swallow := func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		if r.Header.Get("Idempotency-Key") == "" {
			site.ServeHTTP(w, r)
			return
		}
		site.ServeHTTP(httptest.NewRecorder(), r)
		w.WriteHeader(http.StatusBadGateway)
	}
	for _, name := range []string{"Plan.md", "New.md"} {
		m.write(name, "One.\n\nTwo.\n")
		if m.intercept.Store(&swallow); m.trySync(m.person) == nil {
			t.Fatal("the lost answer went unnoticed")
		}
		m.intercept.Store(nil)
		m.write(name, "One.\n\nTwo.\n\nThree.\n")
		m.sync(m.person)
	}
	ids, _ := m.tree()
	m.wantTree("New", "Plan")
	m.same(m.markdown(plan)+m.markdown(ids["New"]), "One.\n\nTwo.\n\nThree.\nOne.\n\nTwo.\n\nThree.\n")
}
