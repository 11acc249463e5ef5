package views

import (
	"context"
	"io"
	"strconv"
	"strings"

	"github.com/a-h/templ"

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
