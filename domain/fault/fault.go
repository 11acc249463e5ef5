// Package fault owns the errors that are shown to people and agents: a code
// that programs rely on, and a message that says what to do next.
//
// It imports nothing of Stet's.
package fault

import (
	"cmp"
	"errors"
	"fmt"
)

// Code names a kind of refusal. Codes are part of the public API.
type Code string

// The codes. handlers maps each to an HTTP status.
const (
	InvalidRequest    Code = "invalid_request"
	Unauthorized      Code = "unauthorized"
	Forbidden         Code = "forbidden"
	NotFound          Code = "not_found"
	OperationDisabled Code = "operation_disabled"
	BlockNotFound     Code = "block_not_found"
	TextNotFound      Code = "text_not_found"
	AmbiguousMatch    Code = "ambiguous_match"
	OutOfScope        Code = "block_target_out_of_scope"
	BlockLocked       Code = "block_locked"
	StaleVersion      Code = "stale_version"
	ShadowClosed      Code = "shadow_closed"
	TooLarge          Code = "too_large"
	RateLimited       Code = "rate_limited"
	DiskFull          Code = "disk_full"
	NoModel           Code = "no_model"
	ModelFailed       Code = "model_failed"
)

// Error is a refusal that the caller can act on.
type Error struct {
	Code       Code        `json:"code"`
	Message    string      `json:"message"`
	Candidates []Candidate `json:"candidates,omitempty"`

	format string
	args   []any
}

// Words is an argument of a message that is Stet's own text, such as "the title", and so is translated with it.
type Words string

// Untitled is what a page without a title is called. As an argument of a message it is translated, unlike any other title.
const Untitled = "Untitled"

// Wording returns what the message was made from, so that it can be given in another language.
func (e *Error) Wording() (format string, args []any) { return cmp.Or(e.format, e.Message), e.args }

// Candidate is a block that the caller may have meant.
type Candidate struct {
	BlockID string `json:"block_id"`
	Text    string `json:"text"`
}

func (e *Error) Error() string { return e.Message }

// New makes a refusal with a formatted message.
func New(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...), format: format, args: args}
}

// From returns the refusal inside err, or nil if err is the server's own failure.
func From(err error) *Error {
	refusal, _ := errors.AsType[*Error](err)
	return refusal
}

// Is reports whether err is a refusal with that code.
func Is(err error, code Code) bool {
	refusal := From(err)
	return refusal != nil && refusal.Code == code
}

// Within says where a refusal arose, keeping its code. Other errors pass through.
func Within(err error, format string, args ...any) error {
	refusal := From(err)
	if refusal == nil {
		return err
	}
	located := *refusal
	located.format, located.args = "%s: %s", []any{New(refusal.Code, format, args...), refusal}
	located.Message = fmt.Sprintf(located.format, located.args...)
	return &located
}
