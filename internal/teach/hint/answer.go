package hint

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/ninefold/internal/teach/logic"
	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// ErrBadAnswer is wrapped by the error for an answer that is no move at all.
var ErrBadAnswer = errors.New("bad answer")

// MaxEliminations is the most that an answer may have. One pattern seldom makes
// more than a dozen.
const MaxEliminations = 64

// An Answer is one placement, or some eliminations.
type Answer struct {
	Placement    *Candidate  `json:"placement,omitempty"`
	Eliminations []Candidate `json:"eliminations,omitempty"`
}

// A Verdict judges an answer. A right one comes with the argument for it.
type Verdict struct {
	Right   bool    `json:"right"`
	Text    string  `json:"text"` // in lines, as a level's is
	Drawing Drawing `json:"drawing"`
}

// Check judges an answer. Any correct use of the technique is right: some or
// all of the eliminations of one or more of its patterns, or a digit that they
// leave as a single. A move that is true for another reason is not.
func (e *Exercise) Check(ctx context.Context, answer Answer) (Verdict, error) {
	moves, err := answer.moves()
	if err != nil {
		return Verdict{}, err
	}
	example, solution, err := e.solve(ctx)
	if err != nil {
		return Verdict{}, err
	}
	p, places := e.position(), answer.Placement != nil
	for _, x := range moves {
		if fault := faultOf(p, &solution, x, places); fault != "" {
			return wrong(fault, x), nil
		}
	}
	prover, x := logic.NewProver(p, example), &moves[0]
	var steps []rating.Step
	if places {
		steps = prover.Placement(*x)
	} else {
		steps, x = prover.Eliminations(moves)
	}
	switch {
	case steps != nil:
		return right(p, steps), nil
	case e.Technique >= rating.DynamicForcingChainsPlus:
		return Verdict{Right: true, Text: "Right: that agrees with the solution. At this level the chain that you used is not checked."}, nil
	case places:
		return wrong(fmt.Sprintf("%v is indeed %d, but this technique does not show it here.", x.Cell, x.Digit), *x), nil
	case e.Technique == rating.HiddenSingle || e.Technique == rating.NakedSingle:
		return wrong("This technique places a digit. Removing candidates is not enough.", *x), nil
	default:
		return wrong(fmt.Sprintf("It is safe to remove %d from %v, but this technique does not show it here.", x.Digit, x.Cell), *x), nil
	}
}

// moves returns the answer's candidates, each once.
func (a *Answer) moves() (moves []rating.Candidate, err error) {
	given := a.Eliminations
	switch {
	case (a.Placement == nil) == (len(given) == 0):
		return nil, fmt.Errorf("%w: give either a placement or some eliminations", ErrBadAnswer)
	case len(given) > MaxEliminations:
		return nil, fmt.Errorf("%w: more than %d eliminations", ErrBadAnswer, MaxEliminations)
	case a.Placement != nil:
		given = []Candidate{*a.Placement}
	}
	for _, x := range given {
		if x.Cell >= grid.Cells || x.Digit < 1 || x.Digit > 9 {
			return nil, fmt.Errorf("%w: cells go from 0 to 80, and digits from 1 to 9", ErrBadAnswer)
		}
		if !slices.Contains(moves, rating.Candidate(x)) {
			moves = append(moves, rating.Candidate(x))
		}
	}
	return moves, nil
}

// faultOf says what is wrong with a move by any technique, or returns "".
func faultOf(p *rating.Position, solution *grid.Grid, x rating.Candidate, places bool) string {
	switch {
	case p.Grid[x.Cell] != 0:
		return fmt.Sprintf("%v is already filled.", x.Cell)
	case !logic.MarksOf(p).Has(x):
		return fmt.Sprintf("%d is not a candidate in %v.", x.Digit, x.Cell)
	case places && solution[x.Cell] != x.Digit:
		return fmt.Sprintf("%v is not %d.", x.Cell, x.Digit)
	case !places && solution[x.Cell] == x.Digit:
		return fmt.Sprintf("%d cannot be removed from %v: the solution needs it.", x.Digit, x.Cell)
	default:
		return ""
	}
}

func wrong(text string, x rating.Candidate) Verdict {
	return Verdict{Text: text, Drawing: Drawing{Cells: []words.CellMark{{Cell: x.Cell, Role: words.Mistake}}}}
}

// right tells the steps behind a right answer. They all stand in the one
// position, but for a closing single, which follows from the others.
func right(p *rating.Position, steps []rating.Step) Verdict {
	lines, after := []string{"Right."}, *p
	var drawings []Drawing
	for i := range steps {
		in := p
		if steps[i].Places() {
			in = &after
		}
		a := words.Tell(in, &steps[i])
		lines = slices.Concat(lines, []string{a.Name + ":"}, a.Why, a.Then)
		drawings = append(drawings, a.Result)
		after.Apply(steps[i])
	}
	slices.Reverse(drawings)
	return Verdict{true, strings.Join(lines, "\n"), words.Overlay(drawings...)}
}
