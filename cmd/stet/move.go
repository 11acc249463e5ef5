package main

import (
	"context"
	"errors"
	"fmt"

	"stet/domain/store"
)

type moveCmd struct {
	Folder dataFlags `embed:""`
}

func (c *moveCmd) Run(ctx context.Context) error {
	if c.Folder.Database == "" {
		return errors.New("name the database to move into with --database")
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
	if err := (&verifyCmd{c.Folder}).Run(ctx); err != nil {
		return err
	}
	fmt.Printf("Start each server with this --database, and with the --secret that was in use: by default, what the file secret in %s holds.\n", c.Folder.Data)
	return nil
}
