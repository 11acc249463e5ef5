package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"stet/views"
)

// ShowCommentForm shows one of the caller's comments for editing.
func (h *Handlers) ShowCommentForm(c echo.Context) error {
	body, err := h.Comments.Body(ctx(c), caller(c), c.Param("id"), c.Param("comment"))
	if err != nil {
		return err
	}
	return render(c, views.EditComment(c.Param("id"), c.Param("comment"), body))
}

// EditComment gives one of the caller's comments another body.
func (h *Handlers) EditComment(c echo.Context) error {
	threadID, err := h.Comments.Edit(ctx(c), caller(c), c.Param("id"), c.Param("comment"), c.FormValue("body"))
	if err != nil {
		return err
	}
	return posted(c, threadID)
}

// DeleteComment removes a comment.
func (h *Handlers) DeleteComment(c echo.Context) error {
	if err := h.Comments.Delete(ctx(c), caller(c), c.Param("id"), c.Param("comment")); err != nil {
		return err
	}
	c.Response().Header().Set("HX-Trigger", "stet:comments")
	return c.NoContent(http.StatusOK)
}
