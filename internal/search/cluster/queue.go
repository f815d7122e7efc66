package cluster

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// ensureQueue creates what is missing of the streams and the workers' consumer,
// which it returns.
func (c *Conn) ensureQueue(ctx context.Context) (jetstream.Consumer, error) {
	streams := []jetstream.StreamConfig{{
		Name:      shardStream,
		Subjects:  []string{shardPrefix + "*"},
		Retention: jetstream.WorkQueuePolicy,
		MaxAge:    24 * time.Hour,
	}, {
		Name:      resultStream,
		Subjects:  []string{resultPrefix + "*"},
		Retention: jetstream.InterestPolicy, // A result for a run that has ended finds no consumer, and is dropped.
		MaxAge:    abandonedAfter,
	}}
	for _, config := range streams {
		if err := c.ensureStream(ctx, config); err != nil {
			return nil, fmt.Errorf("stream %s: %w", config.Name, err)
		}
	}
	config := jetstream.ConsumerConfig{Durable: workerConsumer, MaxAckPending: -1, MaxWaiting: 1 << 16}
	return c.ensureConsumer(ctx, shardStream, config)
}

// ensureStream leaves a stream that exists as its operator has set it, but for
// adding replicas that were asked for.
func (c *Conn) ensureStream(ctx context.Context, config jetstream.StreamConfig) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	stream, err := c.js.Stream(ctx, config.Name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return c.createStream(ctx, config)
	}
	if err != nil {
		return err
	}
	config = stream.CachedInfo().Config
	if config.Replicas < c.replicas {
		config.Replicas = c.replicas
		_, err = c.js.UpdateStream(ctx, config)
	}
	return err
}

func (c *Conn) createStream(ctx context.Context, config jetstream.StreamConfig) error {
	account, err := c.js.AccountInfo(ctx)
	if err != nil {
		return err
	}
	config.Replicas = max(c.replicas, 1)
	limits := account.Limits
	if tier, ok := account.Tiers["R"+strconv.Itoa(config.Replicas)]; ok {
		limits = tier.Limits
	}
	if limits.MaxBytesRequired {
		// A full stream refuses a message, which is then sent again, and loses none.
		config.MaxBytes, config.Discard = streamBytes(limits, config.Replicas), jetstream.DiscardNew
	}
	_, err = c.js.CreateStream(ctx, config)
	// The server's own limit is not among the account's, and shows only in a refusal.
	for errors.Is(err, errNoStorage) && config.MaxBytes/2 >= leastStreamBytes {
		config.MaxBytes /= 2
		_, err = c.js.CreateStream(ctx, config)
	}
	if errors.Is(err, jetstream.ErrStreamNameAlreadyInUse) {
		return nil // Another program was quicker.
	}
	return err
}

// A stream holds only what is in flight: four shards or results for each core of
// the workers, each of some tens of KiB and at most one MiB.
const (
	usualStreamBytes = 32 << 20
	leastStreamBytes = 2 << 20
)

var errNoStorage = &jetstream.APIError{ErrorCode: 10047} // insufficient storage resources available

// streamBytes returns the size of a stream on an account that wants to be told
// one. The two streams take at most half of the account's storage.
func streamBytes(limits jetstream.AccountLimits, replicas int) int64 {
	size := int64(usualStreamBytes)
	if limits.MaxStore > 0 {
		size = min(size, limits.MaxStore/int64(4*replicas))
	}
	if limits.StoreMaxStreamBytes > 0 {
		size = min(size, limits.StoreMaxStreamBytes)
	}
	return size
}

func (c *Conn) ensureConsumer(
	ctx context.Context, stream string, config jetstream.ConsumerConfig,
) (jetstream.Consumer, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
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

// clearTimeout leaves time for the most shards that a run has in flight.
const clearTimeout = 6 * requestTimeout

// clear deletes a subject's messages from a stream, one by one. On server 2.9, a
// purge of the subject makes the stream's consumers skip other subjects' messages.
func (c *Conn) clear(ctx context.Context, name, subject string) error {
	ctx, cancel := context.WithTimeout(ctx, clearTimeout)
	defer cancel()
	stream, err := c.js.Stream(ctx, name)
	if err != nil {
		return err
	}
	for next := uint64(1); ; {
		msg, err := stream.GetMsg(ctx, next, jetstream.WithGetMsgSubject(subject))
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			return nil
		}
		if err != nil {
			return err
		}
		err = stream.DeleteMsg(ctx, msg.Sequence)
		if err != nil && !errors.Is(err, jetstream.ErrMsgDeleteUnsuccessful) { // A worker may have finished it.
			return err
		}
		next = msg.Sequence + 1
	}
}
