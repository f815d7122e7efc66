// Package spec tells the diggers what to dig for an order. Each order here is a
// share of a quota: see [order.Quota.Shares].
package spec

import (
	"errors"
	"slices"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/rating"
)

// The clues of a newspaper's easy puzzle.
const (
	NewspaperMinClues = 36
	NewspaperMaxClues = 45
)

// Check refuses an order that puzzles cannot be made for.
func Check(o *order.Order) error {
	switch {
	case len(o.Symmetries) > 1 && !slices.Equal(o.Symmetries, order.RandomSymmetries):
		return &order.KeyError{Key: "symmetry", Err: errors.New("an order takes one symmetry, or random")}
	case !o.Classic():
		return checkVariant(o)
	}
	return Classic(o).Check()
}

// cluesAreFree reports whether nothing in the order fixes the number of clues.
func cluesAreFree(o *order.Order) bool {
	return !o.HasClues() && !o.Minimal && !o.Unrated && !o.HasPattern() && !o.HasStarts()
}

// WantsNewspaperClues reports whether the order takes easy puzzles, and those get
// as many clues as a newspaper's.
func WantsNewspaperClues(o *order.Order) bool {
	return cluesAreFree(o) && o.MaxEffort == 0 && o.Lowest().Band() == rating.Easy
}

// asOrdered returns the spec that the order's own words give.
func asOrdered(o *order.Order) dig.Spec {
	return dig.Spec{Symmetries: o.Placings(), MinClues: o.MinClues, MaxClues: o.MaxClues, Minimal: o.Minimal}
}

// Classic says how far to dig for a classic order.
func Classic(o *order.Order) dig.Spec {
	spec := asOrdered(o)
	switch {
	case !cluesAreFree(o):
	case o.MaxEffort > 0:
		spec.MinClues, spec.MaxClues = cluesForEffort(o)
	case o.MaxER <= order.LastCellScore+1:
		spec.MinClues, spec.MaxClues = order.LastCellClues+4, order.LastCellClues+12
	case o.Highest().Band() == rating.Easy:
		spec.MinClues, spec.MaxClues = NewspaperMinClues, NewspaperMaxClues
	}
	return spec
}

// cluesForEffort returns the numbers of clues that most often give the order's
// effort, or zeros if minimal puzzles do.
func cluesForEffort(o *order.Order) (least, most int) {
	const (
		narrowest = 3 // so that the range suits every symmetry
		spare     = 4 // so few clues more hardly raise the yield beyond singles
		widest    = 8 // so that an open range does not give nearly full grids
	)
	minEffort, maxEffort := o.MinEffort, o.MaxEffort
	beyondSingles := o.Lowest().Band() > rating.Easy
	if beyondSingles { // Those take half as long again as easy puzzles with as many clues.
		minEffort, maxEffort = minEffort*2/3, maxEffort*2/3
	}
	least, most = usualClues(maxEffort), usualClues(minEffort)+1
	if most <= minimalClues+1 || beyondSingles && least <= minimalClues+spare {
		return 0, 0
	}
	most = min(max(most, least+narrowest), least+widest, dig.MostClues)
	return min(least, most-narrowest), most
}

// minimalClues is how many clues most minimal puzzles have under a symmetry.
const minimalClues = 28

// usualEfforts holds the median effort of easy puzzles by their number of clues.
var usualEfforts = []struct{ clues, seconds int }{
	{clues: dig.MostClues, seconds: order.LeastEffort},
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
	seconds = max(seconds, order.LeastEffort)
	for i, next := range usualEfforts[1:] {
		if last := usualEfforts[i]; seconds < next.seconds {
			return last.clues - (last.clues-next.clues)*(seconds-last.seconds)/(next.seconds-last.seconds)
		}
	}
	return minimalClues
}
