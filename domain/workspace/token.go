package workspace

import (
	"context"
	"crypto/rand"

	"stet/domain/fault"
	"stet/domain/store"
)

// AddToken makes a token for a member, or for an agent of theirs if agent has a
// name. Only its digest is kept, so it cannot be shown again.
func (s *Service) AddToken(ctx context.Context, email string, agent Agent) (string, error) {
	name, err := line("the agent's name", agent.Name, 100)
	if err != nil {
		return "", err
	}
	if name == "" && (agent.Name != "" || len(agent.Allowed) > 0) {
		return "", fault.New(fault.InvalidRequest, "give the agent a name; a personal token has no switches")
	}
	memberID, err := store.One(ctx, s.db, fault.New(fault.NotFound, "no member has the email %.80q", email),
		store.Column[string], `SELECT id FROM members WHERE email = ?`, normalEmail(email))
	if err != nil {
		return "", err
	}
	secret := "stet_" + rand.Text()
	return secret, s.db.Write(ctx, func(tx *store.Tx) error {
		return tx.Exec(`INSERT INTO tokens VALUES (?, ?, ?, ?, ?, ?)`,
			store.NewID(), digest(secret), memberID, name, store.JSON(agent.Allowed), store.Now())
	})
}

// ByToken returns who a token stands for. workspaceID may be empty for a member of only one.
func (s *Service) ByToken(ctx context.Context, secret, workspaceID string) (Caller, error) {
	type token struct {
		memberID string
		agent    Agent
	}
	found, err := store.One(ctx, s.db, fault.New(fault.Unauthorized, "the token is not valid; make one with `stet token add`"),
		func(t *token) []any {
			return []any{&t.memberID, &t.agent.TokenID, &t.agent.Name, store.JSON(&t.agent.Allowed)}
		}, `SELECT member_id, id, agent, allowed FROM tokens WHERE hash = ?`, digest(secret))
	if err != nil {
		return Caller{}, err
	}
	callers, err := s.callers(ctx, found.memberID)
	if err != nil {
		return Caller{}, err
	}
	if workspaceID == "" && len(callers) > 1 {
		return Caller{}, fault.New(fault.InvalidRequest, "you belong to several workspaces; name one in X-Workspace-Id")
	}
	for _, caller := range callers {
		if workspaceID == "" || caller.Workspace.ID == workspaceID {
			if found.agent.Name != "" {
				caller.Agent = found.agent
			}
			return caller, nil
		}
	}
	return Caller{}, fault.New(fault.Forbidden, "you are no member of the workspace %.40q; check X-Workspace-Id", workspaceID)
}
