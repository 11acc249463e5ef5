package main

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"stet/domain/backup"
	"stet/domain/store"
	"stet/domain/workspace"
)

type backupCmd struct {
	File    string    `arg:"" help:"The zip file to write." type:"path"`
	Replace bool      `help:"Write over an earlier backup." env:"-"`
	Folder  dataFlags `embed:""`
}

func (c *backupCmd) Run(ctx context.Context) error {
	switch info, err := os.Stat(c.File); {
	case c.File == "-" || err == nil && !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a file; name one, such as stet.zip", c.File)
	case err == nil && info.Size() > 0 && !isZip(c.File):
		return fmt.Errorf("%s exists and cannot be read as a backup; name the file to write, such as stet.zip", c.File)
	case err == nil && !c.Replace:
		return fmt.Errorf("%s exists; choose another name, or pass --replace", c.File)
	}
	saved, err := store.Backup(ctx, c.Folder.place(), c.File)
	if err != nil {
		return err
	}
	fmt.Printf("Wrote %s (%.1f MiB): the database and %s.\n", saved.Path, float64(saved.Size)/(1<<20), count(saved.Files, "attached file"))
	if saved.Missing > 0 {
		return fmt.Errorf("the backup lacks %s, missing from %s; 'stet verify' names the pages", count(saved.Missing, "attached file"), cmp.Or(c.Folder.Files, c.Folder.Data))
	}
	return nil
}

func isZip(path string) bool {
	archive, err := zip.OpenReader(path)
	return err == nil && archive.Close() == nil
}

type restoreCmd struct {
	File        string    `arg:"" help:"A file that 'stet backup' or the server wrote." type:"existingfile"`
	Replace     bool      `help:"Restore into a folder or database that holds data. That data is put aside, not deleted." env:"-"`
	AllowDamage bool      `help:"Restore a backup even if some of its pages or attachments were damaged when it was taken." env:"-"`
	Folder      dataFlags `embed:""`
}

func (c *restoreCmd) Run(ctx context.Context) error {
	var report backup.Report
	aside, err := store.Restore(ctx, c.File, c.Folder.place(), c.Replace, func(db *store.DB) (err error) {
		if report, err = verify(ctx, db); err == nil && len(report.Problems) > 0 && !c.AllowDamage {
			return fmt.Errorf("it has %s; choose another backup, or pass --allow-damage", count(len(report.Problems), "problem"))
		} else if err != nil {
			return err
		}
		return workspace.NoteRestore(ctx, db)
	})
	if errors.Is(err, store.ErrHasData) {
		return fmt.Errorf("%w; choose an empty one with --data or --database, or pass --replace", err)
	} else if err != nil {
		return err
	}
	fmt.Printf("Restored %s into %s.\n", contents(report), c.Folder.name())
	if aside != "" && c.Folder.Database != "" {
		fmt.Printf("What it held is in the backup %s. Delete that when you no longer need it.\n", aside)
	} else if aside != "" {
		fmt.Printf("What it held is now the data folder %s. Delete that when you no longer need it.\n", aside)
	}
	return nil
}

type verifyCmd struct {
	Folder dataFlags `embed:""`
}

func (c *verifyCmd) Run(ctx context.Context) error {
	if err := store.CheckData(ctx, c.Folder.place()); err != nil {
		return err
	}
	return c.Folder.with(ctx, func(db *store.DB) error {
		report, err := verify(ctx, db)
		if err == nil && len(report.Problems) > 0 {
			// With the wrong --files every attachment seems lost.
			err = cmp.Or(db.CheckSameFiles(ctx),
				fmt.Errorf("found %s in %s; a backup may hold what is lost", count(len(report.Problems), "problem"), c.Folder.name()))
		}
		if err == nil {
			fmt.Printf("All is whole: %s.\n", contents(report))
		}
		return err
	})
}

func verify(ctx context.Context, db *store.DB) (backup.Report, error) {
	report, err := backup.Verify(ctx, db)
	if len(report.Problems) > 0 {
		fmt.Fprintln(os.Stderr, strings.Join(report.Problems, "\n"))
	}
	return report, err
}

func contents(r backup.Report) string {
	return fmt.Sprintf("%s, %s and %s", count(r.Pages, "page"), count(r.Versions, "version"), count(r.Attachments, "attachment"))
}

func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}
