package mirror

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/snapshot"
	"stet/domain/store"
)

// Server sends a request with a token, and returns the body of a good answer. A refusal is the server's own fault.Error.
type Server interface {
	Send(ctx context.Context, method, path string, header http.Header, body io.Reader) (io.ReadCloser, error)
}

// patience is how long an answer of JSON may take.
const patience = 2 * time.Minute

func (m *Mirror) ask(ctx context.Context, method, path string, header http.Header, body io.Reader, into any) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	reply, err := m.Server.Send(ctx, method, path, header, body)
	if err != nil {
		return err
	}
	defer reply.Close()
	return json.UnmarshalRead(reply, into)
}

func (m *Mirror) get(ctx context.Context, path string, into any) error {
	return m.ask(ctx, http.MethodGet, path, nil, nil, into)
}

// call is an operation with its parameters.
type call map[string]any

func (m *Mirror) run(ctx context.Context, c call, header http.Header, into any) error {
	body, err := json.Marshal(c)
	if err != nil {
		return err
	}
	return m.ask(ctx, http.MethodPost, "/api/v1/ops", header, bytes.NewReader(body), into)
}

// fetch reads a page with its ids, and with what this agent has proposed for it.
func (m *Mirror) fetch(ctx context.Context, id string) (page *doc.Node, version int, err error) {
	var export struct {
		Version int    `json:"version"`
		Content string `json:"content"`
	}
	var read snapshot.Snapshot
	c := call{"operation": "export_document", "document_id": id, "output_format": "snapshot", "shadow_id": m.staged[id].shadowID}
	if err = m.run(ctx, c, nil, &export); err == nil {
		read, err = snapshot.Read([]byte(export.Content))
	}
	return read.Page, export.Version, err
}

// write is a call that changes something, with the entry that its success makes true.
type write struct {
	Key   string
	Call  call
	After *entry // nil if it changes no content
	Saved string // the text to keep if it conflicts
	Did   string // what to say of it
}

// burstGap is the longest pause between an agent's saves that leaves them one run.
const burstGap = 2 * time.Minute

// joinBurst lets a save to a page that is under review take the saves around it along into that shadow.
func (m *Mirror) joinBurst(context.Context) error {
	for id := range m.saved {
		if shadowID := m.staged[id].shadowID; shadowID != "" {
			m.burst, m.burstAt = shadowID, time.Now()
		}
	}
	return nil
}

// send makes a write in the shadow that has changes to any of the pages, or else in that of the latest save.
func (m *Mirror) send(ctx context.Context, w write, pageIDs ...string) error {
	if time.Since(m.burstAt) < burstGap {
		w.Call["shadow_id"] = m.burst
	}
	for _, id := range slices.Backward(pageIDs) {
		if shadowID := m.staged[id].shadowID; shadowID != "" {
			w.Call["shadow_id"] = shadowID
		}
	}
	err := m.sendOnce(ctx, w)
	if fault.Is(err, fault.ShadowClosed) {
		m.burst, w.Call["shadow_id"] = "", ""
		err = m.sendOnce(ctx, w)
	}
	return err
}

// sendOnce notes a write before sending it. After a kill or a lost answer it is sent again, and its key keeps it from being made twice.
func (m *Mirror) sendOnce(ctx context.Context, w write) error {
	w.Key, m.state.Unanswered = store.NewID(), &w
	if err := m.saveState(); err != nil {
		return err
	}
	return m.deliver(ctx, &w)
}

func (m *Mirror) resend(ctx context.Context) error {
	w := m.state.Unanswered
	if w == nil {
		return nil
	}
	err := m.deliver(ctx, w)
	if w.After != nil {
		m.touched[w.After.Path] = time.Time{}
	}
	if isRefusal(err) {
		return nil // the file is as it was, and will be refused in its turn
	}
	return err
}

type result struct {
	DocumentID string     `json:"document_id"`
	Version    int        `json:"version"`
	Changes    []struct{} `json:"changes"`
	Conflicts  []struct{} `json:"conflicts"`
	ShadowID   string     `json:"shadow_id"`
	ReviewURL  string     `json:"review_url"`
}

func (m *Mirror) deliver(ctx context.Context, w *write) error {
	var r result
	err := m.run(ctx, w.Call, http.Header{"Idempotency-Key": {w.Key}}, &r)
	if err != nil && !isRefusal(err) {
		return err
	}
	if m.state.Unanswered, m.behind, m.heardOf = nil, true, nil; err == nil {
		err = m.record(w, r)
	}
	if unsaved := m.saveState(); unsaved != nil {
		return unsaved
	}
	return err
}

func (m *Mirror) record(w *write, r result) error {
	if r.ShadowID != "" {
		m.burst, m.burstAt, m.reviewed = r.ShadowID, time.Now(), true
		if m.staged[r.DocumentID] = (staging{shadowID: r.ShadowID}); !slices.Contains(m.state.Shadows, r.ShadowID) {
			m.state.Shadows = append(m.state.Shadows, r.ShadowID)
		}
	}
	switch {
	case len(r.Changes) == 0:
	case r.ShadowID != "":
		m.say("%s, for review: %s", w.Did, r.ReviewURL)
	default:
		m.say("%s", w.Did)
	}
	if w.After == nil {
		return nil
	}
	if len(r.Conflicts) > 0 {
		if err := m.keepAside(w.After.Path, w.Saved, "the same words were changed in Stet, and the file shows those"); err != nil {
			return err
		}
	}
	w.After.ID, m.stale[r.DocumentID] = r.DocumentID, true
	return m.keep(w.After)
}
