// Package cluster carries a run's shards to workers on other machines, over
// NATS JetStream.
//
//	collector -> sudoku.shards.RUN  -> one work queue for all runs -> workers
//	collector <- sudoku.results.RUN <- one consumer for each run   <- workers
//
// JetStream hands a shard to another worker when the first stops reporting
// progress. A worker publishes its result before it acknowledges the shard, so a
// result may come twice. The corpus's ledger is the only record of what is done:
// whatever the server loses, and whatever a killed collector had not committed,
// is asked for again.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	shardStream    = "SUDOKU_SHARDS"
	resultStream   = "SUDOKU_RESULTS"
	workerConsumer = "workers"
	shardPrefix    = "sudoku.shards."
	resultPrefix   = "sudoku.results."
	pingSubject    = "sudoku.ping" // some worker answers, if there is one
)

const (
	// maxAttempts is how often a shard may fail in a row before it fails its run.
	maxAttempts = 5

	// abandonedAfter is when the server drops what a killed collector left.
	abandonedAfter = time.Hour

	requestTimeout = 5 * time.Second
)

// timing holds the intervals that tests shorten.
type timing struct {
	ackWait time.Duration // of silence, after which a worker is taken for dead
	poll    time.Duration // between looks at the server, and between retries
}

var usualTiming = timing{ackWait: 10 * time.Second, poll: time.Second}

// maxRefusals is how often a server that is there may refuse a message.
const maxRefusals = 30

// publish stores a message. It waits for a server that is away until ctx is
// done, and for one that is there but refuses, half a minute or more.
func (c *Conn) publish(ctx context.Context, msg *nats.Msg) error {
	for refusals := 0; ctx.Err() == nil; sleep(ctx, c.timing.poll) {
		// An attempt is never cut short, lest it arrive after the run has cleared up.
		_, err := c.js.PublishMsg(context.WithoutCancel(ctx), msg)
		c.note("storing a message", err)
		if c.nc.IsConnected() {
			refusals++
		}
		if err == nil || errors.Is(err, nats.ErrMaxPayload) || c.nc.IsClosed() || refusals > maxRefusals {
			return err
		}
	}
	return ctx.Err()
}

// fetch calls handle with each of up to n messages, within the limits that the
// server has set on the consumer. It returns soon if none come.
func (c *Conn) fetch(ctx context.Context, from jetstream.Consumer, n int, handle func(jetstream.Msg)) {
	// A request does not outlive a restart of the server, so none is left open for
	// long. It must be the server that ends it: a message on its way to a client
	// that has stopped listening is lost until the ack wait is over.
	wait := 2 * c.timing.poll
	limits := from.CachedInfo().Config
	n = min(n, cmp.Or(limits.MaxRequestBatch, n))
	wait = min(wait, cmp.Or(limits.MaxRequestExpires, wait))

	batch, err := from.Fetch(n, jetstream.FetchMaxWait(wait))
	for finished := false; err == nil && !finished; {
		select {
		case msg, ok := <-batch.Messages():
			if ok {
				handle(msg)
			} else {
				finished, err = true, batch.Error()
			}
		case <-ctx.Done():
			return
		}
	}
	c.note("fetching from "+from.CachedInfo().Stream, err)
	if err != nil {
		sleep(ctx, c.timing.poll/4)
	}
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
