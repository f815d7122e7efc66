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
	"context"
	"errors"
	"fmt"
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
	// maxAttempts is how often a shard is handed out before it fails its run.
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

// ensureQueue creates what is missing of the streams and the workers' consumer,
// which it returns. What exists stays as it is, so an operator may add replicas.
func (c *Conn) ensureQueue(ctx context.Context) (jetstream.Consumer, error) {
	for _, config := range []jetstream.StreamConfig{
		{Name: shardStream, Subjects: []string{shardPrefix + "*"}, Retention: jetstream.WorkQueuePolicy, MaxAge: 24 * time.Hour},
		// A result for a run that has ended finds no consumer, and is dropped.
		{Name: resultStream, Subjects: []string{resultPrefix + "*"}, Retention: jetstream.InterestPolicy, MaxAge: abandonedAfter},
	} {
		_, err := c.js.Stream(ctx, config.Name)
		if errors.Is(err, jetstream.ErrStreamNotFound) {
			_, err = c.js.CreateStream(ctx, config)
		}
		if err != nil && !errors.Is(err, jetstream.ErrStreamNameAlreadyInUse) {
			return nil, fmt.Errorf("stream %s: %w", config.Name, err)
		}
	}
	return c.ensureConsumer(ctx, shardStream, jetstream.ConsumerConfig{Durable: workerConsumer, MaxAckPending: -1, MaxWaiting: 1 << 16})
}

func (c *Conn) ensureConsumer(ctx context.Context, stream string, config jetstream.ConsumerConfig) (jetstream.Consumer, error) {
	consumer, err := c.js.Consumer(ctx, stream, config.Durable)
	if errors.Is(err, jetstream.ErrConsumerNotFound) {
		config.AckPolicy, config.AckWait = jetstream.AckExplicitPolicy, c.timing.ackWait
		consumer, err = c.js.CreateOrUpdateConsumer(ctx, stream, config)
	}
	if err != nil {
		return nil, fmt.Errorf("consumer %s of stream %s: %w", config.Durable, stream, err)
	}
	return consumer, nil
}

// publish stores a message. It waits for a server that is away until ctx is
// done, and for one that is there but refuses, half a minute or so.
func (c *Conn) publish(ctx context.Context, msg *nats.Msg) error {
	for refusals := 0; ctx.Err() == nil; sleep(ctx, c.timing.poll) {
		// An attempt is never cut short, lest it arrive after the run's last purge.
		_, err := c.js.PublishMsg(context.WithoutCancel(ctx), msg)
		if c.nc.IsConnected() {
			refusals++
		}
		if err == nil || errors.Is(err, nats.ErrMaxPayload) || c.nc.IsClosed() || refusals > 30 {
			return err
		}
	}
	return ctx.Err()
}

// fetch calls handle with each of up to n messages. It returns soon if none come.
func (c *Conn) fetch(ctx context.Context, from jetstream.Consumer, n int, handle func(jetstream.Msg)) {
	// A request does not outlive a restart of the server, so none is left open for
	// long. It must be the server that ends it: a message on its way to a client
	// that has stopped listening is lost until the ack wait is over.
	batch, err := from.Fetch(n, jetstream.FetchMaxWait(2*c.timing.poll))
	for err == nil {
		select {
		case msg, ok := <-batch.Messages():
			if ok {
				handle(msg)
			} else if err = batch.Error(); err == nil {
				return
			}
		case <-ctx.Done():
			go func() {
				for msg := range batch.Messages() {
					_ = msg.Nak()
				}
			}()
			return
		}
	}
	sleep(ctx, c.timing.poll/4)
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
