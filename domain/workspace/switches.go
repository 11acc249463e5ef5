package workspace

import (
	"context"

	"stet/domain/store"
)

// AssistantName is the built-in assistant's name as an agent.
const AssistantName = "Assistant"

// assistantSwitches are on until a member sets their own: the edits of blocks, and new pages.
var assistantSwitches = []string{"create", "create_block", "update_block", "replace_text", "delete_block", "move_block", "batch_ops"}

// Assistant returns the built-in assistant with the switches that a member has set for it.
func (s *Service) Assistant(ctx context.Context, person Caller) (Agent, error) {
	set, err := store.All(ctx, s.db, func(allowed *[]string) []any { return []any{store.JSON(allowed)} },
		`SELECT allowed FROM assistant_switches WHERE member_id = ? AND workspace_id = ?`, person.Member.ID, person.Workspace.ID)
	return Agent{Name: AssistantName, Allowed: append(set, assistantSwitches)[0]}, err
}

// SetSwitches sets which writes are on for one of a member's agents: that of a token, or the assistant if tokenID is empty.
func (s *Service) SetSwitches(ctx context.Context, person Caller, tokenID string, allowed []string) error {
	if tokenID != "" {
		return s.changeToken(ctx, `UPDATE tokens SET allowed = ? WHERE id = ? AND member_id = ? AND for_agent = 1`, store.JSON(allowed), tokenID, person.Member.ID)
	}
	return s.db.Write(ctx, func(tx *store.Tx) error {
		return tx.Exec(`INSERT INTO assistant_switches VALUES (?, ?, ?) ON CONFLICT (member_id, workspace_id) DO UPDATE SET allowed = excluded.allowed`,
			person.Member.ID, person.Workspace.ID, store.JSON(allowed))
	})
}
