package limit

import (
	"context"
	"time"

	"example.com/ninefold/internal/play/refusal"
)

// A Gate lets a fixed number of costly jobs run at once. The rest queue.
type Gate struct {
	slots   chan struct{}
	maxWait time.Duration
}

// NewGate returns a gate that refuses a job once it has queued for maxWait.
func NewGate(slots int, maxWait time.Duration) *Gate {
	return &Gate{slots: make(chan struct{}, slots), maxWait: maxWait}
}

// Do runs job when its turn comes.
func (g *Gate) Do(ctx context.Context, job func() error) error {
	select {
	case g.slots <- struct{}{}:
		defer func() { <-g.slots }()
		return job()
	case <-time.After(g.maxWait):
		return refusal.Busy()
	case <-ctx.Done():
		return ctx.Err()
	}
}
