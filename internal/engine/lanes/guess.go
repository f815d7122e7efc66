package lanes

import (
	"math/bits"

	"example.com/ninefold/solver/grid"
)

// peers holds the cells that share a house with each place, at 32 places a band.
var peers = func() (table [128]bands) {
	for cell := range grid.Cell(grid.Cells) {
		var words [3]uint64
		for _, house := range cell.Houses() {
			for _, other := range house.Cells() {
				band, bit := bitOf(other)
				words[band] |= uint64(bit)
			}
		}
		band, bit := bitOf(cell)
		table[band*32+bits.TrailingZeros32(bit)] = bands{upper: words[0] | words[1]<<32, bottom: words[2]}
	}
	return table
}()

// guessPortable follows a sweep, and puts a guess in single if that ran dry.
func guessPortable(s *state, lane int) outcome {
	if s.dryPairs.empty() {
		return outcome{}
	}
	busiestPair(s.dryPairs, bandsOf(&s.solved, lane)).store(&s.single, lane)
	return outcome{guessed: 1}
}

// busiestPair returns the first two-candidate cell with the most unsolved
// peers, as the one whose guess is likely to lead to most.
func busiestPair(pairs, solved bands) bands {
	const lastPlace = 127
	best := 0 // the score, and below it seven bits that are higher for an earlier place
	for half, rest := range [2]uint64{pairs.upper, pairs.bottom} {
		for ; rest != 0; rest &= rest - 1 {
			place := (half<<6 | bits.TrailingZeros64(rest)) & lastPlace
			unsolved := peers[place].without(solved)
			score := bits.OnesCount64(unsolved.upper) + bits.OnesCount64(unsolved.bottom)
			best = max(best, score<<7|(lastPlace-place))
		}
	}
	place := uint(lastPlace - best&lastPlace)
	return bands{upper: 1 << place, bottom: 1 << (place - 64)} // one of these shifts gives 0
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
