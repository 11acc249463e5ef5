package views

import (
	"context"
	"strings"

	"stet/domain/doc"
	"stet/domain/markdown"
	"stet/domain/ops"
	"stet/domain/workspace"
	"stet/views/locale"
)

// starters are the templates that every workspace has.
var starters = []struct {
	key, icon   string
	name, about locale.Phrase
}{
	{"meeting", "🗓️", later("Meeting notes"), later("Agenda, decisions and who does what next.")},
	{"decision", "⚖️", later("Decision record"), later("The options that were weighed, and why one was chosen.")},
	{"project", "🎯", later("Project plan"), later("Goal, scope, milestones and risks.")},
	{"incident", "🚨", later("Incident report"), later("Impact, timeline, causes and what will change.")},
}

// Starter is a built-in template in one language. The first line of its source is the title.
type Starter struct{ icon, source string }

// StarterCalled finds a built-in template in the reader's language.
func StarterCalled(ctx context.Context, key string) (Starter, bool) {
	for _, s := range starters {
		if s.key == key {
			return Starter{s.icon, locale.Of(ctx).Page(key)}, true
		}
	}
	return Starter{}, false
}

// Filled is the page to make of it. A name is filled in as text, never read as Markdown.
func (s Starter) Filled(caller workspace.Caller, today string) (ops.NewPage, error) {
	caller.Member.Name = strings.TrimSpace(markdown.FormatBlocks([]*doc.Node{doc.New(doc.Paragraph, nil, doc.NewText(caller.Member.Name, nil))}))
	fills, err := ops.Placeholders(caller, today)
	if err != nil {
		return ops.NewPage{}, err
	}
	title, content, _ := strings.Cut(fills.Replace(s.source), "\n")
	return ops.NewPage{Title: title, Content: content, Icon: s.icon}, nil
}
