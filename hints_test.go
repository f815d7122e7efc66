package ninefold_test

import (
	"context"
	"fmt"
	"log"

	"example.com/ninefold"
	"example.com/ninefold/solver/puzzle"
)

func ExamplePuzzleHints() {
	killer, err := puzzle.Parse(".Shape~4x4.Cage~4~R1C1~R2C1.Cage~7~R1C2~R1C3~R2C3.Cage~9~R1C4~R2C4~R3C4" +
		".Cage~7~R2C2~R3C1~R3C2.Cage~8~R3C3~R4C3~R4C4.Cage~5~R4C1~R4C2")
	if err != nil {
		log.Fatal(err)
	}
	hints, err := ninefold.PuzzleHints(context.Background(), killer, killer.Givens)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(hints[0].Technique)
	fmt.Println(hints[0].Levels[2])
	// Output:
	// cage-combinations
	// The 9 cage at r1c4 is r1c4, r2c4 and r3c4.
	// Three different digits make 9 only as 2+3+4.
}
