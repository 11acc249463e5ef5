package llm

import (
	"bytes"
	"errors"
)

var errRut = errors.New("the reply repeats itself")

const (
	// rutLength is how many bytes must be one passage over and over. A form's rows seldom fill that.
	rutLength  = 2400
	rutRepeats = 4
	rutCheck   = 200 // bytes between two looks
)

// rut notices a model that is stuck, as small ones get. It would go on until its token cap, for minutes.
type rut struct {
	tail  []byte
	fresh int
}

func (r *rut) add(piece string) error {
	r.tail, r.fresh = append(r.tail, piece...), r.fresh+len(piece)
	if r.fresh < rutCheck || len(r.tail) < rutLength {
		return nil
	}
	r.tail, r.fresh = r.tail[len(r.tail)-rutLength:], 0
	for period := 1; period <= rutLength/rutRepeats; period++ {
		if bytes.Equal(r.tail[period:], r.tail[:rutLength-period]) {
			return errRut
		}
	}
	return nil
}
