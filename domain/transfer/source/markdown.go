package source

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"github.com/go-json-experiment/json"

	"stet/domain/doc"
	"stet/domain/markdown"
	"stet/domain/transfer/archive"
	"stet/domain/transfer/pagefile"
)

func (s *Source) bytes(file string) (raw []byte, hash string, err error) {
	raw, err = s.Archive.Find(file).Read(markdown.MaxSource)
	return raw, hashOf(raw), err
}

func hashOf(raw []byte) string {
	sum := sha256.Sum256(raw)
	return hex.EncodeToString(sum[:12])
}

func (s *Source) text(file string) (text, hash string, err error) {
	raw, hash, err := s.bytes(file)
	if err == nil {
		text, err = pagefile.Decode(raw)
	}
	return text, hash, err
}

func (s *Source) readText(page *Page) (*Content, error) {
	text, hash, err := s.text(page.File)
	if err != nil {
		return nil, err
	}
	content, err := markdown.FromText(text)
	return &Content{Page: content, Hash: hash}, err
}

func (s *Source) readMarkdown(page *Page) (c *Content, err error) {
	text, hash, err := s.text(page.File)
	if err != nil {
		return nil, err
	}
	if s.outline || looksLikeOutlines(page.File, text) {
		return s.readOutline(text, hash)
	}
	parse := markdown.Parse
	if c = (&Content{Hash: hash, product: Markdown}); s.Archive.Vault != nil {
		c.product = Obsidian
	}
	if s.lineEnds {
		parse = markdown.ParseLines
	}
	if c.Page, err = parse(text); err != nil {
		return nil, err
	}
	if s.Archive.Vault != nil {
		c.Page = withInlineTags(c.Page)
	}
	front := pagefile.FrontMatterOf(c.Page)
	c.title, c.icon, c.aliases = pagefile.Title(c.Page), front.Text("icon"), front.List("aliases", "alias")
	return c, nil
}

// breaksLines reads a vault's settings. Obsidian shows each line end unless it is told to be strict.
func breaksLines(settings *archive.File) bool {
	if settings == nil {
		return false
	}
	var vault struct {
		Strict bool `json:"strictLineBreaks"`
	}
	raw, err := settings.Read(1 << 20)
	return err != nil || json.Unmarshal(raw, &vault) != nil || !vault.Strict
}

// takeTitle removes the heading with which an export opens a page, as that was never part of its content.
func (c *Content) takeTitle() {
	if heading := c.Page.Opening(); heading != nil {
		c.title = heading.Words()
		c.setBlocks(slices.DeleteFunc(slices.Clone(c.Page.Content), func(block *doc.Node) bool { return block == heading }))
	}
}

func (c *Content) setBlocks(blocks []*doc.Node) {
	if len(blocks) == 0 || blocks[len(blocks)-1].Type == doc.FrontMatter {
		blocks = append(blocks, doc.New(doc.Paragraph, nil))
	}
	c.Page = doc.New(doc.Doc, nil, blocks...)
}
