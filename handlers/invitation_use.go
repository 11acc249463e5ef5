package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/domain/workspace"
	"stet/views"
	"stet/views/route"
)

// ShowInvitation says what a link offers. Opening it does not use it up, as a chat's preview would.
func (h *Handlers) ShowInvitation(c echo.Context) error {
	offer, err := h.offer(c, c.Param("key"))
	if err != nil {
		return err
	}
	return render(c, offer.View(h.doorForm(c)))
}

// UseInvitation joins as whoever is signed in, as an account whose password is given, or as a new one.
func (h *Handlers) UseInvitation(c echo.Context) error {
	offer, err := h.offer(c, c.Param("key"))
	if err != nil {
		return err
	}
	form, password := h.doorForm(c), c.FormValue("password")
	var entry workspace.Entry
	switch offer.As {
	case views.AsSignedIn:
		joined, err := h.Workspace.Join(ctx(c), offer.Key, offer.Visitor.Member)
		if err != nil {
			return turnAway(c, form, err, offer.View)
		}
		return reloadAt(c, route.Workspace.URL(joined.ID))
	case views.AsAccount:
		entry, err = h.Workspace.JoinWithPassword(ctx(c), offer.Key, form.Email, password, h.browser(c))
	default:
		entry, err = h.Workspace.JoinAsNew(ctx(c), offer.Key, workspace.Joiner{Email: form.Email, Name: form.Name, Password: password}, h.browser(c))
	}
	if err != nil {
		return turnAway(c, form, err, offer.View)
	}
	return h.enter(c, entry, "")
}

func (h *Handlers) offer(c echo.Context, key string) (offer views.Offer, err error) {
	offer.Key, offer.As = key, c.QueryParam("as")
	if offer.Invitation, err = h.Workspace.Invitation(ctx(c), key); err != nil || offer.As == views.AsAccount || offer.As == views.AsNew {
		return offer, err
	}
	offer.As = views.AsSignedIn
	if offer.Visitor, err = h.Workspace.BySession(ctx(c), h.Cookies.Session(c)); fault.From(err) != nil {
		offer.As, err = views.AsNew, nil
	}
	return offer, err
}
