// Package mirror owns keeping a folder of Markdown files and a workspace in step. It is a client of the
// JSON API: the server merges every save, and the mirror only says which text a save was made from.
//
// One goroutine does all the work, a pass at a time: it looks at the files that were touched,
// pushes what people did to them, and then makes the folder show the pages.
//
// It may import fault, doc, markdown, snapshot, store, feed, layout, links and pagefile.
package mirror

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"time"

	"stet/domain/fault"
	"stet/domain/transfer/feed"
	"stet/domain/transfer/links"
)

// Config says what to mirror.
type Config struct {
	Dir    string
	PageID string // the top of a subtree. If empty, whatever the folder mirrored before, or else the workspace.
	Server Server
	Say    func(line string) // hears of each thing that was done, and of each that could not be
}

// Mirror is one folder and its pages.
type Mirror struct {
	Config
	disk    *disk
	state   state
	entries map[string]*entry // by page id
	byPath  map[string]*entry
	pages
	files
	memo

	once     bool              // nobody is in the middle of saving, so nothing is waited for
	held     map[string]bool   // paths that were refused, and are not tried again until they change
	troubles map[string]string // what was last said of them
}

// Open makes the folder if need be, and takes it for this process.
func Open(config Config) (*Mirror, error) {
	disk, err := openDisk(config.Dir)
	if err != nil {
		return nil, err
	}
	m := &Mirror{
		Config: config, disk: disk, entries: map[string]*entry{}, byPath: map[string]*entry{},
		held: map[string]bool{}, troubles: map[string]string{},
		pages: pages{listed: map[string]feed.Page{}, stale: map[string]bool{}, retried: map[string]bool{}, staged: map[string]staging{}, behind: true, relocated: true},
		files: files{touched: map[string]time.Time{}, missing: map[string]time.Time{}, saved: map[string]*file{}, strays: map[string]*file{}},
	}
	if err := m.load(); err != nil {
		disk.close()
		return nil, err
	}
	return m, nil
}

// Close lets go of the folder.
func (m *Mirror) Close() { m.disk.close() }

// Pages counts the pages that have files.
func (m *Mirror) Pages() int { return len(m.entries) }

// Once brings both sides in step. It fails if a file had to be left out.
func (m *Mirror) Once(ctx context.Context) error {
	m.once = true
	defer func() { m.once = false }()
	m.touchAll(".", func(string) {})
	for first := true; first || m.behind || len(m.touched) > 0 || m.unarranged || m.relocated; first = false {
		if err := m.pass(ctx); err != nil {
			return err
		}
	}
	if len(m.troubles) > 0 {
		first := slices.Min(slices.Collect(maps.Keys(m.troubles)))
		return fmt.Errorf("not every file is in step; %s: %s", first, m.troubles[first])
	}
	return nil
}

func (m *Mirror) pass(ctx context.Context) error {
	m.memo = memo{fragments: map[string]map[string]links.Fragment{}}
	for _, step := range []func(context.Context) error{
		m.disk.check, m.resend, m.refresh, m.look, m.joinBurst, m.sweep, m.pushPlaces, m.pushSaves, m.pushDeletes,
		m.refresh, m.pushLinks, m.refresh, m.arrange, m.pullStale,
	} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (m *Mirror) say(format string, args ...any) { m.Say(fmt.Sprintf(format, args...)) }

// settle keeps one file's failure from stopping the rest. It returns only what concerns them all.
func (m *Mirror) settle(path string, err error) error {
	cause := causeInFile(err)
	if cause == nil {
		if err == nil {
			delete(m.troubles, path)
		}
		return err
	}
	if m.held[path] = true; m.troubles[path] != cause.Error() {
		m.troubles[path] = cause.Error()
		m.say("%s: not in step: %v", path, cause)
	}
	return nil
}

func causeInFile(err error) error {
	if located, ok := errors.AsType[*fs.PathError](err); ok {
		return located.Err
	}
	if located, ok := errors.AsType[*os.LinkError](err); ok {
		return located.Err
	}
	if isRefusal(err) {
		return err
	}
	return nil
}

// isRefusal reports an answer to the request itself, which sending it again would not change.
func isRefusal(err error) bool {
	return fault.From(err) != nil && !fault.Is(err, fault.Unauthorized) && !fault.Is(err, fault.RateLimited)
}

// fatal is an error that waiting will not mend.
type fatal struct{ error }

func fatalf(format string, args ...any) error { return fatal{fmt.Errorf(format, args...)} }
