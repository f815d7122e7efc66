package puzzle

import (
	"fmt"
	"slices"
)

var extraRegions = definition{
	word: "extra-regions",
	parts: map[string]func(*Layout, []string) error{
		"AllDifferent": func(l *Layout, arguments []string) error {
			cells, err := parseCells(l.Side, arguments)
			l.ExtraRegions = append(l.ExtraRegions, cells)
			return err
		},
	},
	write: func(l *Layout, text *notation) {
		for _, cells := range l.ExtraRegions {
			text.part("AllDifferent")
			text.cells(cells)
		}
	},
	build: buildExtraRegions,
	move: func(l *Layout, to *motion) {
		l.ExtraRegions = slices.Clone(l.ExtraRegions)
		for i, cells := range l.ExtraRegions {
			l.ExtraRegions[i] = movedCells(cells, to)
		}
		slices.SortFunc(l.ExtraRegions, slices.Compare)
	},
}

func buildExtraRegions(r *Rules) (bool, error) {
	l := &r.layout
	var regions [][]Cell
	for i, listed := range l.ExtraRegions {
		cells, err := r.sortedCells(listed)
		switch {
		case err != nil:
			return false, fmt.Errorf("extra region %d: %w", i+1, err)
		case len(cells) == 0 || len(cells) > r.Side():
			return false, fmt.Errorf("extra region %d has %d cells, and needs 1 to %d", i+1, len(cells), r.Side())
		case len(cells) < r.Side():
			// Its digits differ, but it need not hold them all.
			l.Cages = append(slices.Clip(l.Cages), Cage{Cells: cells})
		case !slices.ContainsFunc(r.houses, func(h house) bool { return slices.Equal(h.cells, cells) }):
			regions = append(regions, cells)
		}
	}
	slices.SortFunc(regions, slices.Compare)
	l.ExtraRegions = slices.CompactFunc(regions, slices.Equal)
	if n := len(r.houses) + len(l.ExtraRegions); n > MaxHouses {
		return false, fmt.Errorf("the extra regions make %d houses, and the limit is %d", n, MaxHouses)
	}
	r.addHouses(ExtraShape, "extra region", l.ExtraRegions)
	return len(l.ExtraRegions) > 0 || l.Diagonal != l.AntiDiagonal, nil
}

// takeExtraRegions removes some houses from the extra regions if all of them are
// there, for a rule that has a name for them.
func (l *Layout) takeExtraRegions(houses ...[]Cell) bool {
	rest := l.ExtraRegions
	for _, cells := range houses {
		before := len(rest)
		rest = slices.DeleteFunc(slices.Clone(rest), func(region []Cell) bool {
			return len(region) == len(cells) && SetOf(region...) == SetOf(cells...)
		})
		if len(rest) == before {
			return false
		}
	}
	l.ExtraRegions = rest
	return true
}
