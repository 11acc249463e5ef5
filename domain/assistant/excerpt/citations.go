package excerpt

import (
	"regexp"
	"slices"
	"strings"

	"stet/domain/doc"
	"stet/domain/markdown"
)

// Source is a block that a model was shown.
type Source struct{ PageID, Title, BlockID, Heading string }

func (s Source) address() string { return strings.TrimSuffix(doc.PagePath+s.PageID+"#"+s.BlockID, "#") }

func (s Source) link() string {
	label := s.Title
	if s.Heading != "" && s.Heading != s.Title {
		label += " › " + s.Heading
	}
	marks := doc.Marks{doc.NewMark(doc.Link, doc.Attrs{"href": s.address()})}
	return strings.TrimSpace(markdown.FormatBlocks([]*doc.Node{doc.New(doc.Paragraph, nil, doc.NewText(label, marks))}))
}

// Citations turns the marks in a streaming reply, such as [3], into links to their sources.
// A mark, or a link to a page, that names nothing that the model was shown is dropped.
type Citations struct {
	Sources map[string]Source // by mark

	held   string
	inCode bool
}

// maxHeld is how much text may wait for its closing bracket.
const maxHeld = 400

var (
	bracketed = regexp.MustCompile(`^\[([^\[\]\n]*)\](?:\(([^()\n]*)\))?`)
	unclosed  = regexp.MustCompile(`^\[[^\[\]\n]*(?:\](?:\([^()\n]*)?)?$`)
	likeAMark = regexp.MustCompile(`^(?:\d{1,4}|[A-Z2-7]{12})$`)
)

// Write takes more of the reply, and returns what can be shown of it so far.
func (c *Citations) Write(text string) string { return c.scan(c.held+text, false) }

// Flush returns the rest, at the end of a reply.
func (c *Citations) Flush() string {
	defer func() { c.inCode = false }()
	return c.scan(c.held, true)
}

func (c *Citations) scan(text string, last bool) string {
	var out strings.Builder
	for c.held = ""; text != ""; {
		at := strings.IndexAny(text, "[`")
		if at < 0 {
			at = len(text)
		}
		out.WriteString(text[:at])
		text = text[at:]
		ahead := text[:min(len(text), maxHeld)]
		switch found := bracketed.FindStringSubmatch(ahead); {
		case text == "":
		case !c.inCode && !last && len(text) < maxHeld && unclosed.MatchString(text):
			c.held, text = text, ""
		case !c.inCode && found != nil:
			out.WriteString(c.resolve(found[0], found[1], found[2]))
			text = text[len(found[0]):]
		default:
			c.inCode = c.inCode != (text[0] == '`')
			out.WriteByte(text[0])
			text = text[1:]
		}
	}
	return out.String()
}

func (c *Citations) resolve(whole, label, address string) string {
	if source, known := c.Sources[label]; known {
		return source.link()
	}
	if strings.HasPrefix(address, doc.PagePath) || strings.HasPrefix(address, "#") {
		for _, source := range c.Sources {
			if address == source.address() || address == doc.PagePath+source.PageID {
				return whole
			}
		}
		return label
	}
	var links []string
	for mark := range strings.SplitSeq(strings.ReplaceAll(label, "，", ","), ",") {
		source, known := c.Sources[strings.TrimSpace(mark)]
		if address != "" || !known && !likeAMark.MatchString(strings.TrimSpace(mark)) {
			return whole
		}
		if known && !slices.Contains(links, source.link()) {
			links = append(links, source.link())
		}
	}
	return strings.Join(links, " ")
}
