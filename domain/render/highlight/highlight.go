// Package highlight owns the colours of code: it says which ranges of a source are keywords, strings and so on.
//
// It may import fault and doc.
package highlight

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"stet/domain/doc"
	"stet/domain/fault"
)

// MaxSource is the most code that is highlighted at once, in bytes.
const MaxSource = 128 << 10

// Token is a range of a source, counted in UTF-16 units as the editor counts.
type Token struct {
	From int    `json:"from"`
	To   int    `json:"to"`
	Kind string `json:"kind"`
}

// A lexer cannot be interrupted within a token. This keeps slow ones from taking every core.
var lexing = make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2))

// Tokens returns the coloured ranges of source, in order. When ctx ends it returns those found so far.
// info is what follows a code fence; in an unknown language nothing is coloured.
func Tokens(ctx context.Context, info, source string) ([]Token, error) {
	switch {
	case len(source) > MaxSource:
		return nil, fault.New(fault.TooLarge, "at most %d KiB of code is highlighted at once", MaxSource>>10)
	case !utf8.ValidString(source):
		return nil, fault.New(fault.InvalidRequest, "the code is not valid UTF-8")
	}
	select {
	case lexing <- struct{}{}:
	case <-ctx.Done():
		return nil, nil
	}
	found := make(chan Token, 256)
	go func() {
		defer func() {
			_ = recover() // chroma panics where a lexer fails; the rest of the code then stays plain
			close(found)
			<-lexing
		}()
		lex(ctx, lexerFor(info), source, found)
	}()
	var tokens []Token
	for {
		select {
		case token, more := <-found:
			if !more {
				return tokens, nil
			}
			if last := len(tokens) - 1; last >= 0 && tokens[last].To == token.From && tokens[last].Kind == token.Kind {
				tokens[last].To = token.To
			} else {
				tokens = append(tokens, token)
			}
		case <-ctx.Done():
			return tokens, nil
		}
	}
}

func lex(ctx context.Context, lexer chroma.Lexer, source string, found chan<- Token) {
	if lexer == nil {
		return
	}
	// The default options would rewrite line ends, and so shift every range.
	next, err := lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, source+"\n")
	if err != nil {
		return
	}
	for from, end := 0, doc.TextSize(source); from < end && ctx.Err() == nil; {
		token := next()
		if token == chroma.EOF {
			return
		}
		to := min(from+doc.TextSize(token.Value), end)
		if kind := kindOf(token.Type); kind != "" && to > from {
			select {
			case found <- Token{from, to, kind}:
			case <-ctx.Done():
			}
		}
		from = to
	}
}

// lexerFor reads the language in such strings as "go", "rust,ignore" and "{.python .input}".
func lexerFor(info string) chroma.Lexer {
	name := strings.TrimLeft(info, "{. ")
	if end := strings.IndexAny(name, " ,:{}"); end >= 0 {
		name = name[:end]
	}
	if find := lexersByName()[strings.ToLower(name)]; find != nil {
		return find()
	}
	return nil
}

// lexersByName spares the registry's search, which tries every file pattern on a name that is no alias.
var lexersByName = sync.OnceValue(func() map[string]func() chroma.Lexer {
	byName := map[string]func() chroma.Lexer{}
	for _, lexer := range lexers.GlobalLexerRegistry.Lexers {
		config := lexer.Config()
		for _, name := range slices.Concat(config.Filenames, config.Aliases, []string{config.Name}) {
			name = strings.TrimPrefix(name, "*.")
			byName[strings.ToLower(name)] = sync.OnceValue(func() chroma.Lexer { return lexers.Get(name) })
		}
	}
	return byName
})

var kinds = map[chroma.TokenType]string{
	chroma.Keyword: "keyword", chroma.OperatorWord: "keyword", chroma.CommentPreproc: "keyword",
	chroma.KeywordType: "type", chroma.NameClass: "type", chroma.NameException: "type", chroma.NameBuiltin: "type",
	chroma.NameFunction: "function", chroma.NameDecorator: "function", chroma.GenericHeading: "function", chroma.GenericSubheading: "function",
	chroma.NameTag: "name", chroma.NameAttribute: "name", chroma.NameVariable: "name", chroma.NameProperty: "name",
	chroma.LiteralNumber: "constant", chroma.KeywordConstant: "constant", chroma.NameConstant: "constant", chroma.LiteralDate: "constant",
	chroma.LiteralString: "string", chroma.CommentPreprocFile: "string", chroma.GenericInserted: "string",
	chroma.Comment: "comment", chroma.GenericPrompt: "comment", chroma.GenericDeleted: "deleted",
}

func kindOf(t chroma.TokenType) string {
	return cmp.Or(kinds[t], kinds[t.SubCategory()], kinds[t.Category()])
}

// Language is one that can be highlighted. Its first alias is what a code fence calls it.
type Language struct {
	Name    string   `json:"name"`
	Aliases []string `json:"aliases"`
}

// Languages lists them by name.
func Languages() []Language {
	var all []Language
	for _, lexer := range lexers.GlobalLexerRegistry.Lexers {
		if config := lexer.Config(); len(config.Aliases) > 0 {
			all = append(all, Language{config.Name, config.Aliases})
		}
	}
	slices.SortFunc(all, func(a, b Language) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	return all
}
