package web

import "testing"

func TestExactRequestsAboutBlocks(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	for _, c := range []struct {
		page, request, want string
		selected            []string
	}{
		{"A\n\n- B", `append "C"; add "Z" at the top`, "Z\n\nA\n\n- B\n\nC", nil},
		{"", "在文末加一段：你好", "你好", nil},
		{"A\n\nB\n\nC", `move "C" before "B"; move "A" to the end`, "C\n\nB\n\nA", nil},
		{"甲一\n\n乙\n\n丙", `把包含「甲」的段落移到「丙」后面`, "乙\n\n丙\n\n甲一", nil},
		{"Keep\n\nAn old note", `delete the line containing "old"`, "Keep", nil},
		{"A very good, very long day, very\n\nvery\n\nevery", `remove all "very"`, "A good, long day,\n\nevery", nil},
		{"## Setup\n\nRun Setup.", `change the heading "Setup" to "Install"`, "## Install\n\nRun Setup.", nil},
		{"One. Two.\n\nEnd", `add a new paragraph "X" after "One."`, "One. Two.\n\nX\n\nEnd", nil},
		{"甲。乙。\n\n丙", `在「甲。」后面加一段「丁」，在「丙」后面加「戊」`, "甲。乙。\n\n丁\n\n丙\n\n戊", nil},
		{"> One\n>\n> Two", `delete "One"`, "> Two", nil},
		{"Use Foo", `rename "Foo" to "Bar"`, "Use Bar", nil},
		{"## A\n\nB\n\nC", `change this to "X *1*"`, "## X \\*1\\*\n\nC", []string{"A", "B"}},
		{"Pack **the bag**. Lock up; go 🙂 to `a; b`.", "split this into to-dos", "- [ ] Pack **the bag**.\n- [ ] Lock up\n- [ ] go 🙂 to `a; b`.", []string{"Pack the bag. Lock up; go 🙂 to a; b."}},
		{"苹果、香蕉、梨", "拆成有序列表", "1. 苹果\n2. 香蕉\n3. 梨", []string{"苹果、香蕉、梨"}},
		{"- *A*\n- B", "turn this into a heading", "## *A*\n\n- B", []string{"A"}},
		{"A\n\nB", "转成待办", "- [ ] A\n- [ ] B", []string{"A", "B"}},
		{"A.\n\n[B](/b).\n\nC", "merge these and make it a quote", "> A. [B](/b).\n\nC", []string{"A.", "B."}},
		{"A\n\nB", `add "X" after this`, "A\n\nX\n\nB", []string{"A"}},
		{"- A\n  - B\n- C", "delete these", "- C", []string{"A", "B"}},
	} {
		page := s.Page(c.page)
		props := P{"mode": "auto"}
		if c.selected != nil {
			props = s.Selecting(page, c.selected...)
		}
		if a := s.Ask(s.Ana, page, c.request, props); len(a.tool.Changes) == 0 {
			t.Errorf("%s: %s", c.request, a.Body)
		}
		s.WantPage(page, c.want)
	}

	page := s.Page("Ship on Friday.\n\nRest.")
	selection := s.Selecting(page, "Ship on Friday.")
	s.Ask(s.Ana, page, `tag this as #Risk`, selection)
	s.Ask(s.Ana, page, `给这段加上「紧急」标签，并设为高优先级`, selection)
	s.Ana.Op("query", page, nil).WantText(`"priority":"high","tags":["Risk","紧急"]`)
	selection["selected_text"] = "Friday"
	s.Ask(s.Ana, page, `change to "Monday"`, selection)
	s.Ask(s.Ana, page, `move "Monday" to the end`, P{"mode": "auto"}).WantText("only part of a block")
	s.WantPage(page, "Ship on Monday.\n\nRest.")
}
