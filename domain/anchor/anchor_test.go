package anchor

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/doc/doctest"
	"stet/domain/markdown"
	"stet/domain/step"
)

// story is one anchor on a page that is being edited.
type story struct {
	*testing.T
	page    *doc.Node
	anchor  Anchor
	version int
	newID   doc.NewID
}

func begin(t *testing.T, source string) *story {
	page, span := doctest.Marked(t, source)
	s := &story{T: t, page: page, version: 1, newID: doctest.IDs("n")}
	s.anchor, _, _ = NewSheet(page).OnWords(span.From, span.To)
	return s
}

// commit also stores the anchor and reads it back, as a checkpoint does.
func (s *story) commit(steps ...step.Step) *story {
	s.Helper()
	next, err := step.List(steps).Apply(s.page)
	if err != nil {
		s.Fatal(err)
	}
	s.version++
	Follow([]*Anchor{&s.anchor}, s.page, next, steps, s.version)
	text, _ := json.Marshal(s.anchor)
	s.page, s.anchor = next, Anchor{}
	if err := json.Unmarshal(text, &s.anchor); err != nil {
		s.Fatal(err)
	}
	return s
}

func (s *story) becomes(page *doc.Node) *story { return s.commit(diff.Steps(s.page, page)...) }

func (s *story) rewrite(source string) *story {
	page, _ := markdown.Parse(source)
	return s.becomes(page.WithContent(diff.Align(s.page.Content, page.Content)).WithIDs(s.newID))
}

// at finds the | in some text of the page.
func (s *story) at(text string) int {
	before, after, _ := strings.Cut(text, "|")
	var needle flat
	_ = needle.UnmarshalText([]byte(before + after))
	return NewSheet(s.page).text(0, s.page.ContentSize()).index(needle, 0) + doc.TextSize(before)
}

func (s *story) put(from, to int, text string) *story {
	replace := step.Replace{From: from, To: to}
	if text != "" {
		replace.Slice.Content = []*doc.Node{doc.NewText(text, nil)}
	}
	return s.commit(replace)
}

func (s *story) paste(place, text string) *story { return s.put(s.at(place), s.at(place), text) }

func (s *story) cut(text string) *story { return s.put(s.at("|"+text), s.at(text+"|"), "") }

func (s *story) types(place, text string) *story {
	pos := s.at(place)
	for _, r := range text {
		s.put(pos, pos, string(r))
		pos += doc.TextSize(string(r))
	}
	return s
}

func (s *story) split(place string) *story {
	halves := []*doc.Node{doc.New(doc.Paragraph, nil), doc.New(doc.Paragraph, doc.Attrs{"id": s.newID()})}
	return s.commit(step.Replace{From: s.at(place), To: s.at(place), Slice: step.Slice{Content: halves, OpenStart: 1, OpenEnd: 1}})
}

func (s *story) join(end string) *story { return s.put(s.at(end), s.at(end)+2, "") }

// want takes the anchored words with the rest of their lines, or nothing for an anchor that is lost.
func (s *story) want(marked string) *story {
	s.Helper()
	if got := s.marked(); got != marked {
		s.Errorf("at version %d: got %q, want %q", s.version, got, marked)
	}
	return s
}

func TestAnAnchorFollowsTyping(t *testing.T) {
	begin(t, "We ship on «Friday».").types("|Friday", "😀 ").types("Friday|", "s").types("Fri|day", "-").want("We ship on 😀 «Fri-day»s.").
		split("We| ship").want(" ship on 😀 «Fri-day»s.").split("Fri|-").want(" ship on 😀 «Fri\n-day»s.").
		join("Fri|").join("We|").want("We ship on 😀 «Fri-day»s.").cut("-").want("We ship on 😀 «Friday»s.")
	begin(t, "A «quick brown fox» runs").cut("fox runs").want("A «quick brown» ").paste("brown |", "fox runs").want("A «quick brown fox» runs")
	begin(t, "我们«周五发布»新版本。").types("周五|", "上午").want("我们«周五上午发布»新版本。")
	begin(t, "| a | b |\n|-|-|\n| x | y «z» |").types("|x", "more ").want("more x\ny «z»")
}

