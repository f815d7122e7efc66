package dig

import (
	"math/bits"

	"example.com/ninefold/solver/grid"
)

// swaps finds the plainest rivals of a solution without the solver: two digits
// that can trade places in some houses, none of which has a clue of either.
// That settles two in five of the clues that stay.
type swaps struct {
	// For each digit and house, the three houses of the cell that holds it.
	housesOf [16][32]uint32
}

func (s *swaps) set(solution *grid.Grid) {
	for cell, digit := range solution {
		site, places := &sites[cell], &s.housesOf[digit&15]
		places[site.houses[0]&31], places[site.houses[1]&31], places[site.houses[2]&31] = site.mask, site.mask, site.mask
	}
}

// exists reports whether such a trade changes a blank cell, whose digit is given.
func (s *swaps) exists(clues *board, cell grid.Cell, digit grid.Digit) bool {
	site := &sites[cell]
	partners := grid.AllDigits &^ (clues.seen(site) | digit.Set())
	for ; partners != 0; partners &= partners - 1 {
		partner := bits.TrailingZeros16(uint16(partners)) + 1
		own, other := &s.housesOf[digit&15], &s.housesOf[partner&15]
		blocked := clues.houses[digit&15] | clues.houses[partner&15]
		// Most trades are blocked by the partner's cells in the first three houses.
		reached, done := other[site.houses[0]&31]|other[site.houses[1]&31]|other[site.houses[2]&31], site.mask
		for reached&blocked == 0 {
			if reached == done {
				return true
			}
			house := bits.TrailingZeros32(reached&^done) & 31
			reached, done = reached|own[house]|other[house], done|1<<house
		}
	}
	return false
}
