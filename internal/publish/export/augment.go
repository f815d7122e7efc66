package export

import (
	"iter"
	"math/rand/v2"

	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// A shuffle turns a classic puzzle into an equivalent. Unlike
// [puzzle.Puzzle.Shuffled], it can keep a symmetry and move the puzzle's steps.
type shuffle struct {
	cells  [grid.Cells]puzzle.Cell // where each cell goes
	digits [10]grid.Digit          // what each digit becomes; a blank stays one
}

// newShuffle reorders the bands and stacks and the lines inside them, relabels
// the digits, and half of the time transposes. If mirrored, opposite lines stay
// opposite, as every symmetry needs. Data sets are rebuilt from their seed, so
// the way that it draws its numbers must not change.
func newShuffle(random *rand.Rand, mirrored bool) *shuffle {
	var s shuffle
	for from, to := range random.Perm(9) {
		s.digits[from+1] = grid.Digit(to + 1)
	}
	var rows, columns []int
	for _, lines := range []*[]int{&rows, &columns} {
		if mirrored {
			*lines = mirroredLines(random)
			continue
		}
		for _, chute := range random.Perm(3) {
			for _, line := range random.Perm(3) {
				*lines = append(*lines, 3*chute+line)
			}
		}
	}
	transposed := random.IntN(2) == 1
	for c := range s.cells {
		row, column := rows[c/9], columns[c%9]
		if transposed {
			row, column = column, row
		}
		s.cells[c] = puzzle.Cell(9*row + column)
	}
	return &s
}

func mirroredLines(random *rand.Rand) []int {
	lines, outer := make([]int, 9), 6*random.IntN(2)
	for i, line := range random.Perm(3) {
		lines[i] = outer + line
	}
	lines[3], lines[4] = 3+2*random.IntN(2), 4
	for i := range 4 {
		lines[8-i] = 8 - lines[i]
	}
	return lines
}

func (s *shuffle) grid(g *puzzle.Grid) (moved puzzle.Grid) {
	for c, to := range s.cells {
		moved[to] = s.digits[g[c]]
	}
	return moved
}

// mostDraws bounds the search for one more equivalent. One draw in 24 keeps a
// diagonal symmetry, and a killer has only its eight turns to draw from.
const mostDraws = 1000

// equivalents yields up to n different ones. Each has the entry's symmetry, or
// train would be less symmetric than test, and keeps its id, family and grade.
func (e *entry) equivalents(n int, seed uint64) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		origin, symmetry := new(e.Row), e.Puzzle.Symmetry()
		seen := map[string]bool{e.Puzzle.String(): true}
		for variant := 1; variant <= n; variant++ {
			next := *e
			next.variant, next.origin = variant, origin
			random := rand.New(rand.NewChaCha8(seedFor(e.ID, seed, variant)))
			for draws := 0; next.Puzzle.Symmetry() != symmetry || seen[next.Puzzle.String()]; draws++ {
				switch {
				case draws == mostDraws:
					return
				case e.Puzzle.IsClassic():
					next.shuffle = newShuffle(random, symmetry != grid.NoSymmetry)
					next.Puzzle.Givens, next.Solution = next.shuffle.grid(&e.Puzzle.Givens), next.shuffle.grid(&e.Solution)
				default:
					next.Puzzle, next.Solution = e.Puzzle.Shuffled(e.Solution, random)
				}
			}
			seen[next.Puzzle.String()] = true
			if !yield(next) {
				return
			}
		}
	}
}
