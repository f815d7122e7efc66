package rating

import (
	"math/bits"

	"example.com/ninefold/internal/engine/cellset"
	"example.com/ninefold/solver/grid"
)

// A board is a position as the cells in which each digit is a candidate.
// Singles need nothing more.
type board struct {
	places [9]cellSet
	empty  cellSet
}

// A solution is the solution of the puzzle in hand.
type solution struct {
	grid  grid.Grid
	cells [9]cellSet // where each digit stands
}

func (sol *solution) digitAt(c grid.Cell) int { return int(sol.grid[c]) - 1 }
func (sol *solution) holds(x candidate) bool  { return sol.digitAt(x.cell()) == x.digit() }

// load sets up the solution and the board of a puzzle, and reports whether the
// solved grid is full and legal, and keeps the clues.
func (sol *solution) load(b *board, puzzle, solved *grid.Grid) bool {
	var cells [16]cellSet // by the digit's low four bits, so that a bad one has a place too
	var given cellSet
	var wrong grid.Digit // has a bit set if a digit differs from its clue, or is above 15
	// A branch on each clue would be mispredicted half of the time.
	for c := range cellset.LowCells {
		digit, clue := solved[c], puzzle[c]
		isClue := (uint64(clue) + 255) >> 8 // 0 or 1
		cells[digit&15].Low |= 1 << c
		given.Low |= isClue << c
		wrong |= (digit^clue)&grid.Digit(-isClue) | digit&^15
	}
	for c := range cellset.BandCells {
		digit, clue := solved[cellset.LowCells+c], puzzle[cellset.LowCells+c]
		isClue := (uint64(clue) + 255) >> 8
		cells[digit&15].High |= 1 << c
		given.High |= isClue << c
		wrong |= (digit^clue)&grid.Digit(-isClue) | digit&^15
	}
	sol.grid, sol.cells = *solved, [9]cellSet(cells[1:10])
	b.empty = cellset.Everywhere().Without(given)
	// Nine digits that each meet every house fill the grid, once in each house.
	covered := cellset.Everywhere()
	for d, all := range &sol.cells {
		covered = covered.And(all.Boxes()).And(all.Rows()).And(all.Columns())
		clues := all.And(given)
		b.places[d] = b.empty.Without(clues.Boxes().Or(clues.Rows()).Or(clues.Columns()))
	}
	return wrong == 0 && covered == cellset.Everywhere()
}

// place fills a cell, and clears the digit from its peers.
func (b *board) place(x candidate) {
	c := x.cell()
	b.empty = b.empty.Except(c)
	for d := range b.places {
		b.places[d] = b.places[d].Except(c)
	}
	b.places[x.digit()] = b.places[x.digit()].Without(cellset.Peers(c))
}

func (b *board) eliminate(x candidate) {
	b.places[x.digit()] = b.places[x.digit()].Except(x.cell())
}

func (b *board) emptyIn(h grid.House) int { return b.empty.And(houseSet[h]).Len() }

func (b *board) candidateCount() (n int) {
	for _, s := range &b.places {
		n += s.Len()
	}
	return n
}

// list appends the candidates of the digits, by digit and then cell.
func (b *board) list(list []candidate, digits mask) []candidate {
	for ; digits != 0; digits = digits.rest() {
		d := digits.first()
		for w := b.places[d].Low; w != 0; w &= w - 1 {
			list = append(list, candidate(9*bits.TrailingZeros64(w)+d))
		}
		for w := b.places[d].High; w != 0; w &= w - 1 {
			list = append(list, candidate(9*(cellset.LowCells+bits.TrailingZeros64(w))+d))
		}
	}
	return list
}

// changedCells returns the cells whose candidates differ between two boards.
func (b *board) changedCells(other *board) (cells cellSet) {
	for d := range b.places {
		cells = cells.Or(b.places[d].Xor(other.places[d]))
	}
	return cells
}

// cellsByCount returns the cells with exactly one, two and three candidates.
func (b *board) cellsByCount() (one, two, three cellSet) {
	var four cellSet
	for _, s := range &b.places {
		four = four.Or(three.And(s))
		three = three.Or(two.And(s))
		two = two.Or(one.And(s))
		one = one.Or(s)
	}
	return one.Without(two), two.Without(three), three.Without(four)
}

// marks is the pencil marks: a board together with the options left in each
// constraint. The levels above the singles read it.
type marks struct {
	board
	options
	present candidateFlags
}

// options holds what is left in each constraint.
type options [constraintRoom]mask

func (o *options) left(r constraint) mask { return o[r&constraintMask] }

func (m *marks) digitsOf(c grid.Cell) mask         { return m.options[c] }
func (m *marks) placesIn(h grid.House, d int) mask { return m.left(houseConstraint(h, d)) }

// remove takes away a candidate, which must be there.
func (m *marks) remove(x candidate) {
	m.toggle(x)
	m.eliminate(x)
}

// toggle adds a candidate or takes it away, everywhere but on the board.
func (m *marks) toggle(x candidate) {
	m.present[x&candidateMask] ^= 1
	o, s := &m.options, &slots[x&candidateMask]
	o[s[0].constraint&constraintMask] ^= s[0].bit
	o[s[1].constraint&constraintMask] ^= s[1].bit
	o[s[2].constraint&constraintMask] ^= s[2].bit
	o[s[3].constraint&constraintMask] ^= s[3].bit
}

// A scope is a set of houses (bits 0 to 26) and digits (bits 32 to 40). Those
// that have changed since a level last found nothing in them are stale for it.
type scope uint64

func (s scope) digits() mask        { return mask(s>>32) & fullMask }
func houseScope(h grid.House) scope { return 1 << (h & 31) }
func digitScope(digits mask) scope  { return scope(digits) << 32 }

// drainHouses yields the houses in the order of scanOrder, and takes out each
// one that the loop has been through.
func (s *scope) drainHouses(yield func(grid.House) bool) {
	for _, first := range [...]grid.House{grid.FirstBox, grid.FirstColumn, grid.FirstRow} {
		for houses := mask(*s>>first) & fullMask; houses != 0; houses = houses.rest() {
			h := first + grid.House(houses.first())
			if !yield(h) {
				return
			}
			*s &^= houseScope(h)
		}
	}
}

const everywhere = ^scope(0)

// update brings the marks up to date with b, and returns what changed.
func (m *marks) update(b *board) (changed scope) {
	for d, now := range &b.places {
		for s := now.Xor(m.places[d]); s.Any(); s = s.Rest() {
			c := s.First()
			m.toggle(candidateAt(c, d))
			changed |= scope(houseBits[c]) | digitScope(bit(d))
		}
	}
	m.board = *b
	return changed
}

// digitsAmong returns the digits that are candidates in any of the cells.
func (b *board) digitsAmong(cells cellSet) (digits mask) {
	for d, places := range &b.places {
		if places.Meets(cells) {
			digits |= bit(d)
		}
	}
	return digits
}
