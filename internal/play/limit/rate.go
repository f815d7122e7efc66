// Package limit bounds how often a client may act, and how much costly work
// runs at once.
package limit

import (
	"maps"
	"sync"
	"time"

	"example.com/ninefold/internal/play/refusal"
)

// maxKeys bounds a Rate's memory to some tens of megabytes.
const maxKeys = 200_000

// A Rate gives each key a burst of turns, and one more at every interval.
type Rate struct {
	what  string
	burst int
	every time.Duration

	mu sync.Mutex
	// full is when each key will have its whole burst again. A key whose time
	// has passed is the same as a missing one.
	full  map[string]time.Time
	swept time.Time
}

// NewRate returns a limit on what, a plural noun for its refusals.
func NewRate(what string, burst int, every time.Duration) *Rate {
	return &Rate{what: what, burst: burst, every: every, full: map[string]time.Time{}}
}

// Take uses one of key's turns, or returns a refusal that says how long to wait.
func (r *Rate) Take(key string, now time.Time) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if now.Sub(r.swept) >= time.Minute {
		maps.DeleteFunc(r.full, func(_ string, full time.Time) bool { return !full.After(now) })
		r.swept = now
	}
	if err := r.check(key, now); err != nil {
		return err
	}
	full := r.full[key]
	if full.Before(now) {
		full = now
	}
	r.full[key] = full.Add(r.every)
	return nil
}

// Check returns what Take would, and uses no turn.
func (r *Rate) Check(key string, now time.Time) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.check(key, now)
}

func (r *Rate) check(key string, now time.Time) error {
	full, known := r.full[key]
	switch wait := full.Sub(now) - time.Duration(r.burst-1)*r.every; {
	case known && wait > 0:
		return refusal.TooMany(r.what, wait)
	case !known && len(r.full) >= maxKeys && now.Sub(r.swept) < time.Minute:
		return refusal.TooMany(r.what, time.Minute)
	}
	return nil
}
