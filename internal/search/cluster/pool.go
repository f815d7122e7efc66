package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"example.com/ninefold/internal/search/shard"
	"example.com/ninefold/solver"
)

// Pool returns a pool, for one run, of the workers on the server.
func (c *Conn) Pool() shard.Pool {
	return &pool{
		conn: c, events: make(chan shard.Event, 2*shard.MaxInFlight),
		pending: map[string]*request{}, told: map[string]bool{},
	}
}

const resultsPerFetch = 16

type pool struct {
	conn    *Conn
	run     string
	events  chan shard.Event
	ctx     context.Context // done once the pool is closed
	cancel  context.CancelFunc
	running sync.WaitGroup
	width   atomic.Int64
	heard   atomic.Bool // a result has come since the watcher last looked

	mu      sync.Mutex
	pending map[string]*request // by the shard's name

	// These belong to the goroutine that reads results.
	solver *solver.Solver
	told   map[string]bool // news that is not to be repeated
}

// A request is a shard that has not been answered.
type request struct {
	shard      shard.Shard
	queued     atomic.Bool // the server has said that it has the shard
	badResults int
}

func (p *pool) Open(ctx context.Context, run string) (err error) {
	p.run = run
	p.solver, err = solver.New(solver.Fastest)
	if err != nil {
		return err
	}
	results, err := p.ensure(ctx)
	if err == nil {
		// A killed collector left shards that this one is about to send again.
		err = p.conn.clear(ctx, shardStream, shardPrefix+p.run)
	}
	if err != nil {
		return p.conn.explain(err)
	}
	p.ctx, p.cancel = context.WithCancel(context.WithoutCancel(ctx))
	p.running.Go((&watcher{pool: p}).watch)
	p.running.Go(func() {
		for p.ctx.Err() == nil {
			p.conn.fetch(p.ctx, results, resultsPerFetch, p.receive)
		}
	})
	return nil
}

// ensure creates what the server lacks, notes how many workers there are, and
// returns the consumer of the run's results.
func (p *pool) ensure(ctx context.Context) (jetstream.Consumer, error) {
	workers, err := p.conn.ensureQueue(ctx)
	if err != nil {
		return nil, err
	}
	// Each slot of each worker is either asking for a shard or holding one.
	info := workers.CachedInfo()
	p.width.Store(int64(info.NumWaiting + info.NumAckPending))
	return p.conn.ensureConsumer(ctx, resultStream, jetstream.ConsumerConfig{
		Durable: p.run, FilterSubject: resultPrefix + p.run, InactiveThreshold: abandonedAfter,
	})
}

func (p *pool) Width() int                 { return int(p.width.Load()) }
func (p *pool) Events() <-chan shard.Event { return p.events }

// Submit lets a shard that is no longer wanted take its course. There are few
// of those, and Close removes what is left.
func (p *pool) Submit(_ context.Context, s shard.Shard) {
	r := &request{shard: s}
	p.mu.Lock()
	p.pending[s.String()] = r
	p.mu.Unlock()
	p.send(r)
}

func (p *pool) send(r *request) {
	r.queued.Store(false)
	p.running.Go(func() {
		body, err := json.Marshal(r.shard)
		if err == nil {
			err = p.conn.publish(p.ctx, &nats.Msg{
				Subject: shardPrefix + p.run, Data: body,
				Header: nats.Header{versionHeader: {shard.Version()}, shardHeader: {r.shard.String()}},
			})
		}
		if err != nil {
			p.answer(r, nil, p.conn.explain(err))
			return
		}
		r.queued.Store(true)
	})
}

// answer ends a request, unless it has been ended already.
func (p *pool) answer(r *request, result *shard.Result, err error) {
	name := r.shard.String()
	p.mu.Lock()
	first := p.pending[name] == r
	delete(p.pending, name)
	p.mu.Unlock()
	if first {
		p.emit(shard.Event{Shard: r.shard, Result: result, Err: err})
	}
}

func (p *pool) emit(event shard.Event) {
	select {
	case p.events <- event:
	case <-p.ctx.Done():
	}
}

func (p *pool) tellOnce(format string, args ...any) {
	if news := fmt.Sprintf(format, args...); !p.told[news] {
		p.told[news] = true
		p.emit(shard.Event{News: news})
	}
}

// receive deals with one message from a worker.
func (p *pool) receive(msg jetstream.Msg) {
	defer func() { _ = msg.Ack() }() // If the ack is lost, the message comes again and is ignored.
	header := msg.Headers()
	p.mu.Lock()
	r := p.pending[header.Get(shardHeader)]
	p.mu.Unlock()
	worker, version := printable(header.Get(workerHeader)), printable(header.Get(versionHeader))
	switch {
	case r == nil:
	case version != shard.Version():
		p.tellOnce("worker %s refuses this run's shards: it has %s, and the run needs %s; "+
			"waiting for a worker that matches", worker, version, shard.Version())
		p.send(r)
	case header.Get(outcomeHeader) == dropped:
		p.send(r)
	case header.Get(outcomeHeader) == failed:
		p.answer(r, nil, fmt.Errorf("worker %s reports: %s", worker, printable(string(msg.Data()))))
	default:
		p.heard.Store(true)
		p.check(r, worker, msg.Data())
	}
}

// check passes a sound result on, and asks again after any other.
func (p *pool) check(r *request, worker string, body []byte) {
	result, err := decodeResult(body)
	if err == nil {
		err = r.shard.Verify(p.ctx, p.solver, result)
	}
	if err == nil || p.ctx.Err() != nil {
		p.answer(r, result, err)
		return
	}
	fault := printable(err.Error())
	r.badResults++
	if r.badResults == maxAttempts {
		p.answer(r, nil, fmt.Errorf("%d results were unsound, the last from worker %s: %s", maxAttempts, worker, fault))
		return
	}
	p.emit(shard.Event{News: fmt.Sprintf("warning: dropped worker %s's result for %v: %s", worker, r.shard, fault)})
	p.send(r)
}

func (p *pool) Close() error {
	p.cancel()
	p.running.Wait()
	ctx, cancel := context.WithTimeout(context.Background(), 2*requestTimeout)
	defer cancel()
	err := nats.ErrDisconnected
	if p.conn.nc.IsConnected() {
		err = errors.Join(
			p.conn.clear(ctx, shardStream, shardPrefix+p.run),
			p.conn.js.DeleteConsumer(ctx, resultStream, p.run),
			p.conn.clear(ctx, resultStream, resultPrefix+p.run))
	}
	if err != nil {
		return fmt.Errorf("the run's shards may stay queued until they expire: %w", p.conn.explain(err))
	}
	return nil
}
