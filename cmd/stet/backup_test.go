package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestBackUpRestoreAndVerify(t *testing.T) {
	t.Parallel()
	p := newProgram(t)
	path := func(name string) string { return filepath.Join(p.dir, name) }
	do := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	read := func(name string) []byte {
		t.Helper()
		content, err := os.ReadFile(path(name))
		do(err)
		return content
	}
	p.want(false, "holds no database", "verify")
	p.want(false, "holds no database", "backup", "b.zip")
	p.addAna()
	p.serve()
	const contract = "%PDF 合同"
	page, files := p.addPage(), map[string]string{}
	for name, content := range map[string]string{"logo.png": "\x89PNG\r\n\x1a\n", "%E5%90%88%E5%90%8C.pdf": contract} {
		files[p.made("/documents/"+page+"/files?name="+name, content, "url")] = content
	}
	p.want(true, "2 attached files", "backup", "b.zip")
	p.want(false, "--replace", "backup", "b.zip")
	p.want(true, "2 attached files", "backup", "b.zip", "--replace")
	p.want(false, "cannot be read as a backup", "backup", "data/stet.db", "--replace")
	p.want(false, "is not a file", "backup", "-")
	p.want(false, "cannot be used as a data folder: not a directory", "verify", "--data", "b.zip")
	p.want(true, "1 page, 1 version and 2 attachments", "verify")
	p.want(false, "another Stet is using it", "restore", "b.zip", "--replace")
	p.stop()
	p.want(false, "already holds data", "restore", "b.zip")
	if info, err := os.Stat(path("b.zip")); err != nil || info.Mode() != 0o600 {
		t.Errorf("the backup is not private: %v, %v", info.Mode(), err)
	}

	whole, secret := read("b.zip"), read("data/secret")
	var foreign bytes.Buffer
	archive := zip.NewWriter(&foreign)
	_, err := archive.Create("../outside")
	do(err)
	do(archive.Close())
	for cause, content := range map[string][]byte{
		"cannot be read as a backup": whole[:len(whole)/2],
		"checksum error":             bytes.Replace(whole, []byte("%PDF"), []byte("%PDX"), 1),
		"../outside":                 foreign.Bytes(),
	} {
		do(os.WriteFile(path("bad.zip"), content, 0o600))
		p.want(false, cause, "restore", "bad.zip", "--replace")
	}
	p.want(true, "1 page", "verify")

	do(os.Truncate(path("data/stet.db"), 0))
	p.want(false, "stet.db is missing or empty", "verify")
	p.want(false, "stet.db is missing or empty", "backup", "b.zip", "--replace")
	do(os.Remove(path("data/stet.db")))
	p.want(false, "stet.db is missing or empty", "serve", "--addr", "127.0.0.1:0")
	p.want(true, "Restored 1 page", "restore", "b.zip", "--replace")
	p.want(true, "1 page", "verify")

	do(os.RemoveAll(path("data")))
	p.want(true, "Restored 1 page", "restore", "b.zip")
	if !bytes.Equal(read("data/secret"), secret) {
		t.Error("the secret did not come back")
	}
	p.serve()
	for address, content := range files {
		if _, got := p.fetch(p.url+address, ""); got != content {
			t.Errorf("%s is %q, want %q", address, got, content)
		}
	}
	p.stop()

	file, named := path(fmt.Sprintf("data/files/%x", sha256.Sum256([]byte(contract)))), `page "Contracts" (`+page+`): attachment "合同.pdf"`
	do(os.WriteFile(file, []byte("other"), 0o600))
	p.want(false, named, "verify")
	do(os.Remove(file))
	p.want(false, named, "verify")
	p.want(false, "lacks 1 attached file", "backup", "lacking.zip")
	p.want(false, "b-incomplete.zip", "backup", "b.zip", "--replace")
	if !bytes.Equal(read("b.zip"), whole) {
		t.Error("a backup that lacks a file took the place of a whole one")
	}
	p.want(false, named, "restore", "lacking.zip", "--data", "other")
	p.want(true, named, "restore", "lacking.zip", "--data", "other", "--allow-damage")

	do(os.Mkdir(path("data/restoring"), 0o700))
	p.want(false, "has not finished", "serve", "--addr", "127.0.0.1:0")
	p.want(true, "What it held is now", "restore", "b.zip", "--replace")
	p.want(true, "All is whole", "verify")
	aside, _ := filepath.Glob(path("data/replaced-*"))
	p.want(false, named, "verify", "--data", aside[0])
}

func TestWhatRootMakesBelongsToTheOwnerOfTheFolder(t *testing.T) {
	t.Parallel()
	const owner = 10001
	p := newProgram(t)
	data := filepath.Join(p.dir, "data")
	sure(0, os.Mkdir(data, 0o700))
	if os.Geteuid() != 0 || os.Chown(data, owner, owner) != nil {
		t.Skip("it needs root")
	}
	wantOwned := func(names ...string) {
		t.Helper()
		for _, name := range names {
			if uid := sure(os.Stat(filepath.Join(data, name))).Sys().(*syscall.Stat_t).Uid; uid != owner {
				t.Errorf("%s belongs to %d", name, uid)
			}
		}
	}
	p.addAna()
	wantOwned("stet.db")
	sure(0, os.WriteFile(filepath.Join(data, "secret"), []byte("key"), 0o600))
	p.want(true, "Wrote", "backup", "b.zip")
	p.want(true, "Restored", "restore", "b.zip", "--replace")
	wantOwned("stet.db", "secret", "files")
}
