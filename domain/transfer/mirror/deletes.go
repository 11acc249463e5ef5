package mirror

import (
	"context"
	"strings"
)

// manyGone is how many files must be missing at once, besides being most of them, to look like an accident.
const manyGone = 20

// pushDeletes moves the pages of missing files to the trash. Where that would take more than was deleted, the file comes back.
func (m *Mirror) pushDeletes(ctx context.Context) error {
	if !m.deletesHaveSettled() {
		return nil
	}
	if err := m.refresh(ctx); err != nil {
		return err
	}
	if gone := len(m.missing); gone == len(m.entries) || gone >= manyGone && 2*gone > len(m.entries) {
		m.say("%d of %d files are gone at once, so no page is deleted and they are written again. To delete so many, do it in Stet.", gone, len(m.entries))
	} else if err := m.trash(ctx); err != nil {
		return err
	}
	// Whatever page is still there is pulled as if new.
	for id := range m.missing {
		m.disk.prune(m.entries[id].Path)
		if err := m.forget(m.entries[id]); err != nil {
			return err
		}
	}
	return nil
}

func (m *Mirror) deletesHaveSettled() bool {
	for _, since := range m.missing {
		if !m.waited(since, quietGone) {
			return false
		}
	}
	// A missing file may yet turn out to have been moved.
	for name := range m.strays {
		if !m.held[name] {
			return false
		}
	}
	for name := range m.touched {
		if e := m.byPath[name]; e == nil || !m.missing[e.ID].IsZero() {
			return false
		}
	}
	return len(m.missing) > 0
}

func (m *Mirror) trash(ctx context.Context) error {
	spared := map[string]bool{m.state.PageID: true}
	for _, id := range m.order {
		if _, missing := m.missing[id]; !missing || m.entries[id].Version != m.listed[id].Version {
			for ; id != "" && !spared[id]; id = m.tree[id].ParentID {
				spared[id] = true
			}
		}
	}
	for _, id := range m.order {
		// A page goes along with its parent, unless it is only proposed.
		e, parentID := m.entries[id], m.tree[id].ParentID
		if _, missing := m.missing[id]; !missing || parentID != "" && !spared[parentID] && e.Version > 0 {
			continue
		}
		switch {
		case e.Version != m.listed[id].Version:
			m.say("%s: conflict: it was deleted here and changed in Stet, so it is written again", e.Path)
		case spared[id]:
			m.say("%s: is written again, since its page holds others. To delete them all, delete %s/ with it.", e.Path, strings.TrimSuffix(e.Path, ".md"))
		default:
			c := call{"operation": "delete_document", "document_id": id, "base_version": e.Version}
			if err := m.send(ctx, write{Call: c, Did: e.Path + ": moved to the trash"}, id); isRefusal(err) {
				m.say("%s: cannot be deleted, and is written again: %v", e.Path, err)
			} else if err != nil {
				return err
			}
		}
	}
	return nil
}
