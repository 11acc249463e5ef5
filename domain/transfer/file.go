package transfer

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"stet/domain/doc"
	"stet/domain/markdown"
	"stet/domain/workspace"
)

// readPage returns the title and content of an entry's file.
func readPage(files fs.FS, e *entry) (Page, error) {
	content, err := readText(files, e.file)
	if err != nil {
		return Page{}, err
	}
	page, err := markdown.Parse(content)
	if err != nil {
		return Page{}, err
	}
	title, err := workspace.Title(titleOf(page))
	if err != nil || title == "" {
		title = e.name
	}
	return Page{Title: title, Content: content}, nil
}

func readText(files fs.FS, file string) (string, error) {
	info, err := fs.Stat(files, file)
	switch {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", errors.New("it is not a regular file")
	case info.Size() > markdown.MaxSource:
		return "", fmt.Errorf("it is larger than %d MiB; split it into pages", markdown.MaxSource>>20)
	}
	raw, err := fs.ReadFile(files, file)
	if err != nil {
		return "", err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), raw)
	refuse := func(at int, cause string) (string, error) {
		return "", fmt.Errorf("line %d %s; save the file as UTF-8", 1+bytes.Count(text[:at], []byte("\n")), cause)
	}
	if err != nil {
		return refuse(len(text), "is not UTF-8, nor UTF-16 with a byte-order mark")
	}
	if at := bytes.IndexByte(text, 0); at >= 0 {
		return refuse(at, "holds a NUL byte, as binary files and UTF-16 without a byte-order mark do")
	}
	// Past a byte-order mark nothing is refused, and damage comes out as U+FFFD.
	if at := bytes.IndexRune(text, utf8.RuneError); at >= 0 && !utf8.Valid(raw) {
		return refuse(at, "holds a damaged character")
	}
	return string(text), nil
}

// titleOf returns the title in a page's front matter, or else its opening level-1 heading, or else nothing.
func titleOf(page *doc.Node) string {
	title := ""
	if first := page.Content[0]; first.Type == doc.FrontMatter {
		title = strings.TrimSpace(yamlTitle(first.PlainText()))
	}
	if heading := page.Opening(); title == "" && heading != nil {
		title = heading.PlainText()
	}
	return strings.Join(strings.Fields(title), " ")
}

// yamlTitle reads nodes, not values, so that aliases are never expanded.
func yamlTitle(source string) string {
	var root yaml.Node
	if yaml.Unmarshal([]byte(source), &root) != nil || len(root.Content) == 0 || root.Content[0].Kind != yaml.MappingNode {
		return ""
	}
	for pairs := root.Content[0].Content; len(pairs) >= 2; pairs = pairs[2:] {
		if value := pairs[1]; pairs[0].Value == "title" && value.Kind == yaml.ScalarNode && value.Tag != "!!null" {
			return value.Value
		}
	}
	return ""
}
