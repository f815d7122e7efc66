package store

import (
	"context"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// A Summary counts puzzles in several ways. A key with no puzzles is absent.
type Summary struct {
	Puzzles    int
	Inexact    int // whose ER is only a lower bound
	Outdated   int // rated by an older rater
	Bands      map[rating.Band]int
	Ratings    map[rating.Score]int
	CluesByER  map[CluesAndER]int
	Effort     map[rating.Band]int64    // seconds in all
	Hardest    map[rating.Technique]int // puzzles whose hardest step it is
	Used       map[rating.Technique]int // puzzles whose path uses it
	Symmetries map[grid.Symmetry]int
	Raters     map[int]int                   // by rater version
	Runs       map[int64]map[rating.Band]int // by the ID of a [Run]
}

// CluesAndER is one point of the plot of clues against rating.
type CluesAndER struct {
	Clues int
	ER    rating.Score
}

// NewSummary returns the summary of no puzzles.
func NewSummary() *Summary {
	return &Summary{
		Bands: map[rating.Band]int{}, Ratings: map[rating.Score]int{}, CluesByER: map[CluesAndER]int{},
		Effort: map[rating.Band]int64{}, Hardest: map[rating.Technique]int{}, Used: map[rating.Technique]int{},
		Symmetries: map[grid.Symmetry]int{}, Raters: map[int]int{}, Runs: map[int64]map[rating.Band]int{},
	}
}

// Add counts one more puzzle.
func (s *Summary) Add(p *schema.Puzzle) {
	r, band := &p.Rating, p.Rating.Band()
	s.Puzzles++
	if !r.Exact {
		s.Inexact++
	}
	if p.RaterVersion < rating.Version {
		s.Outdated++
	}
	s.Bands[band]++
	s.Ratings[r.ER]++
	s.CluesByER[CluesAndER{p.Puzzle.Clues(), r.ER}]++
	s.Effort[band] += int64(r.Effort)
	s.Hardest[r.Technique]++
	for technique := range schema.Counts(r) {
		s.Used[technique]++
	}
	s.Symmetries[p.Symmetry]++
	s.Raters[p.RaterVersion]++
	if s.Runs[p.Run] == nil {
		s.Runs[p.Run] = map[rating.Band]int{}
	}
	s.Runs[p.Run][band]++
}

// Summarize counts the puzzles that a filter selects, in one pass.
func (s *Store) Summarize(ctx context.Context, f Filter) (*Summary, error) {
	summary := NewSummary()
	for p, err := range s.Puzzles(ctx, f) {
		if err != nil {
			return nil, err
		}
		summary.Add(&p)
	}
	return summary, nil
}

// OfRun returns the number of puzzles that came from a run.
func (s *Summary) OfRun(id int64) (puzzles int) {
	for _, n := range s.Runs[id] {
		puzzles += n
	}
	return puzzles
}
