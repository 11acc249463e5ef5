package handlers

import (
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/domain/transfer"
)

// StartImport takes in the files of a form, or one file as the body, and answers while their import goes on.
func (h *Handlers) StartImport(c echo.Context) error {
	request := c.Request()
	upload := transfer.Upload{Name: c.QueryParam("name"), ParentID: c.QueryParam("parent_id"), Flat: c.QueryParam("flat") == "true", Size: request.ContentLength}
	if form, err := request.MultipartReader(); err == nil {
		upload.Next = func() (string, io.Reader, error) { return nextFile(form) }
	} else if upload.Name == "" {
		return fault.New(fault.InvalidRequest, "send the files as a multipart form, or one file as the body with its name as ?name=")
	} else {
		sent := false
		upload.Next = func() (string, io.Reader, error) {
			if sent {
				return "", nil, io.EOF
			}
			sent = true
			return upload.Name, sending{request.Body}, nil
		}
	}
	started, err := h.Imports.Start(ctx(c), caller(c), upload)
	if err != nil {
		return err
	}
	return replyStatus(c, http.StatusAccepted, h.told(transfer.Report{Import: started}))
}

// nextFile takes a file's path from its field's name, percent-encoded, as browsers alter file names. A field called "file" has it as its file name.
func nextFile(form *multipart.Reader) (string, io.Reader, error) {
	part, err := form.NextRawPart()
	if err != nil {
		return "", nil, brokenOff(err)
	}
	if part.FormName() != "file" {
		path, err := url.PathUnescape(part.FormName())
		if err != nil {
			return "", nil, fault.New(fault.InvalidRequest, `the name of a field must be "file", or the file's path with percent escapes`)
		}
		return path, sending{part}, nil
	}
	_, disposition, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition")) // FormName has read it already
	return disposition["filename"], sending{part}, nil
}

// sending lays a broken upload at its sender's door.
type sending struct{ io.Reader }

func (s sending) Read(p []byte) (int, error) {
	n, err := s.Reader.Read(p)
	return n, brokenOff(err)
}

func brokenOff(err error) error {
	if err == nil || err == io.EOF { //nolint:errorlint // a form that is cut short wraps io.EOF
		return err
	}
	return fault.New(fault.InvalidRequest, "the upload broke off (%v); send the file again", err)
}
