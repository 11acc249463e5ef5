package main

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"mime/multipart"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"stet/domain/transfer"
	"stet/domain/transfer/archive"
	"stet/domain/transfer/pagefile"
)

// localFiles are the files to send. They are opened through a root, so no link can lead out of it.
type localFiles struct {
	root  *os.Root
	name  string
	paths []string
	size  int64
	notes []transfer.Note
}

func listFiles(typed string) (*localFiles, error) {
	// The path itself may be a link: whoever typed it chose where it leads.
	folder, err := filepath.EvalSymlinks(typed)
	if err == nil {
		folder, err = filepath.Abs(folder)
	}
	if err != nil {
		return nil, err
	}
	files, only := &localFiles{name: strings.ToValidUTF8(filepath.Base(folder), "?")}, "."
	if info, err := os.Stat(folder); err == nil && !info.IsDir() {
		folder, only = filepath.Dir(folder), filepath.Base(folder)
	}
	if files.root, err = os.OpenRoot(folder); err != nil {
		return nil, err
	}
	err = fs.WalkDir(files.root.FS(), only, files.visit)
	if err == nil && files.size > archive.MaxUpload {
		err = archive.TooLarge()
	}
	if err != nil {
		return nil, errors.Join(err, files.root.Close())
	}
	return files, nil
}

func (f *localFiles) visit(file string, entry fs.DirEntry, err error) error {
	isHidden := file != "." && (pagefile.IsHidden(path.Base(file)) || path.Base(path.Dir(file)) == ".obsidian")
	switch {
	case err != nil && file == ".":
		return err
	case isHidden && !archive.IsVaultSettings(file) && path.Base(file) != ".obsidian":
	case !utf8.ValidString(file):
		f.note(transfer.NotImported, file, errors.New("its name is not valid UTF-8; rename it"))
	case err != nil:
		f.note(transfer.NotImported, file, err)
	case entry.IsDir():
		return nil
	default:
		f.add(file, entry.Type() == fs.ModeSymlink)
	}
	if entry != nil && entry.IsDir() {
		return fs.SkipDir
	}
	return nil
}

func (f *localFiles) add(file string, isLink bool) {
	switch info, err := f.root.Stat(file); {
	case err == nil && info.Mode().IsRegular():
		f.paths, f.size = append(f.paths, file), f.size+info.Size()
	case isLink && pagefile.IsMarkdown(file):
		f.note(transfer.NotImported, file, errors.New("it is a symbolic link that leads to no file within the folder"))
	case isLink:
		f.note(transfer.Ignored, file, errors.New("it is a symbolic link, which is not followed"))
	default:
		f.note(transfer.NotImported, file, cmp.Or(err, errors.New("it is not a regular file")))
	}
}

func (f *localFiles) note(kind transfer.Kind, file string, cause error) {
	f.notes = append(f.notes, transfer.Note{Kind: kind, File: strings.ToValidUTF8(file, "?"), Cause: cmp.Or(errors.Unwrap(cause), cause).Error()})
}

// form streams the files as a multipart form. sent waits for that to end, and returns the error of a file that could not be read to its end.
func (f *localFiles) form(progress io.Writer) (body io.Reader, contentType string, sent func() error) {
	reader, writer := io.Pipe()
	buffer := bufio.NewWriterSize(writer, 256<<10) // or each small write would become a packet
	form, done := multipart.NewWriter(buffer), make(chan error, 1)
	go func() {
		var err error
		piece := make([]byte, 64<<10)
		for _, file := range f.paths {
			if err = f.write(form, file, piece, progress); err != nil {
				break
			}
		}
		if err == nil {
			err = cmp.Or(form.Close(), buffer.Flush())
		}
		writer.CloseWithError(err)
		done <- err
	}()
	return reader, form.FormDataContentType(), func() error {
		reader.Close()
		if err := <-done; !errors.Is(err, io.ErrClosedPipe) {
			return err
		}
		return nil
	}
}

func (f *localFiles) write(form *multipart.Writer, file string, piece []byte, progress io.Writer) error {
	content, err := f.root.Open(file)
	if err != nil {
		f.note(transfer.NotImported, file, err)
		return nil
	}
	defer content.Close()
	part, err := form.CreateFormField(url.PathEscape("./" + file))
	if err == nil {
		_, err = io.CopyBuffer(part, io.TeeReader(content, ignoring{progress}), piece)
	}
	return err
}

// ignoring keeps a progress bar from failing the upload of a file that has grown.
type ignoring struct{ io.Writer }

func (i ignoring) Write(p []byte) (int, error) {
	_, _ = i.Writer.Write(p)
	return len(p), nil
}
