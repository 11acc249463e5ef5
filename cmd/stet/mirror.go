package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"stet/domain/transfer/mirror"
)

type mirrorCmd struct {
	Dir    string      `arg:"" help:"The folder, which is made if need be."`
	Once   bool        `help:"Bring both sides in step, and exit."`
	Page   string      `help:"Mirror only the page with this id and those under it. The folder remembers it." placeholder:"ID"`
	Server serverFlags `embed:""`
}

func (c *mirrorCmd) Run(ctx context.Context) error { return c.run(ctx, os.Stdout) }

func (c *mirrorCmd) run(ctx context.Context, out io.Writer) error {
	server, err := c.Server.client()
	if err != nil {
		return err
	}
	m, err := mirror.Open(mirror.Config{Dir: c.Dir, PageID: c.Page, Server: server, Say: func(line string) { fmt.Fprintln(out, line) }})
	if err != nil {
		return err
	}
	defer m.Close()
	if !c.Once {
		return m.Run(ctx, func() {
			fmt.Fprintf(out, "Mirroring %s in %s. Press Ctrl+C to stop.\n", count(m.Pages(), "page"), c.Dir)
		})
	}
	if err = m.Once(ctx); err == nil {
		fmt.Fprintf(out, "%s in step in %s.\n", count(m.Pages(), "page"), c.Dir)
	}
	return err
}
