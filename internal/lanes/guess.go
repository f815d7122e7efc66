package lanes

import (
	"math/bits"
	"slices"

	"example.com/ninefold/solver/grid"
)

// guess splits a stalled lane on one digit of one cell: the lane goes on with
// the digit in place, and leaves a frame in which it is ruled out.
func (m *Machine) guess(lane int) {
	lane &= Width - 1
	search, s := &m.lanes[lane], m.state
	band, place, paired := s.busiestPair(lane)
	if !paired {
		band, place = s.fewestCandidates(lane)
	}
	bit := uint32(1) << (place & 31)

	depth := len(search.stack)
	search.stack = slices.Grow(search.stack, 1)[:depth+1]
	top := &search.stack[depth]
	var candidates uint32
	for digit := range 9 {
		words, saved := &s.words[digit], &top.words[digit]
		saved[0], saved[1], saved[2] = words[0][lane], words[1][lane], words[2][lane]
		candidates |= words[band][lane] >> (place & 31) & 1 << digit
	}

	first := candidates
	if search.near != nil {
		if known := candidates & uint32(search.near[cellAt(band, place)].Set()); known != 0 {
			first = known
		}
	}
	digit := bits.TrailingZeros32(first)
	for others := candidates &^ (1 << digit); others != 0; others &= others - 1 {
		s.words[bits.TrailingZeros32(others)][band][lane] &^= bit
	}
	s.single[band][lane] |= bit
	top.words[digit][band] &^= bit
	top.single = [3]uint32{}
	if paired {
		top.single[band] = bit
	}
	search.guesses++
}

// peers holds, for each band and place, the cells that share a house with it.
var peers = func() (table [3][32]struct{ upper, bottom uint64 }) {
	for cell := range grid.Cell(grid.Cells) {
		var words [3]uint64
		for _, house := range cell.Houses() {
			for _, other := range house.Cells() {
				band, bit := bitOf(int(other))
				words[band] |= uint64(bit)
			}
		}
		band, bit := bitOf(int(cell))
		entry := &table[band][bits.TrailingZeros32(bit)]
		entry.upper, entry.bottom = words[0]|words[1]<<32, words[2]
	}
	return table
}()

// busiestPair returns the two-candidate cell with the most unsolved peers, as
// the one whose guess is likely to lead to most.
func (s *state) busiestPair(lane int) (band, place int, ok bool) {
	upper, bottom := ^(uint64(s.solved[0][lane]) | uint64(s.solved[1][lane])<<32), ^uint64(s.solved[2][lane])
	best := 0
	for band := range 3 {
		for rest := s.pairs[band][lane]; rest != 0; rest &= rest - 1 {
			place := bits.TrailingZeros32(rest) & 31
			seen := &peers[band][place]
			best = max(best, (bits.OnesCount64(seen.upper&upper)+bits.OnesCount64(seen.bottom&bottom))<<7|band<<5|place)
		}
	}
	return best >> 5 & 3, best & 31, best != 0
}

// fewestCandidates returns an unsolved cell with as few candidates as any.
func (s *state) fewestCandidates(lane int) (band, place int) {
	fewest := 10
	for b := range 3 {
		var atLeast [11]uint32 // the cells with that many candidates
		atLeast[0] = allCells &^ s.solved[b][lane]
		for digit := range 9 {
			for n := min(digit+1, fewest); n > 0; n-- {
				atLeast[n] |= atLeast[n-1] & s.words[digit][b][lane]
			}
		}
		for n := range fewest {
			if exactly := atLeast[n] &^ atLeast[n+1]; exactly != 0 {
				band, place, fewest = b, bits.TrailingZeros32(exactly), n
				break
			}
		}
	}
	return band, place
}
