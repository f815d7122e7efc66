package catalog

import (
	"context"

	"example.com/ninefold/solver/puzzle"
)

// BlindSteps is [AllSteps] with the solution hidden from the finders, which then avoid a
// wrong step only by their logic. They still trust that there is just one.
func BlindSteps(ctx context.Context, p *Position) ([]Step, error) {
	hidden := *p
	hidden.Solution = puzzle.Grid{}
	f := &Finder{Explain: true}
	f.Load(&hidden)
	f.unique = p.IsProper()
	return f.allSteps(ctx, p)
}
