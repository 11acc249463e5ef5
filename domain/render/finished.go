package render

import "stet/domain/doc"

// Finish supplies what the editor would add to blocks in the browser, for a page that has no editor.
type Finish struct {
	// Embed returns the HTML inside an embed, which then does not give its target away.
	Embed func(*doc.Node) []byte
	// Colours returns the spans of a code block's text, whose Tag is their class.
	Colours func(*doc.Node) []Span
}

// Finished is Blocks with a finish.
func Finished(out []byte, blocks []*doc.Node, finish Finish) []byte {
	w := writer{out: out, finishing: &finish}
	w.blocks(blocks, 0)
	return w.out
}

func (w *writer) finishedEmbed(n *doc.Node) {
	w.raw(`<div class="embed"`)
	w.meta(n)
	w.raw(`><div class="embedded">`)
	w.out = append(w.out, w.finishing.Embed(n)...)
	w.raw(`</div></div>`)
}

func (w *writer) colouredCode(n *doc.Node) {
	text, pos := n.PlainText(), 0
	upTo := func(end int) {
		length, units := prefix(text, end-pos)
		w.text(text[:length])
		text, pos = text[length:], pos+units
	}
	for _, span := range w.finishing.Colours(n) {
		upTo(span.From)
		w.raw("<span")
		w.attr("class", span.Tag)
		w.raw(">")
		upTo(span.To)
		w.close("span")
	}
	w.text(text)
}
