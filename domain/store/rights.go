package store

// Recheck says that this write may take rights from someone: a role, a session, a token or the sight of a page.
// Whatever is open asks again for its rights once the transaction is on disk, before its writer is answered.
func (tx *Tx) Recheck() { tx.recheck = true }

// Rights returns a channel that is closed by the next write that calls Recheck.
func (db *DB) Rights() <-chan struct{} { return *db.rights.Load() }

func (db *DB) renewRights() {
	if old := db.rights.Swap(new(make(chan struct{}))); old != nil {
		close(*old)
	}
}
