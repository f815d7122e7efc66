package hint

import (
	"context"
	"fmt"
	"slices"

	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// stepHint grades a step. The remarks close its last level.
func stepHint(p *rating.Position, s *rating.Step, remarks ...string) Hint {
	a := words.Guarded(p, s)
	h := Hint{Kind: Step, Technique: s.Technique}
	h.add("Where to look", a.Where, a.Look)
	h.add(a.Name, a.Where, a.Name+". "+a.Lesson)
	h.add("Why it works", a.Argument, a.Why...)
	last := h.add("The move", a.Result, append(a.Then, remarks...)...)
	if last.Eliminations = words.Candidates(s.Eliminations); s.Places() {
		last.Placement = new(Candidate(s.Placement))
	}
	return h
}

// remarks relates the first step of a plan to the player's notes, and to the
// steps that follow it.
func (r *Request) remarks(steps []rating.Step) (lines []string) {
	s := &steps[0]
	leftOut := func(x rating.Candidate) bool { return r.Notes[x.Cell] != 0 && !r.Notes[x.Cell].Has(x.Digit) }
	if s.Places() {
		if leftOut(s.Placement) {
			lines = append(lines, fmt.Sprintf("Your notes for %v lack the %d.", s.Placement.Cell, s.Placement.Digit))
		}
		return lines
	}
	if !slices.ContainsFunc(s.Eliminations, func(x rating.Candidate) bool { return !leftOut(x) }) {
		lines = append(lines, "Your notes already agree with this.")
	}
	if len(steps) == 2 {
		return append(lines, "That opens the way to a digit. The next hint will remember it.")
	}
	return append(lines, "It may take more steps to reach a digit. The next hint will remember this one.")
}

// revealHint gives a digit from the solution, and says that it does.
func revealHint(ctx context.Context, p *rating.Position, solution *grid.Grid) Hint {
	c := keyCell(context.WithoutCancel(ctx), p, solution)
	x := Candidate{Cell: c, Digit: solution[c]}
	where := Drawing{Cells: []words.CellMark{{Cell: c, Role: words.Target}}}
	h := Hint{Kind: Reveal}
	h.add("No step found", Drawing{},
		"Your digits are all right, but the search for a next step reached its limit without finding one that it can explain.",
		"It can give you a digit from the solution instead.")
	h.add("Where to look", where, fmt.Sprintf("The right digit in %v would help most. You could try each of its candidates, and see where it leads.", c))
	where.Candidates = []words.CandidateMark{{Candidate: x, Role: words.Place}}
	h.add("From the solution", where, fmt.Sprintf("%v is %d. This comes from the solution, not from a deduction.", c, x.Digit)).Placement = &x
	return h
}

// keyCell returns the empty cell whose digit lets the steps of the first three
// bands fill the most cells, and of those the one with the fewest candidates.
func keyCell(ctx context.Context, p *rating.Position, solution *grid.Grid) (key grid.Cell) {
	_, ceiling := rating.Hard.Range()
	rater, best := rating.New(), -1
	for c := range grid.Cell(grid.Cells) {
		if p.Grid[c] != 0 {
			continue
		}
		after := rating.Position{Grid: p.Grid}
		after.Grid[c] = solution[c]
		// The only error left is that of a full grid, which needs no steps.
		steps, _, _ := rater.Path(ctx, after.Grid, rating.Options{Solution: *solution, Ceiling: ceiling})
		for _, s := range steps {
			after.Apply(s)
		}
		if merit := 10*after.Grid.Clues() - p.Candidates[c].Len(); merit > best {
			key, best = c, merit
		}
	}
	return key
}
