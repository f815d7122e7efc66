// Package shard computes the pieces that a run is cut into, for a goroutine and
// a remote worker alike.
//
// A seed and an [Order] name an endless stream of numbered candidates, and a
// [Shard] is a stretch of that stream. Its puzzles and its work are a pure
// function of the shard and of [Version]: no clock decides anything.
package shard

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/bits"
	"time"

	"example.com/ninefold/internal/generate"
	"example.com/ninefold/internal/store"
	"example.com/ninefold/rating"
)

// Version names all that a shard's result depends on, besides the shard. A
// change in this package that gives a seed other puzzles must raise
// [generate.Version].
func Version() string { return VersionOf(generate.Version, rating.Version) }

// VersionOf is [Version] for any pair of versions.
func VersionOf(generator, rater int) string {
	return fmt.Sprintf("generator %d, rater %d", generator, rater)
}

// A Shard is one piece of work. Shards compare with ==.
type Shard struct {
	Seed   uint64
	Order  Order
	Number uint64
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

// firstChain is the lowest score of a chain.
const firstChain rating.Score = 65

// pace returns how many candidates the order's shards have, and a guess at the
// work of each. The first shard is small, so that a small order is met at once.
// The next ones double up to a size at which handing one over costs next to
// nothing. Where the order climbs, a candidate is a whole climb.
func (o Order) pace() (first, full uint64, work int64) {
	const longClimb = 20_000
	switch search := o.climb(); {
	case search.Helps() && search.MostWork() > longClimb:
		return 1, 1, search.MostWork() / 4
	case search.Helps():
		return 1, 8, search.MostWork() / 4
	case !o.Unrated && o.Max >= firstChain:
		return 32, 512, 1
	default:
		return 32, 1024, 1
	}
}

// Candidates returns the number of the shard's first candidate, and how many
// it has.
func (s Shard) Candidates() (first uint64, n int) {
	small, full, _ := s.Order.pace()
	doublings := uint64(bits.Len64(full/small) - 1)
	if s.Number < doublings {
		return small<<s.Number - small, int(small << s.Number)
	}
	return full - small + (s.Number-doublings)*full, int(full)
}

// UsualWork guesses the shard's [Result.Work] without computing it.
func (s Shard) UsualWork() int64 {
	_, n := s.Candidates()
	_, _, work := s.Order.pace()
	return int64(n) * work
}

// A Result is a computed shard.
type Result struct {
	Puzzles []store.Puzzle // in the order of their candidates
	Rejects [Reasons]int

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
	Stages // how many there are
)

func (s Stage) String() string { return [Stages]string{"generate", "rate", "climb", "canonical"}[s] }

// Patience is the work without a new puzzle after which a quota is given up,
// unless it says otherwise.
const Patience = 2_000_000
