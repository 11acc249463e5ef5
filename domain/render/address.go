package render

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"stet/domain/doc"
)

var (
	linkSchemes   = []string{"http", "https", "mailto", "tel"}
	loadableImage = regexp.MustCompile(`^(?:/files/|/s/\w+/\w+/files/|(?i:https:|data:image/(?:png|jpeg|gif|webp)[;,]))`)
)

func (w *writer) link(mark doc.Mark) {
	w.raw("<a")
	if href := mark.Str("href"); safeLink(href) {
		w.attr("href", href)
	}
	w.optional("title", mark.Str("title"))
	w.raw(">")
}

// safeLink reports whether an address is relative or has a harmless scheme.
// Browsers skip some spaces and control characters in a scheme, so this skips them all.
func safeLink(href string) bool {
	scheme := make([]byte, 0, 16)
	for _, b := range []byte(href) {
		switch lower := b | 0x20; {
		case b <= ' ' || b == 0x7F:
		case lower >= 'a' && lower <= 'z':
			scheme = append(scheme, lower)
		case len(scheme) == 0:
			return true
		case b == ':':
			return slices.Contains(linkSchemes, string(scheme))
		case b >= '0' && b <= '9' || b == '+' || b == '-' || b == '.':
			scheme = append(scheme, b)
		default:
			return true
		}
	}
	return true
}

// image writes an image, or a placeholder if the page's policy would not let it load.
func (w *writer) image(n *doc.Node) {
	src, alt := n.Str("src"), n.Str("alt")
	if loadableImage.MatchString(src) {
		w.raw("<img")
		w.attr("src", src)
		w.attr("alt", alt)
		w.optional("title", n.Str("title"))
		w.raw(">")
		return
	}
	if alt == "" && !strings.HasPrefix(src, "data:") {
		_, alt = path.Split(src)
	}
	w.raw(`<span class="missing-image"`)
	w.optional("title", n.Str("title"))
	w.finish(alt, "span")
}
