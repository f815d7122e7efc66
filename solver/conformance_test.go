package solver

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/solver/grid"
)

// TestConformance is the table that every engine passes. It needs nothing from
// outside the repository.
func TestConformance(t *testing.T) {
	blank := strings.Repeat(".", grid.Cells)
	cases := []struct {
		name, puzzle string
		limit, count int
	}{
		{name: "proper", puzzle: aPuzzle, limit: 2, count: 1},
		{name: "first solution", puzzle: aPuzzle, limit: 1, count: 1},
		{name: "empty grid", puzzle: blank, limit: 2, count: 2},
		{name: "empty grid to a high limit", puzzle: blank, limit: 1000, count: 1000},
		{name: "full grid", puzzle: aFullGrid, limit: 2, count: 1},
		{name: "full grid with two cells swapped", puzzle: "56" + aFullGrid[2:], limit: 2, count: 0},
		{name: "clash in a row", puzzle: "1.......1" + blank[9:], limit: 2, count: 0},
		{name: "clash in a column", puzzle: "1" + blank[:71] + "1........", limit: 2, count: 0},
		{name: "clash in a box", puzzle: "1.........1" + blank[11:], limit: 2, count: 0},
		{name: "a cell with no candidate", puzzle: "12345678.........9" + blank[18:], limit: 2, count: 0},
		{name: "a wrong clue that clashes with nothing", puzzle: "3" + aPuzzle[1:], limit: 2, count: 0},
	}
	for _, c := range contenders(t) {
		t.Run(c.name, func(t *testing.T) {
			for _, test := range cases {
				t.Run(test.name, func(t *testing.T) { expect(t, c.solver, test.limit, test.count, parse(t, test.puzzle)) })
			}
			t.Run("values that are no digit", func(t *testing.T) {
				expect(t, c.solver, 2, 0, grid.Grid{10}, grid.Grid{80: 255})
			})
			t.Run("counts", func(t *testing.T) { c.checkCounts(t, "testdata/counts.tsv") })
			t.Run("awkward", func(t *testing.T) { c.checkAwkward(t, "testdata/awkward.tsv") })
			for _, set := range sets {
				t.Run(set.name, func(t *testing.T) { c.checkSet(t, ownSet(t, set.name), set.count) })
			}
		})
	}
}

func TestPublicCollections(t *testing.T) {
	counts, awkward := testenv.Shared(t, "solver/counts.txt"), testenv.Shared(t, "solver/awkward.tsv")
	for _, c := range contenders(t) {
		t.Run(c.name, func(t *testing.T) {
			t.Run("counts", func(t *testing.T) { c.checkCounts(t, counts) })
			t.Run("awkward", func(t *testing.T) { c.checkAwkward(t, awkward) })
			for _, set := range sets {
				t.Run(set.outside, func(t *testing.T) { c.checkSet(t, outsideSet(t, set.outside), set.count) })
			}
		})
	}
}

func (c contender) checkCounts(t *testing.T, path string) {
	for i, row := range readCounts(t, path) {
		// Backtracking has time for just some of them.
		if row.count <= c.most && (c.name != "backtracking" || i%4 == 0) {
			expect(t, c.solver, math.MaxInt, row.count, row.puzzle)
		}
	}
}

func (c contender) checkAwkward(t *testing.T, path string) {
	for _, row := range readCounts(t, path) {
		// Some of these keep plain backtracking busy for longer than anyone will
		// wait. There it must give way when told to, and claim nothing.
		if c.name == "backtracking" {
			ctx := &testenv.Fuse{Context: t.Context(), Left: 500}
			if _, err := c.solver.SolveFrom(ctx, row.puzzle, nil, 2); errors.Is(err, context.Canceled) {
				continue
			}
		}
		expect(t, c.solver, 2, row.count, row.puzzle)
	}
}

func (c contender) checkSet(t *testing.T, puzzles []grid.Grid, count int) {
	puzzles = puzzles[:min(c.sample, len(puzzles))]
	if c.name == "backtracking" { // sets in minlex form put their blanks first, its worst case
		for i := range puzzles {
			slices.Reverse(puzzles[i][:])
		}
	}
	expect(t, c.solver, 2, count, puzzles...)
}

// Dancing links shares no code with the lane engines, so it is their referee.
func TestEnginesAgreeOnRandomGrids(t *testing.T) {
	const limit = 20
	random := rand.New(rand.NewPCG(3, 4))
	puzzles := make([]grid.Grid, 3000)
	for i := range puzzles {
		puzzles[i] = parse(t, aFullGrid).Shuffled(random)
		for _, cell := range random.Perm(grid.Cells)[:35+random.IntN(22)] {
			puzzles[i][cell] = 0
		}
		if cell := grid.Cell(random.IntN(grid.Cells)); i%2 == 0 {
			for digit := range puzzles[i].Candidates(cell).All() {
				puzzles[i][cell] = digit
			}
		}
	}
	byCount := map[int][]grid.Grid{}
	for i, result := range solveAll(t, mustNew(t, DancingLinks), limit, puzzles...) {
		byCount[result.Count] = append(byCount[result.Count], puzzles[i])
	}
	for _, count := range []int{0, 1, 2, limit} {
		if len(byCount[count]) < 50 {
			t.Fatalf("only %d grids have %d solutions", len(byCount[count]), count)
		}
	}
	for _, c := range contenders(t) {
		t.Run(c.name, func(t *testing.T) {
			for count, puzzles := range byCount {
				expect(t, c.solver, limit, count, puzzles[:min(c.sample, len(puzzles))]...)
			}
		})
	}
}

func TestEveryEngineCanBeStopped(t *testing.T) {
	for _, c := range contenders(t) {
		t.Run(c.name, func(t *testing.T) {
			_, err := c.solver.SolveFrom(&testenv.Fuse{Context: t.Context(), Left: 2}, grid.Grid{}, nil, math.MaxInt)
			if !errors.Is(err, context.Canceled) {
				t.Fatalf("got %v, want the context's error", err)
			}
			expect(t, c.solver, 2, 1, parse(t, aPuzzle))
		})
	}
}
