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
	"example.com/ninefold/solver/puzzle"
)

// A Trace says what the column of steps holds.
type Trace struct {
	Path       paths.Kind
	PathChosen bool // or else it is the rated one, if all the puzzles have that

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

func (x *exporter) choosePath() error {
	switch {
	case !x.Steps || x.Trace.Path != paths.Rated || !x.mayHoldVariants():
	case x.Trace.PathChosen:
		return errors.New("only classic puzzles have a rated path: give --path simple or short")
	default:
		x.Trace.Path = paths.Simple
	}
	return nil
}

// A step is one deduction of a solving path, as a table shows it.
type step struct {
	score        rating.Score
	technique    string
	placement    string
	eliminations []string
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
	score := func(s *step) float64 { return s.score.Float() }
	add(t.Path == paths.Rated, stepField{name: "rating", few: true, number: score})
	add(true, stepField{name: "technique", few: true, text: func(s *step) string { return s.technique }})
	add(true, stepField{name: "placement", few: true, text: func(s *step) string { return s.placement }})
	add(true, stepField{name: "eliminations", list: func(s *step) []string { return s.eliminations }})
	add(t.Board, stepField{name: "board", text: func(s *step) string { return s.board }})
	add(t.Candidates, stepField{name: "candidates", text: func(s *step) string { return s.candidates }})
	add(t.Sentences, stepField{name: "sentences", list: func(s *step) []string { return s.sentences }})
	return fields
}

// candidatesText returns a slot for each digit of each cell, which holds the digit
// or a dot. A filled cell has its digit alone.
func candidatesText(position *catalog.Position) string {
	r := position.Rules
	text := make([]byte, 0, r.Side()*len(r.Cells()))
	for _, c := range r.Cells() {
		for d := puzzle.Digit(1); int(d) <= r.Side(); d++ {
			slot := byte('.')
			if position.Candidates[c].Has(d) || position.Grid[c] == d {
				slot = puzzle.Symbol(d)
			}
			text = append(text, slot)
		}
	}
	return string(text)
}

// path returns the moves of a path, shuffled. Their evidence is left behind.
func (s *shuffle) path(path []catalog.Step) []catalog.Step {
	candidate := func(x catalog.Candidate) catalog.Candidate {
		return catalog.Candidate{Cell: s.cells[x.Cell], Digit: s.digits[x.Digit]}
	}
	moved := make([]catalog.Step, len(path))
	for i := range path {
		from, to := &path[i], &moved[i]
		to.Score, to.Technique = from.Score, from.Technique
		to.Placement, to.Eliminations = candidate(from.Placement), catalog.Map(from.Eliminations, candidate)
		slices.SortFunc(to.Eliminations, func(a, b catalog.Candidate) int {
			return cmp.Or(cmp.Compare(a.Cell, b.Cell), cmp.Compare(a.Digit, b.Digit))
		})
	}
	return moved
}

// A tracer is one worker's means of solving puzzles step by step.
type tracer struct {
	Trace
	rater  *rating.Rater
	solver paths.Solver

	// The path of the last stored puzzle, which its equivalents share.
	lastSeq int64
	last    []catalog.Step
}

// trace gives an entry its steps, with all the fields that are wanted.
func (t *tracer) trace(ctx context.Context, e *entry) error {
	path, err := t.findPath(ctx, e)
	if err != nil {
		return err
	}
	position := catalog.Start(e.Puzzle, &e.Solution)
	e.steps = make([]step, len(path))
	for i := range path {
		s := &e.steps[i]
		s.score, s.technique = path[i].Score, path[i].Technique.String()
		s.placement, s.eliminations = path[i].Moves(position.Rules)
		if t.Board {
			s.board = position.Format(&position.Grid)
		}
		if t.Candidates {
			s.candidates = candidatesText(&position)
		}
		if t.Sentences {
			account := words.Plain(&position, &path[i])
			s.sentences = slices.Concat(account.Why, account.Then)
		}
		position.Apply(&path[i])
	}
	e.cutShort = position.Grid != e.Solution
	return nil
}

// findPath gives a classic equivalent the path of its origin, shuffled likewise.
// Sentences need the evidence, so for them it is solved anew.
func (t *tracer) findPath(ctx context.Context, e *entry) (path []catalog.Step, err error) {
	if e.variant > 0 && (t.Sentences || e.shuffle == nil) {
		return t.solve(ctx, &e.Row, false)
	}
	if t.last == nil || t.lastSeq != e.Seq {
		t.lastSeq = e.Seq
		t.last, err = t.solve(ctx, cmp.Or(e.origin, &e.Row), true)
	}
	if e.shuffle != nil {
		return e.shuffle.path(t.last), err
	}
	return t.last, err
}

func (t *tracer) solve(ctx context.Context, p *schema.Row, stored bool) ([]catalog.Step, error) {
	if t.Path == paths.Rated {
		return t.ratedPath(ctx, p, stored)
	}
	return t.humanPath(ctx, catalog.Start(p.Puzzle, &p.Solution), t.Path)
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
