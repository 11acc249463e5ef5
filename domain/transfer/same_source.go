package transfer

import (
	"context"
	"maps"
	"slices"

	"stet/domain/diff"
	"stet/domain/fault"
	"stet/domain/transfer/source"
)

// fewNames is how many files two projects may well both have under one name and title, such as README.md.
const fewNames = 2

// overlap is what an earlier source has in common with this one.
type overlap struct {
	files     map[string]bool      // all of its own
	shared    map[string]*imported // those that are here too, as they were last imported
	sameBytes bool                 // one of them is unchanged
}

// sameSource finds an earlier import of this folder among those of its name, or else starts a new source. Two
// folders are often both called "docs", so most files of the smaller must be in both, with the same bytes or title.
func (j *job) sameSource(ctx context.Context, rows []imported) (string, error) {
	pages := map[string]*source.Page{}
	for _, page := range j.source.Pages {
		if !page.Lasting && page.Hash != "" {
			pages[page.Key] = page
		}
	}
	sources := map[string]*overlap{}
	for at, row := range rows {
		if row.sourceID == "" || row.fileHash == "" {
			continue
		}
		if sources[row.sourceID] == nil {
			sources[row.sourceID] = &overlap{files: map[string]bool{}, shared: map[string]*imported{}}
		}
		page, o := pages[row.key], sources[row.sourceID]
		if o.files[row.key] = true; page != nil && (page.Hash == row.fileHash || derivedID(page.Title) == row.titleHash) {
			o.shared[row.key], o.sameBytes = &rows[at], o.sameBytes || page.Hash == row.fileHash
		}
	}
	best, most := j.id, 0
	for _, id := range slices.Sorted(maps.Keys(sources)) {
		o := sources[id]
		if !o.sameBytes && len(o.shared) <= fewNames {
			if err := j.dropUnlike(ctx, o, pages); err != nil {
				return "", err
			}
		}
		if shared := len(o.shared); 2*shared > min(len(o.files), len(pages)) && shared > most {
			best, most = id, shared
		}
	}
	return best, nil
}

// dropUnlike goes by the words of the files, as one that is mistaken for another would replace its page's text.
func (j *job) dropUnlike(ctx context.Context, o *overlap, pages map[string]*source.Page) error {
	for key, row := range o.shared {
		if _, err := j.Workspace.Page(ctx, j.caller, row.pageID); fault.Is(err, fault.NotFound) {
			continue // it awaits review, or is gone, so no text is at stake
		}
		before, err := j.lastRead(ctx, row)
		if err != nil {
			return err
		}
		now, err := pages[key].Read()
		if err != nil {
			return err
		}
		if !diff.Alike(before, now.Page) {
			delete(o.shared, key)
		}
	}
	return nil
}
