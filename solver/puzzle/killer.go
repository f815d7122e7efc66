package puzzle

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// maxCages is the most cages that rules may have: two for each cell of a 16x16.
const maxCages = 2 * MaxCells

// A Cage is cells whose digits differ and add up to Sum. A Sum of 0 is no sum.
// Cages may overlap, be in pieces, and leave cells out.
type Cage struct {
	Sum   int
	Cells []Cell
}

// Cages returns the cages, in the order of their first cells.
func (r *Rules) Cages() []Cage { return r.layout.Cages }

// CageName names a cage by its first cell, where its sum is printed: "the 15
// cage at r1c3".
func (r *Rules) CageName(cage Cage) string {
	if cage.Sum == 0 {
		return "the cage at " + r.CellName(cage.Cells[0])
	}
	return fmt.Sprintf("the %d cage at %s", cage.Sum, r.CellName(cage.Cells[0]))
}

var killer = definition{
	word:  "killer",
	parts: map[string]func(*Layout, []string) error{"Cage": readCage},
	write: func(l *Layout, text *notation) {
		for _, cage := range l.Cages {
			text.part("Cage", strconv.Itoa(cage.Sum))
			text.cells(cage.Cells)
		}
	},
	build: buildCages,
	move: func(l *Layout, to *motion) {
		l.Cages = slices.Clone(l.Cages)
		for i, cage := range l.Cages {
			l.Cages[i].Cells = movedCells(cage.Cells, to)
		}
		slices.SortFunc(l.Cages, compareCages)
	},
}

func readCage(l *Layout, arguments []string) error {
	if len(arguments) < 2 {
		return errors.New("need a sum, and then cells")
	}
	sum, err := strconv.Atoi(arguments[0])
	if err != nil {
		return fmt.Errorf("the sum %.20q is not a whole number", arguments[0])
	}
	cells, err := parseCells(l.Side, arguments[1:])
	l.Cages = append(l.Cages, Cage{Sum: sum, Cells: cells})
	return err
}

func buildCages(r *Rules) (bool, error) {
	if n := len(r.layout.Cages); n > maxCages {
		return false, fmt.Errorf("there are %d cages, and the limit is %d", n, maxCages)
	}
	cages := slices.Grow([]Cage(nil), len(r.layout.Cages))
	for i, listed := range r.layout.Cages {
		if len(listed.Cells) == 0 {
			return false, fmt.Errorf("cage %d has no cells", i+1)
		}
		cells, err := r.sortedCells(listed.Cells)
		if err != nil {
			return false, fmt.Errorf("%s: %w", r.CageName(listed), err)
		}
		cage := Cage{Sum: listed.Sum, Cells: cells}
		if err := r.checkReach(cage); err != nil {
			return false, err
		}
		cages = append(cages, cage)
		r.differ(cells...)
	}
	slices.SortFunc(cages, compareCages)
	r.layout.Cages = slices.CompactFunc(cages, func(a, b Cage) bool { return compareCages(a, b) == 0 })
	return len(cages) > 0, nil
}

func compareCages(a, b Cage) int { return cmp.Or(slices.Compare(a.Cells, b.Cells), a.Sum-b.Sum) }

// checkReach reports a cage that no different digits can fill.
func (r *Rules) checkReach(cage Cage) error {
	n := len(cage.Cells)
	least := n * (n + 1) / 2
	most := least + n*(r.Side()-n)
	switch {
	case n > r.Side():
		return fmt.Errorf("%s has %d cells, but there are only %d digits", r.CageName(cage), n, r.Side())
	case cage.Sum != 0 && (cage.Sum < least || cage.Sum > most):
		return fmt.Errorf("the sum of %s is out of reach: its cells can make %d to %d", r.CageName(cage), least, most)
	}
	return nil
}

// checkSums reports the first cage whose digits pass its sum, or fill it and fall short.
func (r *Rules) checkSums(g *Grid) error {
	for _, cage := range r.Cages() {
		total, full := 0, true
		for _, c := range cage.Cells {
			total += int(g[c])
			full = full && g[c] != 0
		}
		if cage.Sum != 0 && (total > cage.Sum || full && total < cage.Sum) {
			return fmt.Errorf("the digits in %s add up to %d", r.CageName(cage), total)
		}
	}
	return nil
}
