package public

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/render"
	"stet/domain/render/highlight"
	"stet/domain/workspace"
)

// MaxEmbeds is how many embeds of one page show content. The rest are links.
const MaxEmbeds = 50

// Content is blocks that are fit for visitors.
type Content struct {
	Blocks  []*doc.Node
	Embeds  map[*doc.Node]Embed
	Colours map[*doc.Node][]highlight.Token // of code blocks
}

// Embed is what an embed block shows: a card for an outside address, or part of a page of the link.
// For any other page it is empty.
type Embed struct {
	Card    *url.URL
	Page    workspace.Page
	Href    string
	Excerpt render.Excerpt // empty within another embed
}

// sifting makes one page's content fit for visitors. It stops at its first failure.
type sifting struct {
	*Service
	ctx   context.Context
	visit *workspace.Visit
	out   Content
	err   error
}

// source is the page that some blocks are from.
type source struct {
	workspace.Page
	embedded bool
}

func (s *Service) content(ctx context.Context, visit *workspace.Visit, page workspace.Page, content *doc.Node) (Content, error) {
	f := &sifting{Service: s, ctx: ctx, visit: visit, out: Content{Embeds: map[*doc.Node]Embed{}, Colours: map[*doc.Node][]highlight.Token{}}}
	opening := content.Opening()
	blocks := slices.DeleteFunc(slices.Clone(content.Body()), func(n *doc.Node) bool { return n == opening && n.Words() == page.Title })
	f.out.Blocks = f.all(blocks, source{Page: page})
	s.colours.fill(ctx, f.out.Blocks, f.out)
	return f.out, f.err
}

func (f *sifting) all(nodes []*doc.Node, from source) (kept []*doc.Node) {
	for _, n := range nodes {
		if n = f.node(n, from); n != nil {
			kept = append(kept, n)
		}
	}
	return kept
}

// node returns nil for what is not shown.
func (f *sifting) node(n *doc.Node, from source) *doc.Node {
	if link, linked := n.Marks.Find(doc.Link); linked {
		n = linkTo(n.WithMarks(n.Marks.Without(link)), f.href(link.Str("href"), from), link.Str("title"))
	}
	if n.Type.HasAttr("tags") {
		n = n.WithMetaOf(doc.New(doc.Paragraph, doc.Attrs{"id": n.ID()})) // tags, priority and lock are the team's own
	}
	switch n.Type {
	case doc.Image, doc.InlineImage:
		return n.WithAttr("src", f.href(n.Str("src"), from)).WithAttr("alt", withoutRemarks(n.Str("alt")))
	case doc.FrontMatter:
		return nil
	case doc.HTMLBlock, doc.InlineHTML:
		return shownSource(n)
	case doc.Mention:
		return n.WithAttr("member", "")
	case doc.WikiLink:
		return f.wikiLink(n, from)
	case doc.Embed:
		return f.embed(n, from)
	case doc.Callout:
		n = n.WithAttr("fold", "") // only the editor can unfold one
	}
	if len(n.Content) == 0 {
		return n
	}
	return n.WithContent(f.all(n.Content, from))
}

func linkTo(n *doc.Node, href, title string) *doc.Node {
	if href == "" {
		return n
	}
	return n.WithMarks(n.Marks.With(doc.NewMark(doc.Link, doc.Attrs{"href": href, "title": title})))
}

// href returns the address under which a visitor reaches something, or nothing.
func (f *sifting) href(text string, from source) string {
	switch to := f.read(text); {
	case to.outside != nil:
		return text
	case to.fileID != "":
		return f.addresses.File(f.visit.Share, from.ID, to.fileID, to.fileName)
	case to.pageID != "" || to.fragment != "":
		if page, shown := f.shown(f.visit.Page(f.ctx, cmp.Or(to.pageID, from.ID))); shown {
			return f.pageHref(page, to.fragment)
		}
	}
	return ""
}

func (f *sifting) pageHref(page workspace.Page, fragment string) string {
	return withFragment(f.addresses.Page(f.visit.Share, page.ID), fragment)
}

func (f *sifting) shown(page workspace.Page, err error) (workspace.Page, bool) {
	if fault.From(err) == nil {
		f.err = cmp.Or(f.err, err)
	}
	return page, err == nil
}

// target finds what a wiki link or an embed names, by address or by title.
func (f *sifting) target(n *doc.Node, from source) (workspace.Destination, bool) {
	to, err := f.visit.Follow(f.ctx, from.ID, n.Lead())
	_, shown := f.shown(to.Page, err)
	return to, shown
}

// wikiLink keeps the words that its author wrote. Only a page of the link adds its title, or can be opened.
func (f *sifting) wikiLink(n *doc.Node, from source) *doc.Node {
	to, shown := f.target(n, from)
	page, fragment, words := to.Page, to.Fragment, n.PlainText()
	if !n.HasOwnWords() && (to.Renamed || f.read(strings.TrimSpace(words)).pageID != "") {
		if words = page.Title; !shown {
			return nil
		}
	}
	switch text := doc.NewText(cmp.Or(words, page.Name()), n.Marks); {
	case shown:
		return linkTo(text, f.pageHref(page, fragment), "")
	case n.Bool("embed") || words == "":
		return nil
	default:
		return text
	}
}

func (f *sifting) embed(n *doc.Node, from source) *doc.Node {
	if card := f.read(n.Str("target")).outside; card != nil && (card.Scheme == "http" || card.Scheme == "https") {
		f.out.Embeds[n] = Embed{Card: card}
		return n
	}
	to, shown := f.target(n, from)
	page, fragment := to.Page, to.Fragment
	if !shown {
		return n.WithAttr("target", "").WithAttr("label", "")
	}
	embed := Embed{Page: page, Href: f.pageHref(page, "")}
	if f.out.Embeds[n] = embed; from.embedded || len(f.out.Embeds) > MaxEmbeds {
		return n
	}
	head, err := f.live.Head(f.ctx, page.ID)
	if f.err = cmp.Or(f.err, err); err != nil {
		return nil
	}
	embed.Excerpt, _ = render.ExcerptOf(head.Page, fragment)
	embed.Href, embed.Excerpt.Blocks = f.pageHref(page, embed.Excerpt.BlockID), f.all(embed.Excerpt.Blocks, source{page, true})
	f.out.Embeds[n] = embed
	return n
}
