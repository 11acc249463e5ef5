package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/domain/ops"
)

const idempotencyKey = "Idempotency-Key"

// RunOperation carries out one operation.
func (h *Handlers) RunOperation(c echo.Context) error {
	var call ops.Call
	if err := readJSON(c, &call); err != nil {
		return err
	}
	call.Key = c.Request().Header.Get(idempotencyKey)
	result, err := h.Executor.Execute(ctx(c), caller(c), call, nil)
	return reply(c, result, err)
}

// ListTools lists the operations that the caller may use.
func (h *Handlers) ListTools(c echo.Context) error {
	return reply(c, map[string]any{"tools": ops.Offered(caller(c))}, nil)
}
