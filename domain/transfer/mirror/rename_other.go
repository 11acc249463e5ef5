//go:build !linux && !darwin

package mirror

import "errors"

const noReplace, exchange = 1, 2

func renameAt(int, string, int, string, uint) error { return errors.ErrUnsupported }
