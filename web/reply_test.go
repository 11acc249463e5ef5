package web

import (
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
)

type reply struct {
	t      *testing.T
	Code   int
	Header http.Header
	Body   string
	result result
}

// result has the fields of every JSON reply, under their public names.
type result struct {
	Error struct {
		Code, Message string
		Candidates    []struct {
			BlockID string `json:"block_id"`
			Text    string
		}
	}
	ID, Status, Title, Content string
	DocumentID                 string `json:"document_id"`
	ShadowID                   string `json:"shadow_id"`
	RunID                      string `json:"run_id"`
	ReviewURL                  string `json:"review_url"`
	NextCursor                 string `json:"next_cursor"`
	RequiresReview             bool   `json:"requires_review"`
	Version                    int
	Truncated                  bool
	Changes                    []change
	Reverted, Conflicts        []change
	Tools                      []struct{ Name string }
	Blocks                     []block
	Documents                  []struct {
		ID, Title string
		ParentID  string `json:"parent_id"`
	}
}

type block struct {
	ID, Type, Text, Priority string
	ParentID                 string `json:"parent_id"`
	Tags                     []string
}

type change struct {
	ID, Kind, Status, Before, After, Reason string
	DocumentID                              string `json:"document_id"`
	BlockID                                 string `json:"block_id"`
}

func (r *reply) OK() result {
	r.t.Helper()
	return r.WantStatus(http.StatusOK).result
}

func (r *reply) WantStatus(status int) *reply {
	r.t.Helper()
	if r.Code != status {
		r.t.Fatalf("status %d, want %d: %.600s", r.Code, status, r.Body)
	}
	return r
}

// WantError checks a refusal's code, and that its message names the cause.
func (r *reply) WantError(code, cause string) result {
	r.t.Helper()
	if got := r.result.Error; r.Code/100 != 4 || got.Code != code || !strings.Contains(got.Message, cause) {
		r.t.Errorf("got %d %.400s\nwant %s that mentions %q", r.Code, r.Body, code, cause)
	}
	return r.result
}

func (r *reply) WantText(texts ...string) *reply {
	r.t.Helper()
	for _, text := range texts {
		if !strings.Contains(r.Body, text) {
			r.t.Errorf("the reply (%d) lacks %q: %.2000s", r.Code, text, r.Body)
		}
	}
	return r
}

func (r *reply) WantNoText(texts ...string) *reply {
	r.t.Helper()
	for _, text := range texts {
		if strings.Contains(r.Body, text) {
			r.t.Errorf("the reply holds %q", text)
		}
	}
	return r
}

func want[T any](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if !reflect.DeepEqual(got, wanted) {
		t.Errorf("%s: got %#v, want %#v", what, got, wanted)
	}
}

// each joins one field of every item with spaces.
func each[T any](items []T, field func(T) string) string {
	values := make([]string, len(items))
	for i, item := range items {
		values[i] = field(item)
	}
	return strings.Join(values, " ")
}

func kinds(changes []change) string { return each(changes, func(c change) string { return c.Kind }) }

func statuses(changes []change) string {
	return each(changes, func(c change) string { return c.Status })
}

func sorted(words string) string { return strings.Join(slices.Sorted(strings.FieldsSeq(words)), " ") }
