package search

import (
	"strconv"
	"testing"
	"time"

	"stet/domain/store"
)

func TestAFloodWaitsOnlyWhileItLastsAndNeverForASearch(t *testing.T) {
	b := backlog{pages: map[string]waiting{}}
	taken := func(at time.Time, lag time.Duration) int {
		ids, _ := b.take(at, lag)
		return len(ids)
	}
	pour := func(count int) {
		for i := range count {
			b.add(store.News{PageID: strconv.Itoa(i)})
		}
	}
	for _, story := range []struct {
		name string
		then func() int
		want int
	}{
		{"at once", func() int { return taken(b.due(time.Now())) }, 0},
		{"when it has ended", func() int { b.due(time.Now()); return taken(b.due(time.Now())) }, flood},
		{"when it has waited long", func() int { return taken(b.due(time.Now().Add(idleLag))) }, flood},
		{"for a search", func() int { return taken(time.Now(), searchLag) }, flood},
	} {
		clear(b.pages)
		if pour(flood); story.then() != story.want {
			t.Errorf("%s: not %d pages were taken", story.name, story.want)
		}
	}
	b.due(time.Now())
	if pour(flood - 1); taken(b.due(time.Now())) != flood-1 {
		t.Error("a few pages had to wait")
	}
}
