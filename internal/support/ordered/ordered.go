// Package ordered does a stream of jobs on several cores, and hands them back
// in the order that they came, in bounded memory.
package ordered

import (
	"context"
	"iter"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"
)

// A Pool describes the three stages that each job of type T passes.
type Pool[T any] struct {
	// Workers is the number of jobs at work at once; 0 is one for each core.
	Workers int
	Produce Producer[T]
	// NewWorker is called once for each worker, to give it its scratch space.
	NewWorker func() func(context.Context, *T) error
	// Consume gets the finished jobs, in order and one at a time.
	Consume func(*T) error
	// Tick, if not nil, is called about once a second, never during Consume.
	Tick func() error
}

// A Producer calls submit with each job, and returns its first error.
type Producer[T any] func(ctx context.Context, submit func(*T) error) error

// lead is how many jobs a worker may get ahead of a slow one.
const lead = 32

type ticket[T any] struct {
	job  *T
	done chan struct{}
}

// Run returns when every job is consumed, or else with the first error of any
// stage. No stage is running when it returns.
func (p Pool[T]) Run(ctx context.Context) error {
	if p.Workers < 1 {
		p.Workers = runtime.GOMAXPROCS(0)
	}
	group, ctx := errgroup.WithContext(ctx)
	// The queue is no longer than the list, so only the list can block.
	list, queue := make(chan ticket[T], lead*p.Workers), make(chan ticket[T], lead*p.Workers+1)
	group.Go(func() error {
		defer close(list)
		defer close(queue)
		return p.Produce(ctx, func(job *T) error {
			t := ticket[T]{job: job, done: make(chan struct{})}
			select {
			case list <- t:
				queue <- t
				return ctx.Err()
			case <-ctx.Done():
				return ctx.Err()
			}
		})
	})
	for range p.Workers {
		work := p.NewWorker()
		group.Go(func() error {
			for t := range queue {
				if ctx.Err() != nil {
					return ctx.Err()
				}
				if err := work(ctx, t.job); err != nil {
					return err
				}
				close(t.done)
			}
			return nil
		})
	}
	group.Go(func() error { return p.consume(ctx, list) })
	return group.Wait()
}

func (p Pool[T]) consume(ctx context.Context, list <-chan ticket[T]) error {
	var ticks <-chan time.Time
	if p.Tick != nil {
		ticks = time.Tick(time.Second)
	}
	// One of next and head.done is nil, and so never ready.
	next, head := list, ticket[T]{}
	for {
		var err error
		select {
		case t, more := <-next:
			if !more {
				return nil
			}
			next, head = nil, t
		case <-head.done:
			err = p.Consume(head.job)
			next, head = list, ticket[T]{}
		case <-ticks:
			err = p.Tick()
		case <-ctx.Done():
			err = ctx.Err()
		}
		if err != nil {
			return err
		}
	}
}

// Chunks returns a [Pool.Produce] whose jobs are up to size values of a
// sequence. The sequence's first error ends it.
func Chunks[V any](size int, values func(context.Context) iter.Seq2[V, error]) Producer[[]V] {
	return func(ctx context.Context, submit func(*[]V) error) error {
		chunk := make([]V, 0, size)
		for value, err := range values(ctx) {
			if err != nil {
				return err
			}
			chunk = append(chunk, value)
			if len(chunk) == size {
				if err := submit(new(chunk)); err != nil {
					return err
				}
				chunk = make([]V, 0, size)
			}
		}
		if len(chunk) == 0 {
			return nil
		}
		return submit(&chunk)
	}
}
