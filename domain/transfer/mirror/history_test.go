package mirror

import (
	"fmt"
	"strings"
	"testing"
)

func TestASaveIsTracedToTheTextItWasMadeFrom(t *testing.T) {
	texts, h := []string{"# 计划\n\nShip on Friday, if the tests pass.\n\nNotes:\n"}, history(nil)
	for i := range 40 {
		latest := texts[len(texts)-1]
		next := strings.TrimSuffix(latest, "\n") + fmt.Sprintf(" the 词%d\n", i)
		texts, h = append(texts, next), h.with(latest, next)
	}
	latest := texts[len(texts)-1]
	for i, text := range texts {
		for _, edit := range [][2]string{{"Friday", "Monday"}, {"# 计划", "Another opening, and the like of the words.\n\n# 计划"}, {"Notes:", "N:"}} {
			if got := h.originOf(strings.Replace(text, edit[0], edit[1], 1), latest); got != text {
				t.Errorf("%q in text %d is traced to %q", edit, i, got)
			}
		}
	}
	if got := h.originOf(strings.Replace(latest, "词39", "word 39", 1), latest); got != latest {
		t.Errorf("an edit of the newest words is traced to %q", got)
	}
}

func TestAFullHistoryKeepsItsOldestText(t *testing.T) {
	first := "First.\n"
	text, h := first, history(nil)
	for i := range 30 {
		next := strings.Repeat(fmt.Sprint(i%10), historyBytes/16)
		text, h = next, h.with(text, next)
	}
	if h.size() > historyBytes || h.originOf(first+"More.\n", text) != first {
		t.Errorf("%d steps hold %d bytes", len(h), h.size())
	}
}
