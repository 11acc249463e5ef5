package handlers

import (
	"bytes"
	"net/http"
	"strings"

	"github.com/a-h/templ"
	"github.com/go-json-experiment/json"
	"github.com/labstack/echo/v4"

	"stet/views"
)

// wantsFragment is the one reader of htmx's request headers. Going back or forward asks for the whole screen.
func wantsFragment(c echo.Context) bool {
	header := c.Request().Header
	return header.Get("HX-Request") == "true" && header.Get("HX-Request-Type") != "full"
}

// show renders a view, with the rest of the screen around it unless htmx asked for it.
func (h *Handlers) show(c echo.Context, view views.View) (err error) {
	if view.Tabs, err = h.openTabs(c, view.PageID); err != nil {
		return err
	}
	if wantsFragment(c) {
		if shown := c.Request().Header.Get(WorkspaceHeader); shown != "" && shown != caller(c).Workspace.ID {
			return reloadAt(c, c.Request().URL.RequestURI())
		}
		return render(c, views.Middle(view))
	}
	if err := h.settle(c); err != nil {
		return err
	}
	frame := views.Frame{Caller: caller(c)}
	if frame.Navigation, err = h.navigation(c, view.PageID, nil, true); err != nil {
		return err
	}
	if frame.Conversation, err = h.Assistant.Conversation(ctx(c), caller(c), ""); err != nil {
		return err
	}
	return render(c, views.Workspace(frame, view))
}

func render(c echo.Context, component templ.Component) error {
	return renderStatus(c, http.StatusOK, component)
}

func renderStatus(c echo.Context, status int, component templ.Component) error {
	page := spill{c, status, templ.GetBuffer()}
	defer templ.ReleaseBuffer(page.held)
	if err := component.Render(ctx(c), page); err != nil {
		return err
	}
	return page.send(nil)
}

// maxHeld is how much of a view is held back, so that one which fails can still be answered with an error.
const maxHeld = 64 << 10

// spill sends a long view as it is written. Held whole, a long page took megabytes for each of its readers.
type spill struct {
	c      echo.Context
	status int
	held   *bytes.Buffer
}

func (s spill) Write(html []byte) (int, error) {
	if s.held.Len()+len(html) <= maxHeld {
		return s.held.Write(html)
	}
	return len(html), s.send(html)
}

func (s spill) send(more []byte) error {
	response := s.c.Response()
	if !response.Committed {
		response.Header().Set(echo.HeaderContentType, echo.MIMETextHTMLCharsetUTF8)
		response.WriteHeader(s.status)
	}
	_, err := s.held.WriteTo(response)
	if err == nil && len(more) > 0 {
		_, err = response.Write(more)
	}
	return err
}

// goTo sends the browser to a view, swapping only the middle pane if it can.
func goTo(c echo.Context, url string) error { return travel(c, url, "push") }

// goInstead is goTo for a view that takes the place of the present one in the browser's history.
func goInstead(c echo.Context, url string) error { return travel(c, url, "replace") }

func travel(c echo.Context, url, history string) error {
	if !wantsFragment(c) {
		return c.Redirect(http.StatusSeeOther, url)
	}
	entry := "true"
	if strings.Contains(url, "#") {
		entry = url // htmx would leave out the fragment
	}
	location, err := json.Marshal(map[string]string{"path": url, "target": "#main", history: entry})
	c.Response().Header().Set("HX-Location", string(location))
	if err != nil {
		return err
	}
	return c.NoContent(http.StatusOK)
}

// reloadAt sends the browser to a view and has it draw the whole screen again.
func reloadAt(c echo.Context, url string) error {
	if !wantsFragment(c) {
		return c.Redirect(http.StatusSeeOther, url)
	}
	c.Response().Header().Set("HX-Redirect", url)
	return c.NoContent(http.StatusOK)
}

// treeChanged has the browser fetch the tree again, which it would not hear of without a page open.
func treeChanged(c echo.Context) { c.Response().Header().Set("HX-Trigger", "stet:tree") }

// showIn renders a fragment into an element other than the one that the request aimed at.
func showIn(c echo.Context, selector string, component templ.Component) error {
	c.Response().Header().Set("HX-Retarget", selector)
	c.Response().Header().Set("HX-Reswap", "innerHTML")
	return render(c, component)
}

// reviewChanged has the browser fetch again whatever shows reviews.
func reviewChanged(c echo.Context) {
	c.Response().Header().Set("HX-Trigger", "stet:review, stet:tree")
}
