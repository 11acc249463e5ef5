package step_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"stet/domain/doc"
	"stet/domain/doc/doctest"
	"stet/domain/step"
)

const line = "We ship on Friday, and tell everyone about it on Monday."

func pageOf(b *testing.B, blocks int) *doc.Node {
	return doctest.Page(b, strings.Repeat(line+"\n\n", blocks))
}

func BenchmarkOnFiveThousandBlocks(b *testing.B) {
	page := pageOf(b, 5000)
	middle := page.ContentSize()/2 + 5
	for name, s := range map[string]step.Step{"keystroke": typing(middle, middle, "a"), "enter": enter(middle)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := s.Apply(page); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// scattered types one letter at a time, each in another place.
func scattered(page *doc.Node, count int) (steps step.List, after *doc.Node) {
	random := rand.New(rand.NewPCG(1, uint64(count)))
	for len(steps) < count {
		pos := random.IntN(page.ContentSize())
		if typed, err := typing(pos, pos, "a").Apply(page); err == nil {
			steps, page = append(steps, typing(pos, pos, "a")), typed
		}
	}
	return steps, page
}

func BenchmarkRebase(b *testing.B) {
	for _, c := range []struct{ blocks, steps, over int }{
		{100, 1, 1}, {100, 5000, 1}, {100, 50000, 1}, {100, 1, 5000}, {100, 5000, 1000}, {5000, 5000, 1},
	} {
		b.Run(fmt.Sprintf("%d blocks, %d steps over %d", c.blocks, c.steps, c.over), func(b *testing.B) {
			page := pageOf(b, c.blocks)
			steps, _ := scattered(page, c.steps)
			over, after := scattered(page, c.over)
			for b.Loop() {
				if kept, _ := step.Rebase(steps, over, after); len(kept) != len(steps) {
					b.Fatal("typing was dropped")
				}
			}
		})
	}
}

func BenchmarkRebaseThatDropsAll(b *testing.B) {
	page := pageOf(b, 1)
	for _, count := range []int{10_000, 100_000} {
		random, steps := rand.New(rand.NewPCG(1, 2)), make(step.List, count)
		for i := range steps {
			pos := 2*page.Size() + random.IntN(doc.MaxSize/2)
			steps[i] = typing(pos, pos, "a")
		}
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			for b.Loop() {
				step.Rebase(steps, nil, page)
			}
		})
	}
}
