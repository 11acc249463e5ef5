package ops

import (
	"strings"
	"unicode/utf8"

	"stet/domain/doc"
)

// Listing is what query returns.
type Listing struct {
	DocumentID     string  `json:"document_id"`
	Title          string  `json:"title"`
	Version        int     `json:"version"`
	Blocks         []Block `json:"blocks"`
	BlockCount     int     `json:"block_count"`
	CharacterCount int     `json:"character_count"`
	PlainText      string  `json:"plain_text"`
}

var query = reads("query", "List a page's blocks in order, with their ids, types, text, priority and tags.",
	func(c *call, filter Filter) (*Listing, error) { return c.list(filter) }, schemaOf[onPage](), schemaOf[viewing]())

func (c *call) list(filter Filter) (*Listing, error) {
	if err := filter.check(); err != nil {
		return nil, err
	}
	page, err := c.open()
	if err != nil {
		return nil, err
	}
	listing := &Listing{DocumentID: c.shared.DocumentID, Title: c.title(), Version: c.version()}
	var lines []string
	for b := range doc.NewOutline(page).Root.Descendants() {
		if !filter.picks(b.Node()) {
			continue
		}
		block := listed(b)
		listing.Blocks = append(listing.Blocks, block)
		if listing.CharacterCount += utf8.RuneCountInString(block.Text); block.Text != "" {
			lines = append(lines, block.Text)
		}
	}
	listing.BlockCount, listing.PlainText = len(listing.Blocks), strings.Join(lines, "\n")
	return listing, nil
}
