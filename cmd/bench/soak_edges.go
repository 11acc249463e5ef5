package main

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func (s soakServer) edges(ctx context.Context, p page) ([]edge, error) {
	a, block := func(n int) string { return strings.Repeat("a", n) }, p.blocks[0].ID
	op := func(operation string, request fields) func() error {
		request["operation"] = operation
		if !slices.Contains([]string{"create", "import_document", "list_documents", "search_documents"}, operation) {
			request["document_id"] = p.id
		}
		return func() error { return s.post(ctx, "/ops", request, nil) }
	}
	create := func(content string) func() error { return op("create", fields{"title": "Past", "content": content}) }
	post := func(token, path string, body fields) func() error {
		return func() error { _, err := s.api(ctx, token, path, body, nil); return err }
	}
	raw := func(method, path string, content []byte) func() error {
		return func() error { _, err := s.transfer(ctx, method, path, content); return err }
	}
	var deepest struct {
		ID string `json:"document_id"`
	}
	for range 64 {
		if err := s.post(ctx, "/ops", fields{"operation": "create", "title": "Deep", "parent_id": deepest.ID}, &deepest); err != nil {
			return nil, err
		}
	}
	var shadow staged
	if _, err := s.api(ctx, s.agent, "/ops", rewriteAll(p, "Proposed"), &shadow); err != nil {
		return nil, err
	}
	files := "/api/v1/documents/" + p.id + "/files?name="
	return []edge{
		{"a request's body", "24 MiB", raw(http.MethodPost, "/api/v1/ops", make([]byte, 24<<20+1))},
		{"a request's address and headers", "Header Fields Too Large", raw(http.MethodGet, "/?"+a(140<<10), nil)},
		{"JSON within JSON", "depth", raw(http.MethodPost, "/api/v1/ops", []byte(`{"operation":"query","config":{"a":`+strings.Repeat("[", 1<<20)))},
		{"Markdown", "8 MiB", create(a(8<<20 + 1))},
		{"quotes within quotes", "100 levels", create(strings.Repeat(">", 8<<20))},
		{"lists within lists", "100 levels", create(strings.Repeat("- ", 1<<20) + "a")},
		{"HTML within HTML", "100 levels", op("import_document", fields{"title": "Past", "format": "html", "content": strings.Repeat("<blockquote>", 500_000)})},
		{"blank lines deep in lists", "blank lines", create(strings.Repeat("- ", 90) + "```" + strings.Repeat("\n", 1<<20))},
		{"table cells", "1048576 cells", create(strings.Repeat("|a", 2000) + "\n" + strings.Repeat("|-", 2000) + strings.Repeat("\nb", 20_000))},
		{"a page's size", "16777216", op("replace_text", fields{"find": "a", "replace": a(2 << 20), "match_scope": "document", "max_replacements": 11})},
		{"a title", "500", op("rename_document", fields{"title": a(501)})},
		{"tags of a block", "32", op("update_block", fields{"block_id": block, "tags": numbered(33, "t%d")})},
		{"a tag", "64", op("update_block", fields{"block_id": block, "tags": []string{a(65)}})},
		{"the tree's depth", "64 deep", op("create", fields{"title": "Past", "parent_id": deepest.ID})},
		{"a batch", "100 operations", op("batch_ops", fields{"ops": slices.Repeat([]fields{{"operation": "create_block", "content": "a"}}, 101)})},
		{"edits of Markdown", "100 edits", op("markdown_edit", fields{"edits": slices.Repeat([]fields{{"search": "Left", "replace": "Left"}}, 101)})},
		{"changes in a shadow", "10000 changes", post(s.agent, "/ops", fields{"operation": "create_block", "document_id": p.id, "content": paragraphs("a", 10_001)})},
		{"a reason", "2000 characters", post(s.token, "/shadows/"+shadow.ShadowID+"/reject", fields{"reason": a(2001)})},
		{"a search", "256 characters", op("search_documents", fields{"query": a(257)})},
		{"a comment", "10000 characters", op("add_comment", fields{"block_id": block, "quote": "Left", "body": a(10_001)})},
		{"a message to the assistant", "32000 characters", post(s.token, "/runs", fields{"messages": []fields{{"id": "m", "role": "user", "content": a(32_001)}}})},
		{"a file", "100 MiB", raw(http.MethodPost, files+"a.bin", make([]byte, 100<<20+1))},
		{"a file's name", "255", raw(http.MethodPost, files+a(256), []byte("a"))},
		{"what a zip unpacks to", "unpacks to more than", s.importZip(ctx, 1, 600<<20)},
		{"files in a zip", "100000 files", s.importZip(ctx, 100_001, 0)},
		{"an import as it is sent", "4 GiB", s.ask(ctx, http.DefaultClient, "/api/v1/imports", "", func(r *http.Request) {
			r.Header = http.Header{"Authorization": {"Bearer " + s.token}, "Content-Type": {"multipart/form-data; boundary=b"}, "Expect": {"100-continue"}}
			r.Body, r.GetBody, r.ContentLength = io.NopCloser(zeros{}), nil, 5<<30
		})},
		{"a socket's frame", "8 MiB", s.sendFrame(ctx, p.id, []byte(a(8<<20+1)))},
		{"an idempotency key", "255 bytes", s.ask(ctx, http.DefaultClient, "/api/v1/ops", `{"operation":"create"}`, func(r *http.Request) {
			r.Header = http.Header{"Authorization": {"Bearer " + s.token}, "Idempotency-Key": {a(256)}}
		})},
		{"waiting for a decision", "10m", raw(http.MethodGet, "/api/v1/shadows/"+shadow.ShadowID+"?wait=11m", nil)},
		{"waiting for a change", "10m", raw(http.MethodGet, "/api/v1/changes?wait=11m", nil)},
		{"results of a search", "200", op("search_documents", fields{"query": "a", "limit": 201})},
		{"a listing", "1000", op("list_documents", fields{"limit": 1001})},
		{"pages added to a message", "8 added pages", post(s.token, "/runs", fields{
			"messages": []fields{{"id": "m", "role": "user", "content": "a"}}, "forwardedProps": fields{"document_ids": numbered(9, "p%d")},
		})},
		{"a member's name", "100 characters", s.form(ctx, "/settings", "name", a(101))},
		{"a group's name", "100 characters", s.form(ctx, "/settings/groups", "name", a(101))},
		{"a workspace's name", "100 characters", s.form(ctx, "/settings/workspace", "name", a(101))},
		{"a token's name", "100 characters", s.form(ctx, "/settings/tokens", "name", a(101))},
		{"a password", "1024 characters", s.form(ctx, "/settings/account/password", "current", password, "password", a(1025))},
	}, nil
}

func (s soakServer) importZip(ctx context.Context, files int, size int64) func() error {
	return func() error {
		var packed bytes.Buffer
		archive := zip.NewWriter(&packed)
		header := zip.FileHeader{Method: zip.Store}
		if size > 0 {
			header.Method = zip.Deflate
		}
		for i := range files {
			header.Name = fmt.Sprintf("%d.md", i)
			entry, err := archive.CreateHeader(new(header))
			if err == nil {
				_, err = io.CopyN(entry, zeros{}, size)
			}
			if err != nil {
				return err
			}
		}
		path, quiet, said := filepath.Join(filepath.Dir(s.data), "past.zip"), *s.server, new(bytes.Buffer)
		if err := errors.Join(archive.Close(), os.WriteFile(path, packed.Bytes(), 0o600)); err != nil {
			return err
		}
		quiet.log = said
		if _, err := quiet.run(ctx, "import", path); err != nil {
			return fmt.Errorf("%w: %s", err, said)
		}
		return nil
	}
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}
