package mirror

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strings"
	"time"

	"stet/domain/transfer/pagefile"
)

// conflictName matches the files that hold the folder's side of a conflict. They are never pushed.
var conflictName = regexp.MustCompile(`\.conflict-\d{8}-\d{6}(-\d+)?\.md$`)

// keepAside writes a text that Stet did not take beside the file that it was saved as.
func (m *Mirror) keepAside(near, text, why string) error {
	return m.putAside(near, why, func(to string) error { return m.disk.create(to, strings.NewReader(text)) })
}

// moveAside is keepAside for a file as it is.
func (m *Mirror) moveAside(from, near, why string) error {
	return m.putAside(near, why, func(to string) error { return m.disk.move(from, to) })
}

func (m *Mirror) putAside(near, why string, put func(to string) error) error {
	stem := pagefile.Stem(near) + time.Now().Format(".conflict-20060102-150405")
	for to, n := stem+".md", 2; ; to, n = fmt.Sprintf("%s-%d.md", stem, n), n+1 {
		err := put(to)
		if err == nil {
			m.say("%s: conflict: %s. Your side is kept in %s", near, why, to)
		}
		if !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
}
