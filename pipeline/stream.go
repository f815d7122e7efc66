package pipeline

import (
	"context"
	"math"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/search/shard"
	"example.com/ninefold/internal/storage/store"
)

// A stream is the collector's account of one quota.
//
//	taken ... | progress.NextShard ... in flight, or ready ... | unsent ...
type stream struct {
	name     string
	order    order.Order
	starts   shard.Starts
	seed     uint64
	quota    store.Quota
	progress store.Progress // with the open transaction
	saved    store.Progress // without it
	unsent   uint64
	leftOut  int // puzzles that were excluded or past a family's cap, since the start or resume
	ready    map[uint64]*shard.Result

	nextAtTick *shard.Result // what next returned at the collector's last tick

	ctx    context.Context // of its shards; done once the stream has ended
	cancel context.CancelFunc

	// For guessing how many more shards are worth sending.
	examined, found int64 // candidates and puzzles that have come back
	awaited         int64 // candidates in flight
	inHand          int64 // puzzles in ready
	lastWork        int64
}

func newStream(d demand, seed uint64, patience int64, starts shard.Starts) *stream {
	if d.patience > 0 {
		patience = d.patience
	}
	return &stream{
		name: d.label(), order: d.order, starts: starts, seed: seed, ready: map[uint64]*shard.Result{},
		quota: store.Quota{Key: d.order.Key(), Count: d.count, Patience: patience},
	}
}

func (s *stream) shard(number uint64) shard.Shard {
	return shard.Shard{Seed: s.seed, Order: s.order, Number: number, Start: s.starts.For(number)}
}

func (s *stream) ended() bool { return s.quota.Ended(s.progress) }

func (s *stream) capsFamilies() bool { return s.order.HasStarts() && s.order.PerFamily > 0 }

func (s *stream) missing() int { return s.quota.Count - s.progress.Delivered }

// ahead returns how many shards are sent and not yet taken.
func (s *stream) ahead() int { return int(s.unsent - s.progress.NextShard) }

// takeTurn places the stream's next shard among those of all streams: the least
// goes first. So quotas get equal shares of work, in an order that no clock sways.
func (s *stream) takeTurn() int64 {
	return s.progress.Work + s.shard(s.progress.NextShard).UsualWork()
}

// sendTurn guesses what takeTurn will be for the first unsent shard.
func (s *stream) sendTurn() int64 {
	each := s.lastWork
	if each == 0 {
		each = s.shard(s.unsent).UsualWork()
	}
	return s.takeTurn() + int64(s.ahead())*each
}

// wantsMore reports whether the shards sent are likely to fall short. It hopes
// for a yield two standard deviations above the one seen, and at first that
// every candidate will do, so that little work is wasted.
func (s *stream) wantsMore() bool {
	found := float64(s.found)
	yield := min(1, (found+2*math.Sqrt(found)+1)/float64(s.examined+1))
	expected := float64(s.inHand) + yield*float64(s.awaited)
	return s.ahead() == 0 || expected < float64(s.missing())
}

// send returns the first unsent shard, and counts it as in flight.
func (s *stream) send() shard.Shard {
	next := s.shard(s.unsent)
	_, candidates := next.Candidates()
	s.unsent++
	s.awaited += int64(candidates)
	return next
}

func (s *stream) receive(from shard.Shard, result *shard.Result) {
	_, candidates := from.Candidates()
	s.ready[from.Number] = result
	s.awaited -= int64(candidates)
	s.examined += int64(candidates)
	s.found += int64(len(result.Puzzles))
	s.inHand += int64(len(result.Puzzles))
	s.lastWork = result.Work
}

// next returns the result that is to be taken next, or nil if it has not come.
func (s *stream) next() *shard.Result { return s.ready[s.progress.NextShard] }

// advance records that the next result was taken.
func (s *stream) advance(to store.Progress) {
	s.inHand -= int64(len(s.next().Puzzles))
	delete(s.ready, s.progress.NextShard)
	s.progress = to
	if s.ended() {
		s.cancel()
		clear(s.ready)
	}
}
