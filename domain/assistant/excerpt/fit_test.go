package excerpt

import (
	"fmt"
	"strings"
	"testing"

	"stet/domain/markdown"
)

func TestALongPageIsCutToTheBlocksThatHaveTheTerms(t *testing.T) {
	lines := strings.Split(strings.Repeat("common,", 2500), ",")[:2500]
	lines[0], lines[999], lines[1000], lines[2499] = "first", "a **Rare** word", "容灾", "rare and 容灾"
	page, err := markdown.Parse(strings.Join(lines, "\n\n"))
	if err != nil {
		t.Fatal(err)
	}
	for most, want := range map[int]string{1: "[2500]", 3: "[1000 1001 2500]", 4: "[1 1000 1001 2500]"} {
		var numbers []int
		for _, b := range Fit(Blocks(page), Terms("rare 容灾"), 1000, most) {
			numbers = append(numbers, b.Number)
		}
		if fmt.Sprint(numbers) != want {
			t.Errorf("the best %d are %v, want %s", most, numbers, want)
		}
	}
}
