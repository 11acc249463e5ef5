package llm

import (
	"context"

	"stet/domain/fault"
	"stet/domain/store"
	"stet/domain/workspace"
)

// Settings is what an admin is shown of a workspace's model, which is never its key.
type Settings struct {
	Provider, URL, Model string // all empty if there is none
	HasKey               bool
	ByFlags              bool
}

// Settings returns the model that the caller's workspace uses.
func (s *Service) Settings(ctx context.Context, caller workspace.Caller) (Settings, error) {
	if err := caller.CheckConnectModel(); err != nil {
		return Settings{}, err
	}
	if s.flagged != nil {
		config := s.flagged.config
		return Settings{config.Provider, config.URL, config.Model, config.Key != "", true}, nil
	}
	saved, err := s.load(ctx, caller.Workspace.ID)
	if fault.Is(err, fault.NoModel) {
		err = nil
	}
	return Settings{Provider: saved.provider, URL: saved.url, Model: saved.model, HasKey: saved.sealedKey != ""}, err
}

// Connect makes a model the workspace's. It sends nothing.
func (s *Service) Connect(ctx context.Context, caller workspace.Caller, entered Config) error {
	model, err := s.openEntered(ctx, caller, entered)
	if err != nil {
		return err
	}
	saved := savedModel{workspaceID: caller.Workspace.ID, url: model.config.URL}
	return s.change(ctx, caller, "connect_model", `
		INSERT INTO models (workspace_id, provider, url, model, sealed_key) VALUES (?, ?, ?, ?, ?)
		ON CONFLICT (workspace_id) DO UPDATE SET provider = excluded.provider, url = excluded.url, model = excluded.model, sealed_key = excluded.sealed_key`,
		saved.workspaceID, model.config.Provider, saved.url, model.config.Model, s.seal(saved, model.config.Key))
}

// Disconnect forgets the workspace's model and its key.
func (s *Service) Disconnect(ctx context.Context, caller workspace.Caller) error {
	if err := s.checkChange(caller); err != nil {
		return err
	}
	return s.change(ctx, caller, "disconnect_model", `DELETE FROM models WHERE workspace_id = ?`, caller.Workspace.ID)
}

func (s *Service) change(ctx context.Context, caller workspace.Caller, operation, statement string, args ...any) error {
	return s.db.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Exec(statement, args...); err != nil {
			return err
		}
		return workspace.Audit(tx, caller, workspace.Deed{Operation: operation, Outcome: "done"})
	})
}

func (s *Service) checkChange(caller workspace.Caller) error {
	if err := caller.CheckConnectModel(); err != nil || s.flagged == nil {
		return err
	}
	return fault.New(fault.InvalidRequest, "the model is set by the server's --model flags, which win over Settings; restart Stet without them to choose one here")
}

// openEntered opens what an admin entered. With no key it takes the stored one, unless the address has changed.
func (s *Service) openEntered(ctx context.Context, caller workspace.Caller, entered Config) (*Model, error) {
	if err := s.checkChange(caller); err != nil {
		return nil, err
	}
	entered.Timeout = s.timeout
	model, err := Open(entered)
	if err != nil || model.config.Key != "" {
		return model, err
	}
	saved, err := s.load(ctx, caller.Workspace.ID)
	if err == nil && saved.url == model.config.URL {
		model.config.Key, err = s.unseal(saved)
		return model, err
	}
	if err != nil && !fault.Is(err, fault.NoModel) {
		return nil, err
	}
	return model, nil
}
