package hint

import (
	"fmt"

	"example.com/ninefold/internal/hint/words"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// stepHint grades the first of the steps that lead to the next digit.
func stepHint(p *rating.Position, steps []rating.Step, _ *[grid.Cells]grid.DigitSet) Hint {
	s := &steps[0]
	a := words.Tell(p, s)
	h := Hint{Kind: Step, Technique: s.Technique}
	h.add("Where to look", a.Where, a.Look)
	h.add(a.Name, a.Where, a.Name+". "+a.Lesson)
	h.add("Why it works", a.Argument, a.Why...)
	last := h.add("The move", a.Result, a.Then...)
	if last.Eliminations = words.Candidates(s.Eliminations); s.Places() {
		last.Placement = new(Candidate(s.Placement))
	}
	return h
}

// revealHint gives a digit from the solution, and says that it does.
func revealHint(p *rating.Position, solution *grid.Grid) Hint {
	var c grid.Cell
	for p.Grid[c] != 0 {
		c++
	}
	h := Hint{Kind: Reveal}
	h.add("No step found", Drawing{}, "The search for a step reached its limit.")
	h.add("From the solution", Drawing{}, fmt.Sprintf("%v is %d.", c, solution[c])).Placement = &Candidate{Cell: c, Digit: solution[c]}
	return h
}
