package hint

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/solver/puzzle"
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

// A Verdict judges an answer. A right one comes with the argument for it, and a
// wrong one with a reason that can be checked on the board.
type Verdict struct {
	Right bool `json:"right"`
	// Text, Drawing and Frames are like those of a [Level].
	Text    string       `json:"text"`
	Drawing Drawing      `json:"drawing"`
	Frames  []draw.Frame `json:"frames,omitempty"`
	// Wrong are the parts of the answer that the technique does not give.
	Wrong []Candidate `json:"wrong,omitempty"`
}

// Check judges an answer. Any correct use of the technique is right: some or
// all of the eliminations of one or more of its patterns, or a digit that they
// leave as a single. A move that is true for another reason is not.
func (e *Exercise) Check(ctx context.Context, answer Answer) (Verdict, error) {
	moves, err := answer.moves(e.Puzzle.Rules)
	if err != nil {
		return Verdict{}, err
	}
	u, err := e.uses(ctx)
	if err != nil {
		return Verdict{}, err
	}
	places := answer.Placement != nil
	proof, wrong := u.prove(moves, places)
	if len(wrong) == 0 {
		return u.tell(proof), nil
	}
	if e.Technique >= catalog.DynamicForcingChainsPlus {
		wrong = slices.DeleteFunc(wrong, func(x Candidate) bool { return u.isTrue(x, places) })
	}
	if len(wrong) == 0 {
		const text = "That agrees with the solution. At this level the chain that you used is not checked."
		return Verdict{Right: true, Text: text}, nil
	}
	return u.refuse(wrong, places), nil
}

// Show gives the worked answer in one piece, to be read from start to end.
func (e *Exercise) Show(ctx context.Context) (Verdict, error) {
	u, err := e.uses(ctx)
	if err != nil {
		return Verdict{}, err
	}
	shown := u.tell(u.steps[:1])
	shown.Right = false
	return shown, nil
}

// moves returns the answer's candidates, each once.
func (a *Answer) moves(rules *puzzle.Rules) (moves []Candidate, err error) {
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
		if cells := len(rules.Cells()); int(x.Cell) >= cells || !rules.Digits().Has(x.Digit) {
			return nil, fmt.Errorf("%w: cells go from 0 to %d, and digits from 1 to %d", ErrBadAnswer, cells-1, rules.Side())
		}
		if !slices.Contains(moves, x) {
			moves = append(moves, x)
		}
	}
	return moves, nil
}

// isTrue reports whether placing or eliminating a candidate agrees with the solution.
func (u *uses) isTrue(x Candidate, places bool) bool {
	return u.Has(x) && (u.Solution[x.Cell] == x.Digit) == places
}

// removes reports whether a step gives the elimination of x. A step that places
// a digit removes its rivals, but a single is about the digit alone.
func (u *uses) removes(s *catalog.Step, x Candidate) bool {
	if s.Places() && !s.Technique.Single() && u.Has(x) && u.Clash(x, s.Placement) {
		return true
	}
	return slices.Contains(s.Eliminations, x) || slices.Contains(s.Implied, x)
}

// prove returns the steps that give the moves, and the moves that none gives.
func (u *uses) prove(moves []Candidate, places bool) (proof []catalog.Step, unproved []Candidate) {
	if !places {
		return u.proveEliminations(moves)
	}
	if proof := u.provePlacement(moves[0]); proof != nil {
		return proof, nil
	}
	return nil, moves
}

// proveEliminations returns steps that eliminate the candidates between them,
// and the candidates that no step does.
func (u *uses) proveEliminations(list []Candidate) (proof []catalog.Step, unproved []Candidate) {
	for _, x := range list {
		outright := func(s catalog.Step) bool { return slices.Contains(s.Eliminations, x) }
		somehow := func(s catalog.Step) bool { return u.removes(&s, x) }
		if slices.ContainsFunc(proof, somehow) {
			continue
		}
		i := slices.IndexFunc(u.steps, outright)
		if i < 0 {
			i = slices.IndexFunc(u.steps, somehow)
		}
		if i < 0 {
			unproved = append(unproved, x)
		} else {
			proof = append(proof, u.steps[i])
		}
	}
	return proof, unproved
}

// provePlacement returns a step that places x, or else the fewest steps that
// leave it as a single, which then comes last. It returns nil if there are none.
func (u *uses) provePlacement(x Candidate) (best []catalog.Step) {
	if i := slices.IndexFunc(u.steps, func(s catalog.Step) bool { return s.Placement == x }); i >= 0 {
		return u.steps[i : i+1]
	}
	if !u.Has(x) {
		return nil
	}
	for _, single := range u.singlesOf(x) {
		proof, unproved := u.proveEliminations(u.rivals(&single))
		if len(proof) > 0 && len(unproved) == 0 && (best == nil || len(proof)+1 < len(best)) {
			best = slices.Concat(proof, []catalog.Step{single})
		}
	}
	return best
}

// singlesOf returns the singles that could place x: hidden in each of its houses, or naked.
func (u *uses) singlesOf(x Candidate) (singles []catalog.Step) {
	naked := catalog.Step{
		Technique: catalog.NakedSingle, Placement: x, Cells: []puzzle.Cell{x.Cell}, Digits: x.Digit.Set(),
	}
	for h := range u.HousesOf(x.Cell).All() {
		hidden := naked
		hidden.Technique, hidden.Houses = catalog.HiddenSingle, []puzzle.House{h}
		singles = append(singles, hidden)
	}
	return append(singles, naked)
}

// rivals returns the candidates that must go before a single holds.
func (u *uses) rivals(single *catalog.Step) []Candidate {
	options := u.Among(single.Cells, u.AllDigits)
	if single.Technique == catalog.HiddenSingle {
		options = u.Among(u.HouseCells(single.Houses[0]), single.Digits)
	}
	return catalog.Filter(options, func(x Candidate) bool { return x != single.Placement })
}

// tell words the steps behind a right answer. They all stand in the one position,
// but for a closing single, which follows from the others.
func (u *uses) tell(steps []catalog.Step) Verdict {
	after := u.Position
	var lines []string
	var frames []draw.Frame
	var drawings []Drawing
	for i := range steps {
		s, in := &steps[i], &u.Position
		if s.Technique.Single() {
			in = &after
		}
		a := words.Tell(in, s)
		told := slices.Concat([]string{a.Name + ":"}, a.Why, a.Then)
		lines, frames, drawings = append(lines, told...), append(frames, a.Frames(told)...), append(drawings, a.Result)
		after.Apply(s)
	}
	text := strings.Join(lines, "\n")
	return Verdict{Right: true, Text: text, Drawing: draw.Beside(drawings...), Frames: draw.Animated(frames)}
}
