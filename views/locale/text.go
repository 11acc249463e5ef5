package locale

import (
	"context"
	"slices"

	"golang.org/x/text/message"

	"stet/domain/fault"
)

// T translates a format and fills it in. Arguments that are a Phrase, fault.Words or a refusal are translated too.
func T(ctx context.Context, format string, args ...any) string {
	return Of(ctx).printer.Sprintf(format, translated(ctx, args)...)
}

// N is T for a sentence about n things, and n is its first argument. The plural is the key.
func N(ctx context.Context, n int, one, many string, args ...any) string {
	if n != 1 {
		one = many
	}
	return Of(ctx).printer.Sprintf(message.Key(many, one), translated(ctx, append([]any{n}, args...))...)
}

// Phrase is text that is written down before its reader's language is known.
type Phrase struct {
	format string
	args   []any
}

// Later makes a Phrase.
func Later(format string, args ...any) Phrase { return Phrase{format, args} }

// In gives the phrase in the context's language. The zero Phrase is empty.
func (p Phrase) In(ctx context.Context) string { return T(ctx, p.format, p.args...) }

// Refusal gives a refusal's message in the context's language.
func Refusal(ctx context.Context, refusal *fault.Error) string {
	format, args := refusal.Wording()
	if _, known := Of(ctx).words[format]; !known {
		return Stored(ctx, refusal.Message)
	}
	return T(ctx, format, args...)
}

func translated(ctx context.Context, args []any) []any {
	args = slices.Clone(args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case string:
			if arg == fault.Untitled {
				args[i] = T(ctx, "Untitled")
			}
		case Phrase:
			args[i] = arg.In(ctx)
		case fault.Words:
			args[i] = Stored(ctx, string(arg))
		case *fault.Error:
			args[i] = Refusal(ctx, arg)
		}
	}
	return args
}
