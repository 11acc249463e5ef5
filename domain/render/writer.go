package render

type writer struct {
	out       []byte
	spans     []Span // those not yet passed, in order
	finishing *Finish
}

// A parser would turn a bare carriage return into a line feed, and drop a NUL.
var escapes = [256]string{
	'&': "&amp;", '<': "&lt;", '>': "&gt;", '"': "&#34;", '\'': "&#39;", '\r': "&#13;", 0: "\uFFFD",
}

func (w *writer) raw(html string) { w.out = append(w.out, html...) }

func (w *writer) text(text string) {
	done := 0
	for i := range len(text) {
		if escape := escapes[text[i]]; escape != "" {
			w.out = append(append(w.out, text[done:i]...), escape...)
			done = i + 1
		}
	}
	w.raw(text[done:])
}

func (w *writer) open(tag string)  { w.out = append(append(append(w.out, '<'), tag...), '>') }
func (w *writer) close(tag string) { w.out = append(append(append(w.out, "</"...), tag...), '>') }

// finish ends an opening tag, and writes the element's text and its closing tag.
func (w *writer) finish(text, tag string) {
	w.raw(">")
	w.text(text)
	w.close(tag)
}

func (w *writer) attr(name, value string) {
	w.out = append(append(append(w.out, ' '), name...), `="`...)
	w.text(value)
	w.raw(`"`)
}

// optional leaves out an attribute whose value is empty.
func (w *writer) optional(name, value string) {
	if value != "" {
		w.attr(name, value)
	}
}

func (w *writer) flag(name string, on bool) {
	if on {
		w.attr(name, "")
	}
}
