package handlers

import (
	"context"
	"time"

	"github.com/labstack/echo/v4"

	"stet/domain/transfer"
	"stet/views"
	"stet/views/route"
)

// toldImport is an import as the API gives it.
type toldImport struct {
	transfer.Report `json:",embed"`
	URL             string `json:"url"`
	ReviewURL       string `json:"review_url,omitzero"`
}

func (h *Handlers) told(report transfer.Report) toldImport {
	told := toldImport{Report: report, URL: h.BaseURL + route.Import.URL(report.ID)}
	if report.ShadowID != "" {
		told.ReviewURL = h.BaseURL + route.Review.URL(report.ShadowID)
	}
	return told
}

// awaitImport gives an import as long to end as the request asks, up to a minute.
func (h *Handlers) awaitImport(c echo.Context) (transfer.Report, error) {
	patience, err := patienceOf(c)
	if err != nil {
		return transfer.Report{}, err
	}
	serving, stop := h.whileServing(c)
	defer stop()
	waiting, cancel := context.WithTimeout(serving, min(patience, time.Minute))
	defer cancel()
	return h.Imports.Await(ctx(c), waiting, caller(c), c.Param("id"))
}

// GetImport returns an import's progress, or its report.
func (h *Handlers) GetImport(c echo.Context) error {
	report, err := h.awaitImport(c)
	return reply(c, h.told(report), err)
}

// ShowImport shows an import's progress, or its report.
func (h *Handlers) ShowImport(c echo.Context) error {
	report, err := h.awaitImport(c)
	switch {
	case err != nil:
		return err
	case c.QueryParam("wait") != "":
		return h.refreshImport(c, report)
	}
	return h.show(c, views.ImportView(report))
}

func (h *Handlers) refreshImport(c echo.Context, report transfer.Report) error {
	if report.Status != transfer.Running {
		reviewChanged(c)
	}
	return render(c, views.ImportReport(report))
}
