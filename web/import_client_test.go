package web

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"maps"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"stet/domain/transfer"
)

// folder is files by path.
type folder map[string]string

// zipped packs a folder without compression, so that a test can find a file's bytes in it.
func zipped(files folder, adjust ...func(*zip.FileHeader)) string {
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &zip.FileHeader{Name: name}
		for _, change := range adjust {
			change(header)
		}
		must(must(writer.CreateHeader(header)).Write([]byte(files[name])))
	}
	must(0, writer.Close())
	return packed.String()
}

// Send starts an import. query is as in a URL.
func (c *client) Send(query string, files folder) *reply {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		must(must(form.CreateFormField(url.PathEscape(name))).Write([]byte(files[name])))
	}
	must(0, form.Close())
	return c.Do(http.MethodPost, "/api/v1/imports?"+query, form.FormDataContentType(), &body)
}

// Import imports a folder called notes, or one zip, and waits for the end.
func (c *client) Import(files folder) importReport {
	c.site.t.Helper()
	query := "name=notes"
	if len(files) == 1 {
		query = ""
	}
	return c.Await(c.Send(query, files))
}

func (c *client) Await(started *reply) importReport {
	c.site.t.Helper()
	return reportOf(c.Get("/api/v1/imports/" + started.WantStatus(http.StatusAccepted).result.ID + "?wait=1m"))
}

func (c *client) TakeBack(id string) importReport {
	c.site.t.Helper()
	return reportOf(c.Post("/api/v1/imports/"+id+"/take-back", P{}))
}

type importReport struct{ transfer.Report }

func reportOf(r *reply) (report importReport) {
	r.t.Helper()
	must(0, json.Unmarshal([]byte(r.WantStatus(http.StatusOK).Body), &report))
	return report
}

// Counts are those of pages made, updated and unchanged, and of files that failed.
func (r importReport) Counts() [4]int { return [4]int{r.Created, r.Updated, r.Unchanged, r.Failed} }

// Told lists the notes of one kind, each up to its advice.
func (r importReport) Told(kind transfer.Kind) (lines []string) {
	for _, note := range r.Notes {
		if cause, _, _ := strings.Cut(note.Cause, ";"); note.Kind == kind {
			lines = append(lines, strings.Join(append([]string{note.File + ": " + cause}, note.Items...), " | "))
		}
	}
	return lines
}

// Titles returns the ids of all pages by the titles on the way down to them, and those paths in the order of the tree.
func (s *site) Titles() (ids map[string]string, paths []string) {
	ids = map[string]string{}
	caller := s.Ana.Caller()
	var visit func(parentID, above string)
	visit = func(parentID, above string) {
		for _, page := range must(s.handlers.Workspace.Children(s.t.Context(), caller, parentID)) {
			ids[above+page.Title], paths = page.ID, append(paths, above+page.Title)
			if page.HasChildren {
				visit(page.ID, above+page.Title+"/")
			}
		}
	}
	visit("", "")
	return ids, paths
}

func (s *site) WantTree(paths ...string) map[string]string {
	s.t.Helper()
	ids, got := s.Titles()
	want(s.t, "the tree", got, paths)
	return ids
}
