package web

import (
	"bytes"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"stet/domain/store"
	"stet/domain/store/storetest"
)

// onSmallDisk runs the test again in a process with mounts of its own, where it reports true and temporary files are on a small tmpfs.
func onSmallDisk(t *testing.T) bool {
	const variable = "STET_SMALL_DISK"
	if disk := os.Getenv(variable); disk != "" {
		if err := syscall.Mount("tmpfs", disk, "tmpfs", 0, "size=8m"); err != nil {
			t.Skipf("no tmpfs can be mounted: %v", err)
		}
		return true
	}
	disk := t.TempDir()
	again := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	again.Env = append(os.Environ(), variable+"="+disk, "TMPDIR="+disk, "GOTMPDIR="+disk)
	again.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags: syscall.CLONE_NEWUSER, Unshareflags: syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}, GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	output, err := again.CombinedOutput()
	if again.Process == nil || bytes.Contains(output, []byte("--- SKIP")) {
		t.Skipf("this needs user namespaces: %v %s", err, output)
	} else if err != nil {
		t.Errorf("%v\n%s", err, output)
	}
	return false
}

func TestAFullDiskAcknowledgesNothingAndRecovers(t *testing.T) {
	storetest.OnlySQLite(t)
	if !onSmallDisk(t) {
		return
	}
	s := newSite(t)
	page, browser := s.Page("Ship Friday."), s.Browser("Ana")
	shadow := s.Agent.Op("create_block", page, P{"content": "Tell Mei."}).OK().ShadowID
	s.Ana.Op("search_documents", "", P{"query": "friday"}).WantText(page)
	typist, ballast := browser.Socket(page, "a", 1), filepath.Join(os.TempDir(), "ballast")
	want(t, "the disk is full", store.IsFull(os.WriteFile(ballast, make([]byte, 9<<20), 0o600)), true)

	for _, refused := range []*reply{
		s.Ana.Op("create_block", page, P{"content": "Lost"}),
		s.Ana.Op("create", "", P{"title": "Lost", "content": strings.Repeat("Larger than the cache. ", 150_000)}),
		s.Agent.Op("create_block", page, P{"content": "Lost"}),
		s.Ana.Accept(shadow),
		s.Ana.Upload(page, "lost.txt", strings.NewReader("Lost")),
	} {
		refused.WantStatus(http.StatusInsufficientStorage).WantText("disk_full", "disk is full")
	}
	typist.Send(P{"type": "steps", "seq": 1, "version": 1, "steps": []P{typing(1, "We: ")}})
	typist.WantClose(4507)
	_, err := store.Backup(t.Context(), s.place, filepath.Join(s.place.Dir, "b.zip"))
	want(t, "a backup says why it cannot be", err != nil && strings.Contains(err.Error(), "MiB free"), true)
	s.WantPage(page, "Ship Friday.")
	browser.Get("/d/" + page).WantText("Ship Friday.")
	s.Ana.Op("search_documents", "", P{"query": "friday"}).WantText(page)

	want(t, "making room", os.Remove(ballast), nil)
	want(t, "the same batch again", browser.Socket(page, "a", 1).Edit(1, 1, typing(1, "We: ")).Type, "commit")
	s.Ana.Accept(shadow).OK()
	s.Restart()
	s.WantPage(page, "We: Ship Friday.\n\nTell Mei.")
	want(t, "pages", len(s.Ana.Get("/api/v1/documents").OK().Documents), 1)
	want(t, "problems", s.Problems(), "")
}
