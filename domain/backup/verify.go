// Package backup owns the care of a data folder as a whole: proving that it is
// whole, and backing it up each day. The file format of a backup is store's.
//
// It may import fault, store, live and review.
package backup

import (
	"context"
	"fmt"

	"stet/domain/live"
	"stet/domain/review"
	"stet/domain/store"
)

// Report is what Verify read, and what it found wrong.
type Report struct {
	Pages, Versions, Attachments int
	Problems                     []string
}

type page struct{ id, title string }

// Verify replays every page's log, and reads every staged change and attachment. The server may be running.
func Verify(ctx context.Context, db *store.DB) (report Report, err error) {
	faults, err := db.Check(ctx)
	if err != nil {
		faults = append(faults, err.Error())
	}
	for _, text := range faults {
		report.Problems = append(report.Problems, "the database: "+text)
	}
	pages, err := store.All(ctx, db, func(p *page) []any { return []any{&p.id, &p.title} }, `SELECT id, title FROM pages ORDER BY created_at, id`)
	if err != nil {
		return report, fmt.Errorf("the list of pages cannot be read: %w", err)
	}
	files := map[string]error{} // pages share files
	for _, p := range pages {
		problems := report.check(ctx, db, p.id, files)
		if ctx.Err() != nil {
			return report, ctx.Err()
		}
		// A page that was deleted for good in the meantime is not damaged.
		if len(problems) > 0 && isGone(ctx, db, p.id) {
			continue
		}
		report.Pages++
		for _, problem := range problems {
			report.Problems = append(report.Problems, fmt.Sprintf("page %q (%s): %v", p.title, p.id, problem))
		}
	}
	return report, nil
}

func (r *Report) check(ctx context.Context, db *store.DB, pageID string, files map[string]error) (problems []error) {
	pages := live.New(db)
	versions, err := pages.Verify(ctx, pageID)
	if r.Versions += versions; err == nil {
		err = review.Verify(ctx, db, pages, pageID)
	}
	if err != nil {
		problems = append(problems, err)
	}
	type attachment struct{ name, hash string }
	attachments, err := store.All(ctx, db, func(a *attachment) []any { return []any{&a.name, &a.hash} },
		`SELECT name, hash FROM attachments WHERE page_id = ?`, pageID)
	if err != nil {
		problems = append(problems, err)
	}
	for _, a := range attachments {
		if _, read := files[a.hash]; !read {
			files[a.hash] = db.CheckFile(ctx, a.hash)
		}
		if r.Attachments++; files[a.hash] != nil {
			problems = append(problems, fmt.Errorf("attachment %q: %w", a.name, files[a.hash]))
		}
	}
	return problems
}

func isGone(ctx context.Context, db *store.DB, pageID string) bool {
	count, err := store.One(ctx, db, nil, store.Column[int], `SELECT COUNT(*) FROM pages WHERE id = ?`, pageID)
	return err == nil && count == 0
}
