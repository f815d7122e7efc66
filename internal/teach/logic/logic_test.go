package logic_test

import (
	"slices"
	"testing"

	"example.com/ninefold/internal/teach/logic"
	"example.com/ninefold/internal/teach/teachtest"
	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/rating"
)

// eachStep calls check with a few steps of each technique of the ladder data,
// taken where earlier steps have eliminated something.
func eachStep(t *testing.T, check func(z *teachtest.Puzzle, p *rating.Position, s *rating.Step)) {
	seen := map[rating.Technique]int{}
	for i, z := range slices.Backward(teachtest.Ladder(t)) {
		if i%3 != 0 {
			continue
		}
		for p, s := range z.Steps(t) {
			if seen[s.Technique] < 20 && *p != rating.NewPosition(p.Grid) {
				seen[s.Technique]++
				check(&z, p, s)
			}
		}
	}
	if len(seen) < 30 {
		t.Errorf("only %d techniques were seen", len(seen))
	}
}

// With every other elimination undone, a step still holds, and does no less.
func TestGroundsAreEnough(t *testing.T) {
	t.Parallel()
	freed := 0
	eachStep(t, func(z *teachtest.Puzzle, p *rating.Position, s *rating.Step) {
		grounds, bare := logic.Grounds(p, s), rating.NewPosition(p.Grid)
		bare.Apply(rating.Step{Eliminations: grounds.List()})
		if bare != *p {
			freed++
		}
		whole := logic.Refit(&bare, *s)
		a := words.Tell(&bare, &whole)
		teachtest.Proves(t, &bare, slices.Concat(a.Why, a.Then), &whole)
		for _, x := range s.Eliminations {
			if !slices.Contains(whole.Eliminations, x) {
				t.Errorf("%v in %v no longer eliminates %v", s.Technique, p.Grid, x)
			}
		}
		for _, x := range whole.Eliminations {
			if z.Solution[x.Cell] == x.Digit {
				t.Errorf("%v in %v eliminates the true %v", s.Technique, p.Grid, x)
			}
		}
	})
	if freed < 400 {
		t.Errorf("only %d steps needed less than every earlier elimination", freed)
	}
}

// The prover finds the rater's move by its own search, with no example to copy.
func TestTheProverKnowsEveryTechnique(t *testing.T) {
	t.Parallel()
	eachStep(t, func(_ *teachtest.Puzzle, p *rating.Position, s *rating.Step) {
		prover := logic.NewBlindProver(p, s)
		if s.Places() && prover.Placement(s.Placement) == nil {
			t.Errorf("%v in %v: no proof of %v", s.Technique, p.Grid, s.Placement)
		}
		steps, unproved := prover.Eliminations(s.Eliminations)
		if unproved != nil {
			t.Errorf("%v in %v: no proof against %v", s.Technique, p.Grid, unproved)
		}
		for _, found := range steps {
			a := words.Tell(p, &found)
			teachtest.Proves(t, p, slices.Concat(a.Why, a.Then), &found)
		}
	})
}

// The scale has no hidden rectangles, but players do.
func TestAHiddenRectangleIsAUniqueRectangle(t *testing.T) {
	t.Parallel()
	forced := 0
	for _, z := range teachtest.Ladder(t) {
		if z.ER != 45 || forced >= 10 {
			continue
		}
		for p, s := range z.Steps(t) {
			if s.Technique != rating.UniqueRectangle {
				continue
			}
			for _, x := range logic.MarksOf(p).List() {
				steps, _ := logic.NewProver(p, *s).Eliminations([]rating.Candidate{x})
				if len(steps) == 0 || steps[0].Variant != logic.Forced {
					continue
				}
				forced++
				a := words.Tell(p, &steps[0])
				if teachtest.Proves(t, p, slices.Concat(a.Why, a.Then), &steps[0]); z.Solution[x.Cell] == x.Digit {
					t.Errorf("%v: the true %v is eliminated", p.Grid, x)
				}
			}
		}
	}
	if forced < 10 {
		t.Errorf("only %d were found", forced)
	}
}
