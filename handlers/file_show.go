package handlers

import (
	"cmp"
	"io"
	"mime"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"stet/domain/workspace"
)

const svg = "image/svg+xml"

// The uploader's word for a file's type is never taken. What is not listed here is served as mere bytes.
var fileTypes = map[string]string{
	".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif", ".webp": "image/webp",
	".avif": "image/avif", ".bmp": "image/bmp", ".svg": svg, ".pdf": "application/pdf",
	".mp4": "video/mp4", ".webm": "video/webm", ".mp3": "audio/mpeg",
}

// filePolicy leaves a file that is opened on its own with no script, no network and no origin.
const filePolicy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'; sandbox"

func contentType(file workspace.Attachment) string {
	return cmp.Or(fileTypes[strings.ToLower(path.Ext(file.Name))], echo.MIMEOctetStream)
}

// ShowFile serves an attachment.
func (h *Handlers) ShowFile(c echo.Context) error {
	file, content, err := h.Workspace.OpenAttachment(ctx(c), caller(c), c.Param("id"))
	if err != nil {
		return err
	}
	return serveFile(c, file, content, "private, max-age=3600")
}

// serveFile lets only images that can hold no script open in the browser; the rest download.
func serveFile(c echo.Context, file workspace.Attachment, content io.ReadSeekCloser, caching string) error {
	defer content.Close()
	kind, disposition := contentType(file), "attachment"
	if strings.HasPrefix(kind, "image/") && kind != svg {
		disposition = "inline"
	}
	header := c.Response().Header()
	header.Set("Content-Type", kind)
	header.Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": file.Name}))
	header.Set("Content-Security-Policy", filePolicy)
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Cache-Control", caching)
	header.Set("ETag", `"`+file.Hash+`"`)
	http.ServeContent(c.Response(), c.Request(), "", time.Time{}, content)
	return nil
}
