package mirror

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"stet/domain/fault"
	"stet/domain/transfer/feed"
)

const (
	tick       = 25 * time.Millisecond  // between passes, while anything waits
	pace       = 200 * time.Millisecond // between two rewrites of a page that someone is typing in
	retryAfter = time.Second            // when the server does not answer
	lookAgain  = time.Minute            // for what nothing announces: a switch, a shadow's expiry
)

type news struct {
	cursor  string
	changes *feed.Changes
	err     error
}

// Run keeps both sides in step until ctx ends, and outlasts a server that stops for a time. It calls ready after the first pass.
func (m *Mirror) Run(ctx context.Context, ready func()) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	watcher, err := fsnotify.NewBufferedWatcher(4096)
	if err != nil {
		return err
	}
	defer watcher.Close()
	w := &watch{Mirror: m, watcher: watcher, folders: map[string]bool{}, news: make(chan news, 1), hourglass: time.NewTicker(lookAgain)}
	defer w.hourglass.Stop()
	m.touchAll(".", w.add)
	for started := false; ; started = true {
		err := m.pass(ctx)
		switch {
		case ctx.Err() != nil:
			return nil
		case err != nil && (!started || errors.As(err, &fatal{}) || fault.Is(err, fault.Unauthorized)):
			return err
		case !started:
			ready()
		case err != nil && !w.cutOff:
			m.say("%v; edits wait here until it answers", err)
		case err == nil && w.cutOff:
			m.say("The server answers again.")
		}
		w.cutOff = err != nil
		w.wait(ctx)
	}
}

type watch struct {
	*Mirror
	watcher   *fsnotify.Watcher
	folders   map[string]bool
	news      chan news
	hourglass *time.Ticker
	listening bool
	heard     time.Time
	cutOff    bool
}

func (w *watch) add(folder string) {
	w.folders[folder] = true
	if err := w.watcher.Add(filepath.Join(w.Dir, folder)); err != nil && !isAbsent(err) {
		w.say("%s: cannot be watched, so its saves are seen only at the next start: %v", folder, err)
	}
}

// wait returns when there may be work.
func (w *watch) wait(ctx context.Context) {
	var due <-chan time.Time
	switch {
	case w.cutOff:
		due = time.After(retryAfter)
	case w.busy():
		due = time.After(tick)
	}
	if !w.listening && !w.cutOff {
		w.listening = true
		go w.listen(ctx, w.cursor, time.Until(w.heard.Add(pace)))
	}
	for {
		select {
		case event := <-w.watcher.Events:
			if w.notice(event); due == nil {
				due = time.After(tick)
			}
			continue
		case <-w.watcher.Errors: //nolint:errcheck // whatever the cause, events were lost
			w.touchAll(".", w.add)
		case n := <-w.news:
			w.listening, w.heard = false, time.Now()
			if n.err == nil && n.cursor == w.cursor {
				w.heardOf = n.changes
			}
			w.behind = true
		case <-w.hourglass.C:
			clear(w.held)
			w.cursor, w.behind, w.heardOf = "", true, nil
		case <-due:
		case <-ctx.Done():
		}
		return
	}
}

func (w *watch) busy() bool {
	waiting := len(w.touched) + len(w.missing) + len(w.disk.displaced)
	for path := range w.strays {
		if !w.held[path] {
			waiting++
		}
	}
	for id := range w.stale {
		if !w.held[w.wanted[id]] {
			waiting++
		}
	}
	return waiting > 0 || w.behind || w.unarranged || w.relocated || w.unsettled
}

func (w *watch) listen(ctx context.Context, cursor string, after time.Duration) {
	select {
	case <-time.After(after):
	case <-ctx.Done():
	}
	n := news{cursor: cursor}
	n.err = w.get(ctx, fmt.Sprintf("/api/v1/changes?wait=50s&cursor=%s", cursor), &n.changes)
	w.news <- n
}

func (w *watch) notice(event fsnotify.Event) {
	name, err := filepath.Rel(w.Dir, event.Name)
	if err != nil || event.Op == fsnotify.Chmod {
		return
	}
	// A watch follows its folder through a rename, and goes on reporting the old name.
	if event.Has(fsnotify.Rename|fsnotify.Remove) && w.folders[name] {
		for folder := range w.folders {
			if strings.HasPrefix(folder+"/", name+"/") {
				delete(w.folders, folder)
				_ = w.watcher.Remove(filepath.Join(w.Dir, folder)) // it may be gone already
			}
		}
	}
	w.touch(name, w.add)
}
