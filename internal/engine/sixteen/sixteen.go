// Package sixteen deduces on a plain 16x16 grid, all boxes at once.
//
// Sixteen candidate sets fill a vector register, so each box has a lane, and each
// place in a box has a vector:
//
//	cells[4*i + j][4*band + stack] is the cell in row 4*band + i, column 4*stack + j
//
// What goes on within a box is then arithmetic between vectors. Only locked
// candidates look across lanes, and they carry each single along its row and column.
//
// The kernels are in portable.go. Their AVX2 twins give the same words.
package sixteen

import (
	"math/bits"

	"example.com/ninefold/solver/puzzle"
)

type (
	vector [16]uint16 // by box
	cells  [16]vector // by place in the box
)

// A Board is a position, and those that a search has saved on the way to it.
type Board struct {
	now     cells // the candidates
	before  cells // those when the last guess was made or taken back
	weights cells // high for cells that were filled on the way to recent dead ends
	scratch cells
	ranks   vector
	saved   []cells
}

func (g *cells) at(c puzzle.Cell) *uint16 { return &g[c>>2&12|c&3][c>>4&12|c>>2&3] }

// Load starts afresh. If candidates is not nil, a blank cell may take only those.
func (b *Board) Load(givens *puzzle.Grid, candidates []puzzle.DigitSet) {
	for c, given := range givens {
		digits := given.Set()
		if given == 0 {
			digits = ^puzzle.DigitSet(0)
		}
		if given == 0 && candidates != nil {
			digits = candidates[c]
		}
		*b.now.at(puzzle.Cell(c)) = uint16(digits)
	}
	b.before, b.weights = b.now, cells{}
}

// Remove takes digits from a cell.
func (b *Board) Remove(c puzzle.Cell, digits uint16) { *b.now.at(c) &^= digits }

// Deduce finds singles, locked candidates, and the pairs of each box. It reports
// false at a contradiction.
func (b *Board) Deduce() bool {
	for fastest.settle(&b.now, &b.scratch) {
		if !fastest.pair(&b.now, &b.scratch) {
			return true
		}
	}
	return false
}

// Choose returns the cell with the most weight for its number of candidates, and
// those. They are none if the board is full.
func (b *Board) Choose() (c puzzle.Cell, digits uint16) {
	fastest.rank(&b.now, &b.weights, &b.ranks)
	var best uint32
	for box, rank := range b.ranks {
		best = max(best, uint32(rank)<<4|uint32(box))
	}
	if best>>8 == 0 {
		return 0, 0
	}
	place, box := puzzle.Cell(best>>4&15), puzzle.Cell(best&15)
	return box&12<<4 | place&12<<2 | box&3<<2 | place&3, b.now[place][box]
}

// Save keeps the position as that of a depth, and forgets any that are deeper.
func (b *Board) Save(depth int) { b.saved, b.before = append(b.saved[:depth], b.now), b.now }

// Restore goes back to the position of a depth.
func (b *Board) Restore(depth int) { b.now, b.before = b.saved[depth], b.saved[depth] }

// Learn gives weight to the cells that were filled on the way to a dead end.
func (b *Board) Learn(guessed puzzle.Cell) {
	fastest.weigh(&b.now, &b.before, &b.weights)
	if weight := b.weights.at(guessed); *weight < mostWeight-blame {
		*weight += blame
	}
}

// Grid returns the digits of a full board.
func (b *Board) Grid() (g puzzle.Grid) {
	for c := range g {
		g[c] = puzzle.Digit(bits.Len16(*b.now.at(puzzle.Cell(c))))
	}
	return g
}
