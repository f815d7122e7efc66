package shard

import (
	"context"
	"sync"
)

// MaxInFlight is the most shards that a [Pool] may be owing at once.
const MaxInFlight = 2048

// A Pool computes shards for one run, in any order.
type Pool interface {
	// Open starts the pool. The name is the same when a run is resumed, and
	// differs between runs.
	Open(ctx context.Context, run string) error

	// Width returns how many shards the pool can now compute at once.
	Width() int

	// Submit queues a shard without waiting. It is answered by exactly one
	// event. Once ctx is done, the answer is of no interest.
	Submit(ctx context.Context, s Shard)

	Events() <-chan Event

	// Close drops the shards that are left. The contexts of those must be done.
	Close() error
}

// An Event is news for the operator, or else a shard's result or error.
type Event struct {
	News string

	Shard  Shard
	Result *Result
	Err    error
}

// Local returns a pool of goroutines, each with a function from start.
func Local(workers int, start func() Func) Pool {
	return &local{
		workers: workers, start: start,
		queue: make(chan task, MaxInFlight), events: make(chan Event, MaxInFlight),
	}
}

type local struct {
	workers int
	start   func() Func
	queue   chan task
	events  chan Event
	running sync.WaitGroup
}

type task struct {
	ctx   context.Context
	shard Shard
}

func (p *local) Open(context.Context, string) error {
	for range p.workers {
		p.running.Go(p.work)
	}
	return nil
}

func (p *local) work() {
	var compute Func
	for t := range p.queue {
		event := Event{Shard: t.shard, Err: t.ctx.Err()}
		if event.Err == nil {
			if compute == nil {
				compute = p.start()
			}
			event.Result, event.Err = compute(t.ctx, t.shard)
		}
		p.events <- event
	}
}

func (p *local) Width() int                          { return p.workers }
func (p *local) Submit(ctx context.Context, s Shard) { p.queue <- task{ctx: ctx, shard: s} }
func (p *local) Events() <-chan Event                { return p.events }

func (p *local) Close() error {
	close(p.queue)
	p.running.Wait()
	return nil
}
