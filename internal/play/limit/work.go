package limit

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	"example.com/ninefold/internal/play/refusal"
)

// Work runs jobs whose cost is not known beforehand. Each gets a brief try
// first, which is enough for most. One that needs more starts afresh on half of
// the processors, which leaves the others free for moves.
type Work struct {
	brief, longest time.Duration
	quick, slow    *Gate
	owners         sync.Map // for each owner with a job, a channel that is closed when it ends
}

// NewWork returns a runner of jobs with a time for the first try, and one for the second.
func NewWork(brief, longest time.Duration) *Work {
	const maxWait = 30 * time.Second
	cores := runtime.GOMAXPROCS(0)
	return &Work{
		brief: brief, longest: longest,
		quick: NewGate(4*cores, maxWait), slow: NewGate(max(cores/2, 1), maxWait),
	}
}

// Do runs a job, once its owner has no other. The job must be safe to repeat.
// The first try ends by cancelling the job's context, and the second by its
// deadline, at which the job may give its best so far.
func (w *Work) Do(ctx context.Context, owner string, job func(context.Context) error) error {
	release, err := w.claim(ctx, owner)
	if err != nil {
		return err
	}
	defer release()
	if err := w.try(ctx, job); !errors.Is(err, context.Canceled) || ctx.Err() != nil {
		return err
	}
	err = w.slow.Do(ctx, func() error {
		ctx, cancel := context.WithTimeout(ctx, w.longest)
		defer cancel()
		return job(ctx)
	})
	if errors.Is(err, context.DeadlineExceeded) {
		return refusal.Busy()
	}
	return err
}

func (w *Work) try(ctx context.Context, job func(context.Context) error) error {
	return w.quick.Do(ctx, func() error {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer time.AfterFunc(w.brief, cancel).Stop()
		return job(ctx)
	})
}

// claim waits until an owner has no job, and keeps out the next until release.
func (w *Work) claim(ctx context.Context, owner string) (release func(), err error) {
	done := make(chan struct{})
	for {
		earlier, busy := w.owners.LoadOrStore(owner, done)
		if !busy {
			return func() {
				w.owners.Delete(owner)
				close(done)
			}, nil
		}
		select {
		case <-earlier.(chan struct{}):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
