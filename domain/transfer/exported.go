package transfer

import (
	"cmp"
	"context"
	"slices"

	"stet/domain/doc"
	"stet/domain/store"
	"stet/domain/transfer/layout"
	"stet/domain/transfer/links"
	"stet/domain/transfer/source"
)

// keepIDs lets the new pages of a snapshot have the ids that they had, where no page of this server does.
// A restriction outlasts its page, so the id of one that was restricted and deleted for good is not free.
// An agent's get others, since an id may be taken by the time that its page is accepted.
func (j *job) keepIDs(ctx context.Context) error {
	wanted, ids := map[string]*plan{}, []string{}
	for _, page := range j.source.Pages {
		if e := page.Exported; e != nil && e.IsSnapshot && j.plans[page].earlier == nil && !j.caller.IsAgent() && wanted[e.ID] == nil {
			wanted[e.ID], ids = j.plans[page], append(ids, e.ID)
		}
	}
	for some := range slices.Chunk(ids, 1000) {
		free, err := store.All(ctx, j.DB, store.Column[string],
			`SELECT value FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM pages WHERE pages.id = value)
			AND NOT EXISTS (SELECT 1 FROM guards WHERE guards.page_id = value)`, store.JSON(some))
		if err != nil {
			return err
		}
		for _, id := range free {
			wanted[id].pageID = id
		}
	}
	return nil
}

// liesOpen reports whether the export restricts a page that an earlier import has made, and that every member sees here.
func (j *job) liesOpen(page *source.Page) bool {
	if page == nil || j.plans[page].earlier == nil || j.plans[page].earlier.restricted {
		return false
	}
	for ; page != nil; page = page.Parent {
		if page.Exported != nil && page.Exported.Restricted {
			return true
		}
	}
	return false
}

// readdressed points a snapshot's addresses at the pages and files that came with it.
func (j *job) readdressed(from *source.Page, content *doc.Node, attach func(file string) string) *doc.Node {
	return links.Readdress(content, func(address string) string {
		switch page, fragment, file := j.source.Addressed(from, address); {
		case page != nil:
			return layout.Target{PageID: j.plans[page].pageID, Fragment: fragment}.Address()
		case file != "":
			return cmp.Or(attach(file), address)
		}
		return address
	})
}
