package spec

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/search/carve"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

func checkVariant(o *order.Order) error {
	kind := o.Kind()
	switch {
	case o.AnyKind:
		err := errors.New("name the kinds to make: any is only for choosing among stored puzzles")
		return &order.KeyError{Key: "kind", Err: err}
	case o.From != "":
		return &order.KeyError{Key: "from", Err: fmt.Errorf("only classic puzzles are grown from others, not %v", kind)}
	case o.NoClues && !kind.Has(puzzle.Killer):
		return &order.KeyError{Key: "clues", Err: fmt.Errorf("a puzzle of kind %v needs clues", kind)}
	}
	return Variant(o).Check()
}

// Variant says how to carve for an order that is not classic. The spec lacks its Stuck.
func Variant(o *order.Order) carve.Spec {
	kind := o.Kind()
	cells := kind.Side() * kind.Side()
	spec := carve.Spec{Kind: kind, Spec: asOrdered(o), Logic: logicFor(o)}
	_, ceiling := o.BandRange()
	switch {
	case kind.Has(puzzle.Killer):
		spec.LargestCage = largestCages[ceiling]
	case o.Minimal && !o.HasClues():
	case o.HasClues():
		spec.MaxClues = min(cmp.Or(o.MaxClues, cells), cells-1)
	case kind.Side() == puzzle.MinSide: // Plain 4x4 has just 469 minimal puzzles.
		spec.MinClues, spec.MaxClues = 4, 8
	case ceiling == rating.Easy: // about as full as a newspaper's
		spec.MinClues, spec.MaxClues = cells*42/100, cells*52/100
	}
	return spec
}

// Hardest returns the last technique that a new variant may take. Where the
// simple path would need a later one, the carver eases the puzzle. Forcing chains
// can take seconds to find and are no pleasure to follow, so only an order for
// extreme puzzles gets them, and nested ones only by name.
func Hardest(o *order.Order) catalog.Technique {
	hardest := catalog.ALSXZ
	if floor, _ := o.BandRange(); floor == rating.Extreme {
		hardest = catalog.DynamicForcingChains
	}
	return cmp.Or(o.MaxHardest, slices.Max(append(o.Required(), hardest, o.MinHardest)))
}

// largestCages holds the most cells of a cage in each band, or 0 for as many as
// suit the side.
var largestCages = [rating.Extreme + 1]int{rating.Easy: 3, rating.Medium: 3}

// logicFor returns the engine's nearest match to the order's ceiling. Digging
// under it is far quicker than digging as far as can be and grading that.
func logicFor(o *order.Order) carve.Logic {
	const largeSide = 12 // from which a grid that is dug freely is beyond most players
	floor, ceiling := o.BandRange()
	switch {
	case o.Minimal, slices.Contains(append(o.Required(), o.MinHardest), catalog.HiddenWindow): // which no logic matches
		return carve.Search
	case ceiling == rating.Easy:
		return carve.HiddenSingles
	case ceiling <= rating.Medium:
		return carve.Singles
	case ceiling == rating.Hard, floor <= rating.Hard && o.Kind().Side() >= largeSide:
		return carve.Basics
	}
	return carve.Search
}
