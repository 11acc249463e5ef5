package fault

import (
	"errors"
	"fmt"
	"runtime/debug"
)

// ErrPanic is in every error that Catch makes.
var ErrPanic = errors.New("panic")

// Catch is deferred to make a panic the function's error, so that it ends one job and not the server.
func Catch(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%w: %v\n%s", ErrPanic, cause, debug.Stack())
	}
}
