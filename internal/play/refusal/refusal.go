// Package refusal holds the errors whose text is meant for a player. Any other
// error is internal: it is logged, and the player is told only that it happened.
package refusal

import (
	"fmt"
	"math"
	"net/http"
	"time"
)

// An Error says why a request was refused, with the HTTP status that fits.
type Error struct {
	Status     int
	Message    string
	RetryAfter time.Duration // zero unless waiting will help
}

func (e *Error) Error() string { return e.Message }

// New returns a refusal with any status.
func New(status int, format string, args ...any) error {
	return &Error{Status: status, Message: fmt.Sprintf(format, args...)}
}

// Invalid refuses a request that could never be right.
func Invalid(format string, args ...any) error { return New(http.StatusBadRequest, format, args...) }

// NotFound refuses a request for something that is missing, or someone else's.
func NotFound(format string, args ...any) error { return New(http.StatusNotFound, format, args...) }

// Conflict refuses a request that does not fit the present state.
func Conflict(format string, args ...any) error { return New(http.StatusConflict, format, args...) }

// TooMany refuses a request that is over a rate limit; what is a plural noun.
func TooMany(what string, wait time.Duration) error {
	wait = time.Duration(math.Ceil(wait.Seconds())) * time.Second
	return &Error{
		Status:     http.StatusTooManyRequests,
		Message:    fmt.Sprintf("too many %s: try again in %v", what, wait),
		RetryAfter: wait,
	}
}

// Busy refuses a request that waited too long for its turn.
func Busy() error {
	return &Error{
		Status:     http.StatusServiceUnavailable,
		Message:    "the server is busy: try again in a moment",
		RetryAfter: 2 * time.Second,
	}
}
