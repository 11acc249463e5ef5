package doc_test

import (
	"strings"
	"testing"
	"unicode/utf16"

	"stet/domain/doc"
	"stet/domain/doc/doctest"
)

func TestPositionsCountUTF16Units(t *testing.T) {
	text := doc.NewText("aé周😀b", nil)
	if text.Size() != 6 {
		t.Errorf("size %d", text.Size())
	}
	const split = -1
	for pos, want := range []int{0, 1, 3, 6, split, 10, 11} {
		if got, whole := text.ByteOffset(pos); whole != (want != split) || whole && got != want {
			t.Errorf("position %d: got byte %d, %v", pos, got, whole)
		}
	}
}

func TestPositionsFarIntoALongText(t *testing.T) {
	text := doc.NewText(strings.Repeat("aé周😀b", 1000), nil)
	for i := range 1000 {
		_, inPair := text.ByteOffset(6*i + 4)
		if got, whole := text.ByteOffset(6*i + 3); got != 11*i+6 || !whole || inPair {
			t.Fatalf("position %d: got byte %d, %v, and %v for the next", 6*i+3, got, whole, inPair)
		}
	}
}

func TestSizeIsTheSameWhereverACharacterStands(t *testing.T) {
	for shift := range 9 {
		text := strings.Repeat("x", shift) + strings.Repeat("aé周😀\U0010FFFF\uFFFF", 3)
		if got, want := doc.TextSize(text), len(utf16.Encode([]rune(text))); got != want {
			t.Errorf("%q has size %d, not %d", text, got, want)
		}
	}
}

func TestCutInlineKeepsMarksAndLeaves(t *testing.T) {
	page, span := doctest.Marked(t, "周«五 $x$ **sh»ip**")
	got := doc.CutInline(page.Content[0].Content, span.From-1, span.To-1)
	wantPage(t, page.Content[0].WithContent(got), doctest.Page(t, "五 $x$ **sh**").Content[0])
}

func TestPlainText(t *testing.T) {
	page := doctest.Page(t, "- **a** [[b|c]]\n  - d\n\n| e | f |\n|-|-|\n| g | h |")
	if got := page.PlainText(); got != "a c\nd\ne\tf\ng\th" {
		t.Errorf("the page: %q", got)
	}
	if got := page.Content[0].OwnText(); got != "a c" {
		t.Errorf("the item: %q", got)
	}
}
