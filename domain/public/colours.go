package public

import (
	"context"
	"crypto/sha256"
	"sync"
	"time"

	"stet/domain/doc"
	"stet/domain/render/highlight"
)

const (
	// colourTime is how long one request may spend on colouring code. The next goes on where it ended.
	colourTime = 300 * time.Millisecond
	// maxKeptTokens bounds the memory of colours.
	maxKeptTokens = 500_000
)

// colours remembers how code is coloured, as anyone may ask for a public page again and again.
type colours struct {
	mu     sync.Mutex
	known  map[[sha256.Size]byte][]highlight.Token
	tokens int
}

func (c *colours) fill(ctx context.Context, blocks []*doc.Node, content Content) {
	ctx, cancel := context.WithTimeout(ctx, colourTime)
	defer cancel()
	var visit func([]*doc.Node)
	visit = func(blocks []*doc.Node) {
		for _, n := range blocks {
			if n.Type == doc.CodeBlock {
				content.Colours[n] = c.of(ctx, n.Str("language"), n.PlainText())
			}
			visit(n.Children())
			visit(content.Embeds[n].Excerpt.Blocks)
		}
	}
	visit(blocks)
}

func (c *colours) of(ctx context.Context, language, source string) []highlight.Token {
	key := sha256.Sum256([]byte(language + "\x00" + source))
	c.mu.Lock()
	tokens, known := c.known[key]
	c.mu.Unlock()
	if known || ctx.Err() != nil {
		return tokens
	}
	tokens, _ = highlight.Tokens(ctx, language, source) // code that is too long stays plain
	if ctx.Err() != nil {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.tokens += len(tokens) + 1; c.known == nil || c.tokens > maxKeptTokens {
		c.known, c.tokens = map[[sha256.Size]byte][]highlight.Token{}, len(tokens)
	}
	c.known[key] = tokens
	return tokens
}
