package archive_test

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"strings"
	"testing"

	"stet/domain/fault"
	"stet/domain/transfer/archive"
)

type memory struct{ bytes.Buffer }

func (m *memory) ReadAt(p []byte, at int64) (int, error) {
	return bytes.NewReader(m.Bytes()).ReadAt(p, at)
}

func pack(unflagged bool, names ...string) []byte {
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for _, name := range names {
		if entry, err := writer.CreateHeader(&zip.FileHeader{Name: name, NonUTF8: unflagged, Method: zip.Store}); err == nil {
			_, _ = io.WriteString(entry, "text")
		}
	}
	_ = writer.Close()
	return packed.Bytes()
}

// check unpacks a zip, and fails unless it is refused with a cause or gives only sound paths, each once.
func check(t *testing.T, name string, packed []byte) {
	files := archive.New("", &memory{})
	err := files.Add(name, bytes.NewReader(packed))
	if err == nil {
		err = files.Unpack(t.Context())
	}
	if err != nil {
		if fault.From(err) == nil {
			t.Fatalf("the failure names no cause: %v", err)
		}
		return
	}
	for _, file := range files.Files {
		if again, _ := archive.Clean(file.Path); !fs.ValidPath(file.Path) || file.Path == "." || strings.ContainsAny(file.Path, "\\\x00") ||
			again != file.Path || files.Find(file.Path) != file {
			t.Errorf("%q was let through", file.Path)
		}
		if content, err := file.Read(1 << 16); err != nil && fault.From(err) == nil || err == nil && int64(len(content)) != file.Size {
			t.Errorf("%q gives %d of %d bytes, and %v", file.Path, len(content), file.Size, err)
		}
	}
}

func FuzzPaths(f *testing.F) {
	for _, name := range []string{"a/b.md", "../a", "a/../../b", "/a", `C:\a`, `a\..\..\b`, "a//b/./c", "notes/a", "Cafe\u0301", "\xc4\xbf\xc2\xbc", ".a/b", "a/", "."} {
		f.Add("notes.zip", name, "notes/z", false)
		f.Add(name, "a", name, true)
	}
	f.Fuzz(func(t *testing.T, zipName, first, second string, unflagged bool) {
		check(t, zipName, pack(unflagged, first, second))
	})
}

func FuzzZip(f *testing.F) {
	f.Add(pack(false, "a/b.md", "c.zip"))
	f.Add(pack(true, "会议.zip"))
	f.Fuzz(func(t *testing.T, packed []byte) { check(t, "a.zip", packed) })
}
