package corpus_test

import (
	"context"
	"fmt"
	"log"

	"example.com/ninefold/corpus"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

func Example() {
	ctx := context.Background()
	c, err := corpus.Open(ctx, "testdata/v1.db")
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()

	filter := corpus.Filter{Bands: []rating.Band{rating.Hard, rating.Extreme}, Limit: 2}
	for p, err := range c.Puzzles(ctx, filter) {
		if err != nil {
			log.Print(err)
			return
		}
		fmt.Println(p.ID, p.Puzzle.Clues(), p.Rating.ER, p.Rating.Technique)
	}
	// Output:
	// 2e1ebee55aac9a9720caeb8876583b99 27 4.2 xy-wing
	// 107f86b9ca42d59f7cf968252a385638 28 7.1 forcing-chain
}

func ExampleCorpus_Entries() {
	ctx := context.Background()
	c, err := corpus.Open(ctx, "testdata/v3.db")
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()

	killer, _ := puzzle.ParseKind("killer")
	for p, err := range c.Entries(ctx, corpus.Filter{Kinds: []puzzle.Kind{killer}}) {
		if err != nil {
			log.Print(err)
			return
		}
		fmt.Println(p.Puzzle.Kind(), p.Band, "with", p.Puzzle.Clues(), "givens")
	}
	// Output:
	// killer easy with 0 givens
}
