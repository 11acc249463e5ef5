package export

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"stet/domain/doc"
	"stet/domain/transfer/layout"
	"stet/domain/transfer/links"
	"stet/domain/workspace"
)

// linker points the addresses of some content at the export's files. It stops at its first failure.
type linker struct {
	*Export
	ctx      context.Context
	sourceID string // the page that the content is of
	file     string // that it is written to
	named    map[string]workspace.Destination
	err      error
}

func (e *Export) linker(ctx context.Context, page workspace.Page, content *doc.Node) (*linker, error) {
	l := &linker{Export: e, ctx: ctx, sourceID: page.ID, file: e.paths[page.ID], named: map[string]workspace.Destination{}}
	targets := map[string]bool{}
	links.Map(content, func(n *doc.Node) *doc.Node {
		if n.NamesTarget() {
			targets[n.Str("target")], targets[n.Lead()] = true, true
		}
		return n
	})
	for some := range slices.Chunk(slices.Collect(maps.Keys(targets)), workspace.MaxTargets) {
		found, err := e.Workspace.Follow(ctx, e.caller, page.ID, some)
		if err != nil {
			return nil, err
		}
		maps.Copy(l.named, found)
	}
	return l, nil
}

// withoutWikiLink makes an ordinary link of one that leads somewhere, since few readers know double brackets.
func (l *linker) withoutWikiLink(n *doc.Node) *doc.Node {
	to, found := l.named[n.Lead()]
	if n.Type != doc.WikiLink || !found {
		return n
	}
	words, href := n.PlainText(), layout.Target{PageID: to.Page.ID, Fragment: to.Fragment}.Address()
	if !n.HasOwnWords() && (to.Renamed || strings.HasPrefix(words, doc.PagePath)) {
		words = to.Page.Name()
	}
	return doc.NewText(words, n.Marks.With(doc.NewMark(doc.Link, doc.Attrs{"href": href})))
}

// withoutOldTitle rewrites a link that holds a title which its page has given up, as no import would know that title.
func (l *linker) withoutOldTitle(n *doc.Node) *doc.Node {
	switch to := l.named[n.Lead()]; {
	case !n.NamesTarget() || !to.Renamed:
		return n
	case n.Lead() != n.Str("target"):
		return n.WithAttr("label", to.Page.Title)
	default:
		return n.WithAttr("target", layout.Target{PageID: to.Page.ID, Fragment: to.Fragment}.Address())
	}
}

// address returns the path of what is in the export, and the server's full address of the rest.
func (l *linker) address(written string, wiki bool) string {
	target := layout.TargetOf(written, l.BaseURL)
	if to, found := l.named[written]; wiki && found {
		target = layout.Target{PageID: to.Page.ID, Fragment: to.Fragment}
	} else if fragment, within := strings.CutPrefix(written, "#"); within && fragment != "" {
		target = layout.Target{PageID: l.sourceID, Fragment: links.Unescape(fragment)}
	}
	switch to := l.paths[target.PageID]; {
	case target == layout.Target{} || l.err != nil:
		return written
	case to != "":
		return layout.Link(l.file, to, l.fragmentOf(target), wiki)
	case target.FileID != "":
		var attached bool
		if attached, l.err = l.attach(l.ctx, target); attached {
			return layout.Link(l.file, target.Path(), links.Fragment{}, wiki)
		}
	case l.format == layout.HTML:
		target.Fragment = ""
	}
	return l.BaseURL + target.Address()
}

// places says how to link to each block of a page.
type places struct {
	anchors   links.Anchors
	fragments map[string]links.Fragment
}

// maxPlaces is how many pages' places are remembered at a time.
const maxPlaces = 1000

func (l *linker) fragmentOf(target layout.Target) links.Fragment {
	if target.Fragment == "" {
		return links.Fragment{}
	}
	known, is := l.places[target.PageID]
	if !is {
		head, err := l.Live.Peek(l.ctx, target.PageID)
		if l.err = err; err != nil {
			return links.Fragment{}
		}
		if len(l.places) >= maxPlaces {
			clear(l.places)
		}
		known = l.placesOf(head.Page)
		l.places[target.PageID] = known
	}
	if fragment, isID := known.fragments[target.Fragment]; isID {
		return fragment
	}
	if id, found := known.anchors.Find(target.Fragment); found {
		return known.fragments[id]
	}
	return links.Fragment{Link: target.Fragment, Wiki: target.Fragment}
}

// placesOf gives a block its id in HTML. In Markdown, one without a name gets that of the heading above it.
func (e *Export) placesOf(page *doc.Node) places {
	p := places{links.AnchorsOf(page), links.FragmentsOf(page)}
	var heading links.Fragment
	for b := range doc.NewOutline(page).Root.Descendants() {
		if b.Type() == doc.Heading {
			heading = p.fragments[b.ID]
		}
		if p.fragments[b.ID] = cmp.Or(p.fragments[b.ID], heading); e.format == layout.HTML {
			p.fragments[b.ID] = links.Fragment{Link: b.ID}
		}
	}
	return p
}
