// Package hint turns a player's board into a graded hint, and sets and checks
// practice exercises.
//
// It keeps no state: every function is safe for concurrent use, and every
// value survives a round trip through JSON.
package hint

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/solver/puzzle"
)

type (
	// A Candidate is a digit in a cell.
	Candidate = draw.Candidate
	// A Drawing is what to mark on the board.
	Drawing = draw.Drawing
	// A Lesson teaches a technique.
	Lesson = catalog.Lesson
	// A Technique is one of the catalogue's or of the rating's.
	Technique = catalog.Technique
)

// DefaultBudget is the budget of a [Request] that does not give one. It pays
// for all the rating's forcing chains but those that are nested twice.
const DefaultBudget = 20_000_000

// A Request is a game as it stands.
type Request struct {
	Puzzle   puzzle.Puzzle
	Solution puzzle.Grid // the puzzle's only one
	Board    puzzle.Grid // the clues and the player's digits, right or wrong

	// Struck are the marks that the player wrote and then struck out. They count
	// as gone. If one was the cell's true digit, that is a mistake. No deduction rests
	// on other marks, since one that was never written says nothing.
	Struck puzzle.Candidates

	// Shown holds the eliminations of the game's earlier hints. They stay true
	// whatever the player does to the board.
	Shown []Candidate

	// Budget limits the search for forcing chains, in the rating's units; 0
	// stands for [DefaultBudget].
	Budget int64
}

// A Kind says what a hint is about.
type Kind string

// The kinds of hint.
const (
	Mistake Kind = "mistake" // a digit is wrong, or a true candidate is struck out
	Step    Kind = "step"    // a deduction
	Reveal  Kind = "reveal"  // no deduction within the budget: a digit from the solution
	Solved  Kind = "solved"
)

// A Hint is all that there is to say about a board, to be given a level at a
// time.
type Hint struct {
	Kind      Kind      `json:"kind"`
	Technique Technique `json:"technique,omitempty"` // of a Step
	Levels    []Level   `json:"levels"`
}

// A Level says a little more than the one before it. Only the last has a
// Placement, Eliminations, Wrong or Lost.
type Level struct {
	Level int    `json:"level"` // from 1
	Title string `json:"title"`

	// Text has a line for each part of the argument. A line that belongs under
	// another starts with two spaces for each level of depth.
	Text    string  `json:"text"`
	Drawing Drawing `json:"drawing"`
	// Frames has each line of Text with what it draws, if they follow a chain.
	Frames []draw.Frame `json:"frames,omitempty"`

	Placement    *Candidate  `json:"placement,omitempty"`
	Eliminations []Candidate `json:"eliminations,omitempty"`
	Wrong        []int       `json:"wrong,omitempty"` // the cells with a wrong digit
	Lost         []Candidate `json:"lost,omitempty"`  // the true candidates that are struck out
}

// Last returns the level that gives everything away.
func (h *Hint) Last() *Level { return &h.Levels[len(h.Levels)-1] }

func (h *Hint) add(title string, drawing Drawing, lines ...string) *Level {
	h.Levels = append(h.Levels, Level{
		Level: len(h.Levels) + 1, Title: title, Text: strings.Join(lines, "\n"), Drawing: drawing,
	})
	return h.Last()
}

// solvers keeps scratch space, which costs more to make than an easy hint to find.
var solvers = sync.Pool{New: func() any { return new(paths.Solver) }}

// Next returns the hint for a board: the first step of the simple path to the
// next digit. Its eliminations are given again until they are among the
// request's Struck or Shown.
//
// If the budget or the deadline of ctx runs out, the hint is the best that was
// found by then, or else a [Reveal]. Cancelling ctx gives its error.
func Next(ctx context.Context, r Request) (Hint, error) {
	if err := r.check(); err != nil {
		return Hint{}, err
	}
	if wrong, lost := r.wrongCells(), r.Lost(); len(wrong)+len(lost) > 0 {
		return r.mistakeHint(wrong, lost), nil
	}
	if r.Board == r.Solution {
		h := Hint{Kind: Solved}
		h.add("Solved", Drawing{}, "The puzzle is solved: every digit is right.")
		return h, nil
	}
	position := r.position()
	solver := solvers.Get().(*paths.Solver)
	defer solvers.Put(solver)
	steps, err := solver.Next(ctx, position, cmp.Or(r.Budget, DefaultBudget))
	if err != nil {
		return Hint{}, err
	}
	if len(steps) == 0 {
		return revealHint(ctx, solver, &position), nil
	}
	return stepHint(&position, &steps[0], remarks(steps)...), nil
}

func (r *Request) check() error {
	rules := r.Puzzle.Rules
	if !r.Puzzle.SolvedBy(&r.Solution) {
		return errors.New("the solution does not solve the puzzle")
	}
	for c, d := range r.Board {
		given := r.Puzzle.Givens[c]
		if int(d) > rules.Side() || given != 0 && d != given || d != 0 && c >= len(rules.Cells()) {
			return errors.New("the board does not belong to the puzzle at " + rules.CellName(puzzle.Cell(c)))
		}
	}
	return nil
}

// position returns what the player knows: the rules, the marks struck out and
// the hints so far. An elimination that no hint can have made is left out.
func (r *Request) position() catalog.Position {
	p := catalog.Start(puzzle.Puzzle{Rules: r.Puzzle.Rules, Givens: r.Board}, &r.Solution)
	p.Givens = r.Puzzle.Givens
	for c, struck := range r.Struck {
		p.Candidates[c] &^= struck
	}
	for _, x := range r.Shown {
		if x.Digit != r.Solution[x.Cell] {
			p.Remove(x)
		}
	}
	return p
}
