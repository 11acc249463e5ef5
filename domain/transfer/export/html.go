package export

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"io"
	"mime"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"stet/domain/doc"
	"stet/domain/live"
	"stet/domain/public"
	"stet/domain/render"
	"stet/domain/render/highlight"
	"stet/domain/transfer/layout"
	"stet/domain/transfer/links"
	"stet/domain/transfer/pagefile"
	"stet/domain/workspace"
)

const contentsName = "index.html"

// Sheet is one HTML document: a page, or the list of all.
type Sheet struct {
	Title, Icon   string
	TitleID       string // of the heading that repeats the title, which links may name
	Above, Inside []Entry
	HasMath       bool
	public.Content
}

// Entry is a link to another document of the export.
type Entry struct {
	Title, Icon, Href string
	Inside            []Entry
}

func (e *Export) entry(id, from string) Entry {
	return Entry{Title: e.pages[id].Title, Icon: e.pages[id].Icon, Href: layout.Link(from, e.paths[id], links.Fragment{}, false)}
}

func (e *Export) entriesUnder(parentID, from string, deep bool) (entries []Entry) {
	for _, id := range e.children[parentID] {
		if e.paths[id] == "" {
			continue
		}
		if entries = append(entries, e.entry(id, from)); deep {
			entries[len(entries)-1].Inside = e.entriesUnder(id, from, true)
		}
	}
	return entries
}

func (e *Export) writeHTML(ctx context.Context, page workspace.Page, head *live.State) error {
	file := e.paths[page.ID]
	sheet := Sheet{Title: page.Title, Icon: page.Icon, Inside: e.entriesUnder(page.ID, file, false)}
	for id := page.ParentID; id != ""; id = e.pages[id].ParentID {
		sheet.Above = append([]Entry{e.entry(id, file)}, sheet.Above...)
	}
	if e.bare == nil {
		sheet.Above = append([]Entry{{Title: e.caller.Workspace.Name, Href: layout.Link(file, contentsName, links.Fragment{}, false)}}, sheet.Above...)
	}
	sheet.Embeds, sheet.Colours = map[*doc.Node]public.Embed{}, map[*doc.Node][]highlight.Token{}
	blocks := head.Page.Body()
	if opening := head.Page.Opening(); opening != nil && opening.Words() == page.Title {
		sheet.TitleID = opening.ID()
		blocks = slices.DeleteFunc(slices.Clone(blocks), func(n *doc.Node) bool { return n == opening })
	}
	var err error
	if sheet.Blocks, err = e.finish(ctx, &sheet, page, file, blocks, false); err != nil {
		return err
	}
	return e.writeSheet(ctx, file, head.At.Time(), sheet)
}

// finish does for some blocks of a page what the editor would do in a browser.
func (e *Export) finish(ctx context.Context, sheet *Sheet, source workspace.Page, file string, blocks []*doc.Node, embedded bool) ([]*doc.Node, error) {
	content := doc.New(doc.Doc, nil, blocks...)
	l, err := e.linker(ctx, source, content)
	if err != nil {
		return nil, err
	}
	l.file = file
	footnotes := map[string]string{}
	for _, n := range blocks {
		if n.Type == doc.Footnote && !embedded {
			footnotes[strings.ToLower(n.Str("label"))] = n.ID()
		}
	}
	content = content.Map(func(n *doc.Node) *doc.Node {
		switch n = l.withoutWikiLink(n); n.Type {
		case doc.Embed:
			sheet.Embeds[n] = l.embed(sheet, n, embedded)
			return n
		case doc.CodeBlock:
			sheet.Colours[n], _ = highlight.Tokens(ctx, n.Str("language"), n.PlainText()) // code that is too long stays plain
		case doc.MathBlock, doc.InlineMath:
			sheet.HasMath = true
		case doc.Callout:
			return n.WithAttr("fold", "")
		case doc.FootnoteRef:
			if id := footnotes[strings.ToLower(n.Str("label"))]; id != "" {
				return n.WithMarks(n.Marks.With(doc.NewMark(doc.Link, doc.Attrs{"href": "#" + id})))
			}
		}
		return n.WithAddresses(func(address string) string {
			if target := layout.TargetOf(address, e.BaseURL); target.FileID != "" && address == n.Str("src") {
				return target.Address() // writeSheet puts the picture itself there
			}
			return l.address(address, false)
		})
	})
	return content.Content, l.err
}

// embed shows part of a page of the export, one level deep. Of any other page it shows no content.
func (l *linker) embed(sheet *Sheet, n *doc.Node, embedded bool) public.Embed {
	target := n.Str("target")
	to, found := l.named[target]
	if card, err := url.Parse(target); !found && err == nil && (card.Scheme == "http" || card.Scheme == "https") {
		return public.Embed{Card: card}
	}
	if !found {
		return public.Embed{Page: workspace.Page{Title: target}, Href: "#"}
	}
	embed := public.Embed{Page: to.Page, Href: l.address(layout.Target{PageID: to.Page.ID, Fragment: to.Fragment}.Address(), false)}
	if embedded || l.paths[to.Page.ID] == "" || len(sheet.Embeds) >= public.MaxEmbeds || l.err != nil {
		return embed
	}
	head, err := l.Live.Peek(l.ctx, to.Page.ID)
	if l.err = err; err == nil {
		embed.Excerpt, _ = render.ExcerptOf(head.Page, to.Fragment)
		embed.Excerpt.Blocks, l.err = l.finish(l.ctx, sheet, to.Page, l.file, embed.Excerpt.Blocks, true)
	}
	return embed
}

// The renderer escapes quotes and angle brackets in text, so these match only its own markup.
var picture = regexp.MustCompile(`<img src="(/files/([\w-]+)/[^"]*)"`)

// writeSheet streams each picture into the document, where the renderer wrote its address.
func (e *Export) writeSheet(ctx context.Context, file string, modified time.Time, sheet Sheet) error {
	var drawn bytes.Buffer
	if err := e.Draw(ctx, &drawn, sheet); err != nil {
		return err
	}
	page, done := bytes.ReplaceAll(drawn.Bytes(), []byte(` data-id="`), []byte(` id="`)), 0
	w, err := e.out.open(file, modified, zip.Deflate)
	if err != nil {
		return err
	}
	for _, at := range picture.FindAllSubmatchIndex(page, -1) {
		if _, err := w.Write(page[done:at[2]]); err != nil {
			return err
		}
		if err := e.writePicture(ctx, w, string(page[at[4]:at[5]])); err != nil {
			return err
		}
		done = at[3]
	}
	_, err = w.Write(page[done:])
	return err
}

func (e *Export) writePicture(ctx context.Context, w io.Writer, id string) error {
	file, content, err := e.Workspace.OpenAttachment(ctx, e.caller, id)
	if err != nil {
		return unlessMissing(err)
	}
	defer content.Close()
	kind := "application/octet-stream"
	if links.IsImage(file.Name) {
		kind = cmp.Or(mime.TypeByExtension(pagefile.Extension(file.Name)), kind)
	}
	if _, err := io.WriteString(w, "data:"+kind+";base64,"); err != nil {
		return err
	}
	encoder := base64.NewEncoder(base64.StdEncoding, w)
	_, err = io.Copy(encoder, content)
	return cmp.Or(err, encoder.Close())
}
