package mirror

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"time"

	"stet/domain/transfer/feed"
	"stet/domain/transfer/layout"
)

// pages is what the server has.
type pages struct {
	cursor, baseURL string
	behind          bool          // the server must be asked what is new
	heardOf         *feed.Changes // its answer, if that has come already
	listed          map[string]feed.Page
	listing         []string // their ids, siblings in order

	reviewed  bool               // the shadows must be read again
	staged    map[string]staging // by page id
	proposals []pageChange       // to the tree, undecided
	burst     string             // the shadow of the latest save
	burstAt   time.Time

	unarranged bool                 // the tree or the entries have changed
	tree       map[string]feed.Page // the mirrored pages, as accepting the proposals would leave them
	wanted     map[string]string    // their paths
	order      []string             // their ids, parents first
	stale      map[string]bool      // those whose files may be out of date
	retried    map[string]bool      // those that could not be read at the last try
	relocated  bool                 // what links point at has changed
}

// staging is the part of a shadow that concerns one page.
type staging struct{ shadowID, changeIDs string }

type pageChange struct {
	Action   string `json:"action"`
	ID       string `json:"document_id"`
	Title    string `json:"title"`
	ParentID string `json:"parent_id"`
}

// refresh learns what has changed on the server.
func (m *Mirror) refresh(ctx context.Context) error {
	if !m.behind {
		return nil
	}
	changes := m.heardOf
	if m.heardOf = nil; changes == nil {
		if err := m.get(ctx, "/api/v1/changes?cursor="+m.cursor, &changes); err != nil {
			return err
		}
	}
	if m.state.WorkspaceID = cmp.Or(m.state.WorkspaceID, changes.WorkspaceID); m.state.WorkspaceID != changes.WorkspaceID {
		return fatalf("%s mirrors another workspace; check --url and the token, or choose another folder", m.Dir)
	}
	if err := m.noteRestore(changes.RestoredAt); err != nil {
		return err
	}
	if changes.Complete {
		m.listed, m.listing, m.reviewed = map[string]feed.Page{}, nil, true
	}
	for _, page := range changes.Pages {
		if m.listed[page.ID] = page; changes.Complete {
			m.listing = append(m.listing, page.ID)
		} else if _, mirrored := m.tree[page.ID]; mirrored {
			m.checkStale(page.ID)
		}
	}
	if m.cursor, m.baseURL = changes.Cursor, changes.BaseURL; m.reviewed {
		if _, there := m.listed[m.state.PageID]; m.state.PageID != "" && !there {
			return fatalf("the page %s is in the trash, or is not one that this token may read; no file was removed", m.state.PageID)
		}
		if err := m.readShadows(ctx); err != nil {
			return err
		}
		m.plan()
		m.reviewed, m.unarranged, m.linkable = false, true, true
	}
	m.behind = false
	return nil
}

func (m *Mirror) checkStale(id string) {
	if e := m.entries[id]; e == nil || e.Version != m.listed[id].Version || e.Proposed != m.staged[id].changeIDs {
		m.stale[id] = true
	}
}

func (m *Mirror) readShadows(ctx context.Context) error {
	staged, open := map[string]staging{}, []string{}
	m.proposals = nil
	for _, id := range m.state.Shadows {
		var shadow struct {
			Status  string `json:"status"`
			Changes []struct {
				ID     string      `json:"id"`
				PageID string      `json:"document_id"`
				Status string      `json:"status"`
				Page   *pageChange `json:"document"`
			} `json:"changes"`
		}
		if err := m.get(ctx, "/api/v1/shadows/"+id, &shadow); err != nil && !isRefusal(err) {
			return err
		}
		if !slices.Contains([]string{"generating", "pending_review", "partially_accepted"}, shadow.Status) {
			continue
		}
		open = append(open, id)
		for _, c := range shadow.Changes {
			if c.Status != "pending" && c.Status != "conflict" {
				continue
			}
			if staged[c.PageID] = (staging{id, hashOf([]byte(staged[c.PageID].changeIDs + c.ID))}); c.Page != nil {
				m.proposals = append(m.proposals, *c.Page)
			}
		}
	}
	m.staged, m.state.Shadows = staged, open
	return m.saveState()
}

// plan works out which pages the folder should hold, and where.
func (m *Mirror) plan() {
	tree, ids := maps.Clone(m.listed), slices.Clone(m.listing)
	for _, change := range m.proposals {
		page, there := tree[change.ID]
		switch {
		case change.Action == "create" && !there:
			page, ids = feed.Page{ID: change.ID, ParentID: change.ParentID, Title: change.Title}, append(ids, change.ID)
		case !there || change.Action == "delete" && change.ID != m.state.PageID:
			delete(tree, change.ID)
			continue
		case change.Action == "rename":
			page.Title = change.Title
		case change.Action == "move" && !isWithin(tree, change.ParentID, change.ID):
			page.ParentID = change.ParentID
		}
		tree[change.ID] = page
	}
	var placed []layout.Page
	for _, id := range ids {
		page, there := tree[id]
		if !there || page.ParentID == "" && m.state.PageID != "" && id != m.state.PageID {
			continue
		}
		if id == m.state.PageID {
			page.ParentID = ""
		}
		place := layout.Page{ID: id, ParentID: page.ParentID, Title: page.Title}
		if e := m.entries[id]; e != nil && e.Title == page.Title && e.ParentID == page.ParentID {
			place.Has = path.Base(e.Path)
		} else if e != nil && e.Title == page.Title {
			place.Likes = path.Base(e.Path)
		}
		tree[id], placed = page, append(placed, place)
	}
	m.wanted, m.order = layout.Paths(placed, ".md")
	m.tree = make(map[string]feed.Page, len(m.order))
	for _, id := range m.order {
		m.tree[id] = tree[id]
		m.checkStale(id)
	}
}

func isWithin(tree map[string]feed.Page, id, top string) bool {
	for id != "" && id != top {
		id = tree[id].ParentID
	}
	return id == top
}
