package draft

import (
	"slices"

	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/markdown"
)

// RewritePage makes the page read as the Markdown does. Blocks that go on keep
// their ids and metadata.
//
// Markdown cannot say everything: an empty paragraph, a space at the end of a
// cell. So the text is compared with the page's own Markdown, and only what
// differs there is merged into the page.
func (d *Draft) RewritePage(content string) error {
	page := d.Page()
	spoken, err := d.read(markdown.Format(page), page)
	if err != nil {
		spoken = page // it is past Markdown's limits, and can only be replaced
	}
	wanted, err := d.read(content, spoken)
	if err != nil {
		return err
	}
	edit := diff.Compare(spoken, wanted)
	changes := edit.Changes()
	var held []diff.Change
	for i, conflict := range edit.Merge(d.Outline, changes, nil) {
		if conflict != "" {
			held = append(held, changes[i])
		}
	}
	// Nobody else has edited. A conflict is with what Markdown left unsaid, and the text wins.
	edit.Before = doc.NewOutline(d.Page())
	if slices.ContainsFunc(edit.Merge(d.Outline, held, nil), func(c diff.Conflict) bool { return c != "" }) {
		d.Outline = doc.NewOutline(wanted)
	}
	return nil
}

// read parses Markdown as a version of a page.
func (d *Draft) read(content string, like *doc.Node) (*doc.Node, error) {
	page, err := markdown.Parse(content)
	if err != nil {
		return nil, err
	}
	body := page.Body()
	aligned := markdown.KeepSpacing(diff.Align(like.Body(), body), d.Find)
	return page.WithContent(append(aligned, page.Content[len(body):]...)).WithIDs(d.newID), nil
}
