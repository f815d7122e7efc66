package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// A Trace says what the column of steps holds.
type Trace struct {
	Path paths.Kind

	// What each step has besides its technique and its moves.
	Board, Candidates, Sentences bool
}

// Add gives each step one more field: board, candidates or sentences.
func (t *Trace) Add(field string) error {
	wanted, ok := map[string]*bool{
		"board": &t.Board, "candidates": &t.Candidates, "sentences": &t.Sentences,
	}[strings.ToLower(field)]
	if !ok {
		return fmt.Errorf("unknown field %.40q: choose from board, candidates and sentences", field)
	}
	*wanted = true
	return nil
}

// A step is one deduction of a solving path.
type step struct {
	score        rating.Score
	technique    string
	placement    rating.Candidate // its Digit is 0 if the step places nothing
	eliminations []rating.Candidate
	sentences    []string

	board, candidates string // before the step
}

// A stepField is one field of each step. It has one of the three functions.
type stepField struct {
	name   string
	few    bool // it has few values
	number func(*step) float64
	text   func(*step) string
	list   func(*step) []string
}

// fields returns those of each step, in order.
func (t Trace) fields() []stepField {
	var fields []stepField
	add := func(wanted bool, field stepField) {
		if wanted {
			fields = append(fields, field)
		}
	}
	add(t.Path == paths.Rated, stepField{name: "rating", few: true, number: (*step).ratingNumber})
	add(true, stepField{name: "technique", few: true, text: func(s *step) string { return s.technique }})
	add(true, stepField{name: "placement", few: true, text: (*step).placementText})
	add(true, stepField{name: "eliminations", list: (*step).eliminationTexts})
	add(t.Board, stepField{name: "board", text: func(s *step) string { return s.board }})
	add(t.Candidates, stepField{name: "candidates", text: func(s *step) string { return s.candidates }})
	add(t.Sentences, stepField{name: "sentences", list: func(s *step) []string { return s.sentences }})
	return fields
}

// moveText spells a move: r3c4=7 places a digit, and r3c4-7 removes a candidate.
func moveText(x rating.Candidate, sign byte) string {
	return string([]byte{'r', '1' + byte(x.Cell.Row()), 'c', '1' + byte(x.Cell.Column()), sign, '0' + byte(x.Digit)})
}

func (s *step) ratingNumber() float64 { return s.score.Float() }

func (s *step) placementText() string {
	if s.placement.Digit == 0 {
		return ""
	}
	return moveText(s.placement, '=')
}

func (s *step) eliminationTexts() (texts []string) {
	for _, x := range s.eliminations {
		texts = append(texts, moveText(x, '-'))
	}
	return texts
}

// candidatesText returns nine slots for each cell, each a digit or a dot. A
// filled cell has its digit alone.
func candidatesText(position *rating.Position) string {
	text := make([]byte, 0, 9*grid.Cells)
	for c, digits := range position.Candidates {
		for d := grid.Digit(1); d <= 9; d++ {
			slot := byte('.')
			if digits.Has(d) || position.Grid[c] == d {
				slot = '0' + byte(d)
			}
			text = append(text, slot)
		}
	}
	return string(text)
}

func (s *shuffle) candidate(x rating.Candidate) rating.Candidate {
	return rating.Candidate{Cell: grid.Cell(s.cells[x.Cell]), Digit: s.digits[x.Digit]}
}

func (s *shuffle) steps(steps []step) []step {
	moved := make([]step, len(steps))
	for i, from := range steps {
		to := step{score: from.score, technique: from.technique, placement: s.candidate(from.placement)}
		for _, x := range from.eliminations {
			to.eliminations = append(to.eliminations, s.candidate(x))
		}
		slices.SortFunc(to.eliminations, func(a, b rating.Candidate) int {
			return cmp.Or(cmp.Compare(a.Cell, b.Cell), cmp.Compare(a.Digit, b.Digit))
		})
		moved[i] = to
	}
	return moved
}

// A tracer is one worker's means of solving puzzles step by step.
type tracer struct {
	Trace
	rater  *rating.Rater
	solver paths.Solver

	// The path of the last stored puzzle, which its variants share.
	lastSeq      int64
	last         []step
	lastCutShort bool
}

