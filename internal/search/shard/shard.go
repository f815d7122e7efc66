// Package shard computes the pieces that a run is cut into, for a goroutine and
// a remote worker alike.
//
// A seed and a [Source] name an endless stream of numbered candidates, and a
// [Shard] is a stretch of that stream, offered to one or more orders. What each
// order finds there, and its work, are a pure function of the seed, the order, the
// shard's number and [Version]. No clock decides anything, and no other order.
package shard

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/bits"
	"time"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/search/climb"
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/internal/search/spec"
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

// A Shard is one piece of work.
type Shard struct {
	Seed   uint64
	Orders []order.Order // shares of quotas, all of one source
	Number uint64

	// Start is set if the order has starting puzzles. It follows from the order
	// and the number: see [Starts.For].
	Start climb.Start `json:",omitzero"`
}

// String names the shard. Shards that differ have different names.
func (s Shard) String() string {
	others := ""
	if len(s.Orders) > 1 {
		others = fmt.Sprintf(" and %d more (%.4x)", len(s.Orders)-1, sha256.Sum256(fmt.Append(nil, s.Orders)))
	}
	return fmt.Sprintf("seed %d, quota %q%s, shard %d", s.Seed, s.Orders[0], others, s.Number)
}

// Source names the candidates of an order. Orders that dig alike and ask only
// about the rating have one source, so that a candidate is dug and rated once for
// all of them. Any other order has its own, because it changes its candidates or
// may be far slower over them.
func Source(o *order.Order) string {
	if !o.Classic() || o.Unrated || o.UsesCatalog() || spec.WantsNewspaperClues(o) || climb.Helps(*o) {
		return o.Key()
	}
	shape := spec.Classic(o)
	return fmt.Sprintf("clues=%d-%d symmetry=%v minimal=%t", shape.MinClues, shape.MaxClues, o.Placings(), o.Minimal)
}

func (s Shard) streamSeed() uint64 {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %s", s.Seed, Source(&s.Orders[0])))
	return binary.BigEndian.Uint64(sum[:])
}

// The limits on a shard, so that it and its result each fit in a message.
const (
	MostPuzzles = 1024
	MostOrders  = 64
)

// A Pace tells how many candidates a source's shards have. The first is small,
// so that a small order is met at once, and the next ones double. From the size
// medium on, only every sixteenth doubles: the larger a shard, the less it costs
// to hand over, but the more of it is wasted at a quota's end.
type Pace struct {
	first, medium, full uint64
	work                int64 // a guess at that of one candidate
}

// PaceOf takes a whole climb for a candidate, where the order climbs.
func PaceOf(o *order.Order) Pace {
	const longClimb = 20_000
	if !o.Classic() {
		const shardWork = 8000
		work := variantWork(o.Kind())
		full := min(MostPuzzles, uint64(1)<<bits.Len64(uint64(shardWork/work/2)))
		return Pace{first: max(1, full/16), medium: max(1, full/2), full: full, work: work}
	}
	if !climb.Helps(*o) {
		return Pace{first: 32, medium: 512, full: MostPuzzles, work: 1}
	}
	most := climb.MostWork(*o)
	if most > longClimb || o.HasStarts() { // A shard has one start.
		return Pace{first: 1, medium: 1, full: 1, work: most / 4}
	}
	return Pace{first: 1, medium: 4, full: 8, work: most / 4}
}

// Candidates returns the number of the shard's first candidate, and how many it has.
func (s Shard) Candidates() (first uint64, n int) { return PaceOf(&s.Orders[0]).Candidates(s.Number) }

// Candidates is [Shard.Candidates] for the shard with that number.
func (p Pace) Candidates(number uint64) (first uint64, n int) {
	before := number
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

// UsualWork guesses a shard's [Tally.Work] without computing it.
func (p Pace) UsualWork(number uint64) int64 {
	_, n := p.Candidates(number)
	return int64(n) * p.work
}

// A Result is a computed shard.
type Result struct {
	Puzzles []teach.Graded // that meet some order, in the order of their candidates
	Lines   []byte         // the puzzles as text instead, if the order is unrated
	Tallies []Tally        // one for each order

	// Time is for metrics alone.
	Time [Stages]time.Duration
}

// A Tally tells how one order fared.
type Tally struct {
	Found   []int // indexes of the result's puzzles, rising
	Rejects [order.Reasons]int

	// Work is in units of about one candidate dug. It is counted, not timed.
	Work int64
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

// UsualPatience is the work without a new puzzle after which most quotas are given
// up, unless they say otherwise.
const UsualPatience = 2_000_000

// Patience is [UsualPatience] for an order.
func Patience(o *order.Order) int64 {
	const climbs = 100 // that take the most work; one in fifty reaches 11.0
	const candidates, mostPatience = 10_000, 100_000_000
	switch {
	case !o.Classic() && o.Kind().Side() < 6: // These run out.
		return candidates * variantWork(o.Kind())
	case !o.Classic():
		return max(UsualPatience, candidates*variantWork(o.Kind()))
	case o.Lowest() >= order.HardestRating:
		return min(climbs*climb.MostWork(*o), mostPatience)
	}
	return UsualPatience
}
