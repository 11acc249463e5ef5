package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"stet/domain/store"
	"stet/views"
	"stet/views/route"
)

// ShowInbox lists what the caller has been told.
func (h *Handlers) ShowInbox(c echo.Context) (err error) {
	news := views.News{Skip: number(c, "skip"), At: store.Now()}
	if news.List, news.More, err = h.Comments.Inbox(ctx(c), caller(c), news.Skip); err != nil {
		return err
	}
	return h.show(c, views.InboxView(news))
}

// ReadInbox marks as read all that the inbox held when it was shown.
func (h *Handlers) ReadInbox(c echo.Context) error {
	if err := h.Comments.MarkAllRead(ctx(c), caller(c), store.Time(number(c, "shown"))); err != nil {
		return err
	}
	return goTo(c, route.Inbox.URL())
}

// ReadNotification marks a thread or a mention as read, and may then go there.
func (h *Handlers) ReadNotification(c echo.Context) error {
	page, thread, block := c.Param("id"), c.QueryParam("thread"), c.QueryParam("block")
	if err := h.Comments.MarkRead(ctx(c), caller(c), page, thread, block); err != nil {
		return err
	}
	if c.QueryParam("open") != "" {
		return goTo(c, views.NotificationURL(page, thread, block))
	}
	c.Response().Header().Set("HX-Trigger", "stet:tree, stet:comments")
	return c.NoContent(http.StatusOK)
}
