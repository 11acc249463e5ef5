package excerpt

import (
	"slices"
	"testing"
)

func TestCitationsReadTheSameHoweverAReplyIsCut(t *testing.T) {
	sources := map[string]Source{"1": {"P", "A [b]", "x", ""}, "2": {"P", "Plan", "y", "目标"}}
	const reply = "是 [2]，[1, 9] [9] - [x] `[2]` [kept](/d/P#y) [made up](/d/P#z) [web](https://example.org) [open"
	const want = "是 [Plan › 目标](/d/P#y)，[A \\[b\\]](/d/P#x)  - [x] `[2]` [kept](/d/P#y) made up [web](https://example.org) [open"
	for size := 1; size <= len(reply); size++ {
		citations, got := Citations{Sources: sources}, ""
		for piece := range slices.Chunk([]rune(reply), size) {
			got += citations.Write(string(piece))
		}
		if got += citations.Flush(); got != want {
			t.Fatalf("in pieces of %d: got %s", size, got)
		}
	}
}
