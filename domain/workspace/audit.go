package workspace

import (
	"cmp"
	"context"
	"math"

	"stet/domain/fault"
	"stet/domain/store"
)

// Deed is one operation or decision, as the audit log holds it.
type Deed struct {
	Operation string
	PageID    string
	RunID     string
	Detail    string // whom or what it was done to, if not a page
	Outcome   string // done, staged, dry_run, failed, or the code of a refusal
}

// Audit records a deed in the transaction that does it.
func Audit(tx *store.Tx, caller Caller, deed Deed) error {
	return tx.Exec(`
		INSERT INTO audit (workspace_id, member_id, agent, operation, page_id, run_id, detail, outcome, created_at)
		VALUES (?, ?, ?, SUBSTR(?, 1, 64), SUBSTR(?, 1, 64), ?, ?, ?, ?)`,
		caller.Workspace.ID, caller.Member.ID, caller.Agent.Name, deed.Operation, deed.PageID, deed.RunID, deed.Detail, deed.Outcome, store.Now())
}

func done(operation, detail string) Deed {
	return Deed{Operation: operation, Detail: detail, Outcome: "done"}
}

// auditAccount records a deed that concerns a member's account, in each of their workspaces.
func auditAccount(tx *store.Tx, memberID string, deed Deed) error {
	in, err := callers(context.Background(), tx, memberID)
	for _, there := range in {
		err = cmp.Or(err, Audit(tx, there, deed))
	}
	return err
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

// awaitAudit returns once the records that AuditLater has queued are written.
func (s *Service) awaitAudit(ctx context.Context) error {
	return s.db.Write(ctx, func(*store.Tx) error { return nil })
}

// Record is a line of the audit log.
type Record struct {
	Deed
	ID                           int64
	MemberName, Agent, PageTitle string
	At                           store.Time
}

// AuditFilter narrows the log. Empty fields let everything through.
type AuditFilter struct {
	MemberID, Agent, Operation, PageID string
	Outcome                            string // an outcome, or Refused
	Before                             int64  // a record's id
}

// Refused is the outcome to filter by for every deed that was not carried out.
const Refused = "refused"

// AuditPage is how many records one call returns.
const AuditPage = 100

// AuditLog returns the latest records that pass a filter.
func (s *Service) AuditLog(ctx context.Context, caller Caller, f AuditFilter) ([]Record, error) {
	if !caller.MayAudit() {
		return nil, fault.New(fault.Forbidden, "only an admin can read the audit log")
	}
	if err := s.awaitAudit(ctx); err != nil {
		return nil, err
	}
	return store.All(ctx, s.db, func(r *Record) []any {
		return []any{&r.ID, &r.MemberName, &r.Agent, &r.Operation, &r.PageID, &r.PageTitle, &r.RunID, &r.Detail, &r.Outcome, &r.At}
	}, `SELECT audit.id, COALESCE(name, ''), agent, operation, COALESCE(pages.id, ''), COALESCE(title, ''), run_id, detail, outcome, audit.created_at
		FROM audit LEFT JOIN members ON members.id = member_id LEFT JOIN pages ON pages.id = page_id AND pages.workspace_id = audit.workspace_id
			AND`+Unhidden("pages.id")+`
		WHERE audit.workspace_id = ? AND audit.id < ? AND ? IN ('', member_id) AND ? IN ('', agent) AND ? IN ('', operation) AND ? IN ('', pages.id)
			AND ? IN ('', outcome, CASE WHEN outcome IN ('done', 'staged', 'dry_run') THEN '' ELSE 'refused' END)
		ORDER BY audit.id DESC LIMIT ?`,
		caller.Member.ID, caller.Workspace.ID, cmp.Or(f.Before, math.MaxInt64), f.MemberID, f.Agent, f.Operation, f.PageID, f.Outcome, AuditPage)
}
