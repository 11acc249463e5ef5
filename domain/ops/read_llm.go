package ops

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"

	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/markdown"
)

type formatParams struct {
	Format string `json:"format,omitempty" enum:"markdown plain structured" jsonschema:"By default markdown. structured is JSON with each block's id and Markdown."`
	Filter
	MaxChars        int    `json:"max_chars,omitempty" jsonschema:"Stop at the last whole block that fits; if none does, the first is cut. 0 is no limit."`
	IncludeMetadata bool   `json:"include_metadata,omitempty" jsonschema:"Give each block's id, type, priority and tags."`
	FromBlockID     string `json:"from_block_id,omitempty" jsonschema:"Go on from this block: the next_block_id of a truncated reply."`
}

type formatted struct {
	Title     string `json:"title"`
	Version   int    `json:"version"`
	Content   string `json:"content"`
	Truncated bool   `json:"truncated"`
	// What was cut off.
	BlocksLeft  int    `json:"blocks_left,omitzero"`
	NextBlockID string `json:"next_block_id,omitzero"`
	CutBlockID  string `json:"cut_block_id,omitzero"`
}

var formatForLLM = reads("format_for_llm", "Read a page, or just its blocks of some types, tags or priority, as text for a model.",
	func(c *call, p formatParams) (*formatted, error) {
		write := map[string]func([]*doc.Block) string{
			"markdown": p.markdown, "plain": p.plain, "structured": structured,
		}[cmp.Or(p.Format, "markdown")]
		if p.MaxChars < 0 {
			return nil, fault.New(fault.InvalidRequest, "max_chars cannot be negative; 0 is no limit")
		}
		if err := p.check(); err != nil {
			return nil, err
		}
		page, err := c.open()
		if err != nil {
			return nil, err
		}
		blocks := p.pick(nil, doc.NewOutline(page).Root)
		if p.FromBlockID != "" {
			from := slices.IndexFunc(blocks, func(b *doc.Block) bool { return b.ID == p.FromBlockID })
			if from < 0 {
				return nil, fault.New(fault.BlockNotFound, "no block %.40q passes the filter; leave out from_block_id to start again", p.FromBlockID)
			}
			blocks = blocks[from:]
		}
		result := &formatted{Title: c.title(), Version: c.version(), Content: write(blocks)}
		if p.MaxChars > 0 && utf8.RuneCountInString(result.Content) > p.MaxChars {
			fits := sort.Search(min(len(blocks), p.MaxChars), func(n int) bool { return utf8.RuneCountInString(write(blocks[:n+1])) > p.MaxChars })
			fits = min(fits, max(len(blocks)-1, 0))
			if result.Content, result.Truncated = write(blocks[:fits]), true; fits == 0 && len(blocks) > 0 {
				// Or a reader who goes on from next_block_id would never get past it.
				if result.CutBlockID, fits = blocks[0].ID, 1; p.Format != "structured" {
					text := []rune(write(blocks[:1]))
					result.Content = string(text[:min(len(text), p.MaxChars)])
				}
			}
			if result.BlocksLeft = len(blocks) - fits; fits < len(blocks) {
				result.NextBlockID = blocks[fits].ID
			}
		}
		return result, nil
	}, schemaOf[onPage](), schemaOf[viewing]())

// pick lists the blocks that pass the filter. A table that passes brings its rows, as it has no text of its own.
func (p formatParams) pick(picked []*doc.Block, root *doc.Block) []*doc.Block {
	for b := range root.Descendants() {
		if p.picks(b.Node()) || b.Type() == doc.TableRow && p.picks(b.Parent.Node()) {
			picked = append(picked, b)
		}
	}
	return picked
}

func (p formatParams) markdown(blocks []*doc.Block) string {
	nodes, tops := doc.Nest(blocks)
	if !p.IncludeMetadata {
		return markdown.FormatBlocks(nodes)
	}
	parts := make([]string, len(nodes))
	for i := range nodes {
		parts[i] = "<!-- " + strings.ReplaceAll(metadata(tops[i]), "--", "-\\-") + " -->\n" + markdown.FormatBlocks(nodes[i:i+1])
	}
	return strings.Join(parts, "\n\n")
}

func (p formatParams) plain(blocks []*doc.Block) string {
	var lines []string
	for _, b := range blocks {
		if text := b.Text(); p.IncludeMetadata {
			lines = append(lines, "["+metadata(b)+"] "+text)
		} else if text != "" {
			lines = append(lines, text)
		}
	}
	return strings.Join(lines, "\n")
}

func metadata(b *doc.Block) string {
	block := listed(b)
	text := fmt.Sprintf("id=%s type=%s priority=%s", block.ID, block.Type, block.Priority)
	if len(block.Tags) > 0 {
		text += fmt.Sprintf(" tags=%q", strings.Join(block.Tags, ","))
	}
	return text
}

func structured(blocks []*doc.Block) string {
	type line struct {
		ID       string   `json:"id"`
		ParentID string   `json:"parent_id,omitempty"`
		Type     string   `json:"type"`
		Priority string   `json:"priority,omitempty"`
		Tags     []string `json:"tags,omitempty"`
		Locked   bool     `json:"locked,omitzero"`
		Markdown string   `json:"markdown,omitempty"`
	}
	lines := make([]string, len(blocks))
	for i, b := range blocks {
		block := listed(b)
		l := line{ID: b.ID, ParentID: b.Parent.ID, Type: block.Type, Tags: block.Tags, Locked: block.Locked}
		if block.Priority != "normal" {
			l.Priority = block.Priority
		}
		if b.Type() != doc.Table {
			l.Markdown = markdown.FormatBlocks([]*doc.Node{b.Own()})
		}
		text, _ := json.Marshal(l) // strings of a page are valid UTF-8
		lines[i] = string(text)
	}
	return "[" + strings.Join(lines, ",\n") + "]"
}
