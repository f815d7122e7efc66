package cluster

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"example.com/ninefold/internal/search/shard"
)

// A watcher looks after a pool while no results come: it tells the operator
// what the run is waiting for, and sends again what the server has lost.
type watcher struct {
	*pool
	reporter reporter
	alone    bool // the operator has been told that there is no worker
}

func (w *watcher) watch() {
	for ; w.ctx.Err() == nil; sleep(w.ctx, w.conn.timing.poll) {
		if w.conn.nc.IsClosed() {
			for _, r := range w.requests() {
				w.answer(r, nil, w.conn.explain(nats.ErrConnectionClosed))
			}
			continue
		}
		if news := w.reporter.news(w.conn); news != "" {
			w.emit(shard.Event{News: news})
		}
		if w.conn.nc.IsConnected() {
			w.look()
		}
	}
}

func (w *watcher) look() {
	_, err := w.ensure(w.ctx)
	w.conn.note(lookingAtQueue, err)
	if err != nil {
		return
	}
	if w.heard.Swap(false) {
		w.noteAlone(false)
		return
	}
	ctx, cancel := context.WithTimeout(w.ctx, w.conn.timing.poll)
	defer cancel()
	_, err = w.conn.nc.RequestWithContext(ctx, pingSubject, nil)
	w.noteAlone(errors.Is(err, nats.ErrNoResponders))
	w.resendLost()
}

func (w *watcher) noteAlone(alone bool) {
	switch {
	case alone && !w.alone:
		command := "sudoku worker --nats " + w.conn.server
		w.emit(shard.Event{News: "waiting for workers: start one with `" + command + "`"})
	case w.alone && !alone:
		w.emit(shard.Event{News: "a worker has joined"})
	}
	w.alone = alone
}

func (w *watcher) requests() []*request {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Collect(maps.Values(w.pending))
}

// resendLost notices that the server will deliver nothing more of the run,
// although it had taken shards that are still unanswered.
func (w *watcher) resendLost() {
	queued := slices.DeleteFunc(w.requests(), func(r *request) bool { return !r.queued.Load() })
	if len(queued) == 0 || !w.nothingIsOnItsWay() {
		return
	}
	if w.conn.clear(w.ctx, shardStream, shardPrefix+w.run) != nil {
		return
	}
	unanswered := w.requests()
	for _, r := range queued {
		if r.queued.Load() && slices.Contains(unanswered, r) {
			w.send(r)
		}
	}
}

// nothingIsOnItsWay looks in the order in which a shard travels, so as not to
// miss one that moves meanwhile.
func (w *watcher) nothingIsOnItsWay() bool {
	shards, err := w.conn.js.Stream(w.ctx, shardStream)
	if err != nil {
		return false
	}
	info, err := shards.Info(w.ctx, jetstream.WithSubjectFilter(shardPrefix+w.run))
	if err != nil {
		return false
	}
	// The stream may hold shards that its consumer has skipped: see [Conn.clear].
	noShards := len(info.State.Subjects) == 0 || w.isDrained(shardStream, workerConsumer)
	return noShards && w.isDrained(resultStream, w.run)
}

func (w *watcher) isDrained(stream, name string) bool {
	consumer, err := w.conn.js.Consumer(w.ctx, stream, name)
	return err == nil && consumer.CachedInfo().NumPending == 0 && consumer.CachedInfo().NumAckPending == 0
}