func TestAnAnchorGoesWithWhatIsCutAndComesBack(t *testing.T) {
	begin(t, "Ship on «Friday» then.\n\nRest on Friday or not.").cut("Friday").want("").paste("not|", "Friday").want("Rest on Friday or not«Friday».")
	begin(t, "One. Ship «it» now. Two.\n\nOther").cut("Ship it now.").types("Other|", " it is").want("").paste("is|", "Ship it now.").want("Other it isShip «it» now.")
	s := begin(t, "By «noon» then.")
	for _, rest := range []string{"noon|", "noo|", "no|", " n|"} {
		s.put(s.at(rest)-1, s.at(rest), "")
	}
	s.want("").types("then|", " no afternoon").want("").types("By |", "noon").want("By «noon» then no afternoon.")
}

func TestAnAnchorThroughRewrites(t *testing.T) {
	for _, row := range [][3]string{
		{"We ship on «Friday».", "After the tests pass, Friday is when it goes out.", "After the tests pass, «Friday» is when it goes out."},
		{"We ship on «Friday».", "We ship on Monday.", ""},
		{"We ship on «Friday».\n\nFriday is free.", "We ship on Monday.\n\nFriday is free.", ""},
		{"The «quick fox» runs.", "The slow fox runs.", "The «slow fox» runs."},
		{"The «quick fox» runs.", "The slow dog runs.", ""},
		{"So «the old plan failed badly» today.", "So the team went home today.", ""},
		{"First one. Then «the second» one.", "First one.\n\n- Then the second one.", "Then «the second» one."},
		{"A\n\nB «b»\n\nC\n\nD", "A\n\nC\n\nD\n\nB b", "B «b»"},
		{"Yes, «no», no.\n\nKeep\n\nthese", "Keep\n\nthese\n\n# Yes, no, no.", "Yes, «no», no."},
		{"发布定在«周五»，请知悉。", "请注意：周五是发布日。", "请注意：«周五»是发布日。"},
	} {
		s := begin(t, row[0])
		first := s.page
		s.rewrite(row[1]).want(row[2]).becomes(first).want(begin(t, row[0]).marked())
	}
	begin(t, "Stay\n\nOn «Friday».").rewrite("Stay").rewrite("Stay\n\nSee you all on Friday night").want("")
}

func (s *story) marked() string {
	sheet := NewSheet(s.page)
	place := sheet.Locate(&s.anchor)
	if !place.Attached {
		return ""
	}
	first, last := sheet.blockAt(place.From), sheet.blockAt(place.To-1)
	return sheet.quote(first.pos, place.From) + "«" + sheet.quote(place.From, place.To) + "»" + sheet.quote(place.To, last.pos+last.head.Size())
}

func TestAnAnchorOnABlock(t *testing.T) {
	s := begin(t, "«First»\n\nSecond\n\n![](/a.png)")
	first := s.page
	s.anchor, _, _ = NewSheet(s.page).OnBlock("b2")
	s.put(s.at("|Second"), s.at("Second|"), "Other").want("«Other»").join("First|").want("«FirstOther»").becomes(first).want("«Second»")
	s.rewrite("First\n\n![](/a.png)").want("").becomes(first).want("«Second»")
	s.anchor, _, _ = NewSheet(s.page).OnBlock("b3")
	s.rewrite("First\n\nSecond").want("").rewrite("Text\n\nAnd ![](/b.png) more").want("").becomes(first).want("«»")
}

// Whatever becomes of a page, its anchors stay inside it, and come back with it or with its snapshot.
func TestAnchorsComeBackWithTheirPage(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for range 300 {
		page, other := doctest.Random(random, doctest.IDs("a")), doctest.Random(random, doctest.IDs("b"))
		from := random.IntN(page.ContentSize())
		sheet := NewSheet(page)
		a, _, err := sheet.OnWords(from, min(from+1+random.IntN(30), page.ContentSize()))
		if text, _ := a.Words.MarshalText(); err != nil || strings.ContainsRune(string(text), '\uFFFD') {
			continue // half of a character
		}
		place := sheet.Locate(&a)
		if restored := Restore(page, []Saved{sheet.Save(a)})[0]; sheet.Locate(&restored) != place {
			t.Fatalf("restored at %+v, want %+v", sheet.Locate(&restored), place)
		}
		Follow([]*Anchor{&a}, page, other, diff.Steps(page, other), 2)
		if a.To > other.ContentSize() || a.From < 0 {
			t.Fatalf("%+v is outside the page", a)
		}
		if a.Lost == nil {
			continue
		}
		if Follow([]*Anchor{&a}, other, page, diff.Steps(other, page), 3); sheet.Locate(&a) != place {
			t.Fatalf("back at %+v, want %+v", sheet.Locate(&a), place)
		}
	}
}
