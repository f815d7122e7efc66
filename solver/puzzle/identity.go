package puzzle

import (
	"crypto/sha256"
	"math/rand/v2"
	"slices"

	"example.com/ninefold/solver/grid"
)

// turns is the number of ways to turn or reflect a square.
const turns = 8

// ID names a puzzle together with its equivalents. A classic puzzle has the id of
// [grid.Grid.ID]. Others are equivalent if relabelling the digits, and turning or
// reflecting the square, takes one to the other. Digits keep their labels where
// there are sums, and a turn may not stand boxes on end.
func (p Puzzle) ID() grid.ID {
	if p.IsClassic() {
		return p.Givens.Classic().ID()
	}
	var least string
	for turn := range turns {
		rules, to, ok := p.Rules.turned(turn)
		if !ok {
			continue
		}
		turned := Puzzle{Rules: rules, Givens: rules.moved(&p.Givens, to)}
		if !rules.hasSums() {
			relabelInOrder(&turned.Givens)
		}
		if text := turned.String(); turn == 0 || text < least {
			least = text
		}
	}
	sum := sha256.Sum256([]byte(least))
	return grid.ID(sum[:len(grid.ID{})])
}

// Shuffled returns a random equivalent of p, and of its solution. For a classic
// puzzle it draws from random as one call of [grid.Grid.Shuffled] does.
func (p Puzzle) Shuffled(solution Grid, random *rand.Rand) (Puzzle, Grid) {
	if p.IsClassic() {
		grid.Shuffle(random, p.Givens.Classic(), solution.Classic())
		return p, solution
	}
	rules, to, ok := p.Rules.turned(random.IntN(turns))
	for !ok { // Turn 0 always does.
		rules, to, ok = p.Rules.turned(random.IntN(turns))
	}
	p, solution = Puzzle{Rules: rules, Givens: rules.moved(&p.Givens, to)}, rules.moved(&solution, to)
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

// turned returns the rules after a turn, and where that takes each cell. The bits
// of turn transpose, flip and mirror. It reports false if boxes would stand on end.
func (r *Rules) turned(turn int) (turned *Rules, to func(Cell) Cell, ok bool) {
	to = func(c Cell) Cell {
		for bit, s := range [...]grid.Symmetry{grid.Diagonal, grid.Flip, grid.Mirror} {
			if turn>>bit&1 != 0 {
				c = r.Image(s, c)
			}
		}
		return c
	}
	if turn == 0 {
		return r, to, true
	}
	l := r.layout
	for _, d := range definitions {
		if d.move != nil {
			d.move(&l, to)
		}
	}
	turned, err := New(l)
	return turned, to, err == nil && (turned.layout.Regions == nil) == (r.layout.Regions == nil)
}

func (r *Rules) moved(g *Grid, to func(Cell) Cell) (moved Grid) {
	for _, c := range r.cells {
		moved[to(c)] = g[c]
	}
	return moved
}

func movedCells(cells []Cell, to func(Cell) Cell) []Cell {
	moved := make([]Cell, len(cells))
	for i, c := range cells {
		moved[i] = to(c)
	}
	return moved
}

func (r *Rules) hasSums() bool {
	return slices.ContainsFunc(r.Cages(), func(cage Cage) bool { return cage.Sum != 0 })
}

// relabelInOrder numbers the digits from 1 as they first appear.
func relabelInOrder(g *Grid) {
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
