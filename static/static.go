// Package static owns the built scripts, styles and fonts, which are part of the binary.
//
// It imports nothing of Stet's.
package static

import (
	"bytes"
	"compress/gzip"
	"embed"
	"io/fs"
	"sync"
)

//go:embed assets
var assets embed.FS

// Asset is one file, as it is and compressed.
type Asset struct{ Plain, Gzipped func() []byte }

// Version changes whenever any asset does, so addresses that hold it can be cached for good.
// The build works it out, as reading every asset at the start would keep them all in memory.
//
//go:embed assets/version
var Version string

var all = index()

func index() map[string]Asset {
	all := map[string]Asset{}
	_ = fs.WalkDir(assets, "assets", func(path string, entry fs.DirEntry, _ error) error { // it is embedded
		plain := func() []byte {
			content, _ := assets.ReadFile(path)
			return content
		}
		if !entry.IsDir() {
			all[path[len("assets/"):]] = Asset{plain, sync.OnceValue(func() []byte { return compress(plain()) })}
		}
		return nil
	})
	return all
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
