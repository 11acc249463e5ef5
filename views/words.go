package views

import (
	"context"
	"io"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/a-h/templ"

	"stet/domain/fault"
	"stet/domain/store"
	"stet/domain/workspace"
	"stet/views/locale"
)

var (
	t     = locale.T
	tn    = locale.N
	later = locale.Later
)

// rich is a translated sentence that holds markup: each %s stands for a component.
func rich(format string, parts ...templ.Component) templ.Component {
	const mark = "\x00"
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		slots := make([]any, len(parts))
		for i := range slots {
			slots[i] = mark + strconv.Itoa(i) + mark
		}
		var pieces []templ.Component
		for i, piece := range strings.Split(t(ctx, format, slots...), mark) {
			if slot, err := strconv.Atoi(piece); i%2 == 1 && err == nil {
				pieces = append(pieces, parts[slot])
			} else {
				pieces = append(pieces, plainText(piece))
			}
		}
		return templ.Join(pieces...).Render(ctx, w)
	})
}

// sentence makes a domain's message, which may be quoted within another, stand alone in the reader's language.
func sentence(ctx context.Context, text string) string {
	if text = strings.TrimRight(locale.Stored(ctx, text), ".。"); text == "" {
		return ""
	}
	_, size := utf8.DecodeRuneInString(text)
	return t(ctx, "%s.", initial(text)+text[size:])
}

// listed joins names as the language does.
func listed(ctx context.Context, names []string) string { return strings.Join(names, t(ctx, ", ")) }

// titled is what a page with that title is called.
func titled(ctx context.Context, title string) string {
	if title == "" || title == fault.Untitled {
		return t(ctx, "Untitled")
	}
	return title
}

func ago(ctx context.Context, moment store.Time) string {
	switch age := time.Since(moment.Time()); {
	case age < time.Minute:
		return t(ctx, "just now")
	case age < time.Hour:
		return tn(ctx, int(age.Minutes()), "%d minute ago", "%d minutes ago")
	case age < 48*time.Hour:
		return tn(ctx, int(age.Hours()), "%d hour ago", "%d hours ago")
	case age < 30*24*time.Hour:
		return tn(ctx, int(age.Hours()/24), "%d day ago", "%d days ago")
	}
	return t(ctx, "on %s", date(ctx, moment))
}

func date(ctx context.Context, moment store.Time) string {
	return moment.Time().Format(t(ctx, "2 Jan 2006"))
}

func onBehalf(ctx context.Context, agent, member string) string {
	if agent == "" {
		return t(ctx, "Suggested by %s", member)
	}
	if agent == workspace.AssistantName {
		agent = t(ctx, "Assistant")
	}
	return t(ctx, "%s, for %s", agent, member)
}

var roleNames = map[workspace.Role]locale.Phrase{
	workspace.Admin: later("Admin"), workspace.Editor: later("Editor"), workspace.Commenter: later("Commenter"), workspace.Viewer: later("Viewer"),
}
