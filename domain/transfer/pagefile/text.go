// Package pagefile owns a page as a file: its bytes as text, its title and tags, and its name.
//
// It is pure, and may import fault, doc and workspace (for the rule on titles).
package pagefile

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"stet/domain/fault"
)

// Decode reads UTF-8, or UTF-16 with a byte-order mark. It refuses what it would have to guess at.
func Decode(raw []byte) (string, error) {
	text, err := bytes.TrimPrefix(raw, []byte("\uFEFF")), error(nil)
	isUTF8 := utf8.Valid(raw)
	if !isUTF8 {
		text, _, err = transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), raw)
	}
	line := func(at int) int { return 1 + bytes.Count(text[:at], []byte("\n")) }
	if err != nil {
		return "", fault.New(fault.InvalidRequest, "line %d is not UTF-8, nor UTF-16 with a byte-order mark; save the file as UTF-8", line(len(text)))
	}
	if at := bytes.IndexByte(text, 0); at >= 0 {
		return "", fault.New(fault.InvalidRequest,
			"line %d holds a NUL byte, as binary files and UTF-16 without a byte-order mark do; save the file as UTF-8", line(at))
	}
	// Past a byte-order mark nothing is refused, and damage comes out as U+FFFD.
	if at := bytes.IndexRune(text, utf8.RuneError); at >= 0 && !isUTF8 {
		return "", fault.New(fault.InvalidRequest, "line %d holds a damaged character; save the file as UTF-8", line(at))
	}
	return string(text), nil
}
