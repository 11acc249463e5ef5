package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/domain/transfer"
)

// CancelImport stops an import, and takes back what it has done.
func (h *Handlers) CancelImport(c echo.Context) error {
	report, err := h.Imports.Cancel(ctx(c), caller(c), c.Param("id"))
	return h.tellImport(c, report, err)
}

// TakeBackImport takes back an import that has ended.
func (h *Handlers) TakeBackImport(c echo.Context) error {
	report, err := h.Imports.TakeBack(ctx(c), caller(c), c.Param("id"))
	return h.tellImport(c, report, err)
}

func (h *Handlers) tellImport(c echo.Context, report transfer.Report, err error) error {
	if err != nil || wantsJSON(c) {
		return reply(c, h.told(report), err)
	}
	return h.refreshImport(c, report)
}
