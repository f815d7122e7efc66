package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/prometheus/client_golang/prometheus"

	"example.com/ninefold/internal/search/shard"
)

// A Worker computes shards for every run on a server.
type Worker struct {
	conn    *Conn
	slots   int
	log     *log.Logger
	metrics *workerMetrics
	name    string
	version string
	start   func() shard.Func
	refused sync.Map // the runs whose refusal has been logged
}

// NewWorker returns a worker that computes so many shards at once.
func NewWorker(conn *Conn, slots int, w io.Writer, registerer prometheus.Registerer) *Worker {
	host, _ := os.Hostname()
	return &Worker{
		conn: conn, slots: slots, log: log.New(w, "", 0), metrics: newWorkerMetrics(registerer, slots),
		name: fmt.Sprintf("%s/%d", host, os.Getpid()), version: shard.Version(), start: shard.New,
	}
}

// Run works until ctx is done, and then hands back the shards that it holds. It
// outlasts a server that is away, but not one that shuts it out.
func (w *Worker) Run(ctx context.Context) error {
	queue, err := w.conn.ensureQueue(ctx)
	if err != nil {
		return w.conn.explain(err)
	}
	ping, err := w.conn.nc.QueueSubscribe(pingSubject, workerConsumer, func(msg *nats.Msg) { _ = msg.Respond(nil) })
	if err != nil {
		return w.conn.explain(err)
	}
	defer func() { _ = ping.Unsubscribe() }()
	w.log.Printf("worker %s is ready at %s (slots: %d; %s)", w.name, w.conn.server, w.slots, w.version)

	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	heartbeat := queue.CachedInfo().Config.AckWait / 4
	for range w.slots {
		running.Go(func() {
			compute := w.start()
			handle := func(msg jetstream.Msg) { w.handle(ctx, msg, compute, heartbeat) }
			for ctx.Err() == nil {
				// The last request is seen to its end, so that what it brings is handed back.
				w.conn.fetch(context.WithoutCancel(ctx), queue, 1, handle)
			}
		})
	}
	return w.watch(ctx)
}

// watch reports on the server. One that comes back empty is set up again by the
// first collector that needs it.
func (w *Worker) watch(ctx context.Context) error {
	var reporter reporter
	for ; ctx.Err() == nil; sleep(ctx, w.conn.timing.poll) {
		if w.conn.nc.IsClosed() {
			return w.conn.explain(nats.ErrConnectionClosed)
		}
		if news := reporter.news(w.conn); news != "" {
			w.log.Print(news)
		}
		// A request for shards that no server answers looks like an empty queue.
		request, cancel := context.WithTimeout(ctx, requestTimeout)
		_, err := w.conn.js.Consumer(request, shardStream, workerConsumer)
		cancel()
		w.conn.note(lookingAtQueue, err)
	}
	return ctx.Err()
}

func (w *Worker) handle(ctx context.Context, msg jetstream.Msg, compute shard.Func, heartbeat time.Duration) {
	w.metrics.busy.Inc()
	alive, stop := context.WithCancel(ctx)
	go keepAlive(alive, msg, heartbeat)
	outcome, body := w.attempt(ctx, msg, compute)
	if outcome != dropped {
		outcome = w.reply(ctx, msg, outcome, body)
	}
	stop()
	// If either of these is lost, the server hands the shard out again.
	if outcome != dropped || ctx.Err() != nil && w.handBack(msg) {
		_ = msg.Ack()
	} else {
		_ = msg.Nak()
	}
	w.metrics.shards.WithLabelValues(outcome).Inc()
	w.metrics.busy.Dec()
	if outcome == refused {
		sleep(ctx, w.conn.timing.poll) // Leave the shards to workers that can do them.
	}
}

// handBack has the collector queue a shard anew, and reports whether it was told.
// A Nak would raise the count of deliveries, which stands for that of failures.
func (w *Worker) handBack(msg jetstream.Msg) bool {
	_, err := w.conn.js.PublishMsg(context.Background(), w.result(msg, dropped, nil))
	return err == nil
}

// keepAlive tells the server that the shard is slow, not lost.
func keepAlive(ctx context.Context, msg jetstream.Msg, every time.Duration) {
	for sleep(ctx, every); ctx.Err() == nil; sleep(ctx, every) {
		_ = msg.InProgress()
	}
}

// attempt returns the outcome of a shard, and the body of the reply.
func (w *Worker) attempt(ctx context.Context, msg jetstream.Msg, compute shard.Func) (outcome string, body []byte) {
	name := printable(msg.Headers().Get(shardHeader))
	if version := msg.Headers().Get(versionHeader); version != w.version {
		if _, logged := w.refused.LoadOrStore(msg.Subject(), true); !logged {
			w.log.Printf("refusing the run of %s: it needs %s, and this worker has %s", name, printable(version), w.version)
		}
		return refused, nil
	}
	attempts := uint64(1)
	if metadata, err := msg.Metadata(); err == nil {
		attempts = metadata.NumDelivered
	}
	if attempts > maxAttempts {
		// It may be what kills them, so this worker does not try.
		return failed, fmt.Appendf(nil, "%d workers took the shard, and none finished it", maxAttempts)
	}

	body, err := w.compute(ctx, msg.Data(), compute)
	switch {
	case err == nil:
		return done, body
	case ctx.Err() != nil:
		return dropped, nil
	}
	w.log.Printf("%s failed, at attempt %d of %d: %v", name, attempts, maxAttempts, err)
	if attempts < maxAttempts {
		return dropped, nil
	}
	return failed, fmt.Appendf(nil, "at attempt %d: %v", attempts, err)
}

func (w *Worker) compute(ctx context.Context, request []byte, compute shard.Func) ([]byte, error) {
	var s shard.Shard
	if err := json.Unmarshal(request, &s); err != nil {
		return nil, fmt.Errorf("the shard cannot be read: %w", err)
	}
	result, err := compute(ctx, s)
	if err != nil {
		return nil, err
	}
	w.metrics.computed(s, result)
	return encodeResult(result)
}

// reply publishes the outcome, and returns what it has become.
func (w *Worker) reply(ctx context.Context, msg jetstream.Msg, outcome string, body []byte) string {
	err := w.conn.publish(ctx, w.result(msg, outcome, body))
	switch {
	case err == nil:
		return outcome
	case errors.Is(err, nats.ErrMaxPayload) && outcome == done:
		why := fmt.Appendf(nil, "the result has %d bytes, which is over the server's max_payload", len(body))
		return w.reply(ctx, msg, failed, why)
	case ctx.Err() == nil:
		w.log.Printf("cannot send a result: %v", w.conn.explain(err))
	}
	return dropped
}

// result returns the message that answers a shard's.
func (w *Worker) result(msg jetstream.Msg, outcome string, body []byte) *nats.Msg {
	return &nats.Msg{
		Subject: resultPrefix + strings.TrimPrefix(msg.Subject(), shardPrefix),
		Data:    body,
		Header: nats.Header{
			shardHeader: {msg.Headers().Get(shardHeader)}, outcomeHeader: {outcome},
			versionHeader: {w.version}, workerHeader: {w.name},
		},
	}
}
