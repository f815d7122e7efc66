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

// describeUnsettled names the cells in which a puzzle's solutions differ.
func describeUnsettled(ctx context.Context, p puzzle.Puzzle, marks *puzzlefile.Marks, first *puzzle.Grid) string {
	const budget, mostNamed = 20_000, 30
	engine, _ := solver.New(solver.Fastest) // That never fails.
	engine.Budget = budget
	differ, err := engine.Unsettled(ctx, p, marks.Of(p), first)
	atLeast := ""
	if err != nil {
		atLeast = "at least "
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
