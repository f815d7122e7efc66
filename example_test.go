package ninefold_test

import (
	"context"
	"fmt"
	"log"

	"example.com/ninefold"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

func ExampleGenerate() {
	order := ninefold.Order{Band: "hard", Needs: "skyscraper"}
	puzzles, err := ninefold.Generate(context.Background(), order, 2, 7)
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range puzzles {
		fmt.Println(p.Grid, p.Rating.ER)
	}
	// Output:
	// ..9..32..1......3746...5..9....2..1.6.1...4.5.3..6....9..3...5237......1..64..9.. 4.2
	// ..4....7.6...8.1.552.9..3..1...6.59...........35.4...6..2..3.547.6.5...1.5....9.. 4.2
}

func ExampleGenerateKind() {
	kind, err := puzzle.ParseKind("6x6+killer")
	if err != nil {
		log.Fatal(err)
	}
	variants, err := ninefold.GenerateKind(context.Background(), kind, ninefold.Order{Band: "easy"}, 1, 7)
	if err != nil {
		log.Fatal(err)
	}
	v := variants[0]
	fmt.Println(v.Puzzle.Kind(), v.Band, v.Puzzle.Clues(), v.Puzzle.SolvedBy(&v.Solution))
	// Output:
	// 6x6+killer easy 0 true
}

func ExampleHints() {
	puzzle, err := grid.Parse("53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79")
	if err != nil {
		log.Fatal(err)
	}
	hints, err := ninefold.Hints(context.Background(), puzzle, puzzle)
	if err != nil {
		log.Fatal(err)
	}
	hint := hints[0]
	fmt.Println(hint.Levels[0])
	fmt.Println(hint.Technique)
	fmt.Println(hint.Levels[len(hint.Levels)-1])
	// Output:
	// Look at box 2.
	// hidden-single
	// So r1c6 is 8.
}
