package puzzle

import (
	"bytes"
	"crypto/sha256"
	"math/rand/v2"
	"slices"

	"example.com/ninefold/solver/grid"
)

// ID names a puzzle together with its equivalents. A classic puzzle has the id of
// [grid.Grid.ID]. Others are equivalent if relabelling the digits, and turning or
// reflecting the square, takes one to the other. Digits keep their labels where
// there are sums, and a turn may not stand boxes on end.
func (p Puzzle) ID() grid.ID {
	if p.IsClassic() {
		return p.Givens.Classic().ID()
	}
	var least, text []byte
	keepsLabels := p.Rules.hasSums()
	for turn := range turns {
		if !p.Rules.allows(turn) {
			continue
		}
		layout, to := p.Rules.turned(turn)
		givens := p.Rules.moved(&p.Givens, &to)
		if !keepsLabels {
			relabelInOrder(givens[:len(p.Rules.cells)])
		}
		if p.Rules.IsPlain() {
			text = p.Rules.appendGrid(text[:0], &givens)
		} else {
			text = layout.appendNotation(text[:0], &givens, nil)
		}
		if turn == 0 || bytes.Compare(text, least) < 0 {
			least, text = text, least
		}
	}
	sum := sha256.Sum256(least)
	return grid.ID(sum[:len(grid.ID{})])
}

// Shuffled returns a random equivalent of p, and of its solution. For a classic
// puzzle it draws from random as one call of [grid.Grid.Shuffled] does.
func (p Puzzle) Shuffled(solution Grid, random *rand.Rand) (Puzzle, Grid) {
	if p.IsClassic() {
		grid.Shuffle(random, p.Givens.Classic(), solution.Classic())
		return p, solution
	}
	turn := random.IntN(turns)
	for !p.Rules.allows(turn) {
		turn = random.IntN(turns)
	}
	layout, to := p.Rules.turned(turn)
	rules, _ := New(layout) // A turn spoils no layout.
	p, solution = Puzzle{Rules: rules, Givens: rules.moved(&p.Givens, &to)}, rules.moved(&solution, &to)
	if !rules.hasSums() {
		var label [256]Digit
		for i, n := range random.Perm(rules.Side()) {
			label[i+1] = Digit(n + 1)
		}
		for _, c := range rules.cells {
			p.Givens[c], solution[c] = label[p.Givens[c]], label[solution[c]]
		}
	}
	return p, solution
}

// The bits of a turn.
const (
	transposes = 1 << iota
	flips
	mirrors
	turns // how many there are
)

// allows reports whether a turn leaves any boxes as they lie.
func (r *Rules) allows(turn int) bool {
	rows, columns := BoxSize(r.Side())
	return turn&transposes == 0 || rows == columns || r.kind.Has(Jigsaw)
}

// A motion says where each cell goes.
type motion [MaxCells]Cell

// turned returns the layout after a turn, and where that takes each cell.
func (r *Rules) turned(turn int) (l Layout, to motion) {
	side := r.Side()
	for down := range side {
		for across := range side {
			row, column := down, across
			if turn&transposes != 0 {
				row, column = column, row
			}
			if turn&flips != 0 {
				row = side - 1 - row
			}
			if turn&mirrors != 0 {
				column = side - 1 - column
			}
			to[r.At(down, across)] = r.At(row, column)
		}
	}
	if r.kind.rules == 0 {
		return r.layout, to
	}
	return r.layout.moved(to), to
}

func (l Layout) moved(to motion) Layout {
	for _, d := range definitions {
		if d.move != nil {
			d.move(&l, &to)
		}
	}
	return l
}

func (r *Rules) moved(g *Grid, to *motion) (moved Grid) {
	for _, c := range r.cells {
		moved[to[c]] = g[c]
	}
	return moved
}

// movedCells returns where some cells go, in reading order.
func movedCells(cells []Cell, to *motion) []Cell {
	moved := make([]Cell, len(cells))
	for i, c := range cells {
		moved[i] = to[c]
	}
	slices.Sort(moved)
	return moved
}

func (r *Rules) hasSums() bool {
	return slices.ContainsFunc(r.Cages(), func(cage Cage) bool { return cage.Sum != 0 })
}

// relabelInOrder numbers the digits from 1 as they first appear.
func relabelInOrder(g []Digit) {
	var label [256]Digit
	var last Digit
	for c, d := range g {
		if d != 0 && label[d] == 0 {
			last++
			label[d] = last
		}
		g[c] = label[d]
	}
}
