package llm

import (
	"context"

	"stet/domain/fault"
	"stet/domain/store"
)

// Service knows which model each workspace uses.
type Service struct {
	db      *store.DB
	secret  string
	flagged *Model
}

// New makes the service. A model in flags is every workspace's model.
func New(db *store.DB, secret string, flags Config) (*Service, error) {
	s := &Service{db: db, secret: secret}
	if flags == (Config{Timeout: flags.Timeout}) {
		return s, nil
	}
	var err error
	s.flagged, err = Open(flags)
	return s, err
}

var errNoModel = fault.New(fault.NoModel, "no model is connected; an admin can connect one in Settings, or start Stet with --model-url and --model")

// Current returns a workspace's model, or a fault.NoModel that says how to connect one.
func (s *Service) Current(ctx context.Context, workspaceID string) (*Model, error) {
	if s.flagged == nil {
		return nil, errNoModel
	}
	return s.flagged, nil
}
