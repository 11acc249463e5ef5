// Package archive owns the files that an import is sent: loose, as a folder, or in zips within zips.
// They all lie in one scratch file and are read from there, so no name that was sent ever names a file on disk.
//
// It may import fault and pagefile.
package archive

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"stet/domain/fault"
	"stet/domain/transfer/pagefile"
)

// Limits of one import.
const (
	MaxUpload   = 4 << 30 // bytes sent
	MaxUnpacked = 8 << 30
	MaxFiles    = 100_000
	MaxZipDepth = 3  // zips within zips
	MaxFolders  = 60 // folders within folders
	maxPath     = 2048
)

// Scratch is the file that holds what was sent.
type Scratch interface {
	io.Writer
	io.ReaderAt
}

// Archive is a set of files by path.
type Archive struct {
	Name    string  // of the folder, zip or file that was sent; empty for several
	Files   []*File // in the order in which they came
	Refused []Refusal
	Hidden  []string // Markdown in zips that was left out for the dot before its name
	Vault   *File    // the settings of an Obsidian vault, which is the one hidden file that matters

	scratch  Scratch
	buffer   *bufio.Writer // for the scratch file, as a form comes in small pieces
	end      int64         // of the scratch file
	seen     int           // files, with those left out
	unpacked int64
	byPath   map[string]*File
	folders  map[string]bool
}

// Refusal is a file that is left out.
type Refusal struct {
	Path  string
	Cause *fault.Error
}

// File is one file. Its path is clean and relative, with composed accents and no hidden step.
type File struct {
	Path    string
	Size    int64
	Comment string // of its entry in a zip

	open    func() (io.ReadCloser, error)
	section *io.SectionReader // if it lies in the scratch file as it is
}

// New starts an empty archive.
func New(name string, scratch Scratch) *Archive {
	buffer := bufio.NewWriterSize(struct{ io.Writer }{scratch}, 128<<10) // a file's own ReadFrom would pass it by
	return &Archive{Name: name, scratch: scratch, buffer: buffer, byPath: map[string]*File{}, folders: map[string]bool{}}
}

// Add copies a file in. An error ends the upload; a file that is only left out goes to Refused.
func (a *Archive) Add(name string, content io.Reader) error {
	section, err := a.spool(io.LimitReader(content, MaxUpload-a.end+1))
	if err != nil {
		return err
	}
	if a.end > MaxUpload {
		return TooLarge()
	}
	return a.add(name, &File{Size: section.Size(), section: section, open: func() (io.ReadCloser, error) {
		return io.NopCloser(io.NewSectionReader(section, 0, section.Size())), nil
	}})
}

// TooLarge is the refusal of an upload past MaxUpload.
func TooLarge() error {
	return fault.New(fault.TooLarge, "an import takes at most %d GiB; send it in parts", MaxUpload>>30)
}

func tooMany() error {
	return fault.New(fault.TooLarge, "an import takes at most %d files; send it in parts", MaxFiles)
}

func (a *Archive) spool(content io.Reader) (*io.SectionReader, error) {
	size, err := io.Copy(a.buffer, content)
	err = cmp.Or(err, a.buffer.Flush())
	a.end += size
	return io.NewSectionReader(a.scratch, a.end-size, size), err
}

func (a *Archive) add(name string, file *File) error {
	if a.seen++; a.seen > MaxFiles {
		return tooMany()
	}
	var cause *fault.Error
	switch file.Path, cause = Clean(name); {
	case cause != nil:
		a.refuse(name, cause)
	case IsVaultSettings(name):
		a.Vault = file
	case file.Path == "":
	case a.byPath[file.Path] != nil:
		a.refuse(name, fault.New(fault.InvalidRequest, "another file has the same name; rename one of them"))
	default:
		a.Files, a.byPath[file.Path] = append(a.Files, file), file
		// A folder may become a page, so it counts as a file does.
		for folder := path.Dir(file.Path); folder != "." && !a.folders[folder]; folder = path.Dir(folder) {
			a.folders[folder], a.seen = true, a.seen+1
		}
	}
	return nil
}

func (a *Archive) refuse(name string, cause *fault.Error) {
	name = strings.Map(func(r rune) rune {
		if r == utf8.RuneError || unicode.IsControl(r) {
			return '?'
		}
		return r
	}, name[:min(len(name), maxPath)])
	a.Refused = append(a.Refused, Refusal{name, cause})
}

// Clean returns a name as a File's path, or nothing if it is hidden.
func Clean(name string) (string, *fault.Error) {
	switch {
	case !utf8.ValidString(name) || strings.ContainsRune(name, 0):
		return "", fault.New(fault.InvalidRequest, "its name is not valid UTF-8; rename it")
	case len(name) > maxPath:
		return "", fault.New(fault.TooLarge, "its path is longer than %d bytes; shorten it", maxPath)
	}
	name = norm.NFC.String(strings.ReplaceAll(name, `\`, "/"))
	steps := strings.Split(path.Clean(name), "/")
	switch {
	case steps[0] == "" || steps[0] == ".." || len(steps) > 1 && len(steps[0]) == 2 && steps[0][1] == ':':
		return "", fault.New(fault.InvalidRequest, "its path leads out of the archive")
	case slices.ContainsFunc(steps, pagefile.IsHidden):
		return "", nil
	case len(steps) > MaxFolders+1:
		return "", fault.New(fault.TooLarge, "it lies more than %d folders deep; move it up", MaxFolders)
	}
	return strings.Join(steps, "/"), nil
}

// IsVaultSettings reports whether a hidden file is worth sending.
func IsVaultSettings(name string) bool { return strings.HasSuffix("/"+name, "/.obsidian/app.json") }

// HasFolder reports whether any file lies in a folder.
func (a *Archive) HasFolder(path string) bool { return a.folders[path] }

// Find returns the file at a path, or nil.
func (a *Archive) Find(path string) *File { return a.byPath[path] }

// Open reads the file. Damage in a zip comes as a refusal, at the latest in place of the end.
func (f *File) Open() (io.ReadCloser, error) { return f.open() }

// Read returns the whole of a file of at most limit bytes.
func (f *File) Read(limit int64) ([]byte, error) {
	if f.Size > limit {
		return nil, fault.New(fault.TooLarge, "it is larger than %d MiB; split it into pages", limit>>20)
	}
	content, err := f.open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	whole := make([]byte, f.Size)
	if _, err = io.ReadFull(content, whole); err == nil {
		_, err = io.ReadFull(content, make([]byte, 1)) // only the end tells whether the checksum is right
	}
	if errors.Is(err, io.EOF) {
		return whole, nil
	}
	return nil, err
}
