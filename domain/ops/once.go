package ops

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"stet/domain/fault"
	"stet/domain/store"
)

// Limits of an idempotency key.
const (
	MaxKey  = 255
	KeyLife = 24 * time.Hour
)

// errRepeated rolls back a write whose twin got to the disk first.
var errRepeated = errors.New("the idempotency key was used meanwhile")

// writeOnce is write for a request with a key. The key is stored with the
// write, so a crash keeps both or neither, and of two at once one rolls back.
func (c *call) writeOnce(request Call, act action) (any, error) {
	if len(request.Key) > MaxKey || !utf8.ValidString(request.Key) {
		return nil, fault.New(fault.InvalidRequest, "Idempotency-Key must be UTF-8 of at most %d bytes", MaxKey)
	}
	text, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	canonical := jsontext.Value(text)
	if err := canonical.Canonicalize(); err != nil {
		return nil, err
	}
	sum := sha256.Sum256(canonical)
	key, hash := []any{c.caller.Workspace.ID, c.caller.Member.ID, c.caller.Agent.TokenID, request.Key}, hex.EncodeToString(sum[:])
	if reply, err := c.recall(key, hash); reply != nil || err != nil {
		return reply, err
	}
	c.remember = func(tx *store.Tx, result any) error { return saveKey(tx, key, hash, result) }
	result, failure := c.write(act)
	if failure == nil {
		return result, nil
	}
	// Any failure may be the twin's doing: it may have replaced the text that this one looked for.
	if reply, err := c.recall(key, hash); reply != nil || err != nil {
		return reply, err
	}
	return nil, failure
}

// recall returns the reply that a key got, or nil if it is new.
func (c *call) recall(key []any, hash string) (jsontext.Value, error) {
	type use struct {
		hash  string
		reply []byte
	}
	earlier, err := store.One(c.ctx, c.db, nil, func(u *use) []any { return []any{&u.hash, &u.reply} }, `
		SELECT request_hash, reply FROM idempotency_keys
		WHERE created_at > ? AND workspace_id = ? AND member_id = ? AND token_id = ? AND key = ?`, append([]any{store.Now().Add(-KeyLife)}, key...)...)
	if earlier.reply != nil && earlier.hash != hash {
		return nil, fault.New(fault.InvalidRequest, "this Idempotency-Key was used for another request; give each request a key of its own")
	}
	if earlier.reply == nil {
		return nil, err
	}
	var about struct {
		DocumentID string `json:"document_id"`
	}
	if err := json.Unmarshal(earlier.reply, &about); err != nil {
		return nil, err
	}
	// The reply quotes the page, which may have been restricted since.
	if hidden, err := c.workspace.AnyHidden(c.ctx, c.caller, about.DocumentID, c.shared.DocumentID, c.shared.ParentID); hidden || err != nil {
		return nil, cmp.Or[error](err, fault.New(fault.NotFound, "that request was carried out, on a page that you can no longer see"))
	}
	return earlier.reply, nil
}

func saveKey(tx *store.Tx, key []any, hash string, result any) error {
	reply, err := json.Marshal(result)
	if err != nil {
		return err
	}
	now := store.Now()
	if err := tx.Exec(`DELETE FROM idempotency_keys WHERE created_at <= ?`, now.Add(-KeyLife)); err != nil {
		return err
	}
	saved, err := tx.Affect(`INSERT INTO idempotency_keys VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`, append(key, hash, now, string(reply))...)
	if err == nil && saved == 0 {
		return errRepeated
	}
	return err
}
