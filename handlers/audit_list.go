package handlers

import (
	"strings"

	"github.com/labstack/echo/v4"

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
	if a.Members, err = h.Workspace.Members(ctx(c), caller(c)); err != nil {
		return err
	}
	return h.show(c, views.AuditView(a))
}
