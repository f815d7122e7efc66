package deck

import (
	"context"
	"fmt"
	"strings"

	"example.com/ninefold/internal/play/refusal"
	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

// ratingBudget bounds the search for chains in a player's own puzzle, to under
// a second of CPU. One that needs more is still played, with the rating so far
// as a lower bound.
const ratingBudget = 5_000_000

// A Reading is what a player's text holds, and why it is no puzzle, if it is not.
type Reading struct {
	Puzzle grid.Grid `json:"puzzle"`
	Clues  int       `json:"clues"`
	// Problem is empty if the puzzle has one solution.
	Problem string `json:"problem,omitempty"`
	// DroppedMarks says that the text had pencil marks too, which a game does not take.
	DroppedMarks bool `json:"dropped_marks,omitempty"`
	// Unsettled are the cells in which its several solutions differ.
	Unsettled []int `json:"unsettled,omitempty"`
	// Suspects are the clues without any one of which it would have a solution.
	Suspects []int `json:"suspects,omitempty"`

	solution grid.Grid
}

// Read takes one puzzle in any text form that the commands read, and counts its
// solutions. It refuses a text that holds no grid.
func Read(ctx context.Context, text string) (Reading, error) {
	record, err := parse(ctx, text)
	if err != nil {
		return Reading{}, err
	}
	if !record.Puzzle.IsClassic() {
		return Reading{}, fmt.Errorf("a %v puzzle cannot be played", record.Puzzle.Kind())
	}
	givens := *record.Puzzle.Givens.Classic()
	r := Reading{Puzzle: givens, Clues: givens.Clues(), DroppedMarks: record.Marks != nil}
	s, err := solver.New(solver.Fastest)
	if err != nil {
		return r, err
	}
	result, err := s.SolveFrom(ctx, givens, nil, 2)
	if err != nil {
		return r, err
	}
	r.solution = result.Solution
	switch full := givens.CheckNotFull(); {
	case result.Count == 0:
		err = r.findSuspects(ctx, s)
	case result.Count > 1:
		err = r.findUnsettled(ctx, s)
	case full != nil:
		r.Problem = full.Error()
	}
	return r, err
}

// Own reads a puzzle, requires that it has one solution, and rates it.
func Own(ctx context.Context, text string) (Puzzle, error) {
	r, err := Read(ctx, text)
	if err != nil {
		return Puzzle{}, err
	}
	if r.Problem != "" {
		return Puzzle{}, refusal.Invalid("%s", r.Problem)
	}
	rated, err := rating.New().Rate(ctx, r.Puzzle, rating.Options{Budget: ratingBudget, Solution: r.solution})
	return newPuzzle(r.Puzzle.ID(), r.Puzzle, r.solution, rated), err
}

// findUnsettled asks, of each cell, for a solution with another digit there.
func (r *Reading) findUnsettled(ctx context.Context, s *solver.Solver) error {
	var differs [grid.Cells]bool
	var candidates [grid.Cells]grid.DigitSet
	for c := range candidates {
		candidates[c] = grid.AllDigits
	}
	for c, digit := range r.solution {
		if r.Puzzle[c] == 0 && !differs[c] {
			others := candidates
			others[c] &^= digit.Set()
			other, err := s.SolveFrom(ctx, r.Puzzle, &others, 1)
			if err != nil {
				return err
			}
			for i := range differs {
				differs[i] = differs[i] || other.Count > 0 && other.Solution[i] != r.solution[i]
			}
		}
		if differs[c] {
			r.Unsettled = append(r.Unsettled, c)
		}
	}
	advice := "a clue may be missing"
	if r.Clues < grid.FewestClues {
		advice = fmt.Sprintf("it needs at least %d clues", grid.FewestClues)
	}
	r.Problem = fmt.Sprintf("this puzzle has more than one solution: with %s, %d cells are not settled, so %s",
		clues(r.Clues), len(r.Unsettled), advice)
	return nil
}

func clues(count int) string {
	if count == 1 {
		return "1 clue"
	}
	return fmt.Sprintf("%d clues", count)
}

// findSuspects leaves out each clue in turn. If just one is wrong, it is among
// those that this finds.
func (r *Reading) findSuspects(ctx context.Context, s *solver.Solver) error {
	var names []string
	for c, digit := range r.Puzzle {
		if digit == 0 {
			continue
		}
		without := r.Puzzle
		without[c] = 0
		result, err := s.SolveFrom(ctx, without, nil, 1)
		if err != nil {
			return err
		}
		if result.Count > 0 {
			r.Suspects, names = append(r.Suspects, c), append(names, grid.Cell(c).String())
		}
	}
	const mostNamed = 8
	var cause string
	switch clash := r.Puzzle.Check(); {
	case clash != nil:
		cause = clash.Error()
	case len(names) == 0:
		cause = "more than one clue is wrong, since leaving out any one does not help"
	case len(names) == 1:
		cause = "the suspect clue is " + names[0]
	case len(names) <= mostNamed:
		cause = "the suspect clues are " + strings.Join(names, ", ")
	default:
		cause = fmt.Sprintf("%d of its %d clues are suspect", len(names), r.Clues)
	}
	r.Problem = "this puzzle has no solution: " + cause
	return nil
}

func parse(ctx context.Context, text string) (puzzlefile.Record, error) {
	records, err := puzzlefile.ReadText(ctx, strings.NewReader(text), 2)
	if err != nil {
		return puzzlefile.Record{}, err
	}
	for _, record := range records {
		switch {
		case record.HasGrid:
		case record.Line > 0 && strings.Contains(strings.TrimSpace(text), "\n"):
			return puzzlefile.Record{}, refusal.Invalid("line %d: %v", record.Line, record.Fault)
		default:
			return puzzlefile.Record{}, refusal.Invalid("%v", record.Fault)
		}
	}
	if len(records) > 1 {
		return puzzlefile.Record{}, refusal.Invalid("this is more than one puzzle: enter one at a time")
	}
	return records[0], nil
}
