package carve

import (
	"context"
	"errors"
	"fmt"

	"example.com/ninefold/internal/engine/general"
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// A Logic is how much a puzzle may need.
type Logic = general.Logic

// The levels of logic. A killer's cages count under each.
const (
	Search        = general.Search        // anything
	HiddenSingles = general.HiddenSingles // a digit with one place in a house
	Singles       = general.Singles       // also a cell with one candidate
	Basics        = general.Basics        // also locked candidates, pairs, triples, innies and outies
)

// A Spec says what to make.
type Spec struct {
	Kind puzzle.Kind

	// Spec is as for classic puzzles, but with no range of clues digging goes only
	// as far as Logic and a budget allow, unless Minimal is set. A killer has no
	// clues, and its symmetry is that of its cages.
	dig.Spec

	// Logic is a ceiling: it solves each candidate with no guess. For a killer, both
	// levels of singles allow naked ones. They keep cages to few combinations, and
	// HiddenSingles seeks out those that have fewest.
	Logic Logic

	// LargestCage limits the cells of a cage. With 0 it suits the side.
	LargestCage int

	// Stuck, if not nil, is a further ceiling: it returns the cells of a proper
	// puzzle that the caller cannot solve. While there are any, a clue is put back
	// there, or the cages there are cut anew. If the candidate fits, the last call
	// was on its puzzle. It must depend on its arguments alone.
	Stuck func(p puzzle.Puzzle, solution *puzzle.Grid) (open puzzle.CellSet)
}

// Check returns an error if no puzzle can meet the spec. It fills a grid of the
// kind to find out, so it is too slow to call for each candidate.
func (s Spec) Check() error {
	if _, err := s.plan(); err != nil {
		return err
	}
	const tries = 8
	c := New()
	for try := range uint64(tries) {
		c.begin(context.Background(), s, dig.NewStream(0, try))
		switch err := c.makeGrid(); {
		case err == nil:
			return nil
		case errors.Is(err, errNoSolution):
			return fmt.Errorf("kind %v has no puzzles: no grid keeps all its rules", s.Kind)
		}
	}
	return fmt.Errorf("kind %v cannot be generated: a search found no grid that keeps all its rules", s.Kind)
}

// plan works out the symmetries and the clues, or says why no puzzle has them.
func (s Spec) plan() (*dig.Plan, error) {
	switch {
	case s.Kind.Has(puzzle.ExtraRegions):
		return nil, fmt.Errorf("kind %v cannot be generated: extra regions are only read and solved", s.Kind)
	case s.Kind.Has(puzzle.Killer) && (s.MaxClues != 0 || s.MinClues != 0 || s.Minimal):
		return nil, errors.New("a killer has no clues, so clues and minimal do not apply to it")
	case s.LargestCage == 1 || s.LargestCage < 0:
		return nil, errors.New("the largest cage needs at least 2 cells")
	}
	return s.Plan(s.Kind.Side(), fewestClues(s.Kind))
}

// fewestClues returns the best bound that is proved. Under any rules, two digits
// that are both missing could change places.
func fewestClues(kind puzzle.Kind) int {
	proved := map[string]int{"4x4": 4, "6x6": 8, "classic": grid.FewestClues}
	return max(proved[kind.String()], kind.Side()-1)
}
