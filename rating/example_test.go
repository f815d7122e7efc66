package rating_test

import (
	"context"
	"fmt"
	"log"

	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

func ExampleRater_Rate() {
	puzzle, err := grid.Parse("5..........98...4....24.1.51....94.6..541...8.8...3.......5.6...67...5..9.......1")
	if err != nil {
		log.Fatal(err)
	}
	r, err := rating.New().Rate(context.Background(), puzzle, rating.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.ER, r.Band(), r.Technique)
	// Output: 4.2 hard xy-wing
}

func ExampleRater_Path() {
	puzzle, err := grid.Parse("5..........98...4....24.1.51....94.6..541...8.8...3.......5.6...67...5..9.......1")
	if err != nil {
		log.Fatal(err)
	}
	steps, r, err := rating.New().Path(context.Background(), puzzle, rating.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range steps {
		if step.Score == r.ER {
			fmt.Printf("%v on %v eliminates %v\n", step.Technique, step.Cells, step.Eliminations)
		}
	}
	// Output: xy-wing on [r1c3 r2c1 r6c3] eliminates [r3c3#6 r5c1#6 r6c1#6]
}
