package transfer_test

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"stet/domain/doc/doctest"
	"stet/domain/fault"
	"stet/domain/markdown"
	"stet/domain/transfer"
)

// shelf keeps the pages that it is given, and refuses those with certain titles.
type shelf struct {
	mu      sync.Mutex
	pages   []transfer.Page
	refuses map[string]error
}

func (s *shelf) MakePage(_ context.Context, page transfer.Page) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.refuses[page.Title]; err != nil {
		return "", err
	}
	s.pages = append(s.pages, page)
	return strconv.Itoa(len(s.pages)), nil
}

// tree shows the titles under a page, as in "a(b c) d".
func (s *shelf) tree(parentID string) string {
	var titles []string
	for i, page := range s.pages {
		if page.ParentID == parentID {
			titles = append(titles, strings.TrimSuffix(page.Title+"("+s.tree(strconv.Itoa(i+1))+")", "()"))
		}
	}
	return strings.Join(titles, " ")
}

func folder(files map[string]string) fs.FS {
	folder := fstest.MapFS{}
	for name, content := range files {
		folder[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return folder
}

func (s *shelf) take(t *testing.T, files fs.FS) transfer.Report {
	t.Helper()
	plan, err := transfer.PlanFolder(files)
	if err != nil {
		t.Fatal(err)
	}
	steps := 0
	report, err := plan.Import(t.Context(), s, "", func() { steps++ })
	if err != nil || steps != plan.Pages || report.Made != len(s.pages) {
		t.Fatalf("%d of %d steps, %d of %d pages reported: %v", steps, plan.Pages, report.Made, len(s.pages), err)
	}
	return report
}

func TestPagesNestAsOnDisk(t *testing.T) {
	s := new(shelf)
	s.take(t, folder(map[string]string{
		"10 last.md": "", "2 first.MD": "", "apple.markdown": "",
		"Guide.md": "text", "Guide/Start.md": "", "Guide/img/plan.png": "",
		"Cafe\u0301/deep/周报.md": "", "Café.md": "",
		".obsidian/a.md": "", ".hidden.md": "", "__MACOSX/a.md": "", "notes.txt": "",
	}))
	if got, want := s.tree(""), "2 first 10 last apple Café(deep(周报)) Guide(Start)"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTitles(t *testing.T) {
	for content, want := range map[string]string{
		"---\ntitle: 'A: b'\n---\n# C":         "A: b",
		"---\ntitle: 2024\n---\n":              "2024",
		"---\ntitle:\n---\n# The *new* `plan`": "The new plan",
		"---\ntitle: a: b\n---\nC\n===":        "C",
		"text\n\n# Late":                       "file",
		"## Small":                             "file",
		"# " + strings.Repeat("long ", 200):    "file",
	} {
		s := new(shelf)
		s.take(t, folder(map[string]string{"file.md": content}))
		if got := s.pages[0]; got.Title != want || got.Content != content {
			t.Errorf("%.40q: got %q with %.40q, want %q and the content unchanged", content, got.Title, got.Content, want)
		}
	}
}

func utf16(t *testing.T, order unicode.Endianness, mark unicode.BOMPolicy, text string) string {
	t.Helper()
	encoded, err := unicode.UTF16(order, mark).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestFilesAsPeopleSaveThemGiveTheSamePage(t *testing.T) {
	clean := "---\ntitle: 周报 🙂\n---\n\n```\na\nb\n```\n"
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	s := new(shelf)
	s.take(t, folder(map[string]string{
		"bom.md": "\uFEFF" + clean, "crlf.md": windows,
		"le.md": utf16(t, unicode.LittleEndian, unicode.UseBOM, windows), "be.md": utf16(t, unicode.BigEndian, unicode.UseBOM, clean),
	}))
	if len(s.pages) != 4 {
		t.Fatalf("%d of 4 files were imported", len(s.pages))
	}
	for _, page := range s.pages {
		if page.Title != "周报 🙂" || !doctest.Page(t, page.Content).Equal(doctest.Page(t, clean)) {
			t.Errorf("got %q with %q", page.Title, page.Content)
		}
	}
}

func TestBadFilesAreNamedAndStopNothing(t *testing.T) {
	s := &shelf{refuses: map[string]error{"refused": fault.New(fault.TooLarge, "no room")}}
	report := s.take(t, folder(map[string]string{
		"bare16.md": utf16(t, unicode.LittleEndian, unicode.IgnoreBOM, "plain"),
		"bom.md":    "\uFEFFa\n\ncaf\xe9",
		"cut16.md":  utf16(t, unicode.LittleEndian, unicode.UseBOM, "a\n发布")[:9],
		"deep.md":   strings.Repeat(">", 500),
		"huge.md":   strings.Repeat("a", markdown.MaxSource+1),
		"latin.md":  "a\ncaf\xe9", "latin/child.md": "",
		"refused.md": "", "good.md": "",
	}))
	if got, want := s.tree(""), "good latin(child)"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	want := []transfer.Failure{
		{Path: "bare16.md", Cause: "UTF-16"}, {Path: "bom.md", Cause: "line 3"}, {Path: "cut16.md", Cause: "line 2"},
		{Path: "deep.md", Cause: "nested"}, {Path: "huge.md", Cause: "8 MiB"}, {Path: "latin.md", Cause: "line 2"},
		{Path: "refused.md", Cause: "no room"},
	}
	if !slices.EqualFunc(report.Failed, want, func(got, want transfer.Failure) bool {
		return got.Path == want.Path && strings.Contains(got.Cause, want.Cause)
	}) {
		t.Errorf("got %q\nwant %q", report.Failed, want)
	}
}

func TestAnErrorThatIsNotAboutOneFileStopsTheImport(t *testing.T) {
	down := errors.New("the server is down")
	s := &shelf{refuses: map[string]error{"b": down}}
	plan, err := transfer.PlanFolder(folder(map[string]string{"a.md": "", "b.md": "", "c.md": ""}))
	if err != nil {
		t.Fatal(err)
	}
	report, err := plan.Import(t.Context(), s, "home", func() {})
	if !errors.Is(err, down) || report.Made != 1 || s.tree("home") != "a" {
		t.Errorf("made %q, and got %v", s.tree("home"), err)
	}
}

func TestLinksOutOfTheFolderAreNotFollowed(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, folder(map[string]string{"outside/private.md": "", "in/a.md": "text"})); err != nil {
		t.Fatal(err)
	}
	for link, target := range map[string]string{"b.md": "a.md", "c.md": "../outside/private.md", "away": "../outside", "loop": "."} {
		if err := os.Symlink(target, filepath.Join(dir, "in", link)); err != nil {
			t.Fatal(err)
		}
	}
	root, err := os.OpenRoot(filepath.Join(dir, "in"))
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	s := new(shelf)
	report := s.take(t, root.FS())
	if s.tree("") != "a b" || len(report.Failed) != 1 || report.Failed[0].Path != "c.md" ||
		!slices.Equal(report.Unfollowed, []string{"away", "loop"}) {
		t.Errorf("made %q, and reported %+v", s.tree(""), report)
	}
}

func TestEveryCorpusFileBecomesAPage(t *testing.T) {
	s := new(shelf)
	if report := s.take(t, doctest.Corpus(t)); len(report.Failed) > 0 {
		t.Fatal(report.Failed)
	}
	for _, file := range doctest.CorpusFiles(t) {
		if !slices.ContainsFunc(s.pages, func(page transfer.Page) bool { return page.Content == file.Source }) {
			t.Errorf("no page has the content of %s", file.Path)
		}
	}
}
