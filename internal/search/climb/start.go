package climb

import (
	"context"
	"encoding/base64"
	"math/bits"
	"slices"
	"sort"
	"strings"

	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// A Start is the given puzzle that a climb sets out from. Starts compare with ==.
type Start struct {
	Puzzle, Solution grid.Grid
	Family           grid.ID // the id of its first ancestor, which may be itself
	Round            uint64  // how many climbs have set out from it before
	Known            Known   // puzzles that are not worth finding again
}

// Known is a compact set of ids, as text. It takes one id in about a million
// for a member that it is not.
type Known string

// markLength is how many characters stand for an id. They hold 36 of its bits.
const markLength = 6

func mark(id grid.ID) string {
	return base64.RawURLEncoding.EncodeToString(id[:markLength])[:markLength]
}

func knownOf(ids []grid.ID) Known {
	marks := make([]string, len(ids))
	for i, id := range ids {
		marks[i] = mark(id)
	}
	slices.Sort(marks)
	return Known(strings.Join(marks, ""))
}

func (k Known) has(id grid.ID) bool {
	wanted := mark(id)
	_, found := sort.Find(len(k)/markLength, func(i int) int {
		return strings.Compare(wanted, string(k[i*markLength:][:markLength]))
	})
	return found
}

// knows reports whether a puzzle is equivalent to the start or to a known one.
// A nil start knows none.
func (s *Start) knows(puzzle *grid.Grid) bool {
	if s == nil {
		return false
	}
	id := puzzle.ID()
	return id == s.Puzzle.ID() || s.knowsID(id)
}

func (s *Start) knowsID(id grid.ID) bool { return s != nil && s.Known.has(id) }

// adoptStart fills the batch with the start, in the order's symmetry, and
// without the clues that the order has no use for.
func (c *Climber) adoptStart(ctx context.Context) error {
	c.result.Work++
	placings := c.goal.Placings()
	here := dig.Candidate{Puzzle: c.start.Puzzle, Solution: c.start.Solution}
	here.Symmetry = placings[c.random.IntN(len(placings))]
	c.batch = append(c.batch[:0], here)
	// Among puzzles with many spare clues, no small change makes one harder.
	beyondSingles := c.goal.Lowest().Band() > rating.Easy
	if c.goal.minimal || beyondSingles || !here.Puzzle.HasSymmetry(here.Symmetry) {
		fillOrbits(&c.batch[0])
		if err := c.generator.Reduce(ctx, c.random.Uint64(), c.batch); err != nil {
			return err
		}
	}
	if c.goal.screened {
		return nil
	}
	return c.drift(ctx)
}

// fillOrbits gives a puzzle its symmetry, with more clues from its solution.
func fillOrbits(p *dig.Candidate) {
	for _, orbit := range dig.Orbits(p.Symmetry) {
		if slices.ContainsFunc(orbit.Cells(), func(cell grid.Cell) bool { return p.Puzzle[cell] != 0 }) {
			for _, cell := range orbit.Cells() {
				p.Puzzle[cell] = p.Solution[cell]
			}
		}
	}
}

// drift takes random steps from the batch's one puzzle, the more of them the
// more often the start has been used, so that its neighbours never run out.
func (c *Climber) drift(ctx context.Context) error {
	here := c.batch[0]
	for range bits.Len64(c.start.Round) {
		if err := c.breed(ctx, &here); err != nil {
			return err
		}
		c.batch = slices.DeleteFunc(c.batch, func(p dig.Candidate) bool { return p.Puzzle.Clues() > here.Puzzle.Clues() })
		if len(c.batch) > 0 {
			here = c.batch[c.random.IntN(len(c.batch))]
		}
	}
	c.batch = append(c.batch[:0], here)
	return nil
}
