package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/domain/workspace"
	"stet/views"
	"stet/views/route"
)

// ApplyPreferences answers a browser in its member's language and theme, or else in the language that it asks for.
// It stands before every guard, so that refusals are translated too. Programs are answered in English.
func (h *Handlers) ApplyPreferences(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if isProgram(c) || c.Path() == string(route.Asset) {
			return next(c)
		}
		preferences, err := h.Workspace.PreferencesOf(ctx(c), h.Cookies.Session(c))
		c.SetRequest(c.Request().WithContext(views.Preferring(ctx(c), preferences, c.Request().Header.Get("Accept-Language"))))
		if err != nil {
			return err
		}
		return next(c)
	}
}

// ShowPreferences shows the caller's language and theme.
func (h *Handlers) ShowPreferences(c echo.Context) error {
	return h.show(c, views.PreferenceSettings(caller(c)))
}

// SetPreferences stores the caller's language and theme, and draws the screen in them.
func (h *Handlers) SetPreferences(c echo.Context) error {
	preferences := workspace.Preferences{Language: c.FormValue("language"), Theme: c.FormValue("theme")}
	if !views.Offers(preferences) {
		return fault.New(fault.InvalidRequest, "there is no such language or theme; choose one from the list")
	}
	if err := h.Workspace.Prefer(ctx(c), caller(c), preferences); err != nil {
		return err
	}
	return reloadAt(c, route.Preferences.URL())
}
