package handlers

import (
	"bytes"
	"net/http"

	"github.com/labstack/echo/v4"
)

// sendEvent writes one server-sent event. Lines end in LF alone, which AG-UI's client needs.
func sendEvent(c echo.Context, name string, data []byte) error {
	response := c.Response()
	if !response.Committed {
		response.Header().Set("Content-Type", "text/event-stream")
		response.Header().Set("X-Accel-Buffering", "no")
		response.WriteHeader(http.StatusOK)
	}
	var event bytes.Buffer
	if name != "" {
		event.WriteString("event: " + name + "\n")
	}
	// A carriage return would end a line too.
	for line := range bytes.SplitSeq(bytes.ReplaceAll(data, []byte("\r"), nil), []byte("\n")) {
		event.WriteString("data: ")
		event.Write(line)
		event.WriteByte('\n')
	}
	event.WriteByte('\n')
	_, err := response.Write(event.Bytes())
	response.Flush()
	return err
}
