package solver_test

import (
	"context"
	"fmt"

	"example.com/ninefold/solver"
	"example.com/ninefold/solver/puzzle"
)

func ExampleUniquePuzzle() {
	killer, _ := puzzle.Parse(".Shape~4x4.Cage~4~R1C1~R2C1.Cage~7~R1C2~R1C3~R2C3.Cage~9~R1C4~R2C4~R3C4" +
		".Cage~7~R2C2~R3C1~R3C2.Cage~8~R3C3~R4C3~R4C4.Cage~5~R4C1~R4C2")
	solution, err := solver.UniquePuzzle(context.Background(), killer)
	fmt.Println(killer.Kind(), killer.Rules.Format(&solution), err)
	// Output: 4x4+killer 1423321441322341 <nil>
}

func ExampleSolver_SolvePuzzle() {
	kind, _ := puzzle.ParseKind("6x6+diagonal")
	rules, _ := puzzle.New(kind.Layout())
	s, _ := solver.New(solver.Fastest)
	outcome, _ := s.SolvePuzzle(context.Background(), puzzle.Puzzle{Rules: rules}, nil, 1_000_000)
	fmt.Println(outcome.Count, "grids")
	// Output: 8640 grids
}

func ExampleSolver_PuzzleSolutions() {
	p, _ := puzzle.Parse(".2.4.4.221434321")
	s, _ := solver.New(solver.Fastest)
	for solution, err := range s.PuzzleSolutions(context.Background(), p, nil) {
		fmt.Println(p.Rules.Format(&solution), err)
	}
	// Unordered output:
	// 1234341221434321 <nil>
	// 3214143221434321 <nil>
}

func ExampleSolver_Unsettled() {
	p, _ := puzzle.Parse(".2.4.4.2.1434.21")
	s, _ := solver.New(solver.Fastest)
	first, _ := s.SolvePuzzle(context.Background(), p, nil, 1)
	cells, _ := s.Unsettled(context.Background(), p, nil, &first.Solution)
	for c := range cells.All() {
		fmt.Print(p.Rules.CellName(c), " ")
	}
	// Output: r1c1 r1c3 r2c1 r2c3
}
