package llm

import (
	"strings"
	"unicode"
)

const thinkOpen, thinkClose = "<think>", "</think>"

// thinkFilter passes a reply's text on, without the reasoning that some servers
// leave at its start in <think> tags. Later tags are text: a page may be about them.
type thinkFilter struct {
	onText   func(string)
	text     strings.Builder
	held     string // what may yet turn out to be part of a tag
	thinking bool
}

func (f *thinkFilter) write(piece string) {
	f.held += piece
	for f.text.Len() == 0 {
		if f.thinking {
			_, after, closed := strings.Cut(f.held, thinkClose)
			if !closed {
				f.held = f.held[max(0, len(f.held)-len(thinkClose)):]
				return
			}
			f.held, f.thinking = after, false
		}
		f.held = strings.TrimLeftFunc(f.held, unicode.IsSpace)
		if strings.HasPrefix(thinkOpen, f.held) && f.held != thinkOpen {
			return
		}
		if f.held, f.thinking = strings.CutPrefix(f.held, thinkOpen); !f.thinking {
			break
		}
	}
	f.flush()
}

func (f *thinkFilter) flush() {
	if f.held != "" && f.onText != nil {
		f.onText(f.held)
	}
	f.text.WriteString(f.held)
	f.held = ""
}

// end returns the whole text.
func (f *thinkFilter) end() string {
	if !f.thinking {
		f.flush()
	}
	return f.text.String()
}
