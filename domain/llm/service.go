package llm

import (
	"context"
	"crypto/cipher"
	"time"

	"stet/domain/fault"
	"stet/domain/store"
)

// Service knows which model each workspace uses.
type Service struct {
	db      *store.DB
	keys    cipher.AEAD
	timeout time.Duration
	flagged *Model
}

// New makes the service, which stores keys under secret. A model in flags is every workspace's model.
func New(db *store.DB, secret string, flags Config) (s *Service, err error) {
	s = &Service{db: db, timeout: flags.Timeout}
	if flags != (Config{Timeout: flags.Timeout}) {
		if s.flagged, err = Open(flags); err != nil {
			return nil, fault.Within(err, "the --model flags")
		}
	}
	s.keys, err = keyCipher(secret)
	return s, err
}

var errNoModel = fault.New(fault.NoModel, "no model is connected; an admin can connect one in Settings, or start Stet with --model-url and --model")

// Current returns a workspace's model, or a fault.NoModel that says how to connect one.
func (s *Service) Current(ctx context.Context, workspaceID string) (*Model, error) {
	if s.flagged != nil {
		return s.flagged, nil
	}
	saved, err := s.load(ctx, workspaceID)
	if err != nil {
		return nil, err
	}
	config := Config{Provider: saved.provider, URL: saved.url, Model: saved.model, Timeout: s.timeout}
	if config.Key, err = s.unseal(saved); err != nil {
		return nil, err
	}
	return Open(config)
}

// savedModel is a row of the table models.
type savedModel struct {
	workspaceID, provider, url, model string
	sealedKey                         string
}

func (s *Service) load(ctx context.Context, workspaceID string) (savedModel, error) {
	return store.One(ctx, s.db, errNoModel, func(m *savedModel) []any { return []any{&m.workspaceID, &m.provider, &m.url, &m.model, &m.sealedKey} },
		`SELECT workspace_id, provider, url, model, sealed_key FROM models WHERE workspace_id = ?`, workspaceID)
}
