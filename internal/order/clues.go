package order

import (
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// The clues of a newspaper's easy puzzle.
const (
	NewspaperMinClues = 36
	NewspaperMaxClues = 45
)

// The scores of the three kinds of hidden single, which make up the easy band.
const (
	lastCellScore   rating.Score = 10
	boxSingleScore  rating.Score = 12
	lineSingleScore rating.Score = 15
)

// Each step of a puzzle rated 1.0 fills the last cell of a house. Only 21 of
// the 27 houses are independent, so such a puzzle has at most 21 blanks.
const lastCellClues = grid.Cells - 21

// cluesAreFree reports whether nothing in the order fixes the number of clues.
func (o Order) cluesAreFree() bool {
	return o.MaxClues == 0 && !o.Minimal && !o.Unrated && !o.HasPattern() && !o.HasStarts()
}

// WantsNewspaperClues reports whether the order's easy puzzles get as many
// clues as a newspaper's.
func (o Order) WantsNewspaperClues() bool { return o.cluesAreFree() && o.MaxEffort == 0 }

// Spec tells the generator how far to dig.
func (o Order) Spec() dig.Spec {
	spec := dig.Spec{
		Symmetry: o.Symmetry, RandomSymmetry: o.RandomSymmetry,
		MinClues: o.MinClues, MaxClues: o.MaxClues, Minimal: o.Minimal,
	}
	switch {
	case !o.cluesAreFree():
	case o.MaxEffort > 0:
		spec.MinClues, spec.MaxClues = o.cluesForEffort()
	case o.Max < boxSingleScore:
		spec.MinClues, spec.MaxClues = lastCellClues+4, lastCellClues+12
	case o.Max.Band() == rating.Easy:
		spec.MinClues, spec.MaxClues = NewspaperMinClues, NewspaperMaxClues
	}
	return spec
}

// cluesForEffort returns the numbers of clues that most often give the order's
// effort, or zeros if minimal puzzles do.
func (o Order) cluesForEffort() (least, most int) {
	const (
		narrowest = 3 // so that the range suits every symmetry
		widest    = 8 // so that an open range does not give nearly full grids
	)
	minEffort, maxEffort := o.MinEffort, o.MaxEffort
	beyondSingles := o.Lowest().Band() > rating.Easy
	if beyondSingles { // Those take half as long again as easy puzzles with as many clues.
		minEffort, maxEffort = minEffort*2/3, maxEffort*2/3
	}
	least, most = usualClues(maxEffort), usualClues(minEffort)+1
	if most <= minimalClues+1 || beyondSingles && least <= minimalClues {
		return 0, 0
	}
	most = min(max(most, least+narrowest), least+widest, dig.MostClues)
	return min(least, most-narrowest), most
}

// minimalClues is how many clues most minimal puzzles have under a symmetry.
const minimalClues = 28

// usualEfforts holds the median effort of easy puzzles by their number of clues.
var usualEfforts = []struct{ clues, seconds int }{
	{clues: dig.MostClues, seconds: leastEffort},
	{clues: 64, seconds: 68},
	{clues: 52, seconds: 116},
	{clues: 45, seconds: 148},
	{clues: 40, seconds: 176},
	{clues: 36, seconds: 204},
	{clues: 34, seconds: 225},
	{clues: 32, seconds: 253},
	{clues: 30, seconds: 293},
	{clues: minimalClues, seconds: 340},
}

// usualClues reads usualEfforts backward.
func usualClues(seconds int) int {
	seconds = max(seconds, leastEffort)
	for i, next := range usualEfforts[1:] {
		if last := usualEfforts[i]; seconds < next.seconds {
			return last.clues - (last.clues-next.clues)*(seconds-last.seconds)/(next.seconds-last.seconds)
		}
	}
	return minimalClues
}
