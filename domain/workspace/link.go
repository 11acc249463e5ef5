package workspace

import (
	"cmp"
	"context"
	"math"
	"path"
	"slices"
	"strings"

	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/store"
)

// MaxTargets is how many links one call follows.
const MaxTargets = 1000

// Destination is where a link leads.
type Destination struct {
	Page     Page
	Fragment string // names a block or a heading
	Renamed  bool   // the link does not spell the title that the page has now
}

// reading is one way to take a wiki link's target. There are several, as a title may itself hold "/" or "#".
type reading struct{ name, folder, fragment string }

func readingsOf(target string) []reading {
	whole, fragment, _ := strings.Cut(target, "#")
	fragment = strings.TrimSpace(fragment[strings.LastIndex(fragment, "#")+1:]) // of "Chapter#Section", the section
	folder, file := path.Split(strings.TrimSuffix(strings.TrimSpace(whole), ".md"))
	if folder != "" {
		folder = folded(path.Base(folder))
	}
	return []reading{{name: folded(target)}, {name: folded(whole), fragment: fragment}, {folded(file), folder, fragment}}
}

// NamesIn returns the folded titles that the target of a wiki link or an embed may name.
func NamesIn(target string) (names []string) {
	if strings.Contains(target, "://") || strings.HasPrefix(target, doc.PagePath) {
		return nil
	}
	for _, r := range readingsOf(target) {
		if r.name != "" && r.name[0] != '#' && !slices.Contains(names, r.name) {
			names = append(names, r.name)
		}
	}
	return names
}

// lead is a page that a link may mean.
type lead struct{ pageID, fragment, name string }

func (l lead) to(page Page) Destination {
	return Destination{page, l.fragment, l.name != "" && l.name != folded(page.Title)}
}

// Follow says where the wiki links and embeds of a page lead, by target. It leaves out those that lead to no page
// that the caller may read. A target is as doc.Node.Lead gives it: an address, or a title as Obsidian writes one: "Parent/Title#Heading".
func (s *Service) Follow(ctx context.Context, caller Caller, fromID string, targets []string) (map[string]Destination, error) {
	if len(targets) > MaxTargets {
		return nil, fault.New(fault.TooLarge, "at most %d links can be followed at once", MaxTargets)
	}
	written, err := s.linksWritten(ctx, caller, fromID)
	if err != nil {
		return nil, err
	}
	leads, err := s.leads(ctx, caller, fromID, targets, written)
	if err != nil {
		return nil, err
	}
	// Nearly every link leads where it most likely does, so the other pages of its title wait for a second round.
	found := map[string]Destination{}
	for _, depth := range []int{1, math.MaxInt} {
		var ids []string
		for _, leads := range leads {
			for _, l := range leads[:min(len(leads), depth)] {
				ids = append(ids, l.pageID)
			}
		}
		readable, err := s.Readable(ctx, caller, ids)
		if err != nil {
			return nil, err
		}
		for target, all := range leads {
			if at := slices.IndexFunc(all[:min(len(all), depth)], func(l lead) bool { return readable[l.pageID].ID != "" }); at >= 0 {
				found[target] = all[at].to(readable[all[at].pageID])
				delete(leads, target)
			}
		}
	}
	return found, nil
}

// leads returns the pages that each target may mean, the likeliest first, whoever may read them.
func (s *Service) leads(ctx context.Context, caller Caller, fromID string, targets []string, written map[string]store.Time) (map[string][]lead, error) {
	var names []string
	for _, target := range targets {
		if _, words, worded := strings.Cut(target, "|"); worded {
			names = append(names, folded(words))
		}
		for _, r := range readingsOf(target) {
			names = append(names, r.name, r.folder)
		}
	}
	namings, err := s.namings(ctx, caller, slices.DeleteFunc(names, func(name string) bool { return name == "" }))
	leads := map[string][]lead{}
	for _, target := range targets {
		leads[target] = leadsOf(target, fromID, cmp.Or(written[target], store.Now()), namings)
	}
	return leads, err
}

// leadsOf puts first the page that had the title when the link was written, or else got it first. Last come pages that
// had given it up by then, for a link that was pasted, restored or accepted after a rename.
func leadsOf(target, fromID string, writtenAt store.Time, namings map[string][]naming) []lead {
	address, words, worded := strings.Cut(target, "|")
	if id, fragment, ok := doc.PageAt(address); ok {
		// Words that were never the page's title are the author's own, and no rename outdates them.
		if name := folded(words); !worded {
			return []lead{{id, fragment, address}}
		} else if slices.ContainsFunc(namings[name], func(n naming) bool { return n.pageID == id }) {
			return []lead{{id, fragment, name}}
		}
		return []lead{{pageID: id, fragment: fragment}}
	}
	readings := readingsOf(target)
	if strings.HasPrefix(target, "#") {
		return []lead{{pageID: fromID, fragment: readings[1].fragment}}
	}
	var leads, former []lead
	for _, r := range readings {
		folders := map[string]bool{}
		for _, n := range namings[r.folder] {
			folders[n.pageID] = true
		}
		var elsewhere []lead
		for _, n := range namings[r.name] {
			switch l := (lead{n.pageID, r.fragment, r.name}); {
			case n.answers(writtenAt) && folders[n.parentID]:
				leads = append(leads, l)
			case n.answers(writtenAt):
				elsewhere = append(elsewhere, l)
			case !n.wasFleeting():
				former = append(former, l)
			}
		}
		leads = append(leads, elsewhere...)
	}
	slices.Reverse(former)
	return append(leads, former...)
}
