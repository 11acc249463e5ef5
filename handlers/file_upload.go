package handlers

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/domain/workspace"
	"stet/views/route"
)

// UploadFile stores the request's body as an attachment of a page.
func (h *Handlers) UploadFile(c echo.Context) error {
	request := c.Request()
	if strings.HasPrefix(request.Header.Get("Content-Type"), "multipart/form-data") {
		return fault.New(fault.InvalidRequest, "send the file itself as the body, not a form, and its name as ?name=")
	}
	upload := workspace.Upload{Name: c.QueryParam("name"), Size: request.ContentLength, Content: request.Body}
	file, err := h.Workspace.Attach(ctx(c), caller(c), c.Param("id"), upload)
	if err != nil {
		return err
	}
	return replyStatus(c, http.StatusCreated, struct {
		workspace.Attachment
		URL         string `json:"url"`
		ContentType string `json:"content_type"`
	}{file, route.File.URL(file.ID, file.Name), contentType(file)})
}
