package handlers

import (
	"context"
	"errors"
	"log/slog"
	"strconv"
	"time"

	"github.com/coder/websocket"
	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/domain/live"
)

// heartbeat is how often a socket must prove that its browser is there and still signed in.
const heartbeat = 20 * time.Second

// ConnectPage carries steps, presence and notices between an editor and its page.
func (h *Handlers) ConnectPage(c echo.Context) error {
	// What was typed before a page went to the trash must still arrive.
	page, err := h.Workspace.PageEvenTrashed(ctx(c), caller(c), c.Param("id"))
	if err != nil {
		return err
	}
	version, err := strconv.Atoi(c.QueryParam("version"))
	if err != nil {
		return fault.New(fault.InvalidRequest, "version must be the number of the version that the editor has")
	}
	editor, err := h.Live.Join(ctx(c), caller(c), page.ID, c.QueryParam("client"), version)
	if err != nil {
		return err
	}
	defer editor.Leave()
	socket, err := websocket.Accept(c.Response(), c.Request(), &websocket.AcceptOptions{OriginPatterns: []string{h.PublicHost}})
	if err != nil {
		return nil //nolint:nilerr // Accept has answered
	}
	defer socket.CloseNow()
	socket.SetReadLimit(live.MaxMessage)

	open, cancel := h.whileServing(c)
	defer cancel()
	session := h.Cookies.Session(c)
	go func() { defer cancel(); sendFrames(open, socket, editor) }()
	go func() { defer cancel(); h.keepAlive(open, socket, session) }()
	for {
		_, frame, err := socket.Read(open)
		if err != nil {
			return nil //nolint:nilerr // the browser has gone, and will reconnect if it can
		}
		if err := editor.Receive(open, frame); err != nil {
			if !errors.Is(err, context.Canceled) {
				slog.Error("an edit could not be stored", "page", page.ID, "error", err)
			}
			return nil
		}
	}
}

func sendFrames(ctx context.Context, socket *websocket.Conn, editor *live.Editor) {
	for {
		frames, err := editor.Next(ctx)
		for _, frame := range frames {
			if err = socket.Write(ctx, websocket.MessageText, frame); err != nil {
				break
			}
		}
		if err != nil {
			return
		}
	}
}

func (h *Handlers) keepAlive(ctx context.Context, socket *websocket.Conn, session string) {
	for beats := time.Tick(heartbeat); ; {
		select {
		case <-ctx.Done():
			return
		case <-beats:
		}
		beat, cancel := context.WithTimeout(ctx, heartbeat)
		_, signedOut := h.Workspace.BySession(beat, session)
		err := errors.Join(signedOut, socket.Ping(beat))
		cancel()
		if err != nil {
			return
		}
	}
}
