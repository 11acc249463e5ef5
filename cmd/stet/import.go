package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"stet/domain/transfer"
	"stet/views/route"
)

type importCmd struct {
	Path   string      `arg:"" help:"A folder, a zip, or one Markdown, HTML or text file."`
	Parent string      `help:"Put everything under the page with this id." placeholder:"ID"`
	Flat   bool        `help:"Put the pages at the top of the tree even if they are many, with no page to hold them."`
	Server serverFlags `embed:""`
}

// importState is an import as the server tells it.
type importState struct {
	transfer.Report `json:",embed"`
	URL             string `json:"url"`
	ReviewURL       string `json:"review_url"`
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
	files, err := listFiles(c.Path)
	if err != nil {
		return fmt.Errorf("cannot import %s: %w", c.Path, cmp.Or(errors.Unwrap(err), err))
	}
	defer files.root.Close()
	newBar := func(description string, total int64, options ...progressbar.Option) *progressbar.ProgressBar {
		return progressbar.NewOptions64(max(total, 1), append(options, progressbar.OptionSetWriter(stderr), progressbar.OptionSetVisibility(showProgress),
			progressbar.OptionSetDescription(description), progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(),
			progressbar.OptionThrottle(50*time.Millisecond))...)
	}

	var state importState
	bar := newBar("Sending", files.size, progressbar.OptionShowBytes(true))
	form, contentType, sent := files.form(bar)
	header := http.Header{"Content-Type": {contentType}, "Expect": {"100-continue"}} // so that a refusal comes before a long upload
	err = server.ask(ctx, http.MethodPost, route.APIImports.URL("name", files.name, "parent_id", c.Parent, "flat", strconv.FormatBool(c.Flat)), header, form, &state)
	err = cmp.Or(sent(), err)
	_ = bar.Finish()
	if err != nil {
		return fmt.Errorf("cannot import %s: %w", c.Path, err)
	}
	if state, err = follow(ctx, server, state, newBar); err != nil {
		return err
	}
	state.Notes = append(files.notes, state.Notes...)
	return state.tell(stdout, stderr, time.Since(started))
}

var phaseNames = map[transfer.Phase]string{transfer.Waiting: "Waiting for another import", transfer.Reading: "Reading", transfer.Writing: "Importing"}

// follow waits for an import to end. If ctx ends first, it has the server cancel it.
func follow(ctx context.Context, server *client, state importState, newBar func(string, int64, ...progressbar.Option) *progressbar.ProgressBar) (importState, error) {
	var bar *progressbar.ProgressBar
	for id, shown := state.ID, transfer.Phase(""); ; {
		method, path := http.MethodGet, route.APIImport.URL(id, "wait", "200ms")
		if ctx.Err() != nil {
			method, path = http.MethodPost, route.APIImportCancel.URL(id)
		}
		state = importState{}
		err := server.ask(context.WithoutCancel(ctx), method, path, nil, nil, &state)
		now := state.Progress
		if bar != nil && now.Phase != shown {
			_ = bar.Finish()
		}
		if err != nil {
			return state, fmt.Errorf("%w; run the import again to finish it", err)
		}
		if state.Status != transfer.Running {
			return state, nil
		}
		if now.Phase != shown || bar == nil {
			bar, shown = newBar(phaseNames[now.Phase], int64(now.Total)), now.Phase
		}
		_ = bar.Set(now.Done)
	}
}
