package store

import (
	"context"
	"maps"
	"slices"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// EffortStep is the width, in seconds, of a step of [Summary.EffortSteps].
const EffortStep = 50

// A Summary counts puzzles in several ways. A key with no puzzles is absent. What
// comes from a rating counts only the classic puzzles.
type Summary struct {
	Puzzles    int
	Inexact    int // whose ER is only a lower bound
	Outdated   int // rated by an older rater
	Untagged   int // rated in full, but with no tags or an older catalogue's
	Kinds      Census
	Bands      map[rating.Band]int
	Clues      map[int]int
	Ratings    map[rating.Score]int
	CluesByER  map[CluesAndER]int
	Symmetries map[grid.Symmetry]int
	Runs       map[int64]map[rating.Band]int // by the ID of a [Run]

	CluesInAll  map[rating.Band]int64
	Effort      map[rating.Band]int64       // seconds in all
	EffortSteps map[int]map[rating.Band]int // by effort, rounded down to a multiple of EffortStep

	// The puzzles whose path uses a technique, and those whose hardest step it is.
	Used, Hardest             map[rating.Technique]int
	SimpleUsed, SimpleHardest map[catalog.Technique]int
}

// CluesAndER is one point of the plot of clues against rating.
type CluesAndER struct {
	Clues int
	ER    rating.Score
}

func newSummary() *Summary {
	return &Summary{
		Kinds:         Census{},
		Clues:         map[int]int{},
		CluesInAll:    map[rating.Band]int64{},
		Bands:         map[rating.Band]int{},
		Ratings:       map[rating.Score]int{},
		CluesByER:     map[CluesAndER]int{},
		Symmetries:    map[grid.Symmetry]int{},
		Runs:          map[int64]map[rating.Band]int{},
		Effort:        map[rating.Band]int64{},
		EffortSteps:   map[int]map[rating.Band]int{},
		Used:          map[rating.Technique]int{},
		Hardest:       map[rating.Technique]int{},
		SimpleUsed:    map[catalog.Technique]int{},
		SimpleHardest: map[catalog.Technique]int{},
	}
}

func (s *Summary) addGroup(g group, puzzles int) {
	s.Puzzles += puzzles
	s.Bands[g.band] += puzzles
	countBand(s.Kinds, g.kind, g.band, puzzles)
	countBand(s.Runs, g.run, g.band, puzzles)
}

func countBand[K comparable](counts map[K]map[rating.Band]int, key K, band rating.Band, n int) {
	if counts[key] == nil {
		counts[key] = map[rating.Band]int{}
	}
	counts[key][band] += n
}

// Summarize counts the puzzles that a filter selects. For one of only kinds, bands
// and runs, it reads as little as [Store.Census].
func (s *Store) Summarize(ctx context.Context, f Filter) (*Summary, error) {
	summary := newSummary()
	if !f.byTallies() || f.Limit > 0 {
		return summary, s.addRows(ctx, summary, f)
	}
	blocks, err := s.blocks(ctx, allRows, f.groups(), true)
	if err != nil {
		return nil, err
	}
	for _, b := range blocks {
		if !b.tallied {
			f.First, f.Last = b.first, b.last
			if err := s.addRows(ctx, summary, f); err != nil {
				return nil, err
			}
		}
		for i := range b.tallies {
			t := &b.tallies[i]
			summary.addGroup(t.group, t.puzzles)
			if !decodeTraits(t.traits, func(trait trait, n int) { summary.addTrait(t.band, trait, n) }) {
				return nil, s.explain(errBadTally)
			}
		}
	}
	return summary, nil
}

func (s *Store) addRows(ctx context.Context, summary *Summary, f Filter) error {
	for p, err := range s.Puzzles(ctx, f) {
		if err != nil {
			return err
		}
		g := group{run: p.Run, kind: p.Puzzle.Kind(), band: p.Band()}
		summary.addGroup(g, 1)
		eachTrait(&p, func(t trait, n int) { summary.addTrait(g.band, t, n) })
	}
	return nil
}

// OfRun returns the number of puzzles that came from a run.
func (s *Summary) OfRun(id int64) (puzzles int) {
	for _, n := range s.Runs[id] {
		puzzles += n
	}
	return puzzles
}

// A Technique is one of the rated path, or one of the simple path.
type Technique interface {
	rating.Technique | catalog.Technique
	String() string
}

// Met returns the techniques that either of a summary's counts has, from the
// easiest. The unknown one, of a rating that was cut short, comes last.
func Met[T Technique](used, hardest map[T]int) []T {
	met := slices.AppendSeq(slices.Collect(maps.Keys(used)), maps.Keys(hardest))
	slices.Sort(met)
	met = slices.Compact(met)
	var unknown T
	if len(met) > 0 && met[0] == unknown {
		met = append(met[1:], unknown)
	}
	return met
}
