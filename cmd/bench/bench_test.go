package main

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestQuantilesAreSamples(t *testing.T) {
	s := samples{9, 1, 8, 2, 7, 3, 6, 4, 5, 10}
	for share, want := range map[float64]float64{0: 1, 0.1: 1, 0.5: 5, 0.9: 9, 0.95: 10, 1: 10} {
		if got := s.quantile(share); got != want {
			t.Errorf("quantile(%v) = %v, want %v", share, got, want)
		}
	}
}

func TestRepeatDropsTheWarmUp(t *testing.T) {
	got, err := repeat(2, func(round int) (float64, error) { return float64(round), nil })
	if err != nil || !slices.Equal(got, samples{1, 2}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestTableJudgesEachKindOfTarget(t *testing.T) {
	got := table([]row{
		{"a|b", "ms", samples{1.234, 4, 9}, peer{name: "old: 42 ms (stated)"}, target{atMost: 4}},
		{"tail", "ms", samples{1, 2, 60}, peer{}, target{atMost: 50, share: 0.95}},
		{"worst", "ms", samples{1, 2, 3}, peer{}, target{atMost: 3, share: 1}},
		{"rate", "pages/s", samples{1234.4}, peer{}, target{atLeast: 2000}},
		{"ratio", "ms", samples{6}, peer{"peer", samples{10}}, target{ofPeer: 0.5}},
		{work: "wrong"},
	})
	want := `| Work | Stet: median (p10–p90) | Beside it | Ratio | Target | Met |
| --- | --- | --- | --- | --- | --- |
| a\|b | 4 ms (1.23–9) | old: 42 ms (stated) |  | ≤ 4 ms | yes |
| tail | 2 ms (1–60); p95 60 ms |  |  | p95 ≤ 50 ms | **no** |
| worst | 2 ms (1–3); worst 3 ms |  |  | worst ≤ 3 ms | yes |
| rate | 1234 pages/s |  |  | ≥ 2000 pages/s | **no** |
| ratio | 6 ms | peer: 10 ms | 0.60× | ≤ 0.5× | **no** |
| wrong | failed |  |  |  | **no** |

2 of 6 targets met
`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestFiguresReplaceTheOldOnesAndAreDrawn(t *testing.T) {
	file := filepath.Join(t.TempDir(), "speed.md")
	if err := os.WriteFile(file, []byte("Above\n<!-- figures -->\nold\n<!-- end of figures -->\nBelow"), 0o600); err != nil {
		t.Fatal(err)
	}
	rows := []row{
		{"a < b", "ms", samples{6}, peer{hocuspocus, samples{10}}, half},
		{"tenfold", "ms", samples{6}, peer{"With 10", samples{1}}, linear},
	}
	if err := writeFigures(file, "new $1\n", rows); err != nil {
		t.Fatal(err)
	}
	if text, _ := os.ReadFile(file); string(text) != "Above\n<!-- figures -->\n![Stet's share of what its peers take](speed.svg)\n\nnew $1\n<!-- end of figures -->\nBelow" {
		t.Errorf("the file is %q", text)
	}
	var drawn struct {
		Texts []string `xml:"text"`
	}
	svg, _ := os.ReadFile(strings.TrimSuffix(file, "md") + "svg")
	if err := xml.Unmarshal(svg, &drawn); err != nil || !slices.Equal(drawn.Texts[1:], []string{"a < b", "0.60×, missed: 6 ms, Hocuspocus 10 ms"}) {
		t.Errorf("the chart says %q (%v)", drawn.Texts, err)
	}
}

func TestChooseByName(t *testing.T) {
	if chosen, _ := choose([]string{"import", "diff"}); !slices.Equal(names(chosen), []string{"diff", "import"}) {
		t.Errorf("chose %v", names(chosen))
	}
	if _, err := choose([]string{"dif"}); err == nil || !strings.Contains(err.Error(), "diff") {
		t.Errorf("an unknown name gave %v", err)
	}
}

func TestGeneratedPagesServeAsInput(t *testing.T) {
	folder := t.TempDir()
	if err := generate(folder); err != nil {
		t.Fatal(err)
	}
	files, err := readLibrary(os.DirFS(folder))
	if err != nil {
		t.Fatal(err)
	}
	stories, err := files.stories()
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range stories {
		if len(s.after) != len(s.before) || same(s.after, s.before) == nil || !slices.Contains(s.after, addition) {
			t.Errorf("the story of %s does not replace, insert and delete", s.path)
		}
	}
	before, steps := reworded(files)
	if _, err := timeDiff(before, before, len(steps)); err == nil {
		t.Error("a diff that found nothing passed for right")
	}
}

func TestOnlyMemoryThatKeepsGrowingFailsASoak(t *testing.T) {
	for name, story := range map[string]struct {
		at   func(shift int) int
		flat bool
	}{
		"caches that fill":       {func(shift int) int { return min(60+20*shift, 200) }, true},
		"collections":            {func(shift int) int { return 200 + 40*(shift%3) }, true},
		"one peak near the end":  {func(shift int) int { return 200 + 300*(shift/39) }, true},
		"8 MiB a minute":         {func(shift int) int { return 200 + 2*shift }, false},
		"a leak that comes late": {func(shift int) int { return 200 + 10*max(shift-28, 0) }, false},
	} {
		var memory samples
		for shift := range 40 {
			memory = append(memory, float64(story.at(shift)))
		}
		if err := checkFlat(memory); (err == nil) != story.flat {
			t.Errorf("%s: %v", name, err)
		}
	}
}
