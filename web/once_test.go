package web

import (
	"net/http"
	"strings"
	"sync"
	"testing"
)

// With returns a client that also sends a header.
func (c *client) With(name, value string) *client {
	other := *c
	other.header = c.header.Clone()
	other.header.Set(name, value)
	return &other
}

func TestEveryWriteWithAKeyActsOnce(t *testing.T) {
	forEachWrite(t, func(s *site, name, _ string, try func(*client, P) *reply) {
		agent := s.Agent.With("Idempotency-Key", name)
		want(s.t, "a dry run's shadow", try(agent, P{"dry_run": true}).OK().ShadowID, "")
		first := try(agent, nil)
		want(s.t, "staged", first.OK().RequiresReview, true)
		want(s.t, "the second reply", try(agent, nil).Body, first.Body)
		try(agent, P{"more": true}).WantError("invalid_request", "another request")
	})
}

func TestAKeyHoldsForTwoAtOnceAndAcrossARestart(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("Ship Friday.")
	for _, c := range []struct {
		who             *client
		operation, page string
		config          P
	}{
		{s.Agent, "create_block", page, P{"content": "Proposed"}},
		{s.Ana, "create_block", page, P{"content": "Once"}},
		{s.Ana, "replace_text", page, P{"find": "Friday", "replace": "Monday"}},
		{s.Ana, "create", "", P{"title": "Once"}},
	} {
		sender, replies := c.who.With("Idempotency-Key", c.operation), make([]*reply, 8)
		var sending sync.WaitGroup
		for i := range replies {
			sending.Go(func() { replies[i] = sender.Op(c.operation, c.page, c.config) })
		}
		sending.Wait()
		s.Restart()
		for _, r := range append(replies, sender.Op(c.operation, c.page, c.config)) {
			want(t, c.operation, r.WantStatus(http.StatusOK).Body, replies[0].Body)
		}
	}
	s.WantPage(page, "Ship Monday.\n\nOnce")
	want(t, "pages", len(s.Ana.Get("/api/v1/documents").OK().Documents), 2)
	want(t, "shadows", strings.Count(strings.Split(s.Ana.Op("document_info", page, nil).Body, "open_shadow_ids")[1], ","), 0)

	ana := s.Ana.With("Idempotency-Key", "create")
	ana.Do(http.MethodPost, "/api/v1/ops", "", strings.NewReader(`{ "title": "\u004fnce", "operation": "create" }`)).OK()
	want(t, "pages after the same request, spelt otherwise", len(s.Ana.Get("/api/v1/documents").OK().Documents), 2)
	s.exec(`UPDATE idempotency_keys SET created_at = created_at - 24 * 3600 * 1000`)
	ana.Op("create", "", P{"title": "A day later"}).OK()

	retry := s.Ana.With("Idempotency-Key", "refused at first")
	retry.Op("delete_block", page, P{"match_text": "Nothing"}).WantError("text_not_found", "")
	retry.Op("delete_block", page, P{"match_text": "Once"}).OK()
	s.Ana.With("Idempotency-Key", strings.Repeat("k", 256)).Op("create", "", nil).WantError("invalid_request", "255")
	s.Ana.With("Idempotency-Key", "caf\xe9").Op("create", "", nil).WantError("invalid_request", "UTF-8")
}
