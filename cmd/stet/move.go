package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"stet/domain/store"
)

type moveCmd struct {
	Folder dataFlags `embed:""`
	Secret string    `help:"The server's --secret, if it was given one. Servers on the database must then have it too."`
}

func (c *moveCmd) Run(ctx context.Context) error {
	if c.Folder.Database == "" {
		return errors.New("name the database to move into with --database")
	}
	kept, err := store.ReadSecret(c.Folder.Data)
	if err != nil {
		return err
	}
	rows, err := store.Move(ctx, c.Folder.place(), func(db *store.DB) error {
		report, err := verify(ctx, db)
		if err == nil && len(report.Problems) > 0 {
			return fmt.Errorf("nothing was moved, as %s has %s; to move it as it is, back it up and restore that with --allow-damage",
				c.Folder.Data, count(len(report.Problems), "problem"))
		}
		return err
	})
	if err != nil {
		return err
	}
	fmt.Printf("Copied %s, and read them back.\n", count(rows, "row"))
	// Otherwise the first server would set the secret, and with a new one lose every sign-in and stored key.
	if secret := cmp.Or(strings.TrimSpace(c.Secret), kept); secret != "" {
		if err := c.Folder.with(ctx, func(db *store.DB) error { return db.CheckSameSecret(ctx, secret) }); err != nil {
			return err
		}
	}
	if err := (&verifyCmd{c.Folder}).Run(ctx); err != nil {
		return err
	}
	fmt.Printf("Start each server with this --database, and with the --secret that was in use: by default, what the file secret in %s holds.\n", c.Folder.Data)
	return nil
}
