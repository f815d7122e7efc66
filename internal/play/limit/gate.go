package limit

import (
	"context"
	"time"

	"example.com/ninefold/internal/play/refusal"
)

// A Gate lets a fixed number of costly jobs run at once. The rest queue.
type Gate struct {
	places  chan struct{} // holds a token for each job that is running
	maxWait time.Duration
}

// NewGate returns a gate that refuses a job once it has queued for maxWait.
func NewGate(places int, maxWait time.Duration) *Gate {
	return &Gate{places: make(chan struct{}, places), maxWait: maxWait}
}

// Do runs job when its turn comes.
func (g *Gate) Do(ctx context.Context, job func() error) error {
	select {
	case g.places <- struct{}{}:
		defer func() { <-g.places }()
		return job()
	case <-time.After(g.maxWait):
		return refusal.Busy()
	case <-ctx.Done():
		return ctx.Err()
	}
}
