package main

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"stet/domain/transfer/layout"
	"stet/domain/transfer/pagefile"
)

type exportCmd struct {
	Dir       string      `arg:"" help:"An empty or new folder, or a file whose name ends in .zip."`
	Format    string      `help:"markdown, html, or snapshot, which keeps ids, metadata and comments." enum:"markdown,html,snapshot" default:"markdown"`
	Page      string      `help:"Export only the page with this id and those under it." placeholder:"ID"`
	Alone     bool        `help:"With --page, leave out the pages under it."`
	Overwrite bool        `help:"Write over what is there. Other files in the folder stay."`
	Server    serverFlags `embed:""`
}

func (c *exportCmd) Run(ctx context.Context) error { return c.run(ctx, os.Stdout) }

func (c *exportCmd) run(ctx context.Context, out io.Writer) error {
	server, err := c.Server.client()
	if err != nil {
		return err
	}
	folder, packed := c.Dir, pagefile.Extension(c.Dir) == ".zip"
	if packed {
		folder = filepath.Dir(c.Dir)
	}
	if c.isTaken(packed) && !c.Overwrite {
		return fmt.Errorf("%s is not empty; choose a new place, or pass --overwrite", c.Dir)
	}
	query := url.Values{"format": {c.Format}, "document_id": {c.Page}, "children": {strconv.FormatBool(!c.Alone)}}
	body, err := server.Send(ctx, http.MethodGet, "/api/v1/export?"+query.Encode(), nil, nil)
	if err != nil {
		return err
	}
	defer body.Close()
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	// The whole zip comes first, so that one which breaks off leaves no part behind.
	download, err := os.CreateTemp(folder, ".stet-export-")
	if err != nil {
		return err
	}
	defer func() { _ = errors.Join(download.Close(), os.Remove(download.Name())) }()
	size, err := io.Copy(download, body)
	var archive *zip.Reader
	if err == nil {
		archive, err = zip.NewReader(download, size)
	}
	if err != nil {
		return fmt.Errorf("the export broke off, and nothing was written: %w", err)
	}
	if packed {
		if err = download.Sync(); err == nil {
			err = os.Rename(download.Name(), c.Dir)
		}
	} else {
		err = unpack(archive, folder)
	}
	if err == nil {
		fmt.Fprintf(out, "Exported %s to %s.\n", count(countPages(archive), "page"), c.Dir)
	}
	return err
}

// isTaken overlooks hidden files, so that a fresh git repository counts as empty.
func (c *exportCmd) isTaken(packed bool) bool {
	if packed {
		_, err := os.Lstat(c.Dir)
		return err == nil
	}
	listed, _ := os.ReadDir(c.Dir)
	return slices.ContainsFunc(listed, func(item os.DirEntry) bool { return !strings.HasPrefix(item.Name(), ".") })
}

func unpack(archive *zip.Reader, folder string) error {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, file := range archive.File {
		if err := unpackFile(file, root); err != nil {
			return fmt.Errorf("cannot write %s: %w", file.Name, err)
		}
	}
	return nil
}

func unpackFile(file *zip.File, root *os.Root) error {
	content, err := file.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	if err := root.MkdirAll(path.Dir(file.Name), 0o777); err != nil {
		return err
	}
	target, err := root.Create(file.Name)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, content)
	return errors.Join(err, target.Close(), root.Chtimes(file.Name, file.Modified, file.Modified))
}

func countPages(archive *zip.Reader) (pages int) {
	for _, file := range archive.File {
		if _, attached := layout.AttachmentAt(file.Name); !attached {
			pages++
		}
	}
	return pages - 1 // one file lists the others
}
