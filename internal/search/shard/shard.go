// Package shard computes the pieces that a run is cut into, for a goroutine and
// a remote worker alike.
//
// A seed and an [order.Order] name an endless stream of numbered candidates, and a
// [Shard] is a stretch of that stream. Its puzzles and its work are a pure
// function of the shard and of [Version]: no clock decides anything.
package shard

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"time"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/search/climb"
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/internal/teach"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
)

// Version names all that a shard's result depends on, besides the shard. A
// change in this package that gives a seed other puzzles must raise
// [dig.Version].
func Version() string { return VersionOf(dig.Version, rating.Version) }

// VersionOf is [Version] for any generator and rater.
func VersionOf(generator, rater int) string {
	return fmt.Sprintf("generator %d, rater %d, catalogue %d", generator, rater, catalog.Version)
}

// A Shard is one piece of work. Shards compare with ==.
type Shard struct {
	Seed   uint64
	Order  order.Order
	Number uint64

	// Start is set if the order has starting puzzles. It follows from the order
	// and the number: see [Starts.For].
	Start climb.Start `json:",omitzero"`
}

func (s Shard) String() string {
	return fmt.Sprintf("seed %d, quota %q, shard %d", s.Seed, s.Order, s.Number)
}

// streamSeed gives each order candidates of its own, so that quotas which
// overlap do not make each other's puzzles.
func (s Shard) streamSeed() uint64 {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %s", s.Seed, s.Order.Key()))
	return binary.BigEndian.Uint64(sum[:])
}

// MostPuzzles is the most that a shard can give.
const MostPuzzles = 2048

// A pace tells how many candidates an order's shards have. The first is small,
// so that a small order is met at once, and the next ones double. From the size
// medium on, only every sixteenth doubles: the larger a shard, the less it costs
// to hand over, but the more of it is wasted at a quota's end.
type pace struct {
	first, medium, full uint64
	work                int64 // a guess at that of one candidate
}

// paceOf takes a whole climb for a candidate, where the order climbs.
func paceOf(o order.Order) pace {
	const longClimb = 20_000
	if !climb.Helps(o) {
		if o.Min.Band() == rating.Easy { // Most candidates may be kept, and wait in memory.
			return pace{first: 32, medium: 512, full: MostPuzzles / 2, work: 1}
		}
		return pace{first: 32, medium: 512, full: MostPuzzles, work: 1}
	}
	most := climb.MostWork(o)
	if most > longClimb || o.HasStarts() { // A shard has one start.
		return pace{first: 1, medium: 1, full: 1, work: most / 4}
	}
	return pace{first: 1, medium: 4, full: 8, work: most / 4}
}

// Candidates returns the number of the shard's first candidate, and how many
// it has.
func (s Shard) Candidates() (first uint64, n int) {
	p, before := paceOf(s.Order), s.Number
	size := p.first
	for ; size < p.full; size *= 2 {
		shards := uint64(1)
		if size >= p.medium {
			shards = 16
		}
		if before < shards {
			break
		}
		first, before = first+shards*size, before-shards
	}
	return first + before*size, int(size)
}

// UsualWork guesses the shard's [Result.Work] without computing it.
func (s Shard) UsualWork() int64 {
	_, n := s.Candidates()
	return int64(n) * paceOf(s.Order).work
}

// A Result is a computed shard.
type Result struct {
	Puzzles []teach.Graded // in the order of their candidates
	Rejects [order.Reasons]int

	// Work is in units of about one candidate dug. It is counted, not timed.
	Work int64

	// Time is for metrics alone.
	Time [Stages]time.Duration
}

// A Stage is a part of the work on a shard.
type Stage int

// The stages. They index [Result.Time].
const (
	Generating Stage = iota
	Rating
	Climbing
	Canonical
	Tagging
	Stages // how many there are
)

var stageNames = [Stages]string{
	Generating: "generate", Rating: "rate", Climbing: "climb", Canonical: "canonical", Tagging: "tag",
}

func (s Stage) String() string { return stageNames[s] }

// Patience is the work without a new puzzle after which a quota is given up,
// unless it says otherwise.
const Patience = 2_000_000
