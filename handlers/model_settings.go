package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/domain/llm"
	"stet/views"
)

// ShowModel shows the workspace's model.
func (h *Handlers) ShowModel(c echo.Context) error { return h.showModel(c, false) }

func (h *Handlers) showModel(c echo.Context, saved bool) error {
	settings, err := h.Models.Settings(ctx(c), caller(c))
	if err != nil {
		return err
	}
	return h.show(c, views.ModelSettings(caller(c), settings, saved))
}

// ConnectModel saves the model that was entered.
func (h *Handlers) ConnectModel(c echo.Context) error {
	if err := h.Models.Connect(ctx(c), caller(c), enteredModel(c)); err != nil {
		return err
	}
	return h.showModel(c, true)
}

// DisconnectModel forgets the model and its key.
func (h *Handlers) DisconnectModel(c echo.Context) error {
	if err := h.Models.Disconnect(ctx(c), caller(c)); err != nil {
		return err
	}
	return h.showModel(c, false)
}

// TryModel tests the connection to the model that was entered, and says what is wrong with it.
func (h *Handlers) TryModel(c echo.Context) error {
	waiting, cancel := h.whileServing(c)
	defer cancel()
	trial, err := h.Models.Try(waiting, caller(c), enteredModel(c))
	refusal := fault.From(err)
	if err != nil && (refusal == nil || refusal.Code == fault.Forbidden) {
		return err
	}
	return render(c, views.ModelTrial(trial, refusal))
}

func enteredModel(c echo.Context) llm.Config {
	form := c.Request().PostFormValue
	return llm.Config{Provider: form("provider"), URL: form("url"), Model: form("model"), Key: form("key")}
}
