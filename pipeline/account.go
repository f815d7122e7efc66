package pipeline

import (
	"math"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/search/shard"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/teach"
)

// An account is the collector's record of one quota.
//
//	taken ... | progress.NextShard ... in flight, or ready ... | unsent ...
type account struct {
	name     string
	order    order.Order
	stream   *stream
	place    int // among the stream's accounts
	quota    store.Quota
	progress store.Progress // with the open transaction
	saved    store.Progress // without it
	unsent   uint64
	ready    map[uint64]*haul

	leftOut      int  // puzzles that were excluded or past a family's cap, since the start or resume
	familiesFull bool // no family of its starts has room for another puzzle

	// For guessing how many more shards are worth sending.
	examined, found int64 // candidates and puzzles that have come back
	awaited         int64 // candidates in flight
	inHand          int64 // puzzles in ready
	lastWork        int64
}

// A haul is one quota's part of a result.
type haul struct {
	*shard.Tally
	result *shard.Result
}

// puzzle returns the ith that the quota found.
func (h *haul) puzzle(i int) *teach.Graded { return &h.result.Puzzles[h.Found[i]] }

// puzzles returns all that the quota found.
func (h *haul) puzzles() []teach.Graded {
	if len(h.Found) == len(h.result.Puzzles) {
		return h.result.Puzzles
	}
	puzzles := make([]teach.Graded, len(h.Found))
	for i := range puzzles {
		puzzles[i] = *h.puzzle(i)
	}
	return puzzles
}

func newAccount(share order.Quota, name string, timeLimited bool) *account {
	if share.Patience == 0 && !timeLimited {
		share.Patience = shard.Patience(&share.Order)
	}
	return &account{
		name: name, order: share.Order, ready: map[uint64]*haul{},
		quota: store.Quota{Key: share.Order.Key(), Count: share.Count, Patience: share.Patience},
	}
}

func (a *account) ended() bool { return a.quota.Ended(a.progress) || a.familiesFull }

func (a *account) capsFamilies() bool { return a.order.HasStarts() && a.order.PerFamily > 0 }

func (a *account) missing() int { return a.quota.Count - a.progress.Delivered }

func (a *account) ahead() int64 { return int64(a.unsent - a.progress.NextShard) }

func (a *account) takeTurn() int64 {
	return a.progress.Work + a.stream.pace.UsualWork(a.progress.NextShard)
}

func (a *account) sendTurn() int64 {
	each := a.lastWork
	if each == 0 {
		each = a.stream.pace.UsualWork(a.unsent)
	}
	return a.takeTurn() + a.ahead()*each
}

// wantsMore reports whether the shards sent are likely to fall short. It hopes
// for a yield two standard deviations above the one seen, and at first that
// every candidate will do, so that little work is wasted.
func (a *account) wantsMore() bool {
	found := float64(a.found)
	yield := min(1, (found+2*math.Sqrt(found)+1)/float64(a.examined+1))
	expected := float64(a.inHand) + yield*float64(a.awaited)
	return a.ahead() == 0 || expected < float64(a.missing())
}

func (a *account) receive(number uint64, candidates int, h *haul) {
	a.ready[number] = h
	a.awaited -= int64(candidates)
	a.examined += int64(candidates)
	a.found += int64(len(h.Found))
	a.inHand += int64(len(h.Found))
	a.lastWork = h.Work
}

// next returns what is to be taken next, or nil if it has not come.
func (a *account) next() *haul { return a.ready[a.progress.NextShard] }

// advance records that the next haul was taken.
func (a *account) advance(to store.Progress) {
	a.inHand -= int64(len(a.next().Found))
	delete(a.ready, a.progress.NextShard)
	a.progress = to
	if a.ended() {
		clear(a.ready)
	}
}
