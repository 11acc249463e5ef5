package step_test

import (
	"bytes"
	"testing"

	"stet/domain/doc"
	"stet/domain/step"
)

func parse(t testing.TB, data string) step.List {
	t.Helper()
	steps, err := step.Parse([]byte(data))
	if err != nil {
		t.Fatalf("%s: %v", data, err)
	}
	return steps
}

func apply(t testing.TB, page *doc.Node, steps ...step.Step) *doc.Node {
	t.Helper()
	page, err := step.List(steps).Apply(page)
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func show(page *doc.Node) []byte {
	if page == nil {
		return []byte("a refusal")
	}
	return page.AppendJSON(nil)
}

func wantPage(t testing.TB, got, want *doc.Node) {
	t.Helper()
	if !got.Equal(want) {
		t.Fatalf("got  %s\nwant %s", show(got), show(want))
	}
}

func wantSteps(t testing.TB, got, want step.List) {
	t.Helper()
	if got, want := got.AppendJSON(nil), want.AppendJSON(nil); !bytes.Equal(got, want) {
		t.Fatalf("got  %s\nwant %s", got, want)
	}
}
