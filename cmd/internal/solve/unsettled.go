package solve

import (
	"context"
	"fmt"
	"strings"

	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/puzzle"
)

// mostExplained is how many puzzles of a run have their unsettled cells named.
const mostExplained = 10

// describeUnsettled names the cells in which a puzzle's solutions differ. It asks, of
// each cell, for a solution with another digit there than the first one has.
func describeUnsettled(ctx context.Context, p puzzle.Puzzle, marks *puzzlefile.Marks, first *puzzle.Grid) string {
	const budget, mostNamed = 20_000, 30
	engine, _ := solver.New(solver.Fastest) // That never fails.
	engine.Budget = budget
	var differ puzzle.CellSet
	atLeast := ""
	for _, c := range p.Rules.Cells() {
		if p.Givens[c] != 0 || differ.Has(c) {
			continue
		}
		candidates := make([]puzzle.DigitSet, len(p.Rules.Cells()))
		for i := range candidates {
			candidates[i] = p.Rules.Digits()
		}
		copy(candidates, Candidates(p, marks))
		candidates[c] &^= first[c].Set()
		other, err := engine.SolvePuzzle(ctx, p, candidates, 1)
		if err != nil {
			atLeast = "at least "
			break
		}
		for _, c := range p.Rules.Cells() {
			if other.Count > 0 && other.Solution[c] != first[c] {
				differ.Add(c)
			}
		}
	}
	var names []string
	for c := range differ.All() {
		names = append(names, p.Rules.CellName(c))
	}
	switch n := len(names); {
	case n == 0:
		return "the budget ran out before the unsettled cells were found"
	case n > mostNamed:
		names = append(names[:mostNamed], fmt.Sprintf("and %d more", n-mostNamed))
	}
	return fmt.Sprintf("%s%d cells are not settled: %s", atLeast, differ.Len(), strings.Join(names, ", "))
}
