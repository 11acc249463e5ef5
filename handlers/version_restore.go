package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/domain/ops"
	"stet/views"
	"stet/views/route"
)

// PreviewRestore shows what restoring a version, or one block of it, would do.
func (h *Handlers) PreviewRestore(c echo.Context) error {
	r := views.Restoring{PageID: c.Param("id"), BlockID: c.QueryParam("block"), Version: number(c, "version")}
	tried, err := h.restore(c, true)
	if err != nil {
		return err
	}
	r.Seen, r.Comparison = tried.Version, tried.Comparison()
	return render(c, views.RestorePreview(r))
}

// RestoreVersion restores. What people typed after the preview is merged with it, never overwritten.
func (h *Handlers) RestoreVersion(c echo.Context) error {
	if _, err := h.restore(c, false); err != nil {
		return err
	}
	c.Response().Header().Set("HX-Trigger", "stet:decided")
	return goTo(c, route.Page.URL(c.Param("id")))
}

func (h *Handlers) restore(c echo.Context, dryRun bool) (*ops.Result, error) {
	result, err := h.execute(c, "restore_version", map[string]any{
		"document_id": c.Param("id"), "version": number(c, "version"), "block_id": c.QueryParam("block"),
		"base_version": number(c, "seen"), "dry_run": dryRun,
	})
	restored, _ := result.(*ops.Result)
	return restored, err
}
