package links

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"stet/domain/transfer/pagefile"
)

// Folder finds the files that addresses name. It knows only the paths that it was given, so no address leads out of it.
type Folder struct {
	// IsVault lets an ordinary link give any ending of a path, as Obsidian does. Otherwise only a name that one file alone has will do.
	IsVault bool

	shared map[string]bool   // folded names
	exact  map[string]string // by path with composed accents
	folded map[string]string
	ending map[string]string // by each folded ending of a path, the file nearest the top
}

// NewFolder takes the paths of files, parted by slashes. The path of a folder that is a page may be among them.
func NewFolder(paths ...string) *Folder {
	f := &Folder{shared: map[string]bool{}, exact: map[string]string{}, folded: map[string]string{}, ending: map[string]string{}}
	for _, file := range paths {
		f.Add(file)
	}
	return f
}

// Add makes one more path known.
func (f *Folder) Add(file string) {
	folded := pagefile.Fold(file)
	f.exact[norm.NFC.String(file)] = file
	if _, taken := f.folded[folded]; !taken {
		f.folded[folded] = file
	}
	if other, taken := f.ending[path.Base(folded)]; taken && other != file {
		f.shared[path.Base(folded)] = true
	}
	for ending, more := folded, true; more; _, ending, more = strings.Cut(ending, "/") {
		if other, taken := f.ending[ending]; !taken || strings.Count(file, "/") < strings.Count(other, "/") {
			f.ending[ending] = file
		}
	}
}

// Alias lets a name stand for a file, unless it is some file's own.
func (f *Folder) Alias(name, file string) {
	if _, taken := f.named(name); !taken {
		f.ending[pagefile.Fold(name)] = file
	}
}

var scheme = regexp.MustCompile(`^(?:[A-Za-z][A-Za-z0-9+.-]*:|//)`)

// IsOutside reports whether an address has a scheme or a host, and so names no file.
func IsOutside(address string) bool { return scheme.MatchString(address) }

// Find returns the file that the address of a link or image in the file from names, and the address's fragment.
// A path that starts with a slash starts at the top, or at any folder on the way down to from.
func (f *Folder) Find(from, address string) (file, fragment string, found bool) {
	written, fragment, _ := strings.Cut(address, "#")
	if fragment = Unescape(fragment); written == "" {
		return from, fragment, true
	}
	bare, _, _ := strings.Cut(written, "?")
	for _, name := range slices.Compact([]string{Unescape(bare), written, strings.ReplaceAll(Unescape(bare), `\`, "/")}) {
		if file, found = f.relative(from, name); found {
			return file, fragment, true
		}
	}
	if address != bare { // a hash sign may be part of a name
		if file, found = f.relative(from, Unescape(address)); found {
			return file, "", true
		}
	}
	file, found = f.named(Unescape(bare))
	if !found || !f.IsVault && (strings.Contains(bare, "/") || f.shared[path.Base(pagefile.Fold(file))]) {
		return "", fragment, false
	}
	return file, fragment, true
}

// FindNamed is Find for the target of a wikilink or embed: any ending of a path, with or without ".md".
func (f *Folder) FindNamed(from, target string) (file, fragment string, found bool) {
	name, fragment, _ := strings.Cut(target, "#")
	// Of "Chapter#Section", the section is meant.
	fragment = strings.TrimSpace(fragment[strings.LastIndex(fragment, "#")+1:])
	if name = strings.TrimSpace(name); name == "" {
		return from, fragment, true
	}
	if file, found = f.at(path.Join(path.Dir(from), name), ".md", ""); !found {
		if file, found = f.named(strings.TrimPrefix(name, "/")); !found {
			file, found = f.relative(from, name)
		}
	}
	return file, fragment, found
}

func (f *Folder) named(name string) (string, bool) {
	name = pagefile.Fold(name)
	for _, extension := range []string{".md", ".markdown", ""} {
		if file, found := f.ending[name+extension]; found {
			return file, true
		}
	}
	return "", false
}

// spellings are what sites made from Markdown leave off an address.
var spellings = []string{".md", "/README.md", "/index.md", "", ".markdown"}

func (f *Folder) relative(from, name string) (string, bool) {
	if !strings.HasPrefix(name, "/") {
		return f.at(path.Join(path.Dir(from), name), spellings...)
	}
	top := ""
	for step := range strings.SplitSeq(from, "/") {
		if file, found := f.at(path.Join(".", top, name[1:]), spellings...); found {
			return file, true
		}
		top = path.Join(top, step)
	}
	return "", false
}

func (f *Folder) at(file string, endings ...string) (string, bool) {
	file = norm.NFC.String(file)
	if found, is := f.exact[file]; is && path.Ext(file) != "" {
		return found, true
	}
	for _, ending := range endings {
		spelled := strings.TrimPrefix(file+ending, "./")
		if found, is := f.exact[spelled]; is {
			return found, true
		}
		if found, is := f.folded[strings.ToLower(spelled)]; is {
			return found, true
		}
	}
	return "", false
}

// Unescape undoes percent escapes once. It takes a stray percent sign as it is, and bytes that are not UTF-8.
func Unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil && utf8.ValidString(plain) {
		return plain
	}
	return strings.ReplaceAll(text, "%20", " ")
}
