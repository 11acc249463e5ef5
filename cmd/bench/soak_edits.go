package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
)

// ledger follows pages whose blocks are always rewritten together, all to one text.
type ledger struct {
	pages       []page
	acked, sent string
}

func newLedger(ctx context.Context, s soakServer, pages int) (*ledger, error) {
	l := &ledger{acked: "Start", sent: "Start"}
	for range pages {
		p, err := s.create(ctx, paragraphs(l.acked, 10))
		if err != nil {
			return nil, err
		}
		l.pages = append(l.pages, p)
	}
	return l, nil
}

func rewriteAll(p page, text string) fields {
	var ops []fields
	for _, b := range p.blocks {
		ops = append(ops, fields{"operation": "update_block", "block_id": b.ID, "content": text})
	}
	return fields{"operation": "batch_ops", "document_id": p.id, "ops": ops}
}

// write posts a request that makes every block say text.
func (l *ledger) write(ctx context.Context, s soakServer, text, path string, body fields) error {
	l.sent = text
	err := s.post(ctx, path, body, nil)
	if err == nil {
		l.acked = text
	}
	return err
}

// held returns what all blocks say, which must be what was acknowledged or what was on its way.
func (l *ledger) held(ctx context.Context, s soakServer) (string, error) {
	var texts []string
	for _, p := range l.pages {
		now, err := s.read(ctx, p.id)
		if err != nil {
			return "", err
		}
		texts = append(texts, now.texts()...)
		if err := s.noneGenerating(ctx, p.id); err != nil {
			return "", err
		}
	}
	if texts = slices.Compact(texts); len(texts) != 1 || texts[0] != l.acked && texts[0] != l.sent {
		return "", fmt.Errorf("%q was acknowledged and %q sent, and the blocks say %q", l.acked, l.sent, texts)
	}
	return texts[0], nil
}

func (s *server) shadowStatus(ctx context.Context, id string) (string, error) {
	var shadow struct {
		Status string `json:"status"`
	}
	err := s.post(ctx, "/shadows/"+id, nil, &shadow)
	return shadow.Status, err
}

func (s *server) noneGenerating(ctx context.Context, pageID string) error {
	var info struct {
		Open []string `json:"open_shadow_ids"`
	}
	if err := s.post(ctx, "/ops", fields{"operation": "document_info", "document_id": pageID}, &info); err != nil {
		return err
	}
	for _, id := range info.Open {
		if status, err := s.shadowStatus(ctx, id); err != nil {
			return err
		} else if status != "pending_review" {
			return fmt.Errorf("shadow %s is left %s", id, status)
		}
	}
	return nil
}

func batching(ctx context.Context, s soakServer) (chore, error) {
	l, err := newLedger(ctx, s, 1)
	return chore{
		name: "batches",
		work: func(ctx context.Context, acked *atomic.Int64) error {
			for ; ; acked.Add(1) {
				text := rand.Text()
				if err := l.write(ctx, s, text, "/ops", rewriteAll(l.pages[0], text)); err != nil {
					return err
				}
			}
		},
		check: func(ctx context.Context) error {
			_, err := l.held(ctx, s)
			return err
		},
	}, err
}

// reviewing stages one shadow across two pages, accepts it, and undoes every other one.
func reviewing(ctx context.Context, s soakServer) (chore, error) {
	l, err := newLedger(ctx, s, 2)
	var accepting staged // while its accept is on its way
	return chore{
		name: "accepts and undos",
		work: func(ctx context.Context, acked *atomic.Int64) error {
			for undo := false; ; undo = !undo {
				var shadow staged
				before, text := l.acked, rand.Text()
				for i, p := range l.pages {
					request := rewriteAll(p, text)
					request["shadow_id"], request["more"] = shadow.ShadowID, i == 0
					if _, err := s.api(ctx, s.agent, "/ops", request, &shadow); err != nil {
						return err
					}
				}
				accepting = shadow
				if err := l.write(ctx, s, text, "/shadows/"+shadow.ShadowID+"/accept", fields{}); err != nil {
					return err
				}
				accepting = staged{}
				if acked.Add(1); undo {
					if err := l.write(ctx, s, before, "/runs/"+shadow.RunID+"/undo", fields{}); err != nil {
						return err
					}
					acked.Add(1)
				}
			}
		},
		check: func(ctx context.Context) error {
			text, err := l.held(ctx, s)
			if err != nil || accepting.ShadowID == "" {
				return err
			}
			status, err := s.shadowStatus(ctx, accepting.ShadowID)
			if err == nil && (status == "merged") != (text == l.sent) {
				return fmt.Errorf("a shadow that would write %q is %s, and the blocks say %q", l.sent, status, text)
			}
			return err
		},
	}, err
}

// asking has the assistant make exact edits, which apply at once.
func asking(ctx context.Context, s soakServer) (chore, error) {
	l := &ledger{acked: "Start", sent: "Start"}
	p, err := s.create(ctx, l.acked)
	l.pages = []page{p}
	return chore{
		name: "runs of the assistant",
		work: func(ctx context.Context, acked *atomic.Int64) error {
			for ; ; acked.Add(1) {
				l.sent = rand.Text()
				var stream []byte
				err := s.post(ctx, "/runs", fields{
					"threadId": p.id, "runId": l.sent, "forwardedProps": fields{"document_id": p.id, "mode": "auto"},
					"messages": []fields{{"id": l.sent, "role": "user", "content": fmt.Sprintf("Replace %q with %q", l.acked, l.sent)}},
				}, &stream)
				if err != nil || !bytes.Contains(stream, []byte("RUN_FINISHED")) {
					return errors.Join(err, fmt.Errorf("the run said %s", stream))
				}
				l.acked = l.sent
			}
		},
		check: func(ctx context.Context) error {
			_, err := l.held(ctx, s)
			return err
		},
	}, err
}
