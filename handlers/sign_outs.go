package handlers

import "sync"

// signOuts tells open sockets that their session has ended.
type signOuts struct{ watchers sync.Map } // from a channel to its session

func (s *signOuts) watch(session string) (ended <-chan struct{}, forget func()) {
	watcher := make(chan struct{})
	s.watchers.Store(watcher, session)
	return watcher, func() { s.watchers.Delete(watcher) }
}

func (s *signOuts) tell(session string) {
	for watcher := range s.watchers.Range {
		if ended, ok := watcher.(chan struct{}); ok && s.watchers.CompareAndDelete(watcher, session) {
			close(ended)
		}
	}
}
