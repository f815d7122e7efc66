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

	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

type (
	// A Candidate is a digit in a cell.
	Candidate = words.Candidate
	// A Drawing is what to mark on the board.
	Drawing = words.Drawing
	// A Lesson teaches a technique.
	Lesson = words.Lesson
)

// A Request is a game as it stands.
type Request struct {
	Puzzle   grid.Grid
	Solution grid.Grid // the puzzle's only one
	Board    grid.Grid // the clues and the player's digits, right or wrong

	// Notes are the player's pencil marks, if any. No deduction rests on them.
	Notes [grid.Cells]grid.DigitSet

	// Shown holds the eliminations of the game's earlier hints. They stay true
	// whatever the player does to the board.
	Shown []Candidate

	// Budget limits the search, in the units of [rating.Options]; 0 stands for
	// [DefaultBudget].
	Budget int64
}

// A Kind says what a hint is about.
type Kind string

// The kinds of hint.
const (
	Mistake Kind = "mistake" // a digit on the board is wrong
	Step    Kind = "step"    // a deduction
	Reveal  Kind = "reveal"  // no deduction within the budget: a digit from the solution
	Solved  Kind = "solved"
)

// A Hint is all that there is to say about a board, to be given a level at a
// time.
type Hint struct {
	Kind      Kind             `json:"kind"`
	Technique rating.Technique `json:"technique,omitempty"` // of a Step
	Levels    []Level          `json:"levels"`
}

// A Level says a little more than the one before it. Only the last has a
// Placement, Eliminations or Wrong.
type Level struct {
	Level int    `json:"level"` // from 1
	Title string `json:"title"`

	// Text has a line for each part of the argument. A line that belongs under
	// another starts with two spaces for each level of depth.
	Text    string  `json:"text"`
	Drawing Drawing `json:"drawing"`

	Placement    *Candidate  `json:"placement,omitempty"`
	Eliminations []Candidate `json:"eliminations,omitempty"`
	Wrong        []int       `json:"wrong,omitempty"` // the cells with a mistake
}

// Last returns the level that gives everything away.
func (h *Hint) Last() *Level { return &h.Levels[len(h.Levels)-1] }

func (h *Hint) add(title string, drawing Drawing, lines ...string) *Level {
	h.Levels = append(h.Levels, Level{Level: len(h.Levels) + 1, Title: title, Text: strings.Join(lines, "\n"), Drawing: drawing})
	return h.Last()
}

// Lessons returns the lesson on every technique, from the easiest.
func Lessons() []Lesson {
	var all []Lesson
	for _, t := range rating.Techniques() {
		all = append(all, words.LessonOn(t))
	}
	return all
}

// LessonOn returns the lesson on one technique.
func LessonOn(t rating.Technique) Lesson { return words.LessonOn(t) }

// Next returns the hint for a board. Once its last level has been shown, add
// that level's eliminations to [Request.Shown].
//
// If the budget or the deadline of ctx runs out, the hint is the best that was
// found by then, or else a [Reveal]. Cancelling ctx gives its error.
func Next(ctx context.Context, r Request) (Hint, error) {
	if err := r.check(); err != nil {
		return Hint{}, err
	}
	if wrong := r.wrongCells(); len(wrong) > 0 {
		return mistakeHint(&r.Board, wrong), nil
	}
	if r.Board == r.Solution {
		h := Hint{Kind: Solved}
		h.add("Solved", Drawing{}, "The puzzle is solved: every digit is right.")
		return h, nil
	}
	position := r.position()
	steps, err := plan(ctx, &position, &r.Solution, cmp.Or(r.Budget, DefaultBudget))
	if err != nil {
		return Hint{}, err
	}
	if len(steps) == 0 {
		return revealHint(ctx, &position, &r.Solution), nil
	}
	return stepHint(&position, &steps[0], r.remarks(steps)...), nil
}

func (r *Request) check() error {
	if !r.Solution.Solves(r.Puzzle) {
		return errors.New("the solution does not solve the puzzle")
	}
	for c, d := range r.Board {
		if d > 9 || r.Puzzle[c] != 0 && d != r.Puzzle[c] {
			return errors.New("the board does not belong to the puzzle at " + grid.Cell(c).String())
		}
	}
	return nil
}

// position returns what the player can know: the rules, and the hints so far.
// An elimination that no hint can have made is left out.
func (r *Request) position() rating.Position {
	p := rating.NewPosition(r.Board)
	for _, x := range r.Shown {
		if x.Cell < grid.Cells && x.Digit <= 9 && x.Digit != r.Solution[x.Cell] {
			p.Candidates[x.Cell] &^= x.Digit.Set()
		}
	}
	return p
}
