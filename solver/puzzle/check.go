package puzzle

import (
	"fmt"
	"slices"
)

// Check returns nil if the digits of g break no rule. Otherwise the error names
// the first cell that holds no digit of this size, the first digit that clashes,
// with both of its cells, or the first cage with a wrong sum.
func (r *Rules) Check(g *Grid) error {
	if r == Classic {
		return g.Classic().Check()
	}
	var places [MaxSide + 1]CellSet
	for _, c := range r.cells {
		d := g[c]
		if d == 0 {
			continue
		}
		if int(d) > r.Side() {
			return fmt.Errorf("value %d at %s is not a digit from 1 to %d", d, r.CellName(c), r.Side())
		}
		for other := range places[d].And(r.peers[c]).All() {
			return fmt.Errorf("digit %c twice %s (%s and %s)", Symbol(d), r.Bond(other, c), r.CellName(other), r.CellName(c))
		}
		places[d].Add(c)
	}
	return r.checkSums(g)
}

// Bond says why two peers must differ: "in row 4", "in the 15 cage at r1c3", or
// "a knight's move apart". Lines come before boxes, because a reader finds them
// more easily.
func (r *Rules) Bond(a, b Cell) string {
	shared := r.housesOf[a] & r.housesOf[b]
	for i := range r.houses {
		if h := (i + r.Side()) % len(r.houses); shared>>h&1 != 0 {
			return "in " + r.HouseName(House(h))
		}
	}
	for _, cage := range r.Cages() {
		if slices.Contains(cage.Cells, a) && slices.Contains(cage.Cells, b) {
			return "in " + r.CageName(cage)
		}
	}
	return "a knight's move apart"
}

// Candidates returns the digits that no peer of c holds. It is empty for a
// filled cell. It takes no account of sums.
func (r *Rules) Candidates(g *Grid, c Cell) DigitSet {
	if g[c] != 0 {
		return 0
	}
	free := r.Digits()
	for peer := range r.peers[c].All() {
		free &^= g[peer].Set()
	}
	return free
}

// Filled returns the number of cells of g that hold a digit.
func (r *Rules) Filled(g *Grid) (n int) {
	for _, d := range g[:len(r.cells)] {
		n += (int(d) + 255) >> 8 // 1 for a digit, with no branch
	}
	return n
}
