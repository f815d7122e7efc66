package rating

import (
	"flag"
	"math"
	"reflect"
	"testing"

	"example.com/ninefold/internal/engine/cellset"
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/solver/grid"
)

var filterPuzzles = flag.Int("filter-puzzles", 300, "the number of puzzles on which the shortcuts are checked")

// unscreened is the static level, tracing every constraint.
func unscreened(c *chainSearch) {
	c.propagation.reset(c.marks, &staticRules)
	for r := range constraint(constraints) {
		if c.marks.left(r).len() > 1 && c.marks.scannedStatically(r) {
			c.constraintChains(r, &staticRules)
		}
	}
}

// unfiltered is level 21 without the help of the solution.
func unfiltered(c *chainSearch) {
	c.solution = nil
	c.simpleChains(new(everywhere))
}

// checkAlignments holds the search for aligned exclusions against a scan of
// every pair, and of every triplet if the ladder came that far.
func checkAlignments(t *testing.T, r *Rater, taken Technique) {
	t.Helper()
	_, pairs, triples := r.marks.cellsByCount()
	fast := alignmentSearch{marks: &r.marks, solution: &r.solution, excluders: pairs, order: math.MaxInt}
	triplets := taken >= AlignedTripletExclusion
	if triplets {
		fast.excluders = pairs.Or(triples)
	}
	plain := fast
	empty := r.marks.empty.List()
	for i, later := range empty {
		for _, earlier := range empty[:i] {
			if !triplets {
				plain.try(int(later)*grid.Cells+int(earlier), earlier, later)
				continue
			}
			for _, third := range plain.excluders.Without(cellset.Only(earlier).With(later)).List() {
				plain.tryTriplet(earlier, later, third)
			}
		}
	}
	if triplets {
		fast.findTriplets()
	} else {
		fast.findPairs()
	}
	if fast.first != plain.first {
		t.Fatalf("in %v, the scan finds %v and the search %v", r.board, plain.first, fast.first)
	}
}

func TestLengthBonusFollowsItsLimits(t *testing.T) {
	for bonus, limit := range lengthLimits {
		if at, above := lengthBonus(limit), lengthBonus(limit+1); at != bonus || above != bonus+1 {
			t.Errorf("%d nodes get %d and one more gets %d; want %d and %d", limit, at, above, bonus, bonus+1)
		}
	}
}

func TestShortcutsChangeNoStep(t *testing.T) {
	made := make([]dig.Candidate, *filterPuzzles)
	if err := dig.New().Make(t.Context(), dig.Spec{}, 7, 0, made); err != nil {
		t.Fatal(err)
	}
	r, checked := New(), map[Technique]int{}
	for _, p := range made {
		if err := r.begin(t.Context(), &p.Puzzle, &Options{Solution: p.Solution}, true); err != nil {
			t.Fatal(err)
		}
		for r.singles(new(tally), nil); r.board.empty.Any(); r.singles(new(tally), nil) {
			if _, err := r.findMove(); err != nil {
				t.Fatal(err)
			}
			var plainly func(*chainSearch)
			want := r.move.step()
			if want.Technique >= AlignedPairExclusion {
				checkAlignments(t, r, want.Technique)
			}
			switch {
			case want.Technique >= XCycle && want.Technique <= ForcingChain:
				plainly = unfiltered
			case want.Technique == CellForcingChains || want.Technique == RegionForcingChains:
				plainly = unscreened
			}
			if plainly != nil {
				checked[want.Technique]++
				plainly(r.beginChains())
				if !r.takeChain() || !reflect.DeepEqual(r.move.step(), want) {
					t.Fatalf("%v: the plain search gives %+v, and the fast one %+v", p.Puzzle, r.move.step(), want)
				}
			}
			r.take(nil)
		}
	}
	t.Log(checked)
	if checked[YCycle] == 0 || checked[BidirectionalCycle] == 0 || checked[RegionForcingChains] == 0 {
		t.Error("too few steps were checked")
	}
}
