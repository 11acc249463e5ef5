package archive

import (
	"archive/zip"
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"stet/domain/fault"
)

const (
	// maxListing bounds a zip's list of files, which is read into memory before it can be counted.
	maxListing = 32 << 20
	// Past freeUnpacked bytes, zips may grow to maxGrowth times what was sent.
	freeUnpacked, maxGrowth = 256 << 20, 100
)

// hiddenPage matches Markdown whose name alone hides it. In an export, that may be a page's title.
var hiddenPage = regexp.MustCompile(`^(?:[^./][^/]*/)*\.[^_/][^/]*\.md$`)

func (a *Archive) unzip(ctx context.Context, file *File, folder string, sent int64) error {
	section, err := a.lay(ctx, file)
	if err != nil {
		return err
	}
	listing := &metered{section, maxListing}
	reader, err := zip.NewReader(listing, section.Size())
	switch {
	case listing.left < 0 || reader != nil && len(reader.File) > 2*MaxFiles: // folders have entries too
		return tooMany()
	case err != nil && !errors.Is(err, zip.ErrInsecurePath):
		return fault.New(fault.InvalidRequest, "it is not a zip, or was cut short; make or download it again")
	}
	listing.left = unmetered
	names, err := namesOf(reader.File)
	if err != nil {
		return err
	}
	wrapper, limit := wrapping(file.Path, names), min(MaxUnpacked, max(freeUnpacked, maxGrowth*sent))
	for i, entry := range reader.File {
		name, size := names[i], int64(min(entry.UncompressedSize64, MaxUnpacked+1))
		if a.unpacked += size; a.unpacked > limit {
			return fault.New(fault.TooLarge, "it unpacks to more than %d MiB, which is the limit for a zip of its size; send it in parts", limit>>20)
		}
		clean, cause := Clean(name)
		switch {
		case IsVaultSettings(name):
			a.Vault = zipped(entry, section)
		case strings.HasSuffix(name, "/") || strings.HasSuffix(name, `\`):
		case cause == nil && clean == "":
			if hiddenPage.MatchString(name) {
				a.Hidden = append(a.Hidden, name)
			}
		case cause != nil:
			a.refuse(name, cause)
		case entry.Mode()&fs.ModeSymlink != 0:
			a.refuse(name, fault.New(fault.InvalidRequest, "it is a symbolic link, which is not followed"))
		case entry.Flags&1 != 0:
			a.refuse(name, fault.New(fault.InvalidRequest, "it is encrypted; make the zip without a password"))
		default:
			if err := a.add(path.Join(folder, strings.TrimPrefix(clean, wrapper)), zipped(entry, section)); err != nil {
				return err
			}
		}
	}
	return nil
}

func zipped(entry *zip.File, whole *io.SectionReader) *File {
	file := &File{Size: int64(entry.UncompressedSize64), Comment: entry.Comment, open: func() (io.ReadCloser, error) {
		content, err := entry.Open()
		return unzipping{content}, damage(err)
	}}
	if entry.Method == zip.Store && strings.EqualFold(path.Ext(entry.Name), ".zip") {
		if at, err := entry.DataOffset(); err == nil {
			file.section = io.NewSectionReader(whole, at, file.Size)
		}
	}
	return file
}

// lay returns a file in a form that can be read at any place.
func (a *Archive) lay(ctx context.Context, file *File) (*io.SectionReader, error) {
	if file.section != nil {
		return file.section, nil
	}
	content, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return a.spool(Until(ctx, content))
}

// Until reads for as long as ctx lasts.
func Until(ctx context.Context, content io.Reader) io.Reader { return until{ctx, content} }

type until struct {
	ctx context.Context
	io.Reader
}

func (u until) Read(p []byte) (int, error) {
	if err := u.ctx.Err(); err != nil {
		return 0, err
	}
	return u.Reader.Read(p)
}

const unmetered = 1 << 62

type metered struct {
	io.ReaderAt
	left int64
}

func (m *metered) ReadAt(p []byte, at int64) (int, error) {
	if m.left != unmetered {
		if m.left -= int64(len(p)); m.left < 0 {
			return 0, zip.ErrFormat
		}
	}
	return m.ReaderAt.ReadAt(p, at)
}

type unzipping struct{ io.ReadCloser }

func (u unzipping) Read(p []byte) (int, error) {
	n, err := u.ReadCloser.Read(p)
	if err == io.EOF {
		return n, err
	}
	return n, damage(err)
}

func damage(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, zip.ErrChecksum):
		return fault.New(fault.InvalidRequest, "its checksum is wrong, so the zip is damaged; make or download it again")
	case errors.Is(err, zip.ErrAlgorithm):
		return fault.New(fault.InvalidRequest, "it is packed in a way that Stet cannot unpack; make the zip with ordinary (deflate) compression")
	}
	return fault.New(fault.InvalidRequest, "it cannot be unpacked, so the zip is damaged; make or download it again")
}
