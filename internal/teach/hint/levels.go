package hint

import (
	"context"
	"fmt"
	"slices"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// stepHint grades a step. The remarks close its last level.
func stepHint(p *catalog.Position, s *catalog.Step, remarks ...string) Hint {
	a := catalog.Guarded(p, s)
	h := Hint{Kind: Step, Technique: s.Technique}
	h.add("Where to look", a.Where, lines(a.Look))
	h.add(a.Name, a.Where, lines(a.Name+". "+a.Lesson))
	h.add("Why it works", a.Argument, why(&a))
	last := h.add("The move", a.Result, slices.Concat(then(&a), lines(remarks...)))
	last.Eliminations = draw.Candidates(s.Eliminations)
	if s.Places() {
		last.Placement = new(Candidate(s.Placement))
	}
	return h
}

// remarks relates the first step on the way to a digit to the player's notes,
// and to the steps that follow it.
func (r *Request) remarks(steps []catalog.Step) []string {
	s := &steps[0]
	switch notes := r.Notes[s.Placement.Cell]; {
	case !s.Places() && len(steps) == 2:
		return []string{"That opens the way to a digit."}
	case !s.Places():
		return []string{"It may take more steps to reach a digit."}
	case notes != 0 && !notes.Has(s.Placement.Digit):
		return []string{fmt.Sprintf("Your notes for %v lack the %d.", s.Placement.Cell, s.Placement.Digit)}
	default:
		return nil
	}
}

// revealHint gives a digit from the solution, and says that it does.
func revealHint(ctx context.Context, p *catalog.Position) Hint {
	c := keyCell(context.WithoutCancel(ctx), p)
	x := catalog.Candidate{Cell: c, Digit: p.Solution[c]}
	var where, digit Drawing
	where.MarkCells(draw.Target, c)
	digit.Mark(draw.Place, x)
	h := Hint{Kind: Reveal}
	h.add("No step found", Drawing{}, lines(
		"Your digits are all right, but the search for a next step reached its limit "+
			"without finding one that it can explain.",
		"It can give you a digit from the solution instead."))
	h.add("Where to look", where, lines(fmt.Sprintf(
		"The right digit in %v would help most. You could try each of its candidates, and see where it leads.", c)))
	last := h.add("From the solution", draw.Overlay(where, digit), lines(fmt.Sprintf(
		"%v is %d. This comes from the solution, not from a deduction.", c, x.Digit)))
	last.Placement = new(Candidate(x))
	return h
}

// keyCell returns the empty cell whose digit lets the steps of the first three
// bands fill the most cells, and of those the one with the fewest candidates.
func keyCell(ctx context.Context, p *catalog.Position) (key grid.Cell) {
	_, ceiling := rating.Hard.Range()
	rater, best := rating.New(), -1
	for c := range grid.Cell(grid.Cells) {
		if p.Grid[c] != 0 {
			continue
		}
		after := rating.Position{Grid: p.Grid}
		after.Grid[c] = p.Solution[c]
		// The only error left is that of a full grid, which needs no steps.
		steps, _, _ := rater.Path(ctx, after.Grid, rating.Options{Solution: p.Solution, Ceiling: ceiling})
		for _, s := range steps {
			after.Apply(s)
		}
		if merit := 10*after.Grid.Clues() - p.Candidates[c].Len(); merit > best {
			key, best = c, merit
		}
	}
	return key
}
