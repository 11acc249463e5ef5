package workspace

import (
	"stet/domain/fault"
	"stet/domain/store"
)

// Deed is one operation or decision, as the audit log holds it.
type Deed struct {
	Operation string
	PageID    string
	RunID     string
	Outcome   string // done, staged, dry_run, failed, or the code of a refusal
}

// Audit records a deed in the transaction that does it.
func Audit(tx *store.Tx, caller Caller, deed Deed) error {
	return tx.Exec(`
		INSERT INTO audit (workspace_id, member_id, agent, operation, page_id, run_id, outcome, created_at)
		VALUES (?, ?, ?, SUBSTR(?, 1, 64), SUBSTR(?, 1, 64), ?, ?, ?)`,
		caller.Workspace.ID, caller.Member.ID, caller.Agent.Name, deed.Operation, deed.PageID, deed.RunID, deed.Outcome, store.Now())
}

// AuditLater records a deed that changed nothing, so that no reply waits for the disk. err is its failure, if any.
func (s *Service) AuditLater(caller Caller, deed Deed, err error) {
	if refusal := fault.From(err); refusal != nil {
		deed.Outcome = string(refusal.Code)
	} else if err != nil {
		deed.Outcome = "failed"
	}
	s.db.Later(func(tx *store.Tx) error { return Audit(tx, caller, deed) })
}
