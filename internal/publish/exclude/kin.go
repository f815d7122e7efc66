package exclude

import (
	"github.com/cespare/xxhash/v2"

	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// Puzzles are kin if they share a family or a solution grid. One gives away much
// of the other, so kin never stand on both sides of a split, or in two editions.
// Below 9x9 there are so few grids that sharing one means nothing.

// A GridKey stands for a solution grid. It is 0 below 9x9. A run that is to be
// resumed keeps its keys in the corpus.
type GridKey uint64

// KeyOf returns the key of a solution, which is given as text.
func KeyOf(kind puzzle.Kind, solution string) GridKey {
	switch {
	case kind.Side() < 9:
		return 0
	case kind.IsClassic() && len(solution) == grid.Cells:
		return GridKey(Mix(linesKey(solution, 9, 1)) + Mix(linesKey(solution, 1, 9)))
	}
	return GridKey(xxhash.Sum64String(solution))
}

// linesKey hashes the rows of a classic solution, or its columns, so that no
// shuffle changes the result. Reading one line against another permutes the
// digits, and the lengths of that permutation's cycles survive any shuffle. They
// follow from how many digits come back after two, three and four turns. The
// hashes are summed by line and then by band, since a sum has no order. That
// tells grids apart at a small share of the cost of their canonical form.
func linesKey(solution string, lineStep, cellStep int) (key uint64) {
	same := func(a, b uint8) uint64 { return (uint64(a^b) - 1) >> 63 } // A branch would mispredict.
	var lines [9]uint64
	for a := range 9 {
		for b := range a {
			var next [16]uint8
			for i := range 9 {
				next[solution[a*lineStep+i*cellStep]&15] = solution[b*lineStep+i*cellStep]
			}
			cycles := same(uint8(a/3), uint8(b/3))
			for d := uint8('1'); d <= '9'; d++ {
				second := next[next[d&15]&15]
				third := next[second&15]
				cycles += same(second, d)<<4 + same(third, d)<<8 + same(next[third&15], d)<<12
			}
			lines[a] += Mix(cycles)
			lines[b] += Mix(cycles)
		}
	}
	for band := 0; band < 9; band += 3 {
		key += Mix(Mix(lines[band]) + Mix(lines[band+1]) + Mix(lines[band+2]))
	}
	return key
}

// Mix spreads each bit of x over the whole word.
func Mix(x uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	x = (x ^ x>>32) * odd
	x = (x ^ x>>29) * odd
	return x ^ x>>32
}
