package transfer

import (
	"errors"
	"io/fs"
)

// Report says what became of an import.
type Report struct {
	Made       int
	Failed     []Failure
	Unfollowed []string // symbolic links to folders, or to anything outside
}

// Failure is a file or folder that was not brought in.
type Failure struct{ Path, Cause string }

func (r *Report) fail(path string, err error) {
	if located, ok := errors.AsType[*fs.PathError](err); ok {
		err = located.Err
	}
	r.Failed = append(r.Failed, Failure{path, err.Error()})
}
