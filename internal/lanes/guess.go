package lanes

import (
	"math/bits"

	"example.com/ninefold/solver/grid"
)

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

// busiestPair returns the first two-candidate cell with the most unsolved
// peers, as the one whose guess is likely to lead to most.
func busiestPair(pairs, solved *[3]uint32) (band int, bit uint32) {
	upper, bottom := ^(uint64(solved[0]) | uint64(solved[1])<<32), ^uint64(solved[2])
	best := 0
	for band, rest := range pairs {
		for ; rest != 0; rest &= rest - 1 {
			place := bits.TrailingZeros32(rest) & 31
			seen := &peers[band][place]
			score := bits.OnesCount64(seen.upper&upper) + bits.OnesCount64(seen.bottom&bottom)
			best = max(best, score<<7|(band<<5|place)^127)
		}
	}
	return ^best >> 5 & 3, 1 << (^best & 31)
}

// fewestCandidates returns an unsolved cell with as few candidates as any.
func (s *state) fewestCandidates(lane int) (band int, bit uint32) {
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
				band, bit, fewest = b, exactly&-exactly, n
				break
			}
		}
	}
	return band, bit
}
