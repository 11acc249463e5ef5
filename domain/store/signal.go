package store

import (
	"log/slog"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

type signal struct {
	Name  string         `json:"name"`
	Value jsontext.Value `json:"value"`
}

// Signal returns the way to tell the other servers of something that is not stored, such as a cursor, and has
// hear called with what they tell. Neither may wait. Signals keep their order, among themselves and after
// earlier writes, but are lost while the database is out of reach. With SQLite there is nobody to tell.
func Signal[T any](db *DB, name string, hear func(server string, value T)) (send func(T)) {
	if db.pg == nil {
		return func(T) {}
	}
	r := db.pg.relay
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.receivers == nil {
		r.receivers = map[string]func(string, signal){}
	}
	r.receivers[name] = func(server string, s signal) {
		var value T
		if err := json.Unmarshal(s.Value, &value); err != nil {
			slog.Error("another server's signal cannot be read", "signal", name, "error", err)
			return
		}
		hear(server, value)
	}
	return func(value T) {
		text, err := json.Marshal(value, jsontext.AllowInvalidUTF8(true))
		if err != nil {
			panic(err) // its type cannot be JSON
		}
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.outbox = append(r.outbox, signal{name, text}); len(r.outbox) == 1 {
			// Any transaction takes the outbox along.
			go db.enqueue(job{done: func(err error) {
				if err != nil {
					r.mu.Lock()
					defer r.mu.Unlock()
					r.outbox = nil
				}
			}})
		}
	}
}

func (r *relay) receive(row relayed) {
	for _, s := range row.Signals {
		r.mu.Lock()
		receiver := r.receivers[s.Name]
		r.mu.Unlock()
		if receiver != nil {
			receiver(row.Server, s)
		}
	}
}
