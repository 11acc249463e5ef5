package store

// News says that a write has changed a page: its content, its title or its place.
type News struct {
	PageID string
	Typed  bool // by keystrokes, so more is likely to follow
	Commit bool // only its content has changed
}

// Announce passes news on once the transaction is on disk, before its writer is answered.
func (tx *Tx) Announce(news News) { tx.news = append(tx.news, news) }

// Listen adds one who hears the news. It runs on the one writer, so it must not wait.
// It may hear of a write that was rolled back.
func (db *DB) Listen(listener func(News)) {
	both := listener
	if earlier := db.listener.Load(); earlier != nil {
		both = func(news News) { (*earlier)(news); listener(news) }
	}
	db.listener.Store(&both)
}

func (db *DB) tell(tx *Tx) {
	if tx.recheck {
		tx.recheck = false
		db.renewRights()
	}
	if listener := db.listener.Load(); listener != nil {
		for _, news := range tx.news {
			(*listener)(news)
		}
	}
	tx.news = tx.news[:0]
}
