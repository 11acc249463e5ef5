package workspace

import (
	"context"
	"path"
	"slices"
	"strings"

	"stet/domain/fault"
)

// PageCalled finds a page as Obsidian names one: by its title, after the title of its parent if that is needed.
func (s *Service) PageCalled(ctx context.Context, caller Caller, name string) (Page, error) {
	folder, _ := path.Split(name)
	for _, title := range titlesIn(name) {
		found, err := s.FindPages(ctx, caller, title)
		if err != nil {
			return Page{}, err
		}
		if found = slices.DeleteFunc(found, func(p FoundPage) bool { return !p.Exact }); len(found) > 0 {
			inFolder := slices.IndexFunc(found, func(p FoundPage) bool { return p.Parent == path.Base(folder) })
			return s.Page(ctx, caller, found[max(inFolder, 0)].ID)
		}
	}
	return Page{}, fault.New(fault.NotFound, "no page is called %.80q", name)
}

// titlesIn returns the titles that a name may stand for. A title may itself hold a slash.
func titlesIn(name string) []string {
	_, file := path.Split(strings.TrimSuffix(name, ".md"))
	return []string{name, file}
}
