package screen

import (
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/rating"
)

func TestStaticChainsRemoveOnlyFalseCandidates(t *testing.T) {
	removing := 0
	for _, p := range randomPuzzles(t, 300) {
		right, b := placesOf(&p.Solution), newBoard(&p.Puzzle)
		for b.follow() && b.removeByChains() {
			removing++
		}
		if kept := b.countOutside(new(places)) - b.countOutside(&right); kept != len(p.Solution) {
			t.Fatalf("%v keeps %d true candidates", p.Puzzle, kept)
		}
	}
	if removing < 100 {
		t.Errorf("chains removed something only %d times", removing)
	}
}

func TestTheDeeperTrialIsStuckOnlyAboveItsRating(t *testing.T) {
	const least, usual rating.Score = 114, 117
	high, stuck := 0, 0
	for _, line := range testenv.Lines(t, testenv.Shared(t, "rating/extreme.tsv"))[1:] {
		fields := strings.Fields(line)
		er, err := rating.ParseScore(fields[1])
		if err != nil {
			t.Fatal(err)
		}
		puzzle, solution := solved(t, fields[0])
		r := MeasureResistance(&puzzle, &solution)
		if r.Stuck && er < least || r.Left[0] < r.Left[2] {
			t.Errorf("%v rates %v, and has %+v", puzzle, er, r)
		}
		if er >= usual {
			high++
			if r.Stuck {
				stuck++
			}
		}
	}
	if stuck < high*3/4 || high == 0 {
		t.Errorf("it is stuck on %d of the %d from %v", stuck, high, usual)
	}
}
