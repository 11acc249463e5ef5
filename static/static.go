// Package static owns the built scripts, styles and fonts, which are part of the binary.
//
// It imports nothing of Stet's.
package static

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io"
	"io/fs"
	"sync"
)

//go:embed assets
var assets embed.FS

// Asset is one file, as it is and compressed.
type Asset struct{ Plain, Gzipped func() []byte }

// Version changes whenever any asset does, so addresses that hold it can be cached for good.
var Version, all = index()

func index() (string, map[string]Asset) {
	hash, all, buffer := sha256.New(), map[string]Asset{}, make([]byte, 32<<10)
	err := fs.WalkDir(assets, "assets", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		plain := func() []byte {
			content, _ := assets.ReadFile(path) // it is embedded, and was just listed
			return content
		}
		file, err := assets.Open(path)
		if err != nil {
			return err
		}
		hash.Write([]byte(path))
		_, err = io.CopyBuffer(hash, file, buffer)
		all[path[len("assets/"):]] = Asset{plain, sync.OnceValue(func() []byte { return compress(plain()) })}
		return err
	})
	if err != nil {
		panic(err)
	}
	return hex.EncodeToString(hash.Sum(nil)[:6]), all
}

func compress(content []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write(content) // a buffer cannot fail
	_ = w.Close()
	return out.Bytes()
}

// Find returns an asset by its path, such as app.js.
func Find(path string) (Asset, bool) {
	asset, ok := all[path]
	return asset, ok
}
