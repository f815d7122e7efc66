package hint

import (
	"context"
	"math"
	"slices"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// stepHint grades a step. The remarks close its last level.
func stepHint(p *catalog.Position, s *catalog.Step, remarks ...string) Hint {
	a := words.Guarded(p, s)
	h := Hint{Kind: Step, Technique: s.Technique}
	h.add("Where to look", a.Where, a.Look)
	h.add(a.Name, a.Where, a.Name+". "+a.Lesson)
	h.add("Why it works", a.Argument, a.Why...).Frames = draw.Animated(a.Frames(a.Why))
	move := slices.Concat(a.Then, remarks)
	last := h.add("The move", a.Result, move...)
	last.Frames, last.Eliminations = draw.Animated(a.Frames(move)), s.Eliminations
	if s.Places() {
		last.Placement = new(s.Placement)
	}
	return h
}

// remarks relates the first step on the way to a digit to the steps that follow it.
func remarks(steps []catalog.Step) []string {
	switch {
	case steps[0].Places():
		return nil
	case len(steps) == 2:
		return []string{"That opens the way to a digit."}
	default:
		return []string{"It may take more steps to reach a digit."}
	}
}

// revealHint gives a digit from the solution, and says that it does.
func revealHint(ctx context.Context, solver *paths.Solver, p *catalog.Position) Hint {
	c, names := keyCell(context.WithoutCancel(ctx), solver, p), words.NamerOf(p.Rules)
	x := Candidate{Cell: c, Digit: p.Solution[c]}
	var where, digit Drawing
	where.MarkCells(draw.Target, c)
	digit.Mark(draw.Place, x)
	h := Hint{Kind: Reveal}
	h.add("No step found", Drawing{},
		"Your digits are all right, but the search for a next step reached its limit "+
			"without finding one that it can explain.",
		"It can give you a digit from the solution instead.")
	h.add("Where to look", where, names.Sprintf(
		"The right digit in %v would help most. You could try each of its candidates, and see where it leads.", c))
	last := h.add("From the solution", draw.Overlay(where, digit), names.Sprintf(
		"%v is %v. This comes from the solution, not from a deduction.", c, x.Digit))
	last.Placement = new(x)
	return h
}

// keyCell returns the empty cell whose digit lets the steps of the first three
// bands fill the most cells, and of those the one with the fewest candidates.
func keyCell(ctx context.Context, solver *paths.Solver, p *catalog.Position) (key puzzle.Cell) {
	least := math.MaxInt
	for _, c := range p.Having(p.Cells(), p.AllDigits) {
		after := p.Puzzle()
		after.Givens[c] = p.Solution[c]
		_, _, _ = solver.Grade(ctx, after, &p.Solution, rating.Hard) // it fails only if ctx is cancelled
		if cost := (puzzle.MaxSide+1)*solver.Open().Len() + p.Candidates[c].Len(); cost < least {
			key, least = c, cost
		}
	}
	return key
}
