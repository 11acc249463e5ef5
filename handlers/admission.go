package handlers

import (
	"context"

	"github.com/labstack/echo/v4"

	"stet/domain/workspace"
)

const identifyKey = "identify"

// Admit finds who a request is from, and keeps the way to ask again.
func Admit(c echo.Context, identify func(context.Context) (workspace.Caller, error)) error {
	who, err := identify(ctx(c))
	SetCaller(c, who)
	c.Set(identifyKey, identify)
	return err
}

// whileAdmitted is the context of a request that stays open. It ends when the caller loses their session, token or role.
func (h *Handlers) whileAdmitted(open context.Context, c echo.Context) (context.Context, *workspace.Watch) {
	who, identify := caller(c), c.Get(identifyKey).(func(context.Context) (workspace.Caller, error))
	return h.Workspace.Watch(open, func(ctx context.Context) error {
		now, err := identify(ctx)
		if err == nil && !now.SameStanding(who) {
			return workspace.ErrRoleChanged
		}
		return err
	})
}

// waitAdmitted runs a long wait, which the server's stop cuts short and the loss of the caller's rights refuses.
func waitAdmitted[T any](h *Handlers, c echo.Context, wait func(context.Context) (T, error)) (T, error) {
	serving, cancel := h.whileServing(c)
	defer cancel()
	admitted, watch := h.whileAdmitted(serving, c)
	result, err := wait(admitted)
	if lost := watch.Check(ctx(c)); lost != nil {
		err = lost
	}
	return result, err
}
