package export

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// A shuffle turns a puzzle into an equivalent. Unlike [grid.Grid.Shuffled], it
// can also move the puzzle's steps.
type shuffle struct {
	cells  [grid.Cells]grid.Cell // where each cell goes
	digits [10]grid.Digit        // what each digit becomes; a blank stays one
}

// newShuffle returns the shuffle of one variant of a puzzle. It reorders the
// bands and stacks and the lines inside them, relabels the digits, and half of
// the time transposes. Data sets are rebuilt from their seed, so the way that
// it draws its numbers must not change.
func newShuffle(id grid.ID, seed uint64, variant int) *shuffle {
	random := rand.New(rand.NewChaCha8(seedFor(id, seed, variant)))
	var s shuffle
	for from, to := range random.Perm(9) {
		s.digits[from+1] = grid.Digit(to + 1)
	}
	var rows, columns []int
	for _, lines := range []*[]int{&rows, &columns} {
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
		s.cells[c] = grid.Cell(9*row + column)
	}
	return &s
}

func (s *shuffle) grid(g *grid.Grid) (moved grid.Grid) {
	for c, d := range g {
		moved[s.cells[c]] = s.digits[d]
	}
	return moved
}

func (s *shuffle) candidate(x rating.Candidate) rating.Candidate {
	return rating.Candidate{Cell: s.cells[x.Cell], Digit: s.digits[x.Digit]}
}

func (s *shuffle) steps(steps []step) []step {
	moved := make([]step, len(steps))
	for i, from := range steps {
		to := step{score: from.score, technique: from.technique, placement: s.candidate(from.placement)}
		for _, x := range from.eliminations {
			to.eliminations = append(to.eliminations, s.candidate(x))
		}
		slices.SortFunc(to.eliminations, func(a, b rating.Candidate) int {
			return cmp.Or(cmp.Compare(a.Cell, b.Cell), cmp.Compare(a.Digit, b.Digit))
		})
		moved[i] = to
	}
	return moved
}

// shuffled returns a variant of an entry. It keeps the id, the family and the
// ratings, and has the symmetry of its own clues.
func (e entry) shuffled(seed uint64, variant int) entry {
	s := newShuffle(e.ID, seed, variant)
	e.variant, e.origin = variant, new(e.Row)
	*e.Puzzle.Givens.Classic(), *e.Solution.Classic() = s.grid(e.origin.Puzzle.Givens.Classic()), s.grid(e.origin.Solution.Classic())
	e.Symmetry = e.Puzzle.Symmetry()
	return e
}
