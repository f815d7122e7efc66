package count

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"example.com/ninefold/internal/engine/lanes"
	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/solver/grid"
)

const (
	fullGrid = "652483917978162435314975628825736149791824563436519872269348751547291386183657294"

	endlessCredit = math.MaxInt
)

// search counts by visiting each solution, on one lane.
func search(candidates *[grid.Cells]grid.DigitSet, limit int) (n int) {
	machine := lanes.New(lanes.Portable)
	machine.Load(0, &grid.Grid{})
	machine.Restrict(0, candidates)
	for machine.Busy() && n < limit {
		if found, _ := machine.Run(); found != 0 {
			n++
			machine.Resume(0)
		}
	}
	return n
}

func anyDigit() (candidates [grid.Cells]grid.DigitSet) {
	for cell := range candidates {
		candidates[cell] = grid.AllDigits
	}
	return candidates
}

// randomCandidates returns some clues of a full grid, and pencil marks that may
// rule out its other digits.
func randomCandidates(t *testing.T, random *rand.Rand) [grid.Cells]grid.DigitSet {
	full, err := grid.Parse(fullGrid)
	if err != nil {
		t.Fatal(err)
	}
	full = full.Shuffled(random)
	candidates := anyDigit()
	for range random.IntN(40) {
		candidates[random.IntN(grid.Cells)] &^= 1 << random.IntN(9)
	}
	for _, cell := range random.Perm(grid.Cells)[:21+random.IntN(12)] {
		candidates[cell] = full[cell].Set()
	}
	return candidates
}

func TestCountsAgreeWithSearch(t *testing.T) {
	const limit = 5000
	random := rand.New(rand.NewPCG(1, 2))
	var counter Counter
	var none, some, capped int
	for round := range 300 {
		task := Task{Candidates: randomCandidates(t, random), Limit: limit, Workers: round % 3, Credit: endlessCredit}
		want := search(&task.Candidates, limit)
		if got, err := counter.Count(t.Context(), task); got != want || err != nil {
			t.Fatalf("%x: got %d, %v; want %d", task.Candidates, got, err, want)
		}
		switch want {
		case 0:
			none++
		case limit:
			capped++
		default:
			some++
		}
	}
	if min(none, some, capped) < 10 {
		t.Errorf("too few of some kind: %d with none, %d with some, %d at the limit", none, some, capped)
	}
}

func TestACountThatDoesNotPayGivesWay(t *testing.T) {
	_, err := new(Counter).Count(t.Context(), Task{Candidates: anyDigit(), Limit: math.MaxInt, Credit: 1})
	if !errors.Is(err, ErrTooFew) {
		t.Errorf("got %v", err)
	}
}

func TestACountCanBeStopped(t *testing.T) {
	task := Task{Candidates: anyDigit(), Limit: math.MaxInt, Workers: 2, Credit: endlessCredit}
	_, err := new(Counter).Count(&testenv.Fuse{Context: t.Context(), Left: 60}, task)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
