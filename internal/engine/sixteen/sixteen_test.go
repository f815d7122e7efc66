package sixteen

import (
	"math/rand/v2"
	"testing"

	"example.com/ninefold/solver/puzzle"
)

// loosened returns candidates round a solution: some cells are filled, and the
// rest have their digit among random others.
func loosened(random *rand.Rand) (now, solution cells) {
	labels, filled := random.Perm(16), 60+random.IntN(80)
	for c := range puzzle.MaxCells {
		row, column := c/16, c%16
		digit := uint16(1) << labels[(row%4*4+row/4+column)%16]
		*solution.at(puzzle.Cell(c)), *now.at(puzzle.Cell(c)) = digit, digit
		if random.IntN(puzzle.MaxCells) >= filled {
			*now.at(puzzle.Cell(c)) |= uint16(random.Uint32() | random.Uint32() | random.Uint32())
		}
	}
	return now, solution
}

// A run holds all that the kernels make of a position.
type run struct {
	settled, paired, weights cells
	ranks                    vector
	isSound, hasPairs        bool
}

func (k kernels) run(start, weights cells) run {
	r := run{settled: start, weights: weights}
	r.isSound = k.settle(&r.settled, new(cells))
	r.paired = r.settled
	r.hasPairs = k.pair(&r.paired, new(cells))
	k.weigh(&r.paired, &start, &r.weights)
	k.rank(&r.paired, &r.weights, &r.ranks)
	return r
}

func TestKernelsAgreeAndKeepTheSolution(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var weights cells
	broken, paired := 0, 0
	for i := range 1000 {
		start, solution := loosened(random)
		isSpoilt := i%3 == 0
		if isSpoilt {
			start[random.IntN(16)][random.IntN(16)] = 1 << random.IntN(16)
		}
		want := portable.run(start, weights)
		if got := fastest.run(start, weights); got != want {
			t.Fatalf("from %x:\ngot  %v\nwant %v", start, got, want)
		}
		for c := range puzzle.MaxCells {
			if c := puzzle.Cell(c); !isSpoilt && (!want.isSound || *want.paired.at(c)&*solution.at(c) == 0) {
				t.Fatalf("from %x: cell %d lost its digit", start, c)
			}
		}
		if !want.isSound {
			broken++
		} else if want.hasPairs {
			paired++
		}
		weights = want.weights
	}
	if broken < 50 || paired < 50 {
		t.Errorf("only %d positions were broken, and %d had pairs", broken, paired)
	}
}

func TestADigitTwiceInAnyHouseIsAContradiction(t *testing.T) {
	rules, b := puzzle.Plain(16), new(Board)
	for _, c := range rules.Cells() {
		for _, other := range rules.Cells()[:c] {
			var givens puzzle.Grid
			givens[c], givens[other] = 16, 16
			b.Load(&givens, nil)
			if b.Deduce() == rules.Sees(c, other) {
				t.Fatalf("%s and %s", rules.CellName(c), rules.CellName(other))
			}
		}
	}
}
