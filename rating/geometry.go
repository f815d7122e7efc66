package rating

import (
	"math/bits"
	"slices"

	"example.com/ninefold/internal/engine/cellset"
	"example.com/ninefold/solver/grid"
)

// A mask is a set of up to nine things: digits, or places in a house. Inside
// this package digits count from 0, so a mask of digits is a grid.DigitSet.
type mask uint16

const fullMask mask = 1<<9 - 1

func (m mask) len() int       { return int(maskLen[m&fullMask]) }
func (m mask) first() int     { return bits.TrailingZeros32(uint32(m) | 1<<16) }
func (m mask) rest() mask     { return m & (m - 1) }
func (m mask) lowest() mask   { return m & -m }
func (m mask) has(i int) bool { return m&bit(i) != 0 }
func bit(i int) mask          { return 1 << (i & 15) }

var maskLen = func() (t [fullMask + 1]uint8) {
	for m := range t {
		t[m] = uint8(bits.OnesCount(uint(m)))
	}
	return t
}()

// A candidate is 9*cell + digit.
type candidate uint16

const (
	candidates            = 9 * grid.Cells
	noCandidate candidate = candidates
)

// An array that is indexed by candidate in a hot loop has candidateRoom entries.
// Masking the index with candidateMask then spares the bounds check.
const (
	candidateRoom = 1024
	candidateMask = candidateRoom - 1
)

// candidateFlags holds a byte for each candidate: 1 for yes, and 0 for no.
type candidateFlags [candidateRoom]uint8

// A candidateSet is a set of candidates.
type candidateSet [(candidates + 63) / 64]uint64

func (s *candidateSet) has(x candidate) bool { return s[x/64]>>(x%64)&1 != 0 }
func (s *candidateSet) add(x candidate)      { s[x/64] |= 1 << (x % 64) }

// all yields the candidates by cell, then digit.
func (s *candidateSet) all(yield func(candidate) bool) {
	for w, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(candidate(64*w + bits.TrailingZeros64(word))) {
				return
			}
		}
	}
}

func candidateAt(c grid.Cell, d int) candidate { return candidate(9*int(c) + d) }
func (x candidate) cell() grid.Cell            { return grid.Cell(x / 9) }
func (x candidate) digit() int                 { return int(x % 9) }

func (x candidate) export() Candidate {
	return Candidate{Cell: x.cell(), Digit: grid.Digit(x.digit() + 1)}
}

// A constraint is nine candidates of which exactly one is true. The first 81
// are the digits of each cell, and the rest are the places of each digit in
// each house.
type constraint uint16

const constraints = grid.Cells + 9*grid.Houses

// These are to constraints as candidateRoom and candidateMask are to candidates.
const (
	constraintRoom = 512
	constraintMask = constraintRoom - 1
)

func houseConstraint(h grid.House, d int) constraint { return constraint(grid.Cells + 9*int(h) + d) }
func (r constraint) isCell() bool                    { return r < grid.Cells }
func (r constraint) house() grid.House               { return grid.House((r - grid.Cells) / 9) }

// option returns the candidate at a place of the constraint.
func (r constraint) option(place int) candidate { return members[r&constraintMask][place&15] }

// A slot is the place of a candidate in a constraint.
type slot struct {
	constraint constraint
	bit        mask
}

type cellSet = cellset.Set

// Tables indexed by a byte have 256 entries, which spares the bounds check.
var (
	// cellsUpTo holds each cell and those before it in reading order.
	cellsUpTo = func() (t [256]cellSet) {
		var cells cellSet
		for c := range grid.Cell(grid.Cells) {
			cells = cells.With(c)
			t[c] = cells
		}
		return t
	}()

	// houseList holds the cells of a house in reading order, and houseSet the
	// same as a set.
	houseList = func() (t [grid.Houses][9]grid.Cell) {
		for h := range grid.House(grid.Houses) {
			t[h] = h.Cells()
		}
		return t
	}()

	houseSet = func() (t [256]cellSet) {
		for h := range grid.House(grid.Houses) {
			t[h] = cellsAt(h, fullMask)
		}
		return t
	}()

	// housesOf holds a cell's box, row and column, and houseBits the same as a set.
	housesOf, houseBits = func() (list [256][3]grid.House, set [256]uint32) {
		for c := range grid.Cell(grid.Cells) {
			list[c] = c.Houses()
			for _, h := range list[c] {
				set[c] |= 1 << h
			}
		}
		return list, set
	}()

	// peerList holds a cell's peers in its box, then its row, then its column.
	peerList = func() (list [grid.Cells][20]grid.Cell) {
		for c := range grid.Cell(grid.Cells) {
			var listed cellSet
			for _, h := range c.Houses() {
				for _, p := range h.Cells() {
					if p != c && !listed.Has(p) {
						list[c][listed.Len()] = p
						listed = listed.With(p)
					}
				}
			}
		}
		return list
	}()

	// slots holds a candidate's place in its cell, box, row and column, and
	// members the candidates of each constraint.
	slots, members = func() (slots [candidateRoom][slotCount]slot, members [constraintRoom][16]candidate) {
		for x := range candidate(candidates) {
			c, d := x.cell(), x.digit()
			slots[x][0] = slot{constraint: constraint(c), bit: bit(d)}
			for i, h := range c.Houses() {
				place := slices.Index(houseList[h][:], c)
				slots[x][i+1] = slot{constraint: houseConstraint(h, d), bit: bit(place)}
			}
			for _, s := range slots[x] {
				members[s.constraint][s.bit.first()] = x
			}
		}
		return slots, members
	}()

	// scanOrder is the order of the houses for singles and sets: boxes,
	// columns, rows.
	scanOrder = func() (t [grid.Houses]grid.House) {
		for i := range grid.House(9) {
			t[i], t[9+i], t[18+i] = grid.FirstBox+i, grid.FirstColumn+i, grid.FirstRow+i
		}
		return t
	}()
)

// cellsAt returns the cells at the given places of a house.
func cellsAt(h grid.House, places mask) (s cellSet) {
	for ; places != 0; places = places.rest() {
		s = s.With(houseList[h][places.first()])
	}
	return s
}

// aloneInAHouse reports whether one of the houses of c has no other of the cells.
func aloneInAHouse(c grid.Cell, cells cellSet) bool {
	others, h := cells.Except(c), &housesOf[c]
	return !others.Meets(houseSet[h[0]]) || !others.Meets(houseSet[h[1]]) || !others.Meets(houseSet[h[2]])
}

// placeIn returns the place of a cell in one of its houses.
func placeIn(h grid.House, c grid.Cell) int { return slots[candidateAt(c, 0)][1+h/9].bit.first() }
