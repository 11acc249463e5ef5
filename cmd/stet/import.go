package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"stet/domain/transfer"
)

type importCmd struct {
	Path   string      `arg:"" help:"A folder of Markdown files, or one file."`
	Parent string      `help:"Put everything under the page with this id." placeholder:"ID"`
	Server serverFlags `embed:""`
}

func (c *importCmd) Run(ctx context.Context) error {
	return c.run(ctx, os.Stdout, os.Stderr, term.IsTerminal(int(os.Stderr.Fd())))
}

func (c *importCmd) run(ctx context.Context, stdout, stderr io.Writer, showProgress bool) error {
	server, err := c.Server.client()
	if err != nil {
		return err
	}
	started := time.Now()
	root, file, err := openSource(c.Path)
	if err != nil {
		return fmt.Errorf("cannot import %s: %w", c.Path, cmp.Or(errors.Unwrap(err), err))
	}
	defer root.Close()
	var plan *transfer.Plan
	if file == "" {
		plan, err = transfer.PlanFolder(root.FS())
	} else {
		plan, err = transfer.PlanFile(root.FS(), file)
	}
	if err != nil {
		return fmt.Errorf("cannot import %s: %w", c.Path, err)
	}
	bar := progressbar.NewOptions(max(plan.Pages, 1), progressbar.OptionSetWriter(stderr), progressbar.OptionSetVisibility(showProgress),
		progressbar.OptionSetDescription("Importing"), progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(),
		progressbar.OptionThrottle(50*time.Millisecond))
	pages := &remotePages{server: server}
	report, err := plan.Import(ctx, pages, c.Parent, func() { _ = bar.Add(1) })
	_ = bar.Finish()

	for _, link := range report.Unfollowed {
		fmt.Fprintf(stderr, "%s: symbolic link not followed\n", link)
	}
	for _, failure := range report.Failed {
		fmt.Fprintf(stderr, "%s: %s\n", failure.Path, failure.Cause)
	}
	switch {
	case pages.reviewURL != "":
		fmt.Fprintf(stdout, "Staged %s for review: %s\n", counted(report.Made, "page"), pages.reviewURL)
	case err == nil || report.Made > 0:
		fmt.Fprintf(stdout, "Imported %s in %.1f s.\n", counted(report.Made, "page"), time.Since(started).Seconds())
	}
	switch {
	case err != nil && report.Made > 0:
		return fmt.Errorf("stopped after %d of %d pages: %w", report.Made, plan.Pages, err)
	case err == nil && len(report.Failed) > 0:
		return fmt.Errorf("%s could not be imported", counted(len(report.Failed), "file"))
	}
	return err
}

// openSource opens a folder, or the folder of a file, so that no link can lead out of it.
func openSource(path string) (root *os.Root, file string, err error) {
	// The path itself may be a link: whoever typed it chose where it leads.
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return nil, "", err
	}
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		path, file = filepath.Dir(path), filepath.Base(path)
	}
	root, err = os.OpenRoot(path)
	return root, file, err
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// remotePages makes pages on a server. An agent's pages all join the shadow
// of the first, one at a time, so that they are one review.
type remotePages struct {
	server *client

	staging             sync.Mutex
	shadowID, reviewURL string // set by the first page, which is made alone
}

func (r *remotePages) MakePage(ctx context.Context, page transfer.Page) (string, error) {
	config := map[string]string{"title": page.Title, "content": page.Content}
	if page.ParentID != "" {
		config["parent_id"] = page.ParentID
	}
	if r.shadowID != "" {
		r.staging.Lock()
		defer r.staging.Unlock()
		config["shadow_id"] = r.shadowID
	}
	var made struct {
		DocumentID     string `json:"document_id"`
		RequiresReview bool   `json:"requires_review"`
		ShadowID       string `json:"shadow_id"`
		ReviewURL      string `json:"review_url"`
	}
	if err := r.server.run(ctx, "import_document", config, &made); err != nil {
		return "", err
	}
	if made.DocumentID == "" {
		return "", errors.New("the server's answer names no page; check --url")
	}
	if made.RequiresReview && r.shadowID == "" {
		r.shadowID, r.reviewURL = made.ShadowID, made.ReviewURL
	}
	return made.DocumentID, nil
}
