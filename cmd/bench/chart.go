package main

import (
	"errors"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var figuresPlace = regexp.MustCompile(`(?s)(<!-- figures -->\n).*(<!-- end of figures -->)`)

// writeFigures puts the table between the two comments of a Markdown file, and the chart beside the file.
func writeFigures(file, figures string, rows []row) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	at := figuresPlace.FindSubmatchIndex(text)
	if at == nil {
		return fmt.Errorf("%s lacks the comments <!-- figures --> and <!-- end of figures -->", file)
	}
	picture := strings.TrimSuffix(file, ".md") + ".svg"
	figures = fmt.Sprintf("![Stet's share of what its peers take](%s)\n\n%s", filepath.Base(picture), figures)
	return errors.Join(
		os.WriteFile(file, slices.Concat(text[:at[3]], []byte(figures), text[at[4]:]), 0o600),
		os.WriteFile(picture, []byte(chart(rows)), 0o600))
}

const chartStyle = `<style>
text { font: 13px system-ui, sans-serif; fill: #1f2328 } .note { font-size: 12px; fill: #59636e }
.paper { fill: #fff } .peer { fill: #e4e7eb } .met { fill: #1a7f4b } .missed { fill: #c2570c } .target { stroke: #1f2328 }
@media (prefers-color-scheme: dark) {
text { fill: #e6e8eb } .note { fill: #9ba4ae } .paper { fill: #16181d } .peer { fill: #30353d } .met { fill: #3fb57a } .missed { fill: #f0883e } .target { stroke: #e6e8eb }
}
</style>`

// chart draws each row that has a target against a measured peer, as Stet's share of the peer's figure.
func chart(rows []row) string {
	const width, top, pitch, left, full = 820, 56, 42, 16, 420
	rows = slices.DeleteFunc(slices.Clone(rows), func(r row) bool {
		return len(r.stet) == 0 || r.target.ofPeer == 0 || !slices.Contains(rivals, r.peer.name)
	})
	var svg strings.Builder
	height := top + pitch*len(rows)
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img">`+"\n", width, height)
	fmt.Fprintf(&svg, "<title>Stet beside its peers</title>\n%s\n"+`<rect class="paper" width="100%%" height="100%%"/>`+"\n", chartStyle)
	fmt.Fprintf(&svg, `<text class="note" x="%d" y="24">The grey bar is the peer, the coloured bar is Stet, and the tick is the target. Shorter is better.</text>`+"\n", left)
	for i, r := range rows {
		y, verdict, missed := top+pitch*i, "met", ""
		if !r.met() {
			verdict, missed = "missed", ", missed"
		}
		fmt.Fprintf(&svg, `<text x="%d" y="%d">%s</text>`, left, y, html.EscapeString(r.work))
		fmt.Fprintf(&svg, `<rect class="peer" x="%d" y="%d" width="%d" height="12"/>`, left, y+7, full)
		fmt.Fprintf(&svg, `<rect class="%s" x="%d" y="%d" width="%.0f" height="12"/>`, verdict, left, y+7, full*min(r.ratio(), 1))
		fmt.Fprintf(&svg, `<path class="target" d="M%.0f %dv18"/>`, left+full*r.target.ofPeer, y+4)
		fmt.Fprintf(&svg, `<text class="note" x="%d" y="%d">%.2f×%s: %s, %s %s</text>`+"\n",
			left+full+12, y+17, r.ratio(), missed, r.amount(r.stet.median()), r.peer.name, r.amount(r.peer.samples.median()))
	}
	return svg.String() + "</svg>\n"
}
