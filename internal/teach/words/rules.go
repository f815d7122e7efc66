package words

import (
	"fmt"
	"slices"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/solver/puzzle"
)

// Rules returns a puzzle's rules for a player, in a sentence each.
func Rules(r *puzzle.Rules) []string {
	n, l, side := NamerOf(r), r.Layout(), r.Side()
	digits := fmt.Sprint("1 to ", side)
	if side > 9 {
		digits = n.Sprintf("1 to 9 and %s%v", plural(side-9, "", "A to "), puzzle.Digit(side))
	}
	house := "box"
	if r.Kind().Has(puzzle.Jigsaw) {
		house = "outlined region"
	}
	all := []string{fmt.Sprintf("Fill the grid so that every row, column and %s holds each of %s once.", house, digits)}
	add := func(applies bool, sentence string) {
		if applies {
			all = append(all, sentence)
		}
	}
	hasSum := func(cage puzzle.Cage) bool { return cage.Sum != 0 }
	sums := slices.ContainsFunc(r.Cages(), hasSum)
	add(l.Diagonal && l.AntiDiagonal, "Each of the two long diagonals also holds every digit once.")
	add(l.Diagonal != l.AntiDiagonal, "The marked diagonal also holds every digit once.")
	add(l.Windoku, "Each shaded window also holds every digit once.")
	add(len(l.ExtraRegions) > 0, "Each shaded extra region also holds every digit once.")
	add(l.AntiKnight, "Cells that are a knight's move apart, as in chess, may not hold the same digit.")
	add(sums, "The digits in each dashed cage add up to the number in its corner, and none repeats in a cage.")
	add(!sums && len(r.Cages()) > 0, "No digit repeats in a dashed cage.")
	var values []string
	for d := puzzle.Digit(10); int(d) <= side; d++ {
		values = append(values, n.Sprintf("%v = %d", d, int(d)))
	}
	add(sums && side > 9, "In a sum, "+n.And(values)+".")
	return all
}

// Legend says how the steps of a puzzle name its cells and houses.
func Legend(r *puzzle.Rules) string {
	n, row, column := NamerOf(r), min(4, r.Side()-1), min(7, r.Side())
	shared := []string{"row", "column", catalog.InTermsOf(r.Kind(), "box")}
	for h := range r.Houses() {
		switch r.HouseShape(h) {
		case puzzle.DiagonalShape:
			shared = append(shared, "diagonal")
		case puzzle.WindowShape:
			shared = append(shared, "window")
		case puzzle.ExtraShape:
			shared = append(shared, "extra region")
		default:
		}
	}
	if len(r.Cages()) > 0 {
		shared = append(shared, "cage")
	}
	sight := "share a " + n.Or(slices.Compact(shared))
	if r.Kind().Has(puzzle.AntiKnight) {
		sight += ", or are a knight's move apart"
	}
	return n.Sprintf("Cell r%dc%d is in row %[1]d and column %[2]d, and boxes count from 1 in reading order. "+
		"Two cells see each other if they %s.", row, column, sight)
}
