// Package feed owns the news of which pages have changed, for programs that keep a copy of them.
// It stores nothing: whoever asks from before a restart is told of every page.
//
// It may import fault, store, workspace and live.
package feed

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	"stet/domain/fault"
	"stet/domain/live"
	"stet/domain/store"
	"stet/domain/workspace"
)

// MaxWait is the longest that one request may wait for news.
const MaxWait = 10 * time.Minute

// pause keeps typing on pages that a caller cannot see from costing them a query for each key.
const pause = 100 * time.Millisecond

// Page is a page's place and version.
type Page struct {
	ID       string `json:"id"`
	ParentID string `json:"parent_id"`
	Title    string `json:"title"`
	Version  int    `json:"version"`
}

// Changes is what has happened since a cursor.
type Changes struct {
	WorkspaceID string `json:"workspace_id"`
	BaseURL     string `json:"base_url"`
	Cursor      string `json:"cursor"`
	// RestoredAt changes when the server is restored from a backup, after which versions are given out again.
	RestoredAt store.Time `json:"restored_at,omitzero"`
	// Complete says that Pages is all that the caller may read, siblings in their order. Otherwise they are those that were edited.
	Complete bool   `json:"complete"`
	Pages    []Page `json:"documents"`
}

// Feed remembers the news of one server's life. A cursor is a bulletin's number, so it holds on any server.
type Feed struct {
	workspace *workspace.Service
	live      *live.Service
	baseURL   string
	news      store.Bell

	mu       sync.Mutex
	heard    int64
	edited   map[string]int64 // the latest edit of each page
	reshaped int64            // the start, or the latest change to the tree, to rights or to a review
}

// New makes the feed, which listens from now on.
func New(db *store.DB, workspaces *workspace.Service, pages *live.Service, baseURL string) *Feed {
	f := &Feed{workspace: workspaces, live: pages, baseURL: baseURL, edited: map[string]int64{}}
	began := db.Listen(f.hear)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.heard = max(f.heard, began)
	f.reshaped = f.heard
	return f
}

func (f *Feed) hear(b store.Bulletin) {
	f.mu.Lock()
	defer f.mu.Unlock()
	setBack := b.Number <= f.heard // as by a database whose clock was
	if setBack {
		clear(f.edited)
	}
	if f.heard = b.Number; b.Rights || b.Gap || setBack {
		f.reshaped = f.heard
	}
	for _, news := range b.News {
		if news.Version > 0 {
			f.edited[news.PageID] = f.heard
		} else {
			f.reshaped = f.heard
		}
	}
	if f.reshaped == f.heard || len(b.News) > 0 {
		f.news.Ring()
	}
}

// Since returns the changes after a cursor as soon as there are any, or none when patience or ctx runs out.
func (f *Feed) Since(ctx context.Context, caller workspace.Caller, cursor string, patience time.Duration) (*Changes, error) {
	if patience < 0 || patience > MaxWait {
		return nil, fault.New(fault.InvalidRequest, "wait must be from 0s to %s", MaxWait)
	}
	restoredAt, err := f.workspace.RestoredAt(ctx)
	if err != nil {
		return nil, err
	}
	timeout := time.After(patience)
	for {
		changes := &Changes{WorkspaceID: caller.Workspace.ID, BaseURL: f.baseURL, RestoredAt: restoredAt}
		next := f.news.Next()
		edited := f.after(cursor, changes)
		if err := f.fill(ctx, caller, changes, edited); err != nil || changes.Complete || len(changes.Pages) > 0 {
			return changes, err
		}
		if cursor = changes.Cursor; len(edited) > 0 && patience > 0 {
			time.Sleep(pause)
		}
		select {
		case <-next:
		case <-timeout:
			return changes, nil
		case <-ctx.Done():
			return changes, nil
		}
	}
}

// after sets the new cursor, and returns the pages edited since the old one.
func (f *Feed) after(cursor string, changes *Changes) (edited []string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	seen, err := strconv.ParseInt(cursor, 10, 64)
	changes.Cursor, changes.Complete = strconv.FormatInt(f.heard, 10), err != nil || seen < f.reshaped || seen > f.heard
	for id, at := range f.edited {
		if at > seen {
			edited = append(edited, id)
		}
	}
	return edited
}

func (f *Feed) fill(ctx context.Context, caller workspace.Caller, changes *Changes, edited []string) (err error) {
	var pages []workspace.Page
	if changes.Complete {
		pages, err = f.workspace.Pages(ctx, caller)
	} else if len(edited) > 0 {
		var readable map[string]workspace.Page
		readable, err = f.workspace.Readable(ctx, caller, edited)
		pages = slices.Collect(maps.Values(readable))
	}
	if err != nil || len(pages) == 0 {
		return err
	}
	ids := make([]string, len(pages))
	for i, page := range pages {
		ids[i] = page.ID
	}
	versions, err := f.live.Latest(ctx, ids)
	for _, page := range pages {
		changes.Pages = append(changes.Pages, Page{page.ID, page.ParentID, page.Title, versions[page.ID]})
	}
	return err
}
