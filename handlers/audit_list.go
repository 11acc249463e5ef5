package handlers

import (
	"strings"

	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/domain/workspace"
	"stet/views"
)

// ListAudit shows the audit log.
func (h *Handlers) ListAudit(c echo.Context) (err error) {
	a := views.Audit{Filter: workspace.AuditFilter{
		MemberID: c.QueryParam("member"), Agent: strings.TrimSpace(c.QueryParam("agent")), Operation: strings.TrimSpace(c.QueryParam("operation")),
		PageID: c.QueryParam("document"), Outcome: c.QueryParam("outcome"), Before: int64(number(c, "before")),
	}}
	if a.Records, err = h.Workspace.AuditLog(ctx(c), caller(c), a.Filter); err != nil {
		return err
	}
	if err := h.dropUnseenRuns(c, a.Records); err != nil {
		return err
	}
	if a.Members, err = h.Workspace.Roster(ctx(c), caller(c)); err != nil {
		return err
	}
	return h.show(c, views.AuditView(a))
}

// dropUnseenRuns keeps records from leading to runs that the admin cannot open.
func (h *Handlers) dropUnseenRuns(c echo.Context, records []workspace.Record) error {
	shown := map[string]string{"": ""}
	for i, record := range records {
		if _, known := shown[record.RunID]; !known {
			run, err := h.Review.Run(ctx(c), caller(c), record.RunID)
			if err != nil && !fault.Is(err, fault.NotFound) {
				return err
			}
			shown[record.RunID] = run.ID
		}
		records[i].RunID = shown[record.RunID]
	}
	return nil
}
