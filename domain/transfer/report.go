package transfer

import (
	"context"
	"slices"

	"stet/domain/fault"
	"stet/domain/store"
	"stet/domain/workspace"
)

// Kind says how much a Note weighs.
type Kind string

// The kinds, from most to least.
const (
	NotImported Kind = "failed"  // a file that should have come in, and did not
	Kept        Kind = "kept"    // people's work, which a new run or a taking back left as it is
	Flawed      Kind = "flawed"  // a page that came in with less than its file has
	Ignored     Kind = "ignored" // a file that is no page, and that no page holds
)

// Kinds lists the kinds in the order of a report.
var Kinds = []Kind{NotImported, Kept, Flawed, Ignored}

// Note is a line of an import's report.
type Note struct {
	Kind   Kind     `json:"kind"`
	File   string   `json:"file"`
	PageID string   `json:"document_id,omitzero"`
	Cause  string   `json:"cause"`
	Items  []string `json:"items,omitempty"` // the addresses or files that the cause is about
}

func note(kind Kind, file string, cause *fault.Error) Note {
	return Note{Kind: kind, File: file, Cause: cause.Message}
}

func saveNotes(tx *store.Tx, importID string, notes []Note) error {
	for _, n := range notes {
		if err := tx.Exec(`INSERT INTO import_notes (import_id, kind, file, page_id, cause, items) VALUES (?, ?, ?, ?, ?, ?)`,
			importID, n.Kind, n.File, n.PageID, n.Cause, store.JSON(n.Items)); err != nil {
			return err
		}
	}
	return nil
}

// Report is an import with what it has to tell.
type Report struct {
	Import `json:",embed"`
	Notes  []Note           `json:"notes"`
	Top    []workspace.Page `json:"-"` // the first of its pages that stand at its top
}

const maxTop = 12

// report adds the notes to an import that has ended. They tell only of the caller's own files, and lead only to pages that the caller may read.
func (s *Service) report(ctx context.Context, caller workspace.Caller, id string) (report Report, err error) {
	of, err := s.find(ctx, caller, id)
	if report.Import = of; err != nil || of.Status == Running {
		return report, err
	}
	report.Notes, err = store.All(ctx, s.DB, func(n *Note) []any { return []any{&n.Kind, &n.File, &n.PageID, &n.Cause, store.JSON(&n.Items)} },
		`SELECT kind, file, page_id, cause, items FROM import_notes WHERE import_id = ? ORDER BY file, id`, of.ID)
	if err != nil {
		return report, err
	}
	top, err := store.All(ctx, s.DB, store.Column[string], `
		SELECT page_id FROM imported_pages JOIN pages ON pages.id = page_id
		WHERE import_id = ? AND (parent_id = ? OR created = 0 OR parent_id NOT IN (SELECT page_id FROM imported_pages WHERE import_id = ?))
		ORDER BY imported_pages.position LIMIT ?`, of.ID, of.ParentID, of.ID, maxTop)
	if err != nil {
		return report, err
	}
	ids := slices.Clone(top)
	for _, n := range report.Notes {
		ids = append(ids, n.PageID)
	}
	readable, err := s.Workspace.Readable(ctx, caller, ids)
	for _, id := range top {
		if page, may := readable[id]; may {
			report.Top = append(report.Top, page)
		}
	}
	for at, n := range report.Notes {
		if _, may := readable[n.PageID]; !may {
			report.Notes[at].PageID = ""
		}
	}
	slices.SortStableFunc(report.Notes, func(a, b Note) int { return slices.Index(Kinds, a.Kind) - slices.Index(Kinds, b.Kind) })
	return report, err
}
