package carve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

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

// Defaults returns the symmetry and the clues that suit a kind.
func Defaults(kind puzzle.Kind) dig.Spec {
	switch {
	case kind.Has(puzzle.Killer):
		return dig.Spec{}
	case kind.Side() == 4:
		// Plain 4x4 has just 469 minimal puzzles, and fewer that are symmetric.
		return dig.Spec{MinClues: 4, MaxClues: 8}
	default:
		return dig.Spec{Symmetry: grid.Rotate180}
	}
}

// Check returns an error if no puzzle can meet the spec. It fills a grid of the
// kind to find out, so it is too slow to call for each candidate.
func (s Spec) Check() error {
	if err := s.checkShape(); err != nil {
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

func (s Spec) checkShape() error {
	least, most := s.clues()
	size := s.Kind.Side() * s.Kind.Side()
	switch {
	case s.Kind.Has(puzzle.ExtraRegions):
		return fmt.Errorf("kind %v cannot be generated: extra regions are only read and solved", s.Kind)
	case slices.ContainsFunc(s.asked(), func(s grid.Symmetry) bool { return s > grid.AntiDiagonal }):
		return fmt.Errorf("unknown symmetry among %v", s.asked())
	case s.Kind.Has(puzzle.Killer) && (s.MaxClues != 0 || s.MinClues != 0 || s.Minimal):
		return errors.New("a killer has no clues, so clues and minimal do not apply to it")
	case s.LargestCage == 1 || s.LargestCage < 0:
		return errors.New("the largest cage needs at least 2 cells")
	case least > most && s.MinClues != 0:
		return fmt.Errorf("the clue range %d-%d runs backwards", least, most)
	case min(least, most) < fewestClues(s.Kind):
		return fmt.Errorf("%d clues are too few: no puzzle of kind %v with fewer than %d has one solution",
			min(least, most), s.Kind, fewestClues(s.Kind))
	case most >= size:
		return fmt.Errorf("%d clues are too many: a puzzle of kind %v has at most %d", most, s.Kind, size-1)
	case len(s.symmetries()) == 0:
		return fmt.Errorf("symmetry %v cannot give %d-%d clues on a %dx%[4]d grid: they come in twos or fours",
			s.asked()[0], least, most, s.Kind.Side())
	}
	return nil
}

// fewestClues returns the best bound that is proved. Under any rules, two digits
// that are both missing could change places.
func fewestClues(kind puzzle.Kind) int {
	proved := map[string]int{"4x4": 4, "6x6": 8, "classic": grid.FewestClues}
	return max(proved[kind.String()], kind.Side()-1)
}

func (s Spec) clues() (least, most int) {
	return cmp.Or(s.MinClues, fewestClues(s.Kind)), cmp.Or(s.MaxClues, s.Kind.Side()*s.Kind.Side()-1)
}

func (s Spec) asked() []grid.Symmetry {
	if s.RandomSymmetry {
		return dig.RandomSymmetries
	}
	return []grid.Symmetry{s.Symmetry}
}

// symmetries returns those of the spec that can give a number of clues in its range.
func (s Spec) symmetries() []grid.Symmetry {
	return slices.DeleteFunc(slices.Clone(s.asked()), func(symmetry grid.Symmetry) bool {
		return len(s.counts(symmetry)) == 0
	})
}

// counts returns the numbers of clues in the range that a symmetry can give.
func (s Spec) counts(symmetry grid.Symmetry) (counts []int) {
	centre := s.Kind.Side() % 2
	least, most := s.clues()
	for n := least; n <= most; n++ {
		isOff := symmetry == grid.Rotate90 && n%4 > centre ||
			slices.Contains([]grid.Symmetry{grid.Rotate180, grid.Mirror, grid.Flip}, symmetry) && n%2 > centre
		if !isOff {
			counts = append(counts, n)
		}
	}
	return counts
}
