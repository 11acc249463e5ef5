package pagefile

import (
	"net/url"
	"path"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Extension returns a file's extension in lower case, with its dot.
func Extension(file string) string { return strings.ToLower(path.Ext(file)) }

// IsMarkdown reports whether a file's name is that of Markdown.
func IsMarkdown(file string) bool {
	extension := Extension(file)
	return extension == ".md" || extension == ".markdown"
}

// notionPage matches the file or folder of a Notion page with a title such as ".NET".
var notionPage = regexp.MustCompile(`^\.[^_#].* [0-9a-f]{32}(?:_all)?(?:\.\w+)?$`)

// IsHidden reports whether a file or folder of this name belongs to a tool, and not to the pages.
func IsHidden(name string) bool {
	return strings.HasPrefix(name, ".") && !notionPage.MatchString(name) || name == "__MACOSX" || name == "node_modules" || name == "Thumbs.db" || name == "desktop.ini"
}

// Stem returns a path without its extension, which is also the folder of that page's children.
func Stem(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

// escaped matches the percent escapes of the characters that a file's name cannot hold on every system: " % * . / : < > ? \ |
var escaped = regexp.MustCompile(`%(?:2[25AEF]|3[ACEF]|[57]C)`)

// Named returns the title that the last step of a path stands for. Pass a file's Stem.
func Named(stem string) string {
	return escaped.ReplaceAllStringFunc(norm.NFC.String(path.Base(stem)), func(escape string) string {
		character, _ := url.PathUnescape(escape) // the pattern matches only sound escapes
		return character
	})
}

// Fold returns one key for all the spellings of a path that some file system takes for the same.
func Fold(file string) string { return strings.ToLower(norm.NFC.String(file)) }
