package shard

import (
	"crypto/sha256"
	"fmt"

	"example.com/ninefold/internal/search/climb"
)

// Starts are the starting puzzles of an order. Its shards take them in turn, so
// a shard carries only its own.
type Starts struct {
	List  []climb.Start
	Known climb.Known
}

// Digest names the starts in their order: see order.Order.Starts.
func (s *Starts) Digest() string {
	digest := sha256.New()
	for i := range s.List {
		fmt.Fprintln(digest, s.List[i].Puzzle, s.List[i].Family)
	}
	fmt.Fprintln(digest, s.Known)
	return fmt.Sprintf("%.12x", digest.Sum(nil))
}

// For returns the start of the shard with that number. With no starts, it is zero.
func (s *Starts) For(number uint64) climb.Start {
	n := uint64(len(s.List))
	if n == 0 {
		return climb.Start{}
	}
	start := s.List[number%n]
	start.Round, start.Known = number/n, s.Known
	return start
}
