package solver

import (
	"math/rand/v2"
	"testing"

	"example.com/ninefold/solver/grid"
)

func BenchmarkSolve(b *testing.B) {
	for _, set := range sets {
		for _, c := range contenders(b)[2:] {
			b.Run(set.outside+"/"+c.name, func(b *testing.B) {
				puzzles := outsideSet(b, set.outside)
				random := rand.New(rand.NewPCG(5, 6))
				batch, results := make([]grid.Grid, 2048), make([]Result, 2048)
				for i := range batch {
					batch[i] = puzzles[random.IntN(len(puzzles))].Shuffled(random)
				}
				for b.Loop() {
					if err := c.solver.Solve(b.Context(), batch, 2, results); err != nil {
						b.Fatal(err)
					}
				}
				guesses := 0
				for _, result := range results {
					guesses += result.Guesses
				}
				b.ReportMetric(float64(b.N*len(batch))/b.Elapsed().Seconds(), "puzzles/s")
				b.ReportMetric(float64(guesses)/float64(len(batch)), "guesses/puzzle")
			})
		}
	}
}
