package limit

import (
	"context"
	"slices"
	"sync"
	"time"

	"example.com/ninefold/internal/play/refusal"
)

// A Gate lets a fixed number of costly jobs run at once. The rest queue.
type Gate struct {
	maxWait     time.Duration
	newestFirst bool

	mu    sync.Mutex
	free  int
	queue []chan struct{} // each is closed to give its job a place
}

// NewGate returns a gate that refuses a job once it has queued for maxWait.
func NewGate(places int, maxWait time.Duration) *Gate {
	return &Gate{free: places, maxWait: maxWait}
}

// Do runs job when its turn comes.
func (g *Gate) Do(ctx context.Context, job func() error) error {
	if err := g.enter(ctx); err != nil {
		return err
	}
	defer g.leave()
	return job()
}

func (g *Gate) enter(ctx context.Context) (err error) {
	turn := g.join()
	if turn == nil {
		return nil
	}
	select {
	case <-turn:
		return nil
	case <-time.After(g.maxWait):
		err = refusal.Busy()
	case <-ctx.Done():
		err = ctx.Err()
	}
	if !g.withdraw(turn) {
		g.leave() // The turn came just as the job gave up.
	}
	return err
}

// join takes a free place and returns nil, or else returns a turn in the queue.
func (g *Gate) join() chan struct{} {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.free > 0 {
		g.free--
		return nil
	}
	turn, at := make(chan struct{}), len(g.queue)
	if g.newestFirst {
		at = 0
	}
	g.queue = slices.Insert(g.queue, at, turn)
	return turn
}

// withdraw takes a turn out of the queue, and reports whether it was still there.
func (g *Gate) withdraw(turn chan struct{}) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	at := slices.Index(g.queue, turn)
	if at >= 0 {
		g.queue = slices.Delete(g.queue, at, at+1)
	}
	return at >= 0
}

// leave hands a place to the head of the queue.
func (g *Gate) leave() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if len(g.queue) == 0 {
		g.free++
		return
	}
	close(g.queue[0])
	g.queue = g.queue[1:]
}
