package mirror

import (
	"context"
	"maps"
	"slices"

	"stet/domain/fault"
)

func (m *Mirror) pushSaves(ctx context.Context) error {
	for _, id := range slices.Sorted(maps.Keys(m.saved)) {
		e, f := m.entries[id], m.saved[id]
		if m.held[e.Path] || m.isBusy(e) {
			continue
		}
		err := m.push(ctx, e, f)
		if err == nil {
			delete(m.saved, id)
		}
		if err := m.settle(e.Path, err); err != nil {
			return err
		}
	}
	return nil
}

// push merges a saved file into its page.
func (m *Mirror) push(ctx context.Context, e *entry, f *file) error {
	if f.bad != nil || f.hash == e.Hash {
		return f.bad
	}
	origin, after := e.Earlier.originOf(f.text, e.Text), e.clone()
	after.Text, after.Hash, after.Earlier, after.Overruled = f.text, f.hash, nil, ""
	switch {
	case origin == e.Text:
	case f.hash == e.Overruled:
		origin = e.Text
	case origin == f.text:
		after.Overruled = f.hash
		m.say("%s: was saved as it read before the latest changes in Stet, so those are kept. To remove them, save the same again.", e.Path)
	default:
		m.say("%s: was made from an earlier version, so what has changed in Stet since is kept", e.Path)
	}
	return m.merge(ctx, after, origin, f.text)
}

// pushLate is push for a save that the mirror has since replaced. The editor that made it may save from it again.
func (m *Mirror) pushLate(ctx context.Context, e, was *entry, f *file) error {
	if f.bad != nil {
		return f.bad
	}
	after := e.clone()
	after.Earlier = e.Earlier.with(e.Text, f.text).with(f.text, e.Text)
	return m.merge(ctx, after, was.Earlier.originOf(f.text, was.Text), f.text)
}

// merge has the server make the edit from one text to another in the page as it is now.
func (m *Mirror) merge(ctx context.Context, after *entry, origin, text string) error {
	base, content, err := m.withAddresses(ctx, after, origin, text)
	if err != nil {
		return err
	}
	if base == content {
		m.stale[after.ID] = true
		return m.keep(after)
	}
	w := write{After: after, Saved: text, Did: after.Path + ": saved", Call: call{
		"operation": "markdown_edit", "document_id": after.ID, "full_content": content,
		"base_content": base, "base_version": after.Version, "skip_conflicts": true,
	}}
	if err = m.send(ctx, w, after.ID); fault.Is(err, fault.StaleVersion) { // a restored server lacks that version
		delete(w.Call, "base_version")
		err = m.send(ctx, w, after.ID)
	}
	return err
}

// pushLinks makes links of the addresses that were written before their files were there, or were pages,
// and new attachments of the files that were edited.
func (m *Mirror) pushLinks(ctx context.Context) error {
	if !m.linkable && !m.unsettled {
		return nil
	}
	m.unsettled = false
	for _, e := range slices.Collect(maps.Values(m.entries)) {
		if m.isBusy(e) || m.saved[e.ID] != nil || m.held[e.Path] || !m.canTieLinks(e) {
			continue
		}
		if err := m.settle(e.Path, m.merge(ctx, e.clone(), e.Text, e.Text)); err != nil {
			return err
		}
	}
	m.linkable = false
	return nil
}
