package layout

import (
	"path"
	"slices"
	"strings"
	"testing"

	"stet/domain/transfer/links"
	"stet/domain/transfer/pagefile"
)

func TestANameIsSafeAndGivesItsTitleBack(t *testing.T) {
	for title, want := range map[string]string{
		"Q3: a/b?": "Q3%3A a%2Fb%3F", "..": "%2E%2E", ".env": "%2Eenv", "100% sure": "100% sure", "a%2Fb": "a%252Fb", "5%/6": "5%25%2F6", "发布 v1.2": "发布 v1.2",
	} {
		if got := Name(title); got != want || pagefile.Named(got) != title {
			t.Errorf("%q is named %q, which reads as %q", title, got, pagefile.Named(got))
		}
	}
	for title, want := range map[string]string{"": "Untitled", "con": "con_", "NUL.txt": "NUL_.txt", "node_modules": "node_modules_", strings.Repeat("长", 99): strings.Repeat("长", 60)} {
		if got := Name(title); got != want {
			t.Errorf("%q is named %q", title, got)
		}
	}
}

func TestNoTwoPagesShareAFileOrAFolder(t *testing.T) {
	paths, order := Paths([]Page{
		{ID: "1", Title: "é"}, {ID: "2", Title: "E\u0301"}, {ID: "3", Title: "é.md"}, {ID: "4", Title: "other", Has: "é (2).md"},
		{ID: "5", Title: "é", ParentID: "2"}, {ID: "6", Title: "Taken"}, {ID: "7", Title: "lost", ParentID: "nowhere"},
	}, ".md", "taken.md")
	var got []string
	for _, id := range order {
		got = append(got, paths[id])
	}
	if want := []string{"é.md", "É (3).md", "É (3)/é.md", "é.md (2).md", "é (2).md", "Taken (2).md"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestEveryLinkLeadsToItsFile(t *testing.T) {
	files := []string{"a.md", "a/b c.md", "a/b c/C# (1).md", "ab/x%3Ay.md", Target{FileID: "ABCDEFGHIJKL", FileName: "图 1?.png"}.Path()}
	folder := links.NewFolder(files...)
	for _, from := range files {
		for _, to := range files {
			link := Link(from, to, links.Fragment{Link: "步骤-1"}, false)
			written, _, _ := strings.Cut(link, "#")
			found, fragment, _ := folder.Find(from, link)
			if found != to || fragment != "步骤-1" || from != to && path.Join(path.Dir(from), links.Unescape(written)) != to {
				t.Errorf("from %s to %s: %s finds %s", from, to, link, found)
			}
		}
	}
}
