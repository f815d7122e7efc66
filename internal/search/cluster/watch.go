package cluster

import (
	"context"
	"errors"
	"fmt"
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
	connected bool
	alone     bool // the operator has been told that there is no worker
}

func (w *watcher) watch() {
	for ; w.ctx.Err() == nil; sleep(w.ctx, w.conn.timing.poll) {
		if w.conn.nc.IsClosed() {
			for _, r := range w.requests() {
				w.answer(r, nil, w.conn.explain(nats.ErrConnectionClosed))
			}
			continue
		}
		if news := w.conn.presence(&w.connected); news != "" {
			w.emit(shard.Event{News: news})
		}
		if w.connected {
			w.look()
		}
	}
}

// look ignores errors, which the next look is likely to find gone. Those that
// last come out when a shard is published.
func (w *watcher) look() {
	if _, err := w.ensure(w.ctx); err != nil {
		return
	}
	if w.heard.Swap(false) {
		w.noteAlone(false)
		return
	}
	ctx, cancel := context.WithTimeout(w.ctx, w.conn.timing.poll)
	defer cancel()
	_, err := w.conn.nc.RequestWithContext(ctx, pingSubject, nil)
	w.noteAlone(errors.Is(err, nats.ErrNoResponders))
	w.resendLost()
}

func (w *watcher) noteAlone(alone bool) {
	switch {
	case alone && !w.alone:
		w.emit(shard.Event{News: fmt.Sprintf("waiting for workers: start one with `sudoku worker --nats %s`", w.conn.server)})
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

// resendLost notices that the server holds nothing of the run, although it had
// taken shards that are still unanswered. It looks in the order in which a shard
// travels, so as not to miss one on its way.
func (w *watcher) resendLost() {
	queued := slices.DeleteFunc(w.requests(), func(r *request) bool { return !r.queued.Load() })
	if len(queued) == 0 || !w.serverIsEmpty() {
		return
	}
	unanswered := w.requests()
	for _, r := range queued {
		if r.queued.Load() && slices.Contains(unanswered, r) {
			w.send(r)
		}
	}
}

func (w *watcher) serverIsEmpty() bool {
	shards, err := w.conn.js.Stream(w.ctx, shardStream)
	if err != nil {
		return false
	}
	info, err := shards.Info(w.ctx, jetstream.WithSubjectFilter(shardPrefix+w.run))
	if err != nil || len(info.State.Subjects) > 0 {
		return false
	}
	results, err := w.conn.js.Consumer(w.ctx, resultStream, w.run)
	return err == nil && results.CachedInfo().NumPending == 0 && results.CachedInfo().NumAckPending == 0
}