// trace gives an entry its steps, with all the fields that are wanted.
func (t *tracer) trace(ctx context.Context, e *entry) error {
	err := t.findSteps(ctx, e)
	if err != nil || !t.Board && !t.Candidates {
		return err
	}
	position := rating.NewPosition(*e.Puzzle.Givens.Classic())
	for i := range e.steps {
		s := &e.steps[i]
		s.board = position.Grid.String()
		if t.Candidates {
			s.candidates = candidatesText(&position)
		}
		position.Apply(rating.Step{Placement: s.placement, Eliminations: s.eliminations})
	}
	return nil
}

// findSteps gives a variant the steps of its origin, shuffled likewise. Sentences
// cannot be shuffled, so for them it is solved anew, as is one that is not classic.
func (t *tracer) findSteps(ctx context.Context, e *entry) (err error) {
	if e.variant > 0 && (t.Sentences || e.shuffle == nil) {
		e.steps, e.cutShort, err = t.solve(ctx, &e.Row, false)
		return err
	}
	stored := &e.Row
	if e.variant > 0 {
		stored = e.origin
	}
	if t.last == nil || t.lastSeq != e.Seq {
		t.last, t.lastCutShort, err = t.solve(ctx, stored, true)
		if err != nil {
			return err
		}
		t.lastSeq = e.Seq
	}
	e.steps, e.cutShort = t.last, t.lastCutShort
	if e.variant > 0 {
		e.steps = e.shuffle.steps(t.last)
	}
	return nil
}

func (t *tracer) solve(ctx context.Context, p *schema.Row, stored bool) (steps []step, cutShort bool, err error) {
	position := catalog.Start(p.Puzzle, &p.Solution)
	var path []catalog.Step
	if t.Path == paths.Rated {
		path, err = t.ratedPath(ctx, p, stored)
	} else {
		path, err = t.humanPath(ctx, position, t.Path)
	}
	if err != nil {
		return nil, false, err
	}
	steps = make([]step, len(path))
	for i := range path {
		s := &path[i]
		classic := func(x catalog.Candidate) rating.Candidate {
			return rating.Candidate{Cell: grid.Cell(x.Cell), Digit: x.Digit}
		}
		steps[i] = step{score: s.Score, technique: s.Technique.String(), placement: classic(s.Placement)}
		for _, x := range s.Eliminations {
			steps[i].eliminations = append(steps[i].eliminations, classic(x))
		}
		if t.Sentences {
			account := words.Plain(&position, s)
			steps[i].sentences = slices.Concat(account.Why, account.Then)
		}
		position.Apply(s)
	}
	return steps, position.Grid != p.Solution, nil
}

// humanPath returns the simple or the short path, as far as the budget goes.
func (t *tracer) humanPath(ctx context.Context, start catalog.Position, kind paths.Kind) ([]catalog.Step, error) {
	find := t.solver.Simple
	if kind == paths.Short {
		find = t.solver.Short
	}
	path, err := find(ctx, start, 0)
	if errors.Is(err, rating.ErrBudget) || errors.Is(err, rating.ErrNoStep) {
		return path, nil
	}
	return path, err
}

// ratedPath solves a puzzle again. For a stored one, it makes sure that the path
// is the one that the stored rating sums up.
func (t *tracer) ratedPath(ctx context.Context, p *schema.Row, stored bool) ([]catalog.Step, error) {
	if p.RaterVersion != rating.Version {
		return nil, fmt.Errorf("it was rated by version %d of the rater, and this is version %d, "+
			"whose steps may differ: run rerate first", p.RaterVersion, rating.Version)
	}
	options, exact := rating.Options{Solution: *p.Solution.Classic()}, stored && p.Rating.Exact
	if exact {
		// It may have been rated on a raised budget; its ER bounds the work.
		options.Budget, options.Ceiling = math.MaxInt64, p.Rating.ER
	}
	if t.rater == nil {
		t.rater = rating.New()
	}
	rated, again, err := t.rater.Path(ctx, *p.Puzzle.Givens.Classic(), options)
	if err != nil {
		return nil, err
	}
	if exact && again != p.Rating {
		return nil, fmt.Errorf("its steps do not give its stored rating of %v: run verify", p.Rating.ER)
	}
	path := make([]catalog.Step, len(rated))
	for i := range rated {
		path[i] = catalog.FromRating(&rated[i])
	}
	return path, nil
}
