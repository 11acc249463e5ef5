package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode"

	"stet/domain/transfer"
)

// tell prints the report, with what weighs most last, and fails if a file is missing from Stet.
func (s importState) tell(stdout, stderr io.Writer, took time.Duration) error {
	failed := 0
	for _, kind := range slices.Backward(transfer.Kinds) {
		for _, note := range s.Notes {
			if note.Kind != kind {
				continue
			}
			line := note.File + ": " + note.Cause
			if len(note.Items) > 0 {
				line += ": " + strings.Join(note.Items, ", ")
			}
			// A file's own text must not drive the terminal.
			fmt.Fprintln(stderr, strings.Join(strings.FieldsFunc(line, unicode.IsControl), " "))
			if kind == transfer.NotImported {
				failed++
			}
		}
	}
	if s.Status == transfer.Cancelled || s.Status == transfer.TakenBack {
		return errors.New("the import was cancelled, and what it had made is in the trash")
	}
	others := ""
	if s.Updated > 0 {
		others += fmt.Sprintf(" Updated %s.", count(s.Updated, "page"))
	}
	if s.Unchanged > 0 {
		others += fmt.Sprintf(" Found %s unchanged.", count(s.Unchanged, "page"))
	}
	if s.ReviewURL != "" {
		fmt.Fprintf(stdout, "Staged %s for review: %s\n", count(s.Created+s.Updated, "page"), s.ReviewURL)
	} else {
		fmt.Fprintf(stdout, "Imported %s in %.1f s.%s\nTo see the report, or take it back: %s\n", count(s.Created, "page"), took.Seconds(), others, s.URL)
	}
	switch {
	case s.Status == transfer.Failed:
		return errors.New(s.Cause)
	case s.Status != transfer.Done:
		return errors.New("the import was stopped before it had ended; run it again to finish it")
	case failed > 0:
		return fmt.Errorf("%s could not be imported", count(failed, "file"))
	}
	return nil
}
