package deck

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"example.com/ninefold/internal/play/refusal"
	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/internal/teach"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// ratingBudget bounds the search for chains in a player's own puzzle, to under
// a second of CPU. One that needs more is still played, with the rating so far
// as a lower bound.
const ratingBudget = 5_000_000

// A Reading is what a player's text holds, and why it is no puzzle, if it is not.
type Reading struct {
	Puzzle puzzle.Puzzle `json:"puzzle"`
	Clues  int           `json:"clues"`
	// Problem is empty if the puzzle has one solution.
	Problem string `json:"problem,omitempty"`
	// Unsettled are the cells in which its several solutions differ.
	Unsettled []int `json:"unsettled,omitempty"`
	// Suspects are the clues without any one of which it would have a solution.
	Suspects []int `json:"suspects,omitempty"`

	// Board is the givens with any digits of the player's, and Marks are the
	// player's pencil marks, or nil.
	Board    puzzle.Grid        `json:"-"`
	Marks    *puzzle.Candidates `json:"-"`
	Solution puzzle.Grid        `json:"-"`
}

// Read takes one puzzle in any text form that the commands read, and counts its
// solutions. It refuses a text that holds no grid.
func Read(ctx context.Context, text string) (r Reading, err error) {
	record, err := parse(ctx, text)
	if err != nil {
		return r, err
	}
	r.Puzzle, r.Board, r.Marks = record.Game()
	r.Clues = r.Puzzle.Clues()
	err = r.solve(ctx)
	if errors.Is(err, solver.ErrBudget) {
		r.Problem, err = "this puzzle takes too long to check: it may be far from having just one solution", nil
	}
	return r, err
}

func (r *Reading) solve(ctx context.Context) error {
	s, err := solver.New(solver.Fastest)
	if err != nil {
		return err
	}
	outcome, err := s.SolvePuzzle(ctx, r.Puzzle, nil, 2)
	if err != nil {
		return err
	}
	r.Solution = outcome.Solution
	switch full := r.Puzzle.CheckNotFull(); {
	case outcome.Count == 0:
		return r.findSuspects(ctx, s)
	case outcome.Count > 1:
		return r.findUnsettled(ctx, s)
	case full != nil:
		r.Problem = full.Error()
	}
	return nil
}

// Grade requires that the puzzle has one solution, and finds how hard it is.
func (r *Reading) Grade(ctx context.Context) (_ Puzzle, err error) {
	if r.Problem != "" {
		return Puzzle{}, refusal.Invalid("%s", r.Problem)
	}
	g := teach.Graded{ID: r.Puzzle.ID(), Puzzle: r.Puzzle, Solution: r.Solution}
	if g.Puzzle.IsClassic() {
		options := rating.Options{Budget: ratingBudget, Solution: *g.Solution.Classic()}
		g.Rating, err = rating.New().Rate(ctx, *g.Puzzle.Givens.Classic(), options)
	} else {
		// A path that stops short is extreme, so the costly forcing chains need not be found.
		g.Tags, _, err = new(paths.Solver).Grade(ctx, g.Puzzle, &g.Solution, rating.Expert)
	}
	return newPuzzle(&g), err
}

func (r *Reading) findUnsettled(ctx context.Context, s *solver.Solver) error {
	unsettled, err := s.Unsettled(ctx, r.Puzzle, nil, &r.Solution)
	if err != nil {
		return err
	}
	for c := range unsettled.All() {
		r.Unsettled = append(r.Unsettled, int(c))
	}
	advice := "a clue may be missing"
	if r.Puzzle.IsClassic() && r.Clues < grid.FewestClues {
		advice = fmt.Sprintf("it needs at least %d clues", grid.FewestClues)
	}
	r.Problem = fmt.Sprintf("this puzzle has more than one solution: with %s, %d cells are not settled, so %s",
		humanize.Plural(r.Clues, "clue"), len(r.Unsettled), advice)
	return nil
}

// findSuspects leaves out each clue in turn. If just one is wrong, it is among
// those that this finds.
func (r *Reading) findSuspects(ctx context.Context, s *solver.Solver) error {
	var names []string
	for _, c := range r.Puzzle.Rules.Cells() {
		if r.Puzzle.Givens[c] == 0 {
			continue
		}
		without := r.Puzzle
		without.Givens[c] = 0
		outcome, err := s.SolvePuzzle(ctx, without, nil, 1)
		if err != nil {
			return err
		}
		if outcome.Count > 0 {
			r.Suspects, names = append(r.Suspects, int(c)), append(names, r.Puzzle.Rules.CellName(c))
		}
	}
	const mostNamed = 8
	var cause string
	switch clash := r.Puzzle.Check(); {
	case clash != nil:
		cause = clash.Error()
	case len(names) == 0 && !r.Puzzle.Rules.IsPlain():
		cause = "leaving out any one clue does not help, so check its rules too"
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
