package web

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"stet/domain/workspace"
)

func (c *client) Upload(page, name string, content io.Reader) *reply {
	// curl gives this type to whatever it is handed.
	return c.Do(http.MethodPost, "/api/v1/documents/"+page+"/files?name="+url.QueryEscape(name), "application/x-www-form-urlencoded", content)
}

func (r *reply) FileURL() string {
	r.t.Helper()
	var file struct{ URL string }
	if err := json.Unmarshal([]byte(r.WantStatus(http.StatusCreated).Body), &file); err != nil {
		r.t.Fatal(err)
	}
	return file.URL
}

func (s *site) storedFiles() string {
	paths := must(filepath.Glob(filepath.Join(s.place.Dir, "*", "*")))
	marker := must(s.db.Agree(s.t.Context(), "files", func() (string, error) { return "", nil }))
	return each(slices.DeleteFunc(paths, func(path string) bool { return filepath.Base(path) == marker }), filepath.Base)
}

func TestAFileIsKeptByItsHashAndServedToReaders(t *testing.T) {
	s := newSite(t)
	page, content := s.Page("Hello"), "a=1&0123456789"
	address := s.Ana.Upload(page, `C:\文档/季度 #1 100%.txt`, strings.NewReader(content)).FileURL()
	crashed := filepath.Join(s.place.Dir, "partial", "crashed")
	if err := errors.Join(os.WriteFile(crashed, nil, 0o600), os.Chtimes(crashed, time.Time{}, time.Unix(1, 0))); err != nil {
		t.Fatal(err)
	}
	again := s.Browser("Ana").Do(http.MethodPost, "/d/"+page+"/files?name=copy.txt", "text/plain", strings.NewReader(content)).FileURL()
	hash := sha256.Sum256([]byte(content))
	want(t, "files", s.storedFiles(), hex.EncodeToString(hash[:]))
	s.WantPage(page, "Hello")
	s.Restart()

	viewer := s.Member("Vic", workspace.Viewer)
	for _, reader := range []*client{viewer, s.Browser("Vic"), s.Agent} {
		r := reader.Get(address).WantStatus(http.StatusOK)
		want(t, "content", r.Body, content)
		want(t, "name", r.Header.Get("Content-Disposition"), "attachment; filename*=utf-8''%E5%AD%A3%E5%BA%A6%20#1%20100%25.txt")
		want(t, "caching", r.Header.Get("Cache-Control"), "private, max-age=3600")
	}
	viewer.header.Set("Range", "bytes=4-6")
	want(t, "range", viewer.Get(again).WantStatus(http.StatusPartialContent).Body, "012")

	s.Stranger().Get(address).WantStatus(http.StatusSeeOther).WantNoText(content)
	s.Ana.Get("/files/NOSUCHFILE/a.txt").WantError("not_found", "no file")
	outsider := workspace.Caller{Role: workspace.Admin, Workspace: workspace.Workspace{ID: "another"}}
	if _, _, err := s.handlers.Workspace.OpenAttachment(t.Context(), outsider, strings.Split(address, "/")[2]); err == nil {
		t.Error("a member of another workspace opened the file")
	}

	s.Ana.Op("delete_document", page, nil).OK()
	s.Ana.Get(address).WantStatus(http.StatusOK)
}

func TestUploadedMarkupCannotRun(t *testing.T) {
	s := newSite(t)
	page := s.Page("Hello")
	for name, served := range map[string]string{
		"a.html": "application/octet-stream attachment", "a.js": "application/octet-stream attachment",
		"a.SVG": "image/svg+xml attachment", "a.png": "image/png inline",
	} {
		address := s.Ana.Upload(page, name, strings.NewReader("<html><script>alert(1)</script>")).FileURL()
		header := s.Ana.Get(strings.TrimSuffix(address, name) + "other.html").WantStatus(http.StatusOK).Header
		disposition, _, _ := strings.Cut(header.Get("Content-Disposition"), ";")
		want(t, name, header.Get("Content-Type")+" "+disposition, served)
		want(t, "sniffing", header.Get("X-Content-Type-Options"), "nosniff")
		want(t, "sandbox", strings.HasSuffix(header.Get("Content-Security-Policy"), "; sandbox"), true)
	}
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}

func TestARefusedUploadLeavesNothing(t *testing.T) {
	s := newSite(t)
	page := s.Page("Hello")
	file := func() io.Reader { return strings.NewReader("x") }
	s.Member("Vic", workspace.Viewer).Upload(page, "a.txt", file()).WantError("forbidden", "viewer")
	s.AgentOf("Ana", "Reader").Upload(page, "a.txt", file()).WantError("operation_disabled", "create_block")
	s.Ana.Upload("nowhere", "a.txt", file()).WantError("not_found", "no page")
	s.Ana.Upload(page, "..", file()).WantError("invalid_request", "no name")
	s.Ana.Upload(page, "\xff", file()).WantError("invalid_request", "UTF-8")
	s.Ana.Upload(page, strings.Repeat("长", 256), file()).WantError("too_large", "255")
	s.Ana.Do(http.MethodPost, "/api/v1/documents/"+page+"/files?name=a", "multipart/form-data; boundary=x", file()).WantError("invalid_request", "not a form")
	s.Ana.Upload(page, "unstated.bin", io.LimitReader(zeros{}, workspace.MaxAttachment+1)).WantError("too_large", "100 MiB")

	// The body never comes, so only a refusal that does not wait for it can answer.
	never, sender := io.Pipe()
	defer sender.Close()
	request := must(http.NewRequestWithContext(t.Context(), http.MethodPost, s.URL+"/api/v1/documents/"+page+"/files?name=stated.bin", never))
	request.Header, request.ContentLength = s.Ana.header, workspace.MaxAttachment+1
	response, err := s.Ana.http.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	want(t, "status", response.StatusCode, http.StatusRequestEntityTooLarge)
	want(t, "files", s.storedFiles(), "")
}
