package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/views/locale"
)

// Speak answers a browser in the language that it asks for. Programs are answered in English.
func Speak(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if !isProgram(c) {
			speak(c, locale.Match(c.Request().Header.Get("Accept-Language")))
		}
		return next(c)
	}
}

func speak(c echo.Context, language *locale.Language) {
	c.SetRequest(c.Request().WithContext(locale.With(ctx(c), language)))
}
