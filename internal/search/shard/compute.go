package shard

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"example.com/ninefold/internal/search/climb"
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// A Func computes shards for one goroutine.
type Func func(context.Context, Shard) (*Result, error)

// New returns the shard function, with scratch space of its own. A panic in it
// comes back as an error.
func New() Func { return Guard(func() Func { return newWorker(dig.New()).compute }) }

// Guard returns a function from start whose panics are errors. After a panic it
// calls start again, since the scratch space may be in any state.
func Guard(start func() Func) Func {
	compute := start()
	return func(ctx context.Context, s Shard) (result *Result, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				result, err = nil, fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
				compute = start()
			}
		}()
		return compute(ctx, s)
	}
}

type worker struct {
	generator  *dig.Generator
	rater      *rating.Rater
	climber    *climb.Climber
	candidates []dig.Candidate
	kept       []schema.Puzzle
	lapStart   time.Time
}

func newWorker(generator *dig.Generator) *worker {
	rater := rating.New()
	return &worker{generator: generator, rater: rater, climber: climb.New(generator, rater)}
}

// lap returns the time since the last call.
func (w *worker) lap() time.Duration {
	start := w.lapStart
	w.lapStart = time.Now()
	return w.lapStart.Sub(start)
}

func (w *worker) compute(ctx context.Context, s Shard) (*Result, error) {
	result, find := new(Result), w.search
	if s.Order.climb().Helps() {
		find = w.climb
	}
	w.lap()
	if err := find(ctx, s, result); err != nil {
		return nil, err
	}
	if !s.Order.Unrated {
		for i := range result.Puzzles {
			result.Puzzles[i].ID = result.Puzzles[i].Puzzle.ID()
		}
		result.Time[Canonical] = w.lap()
	}
	return result, nil
}

// search digs the shard's candidates, and keeps those that meet the order.
func (w *worker) search(ctx context.Context, s Shard, result *Result) error {
	seed := s.streamSeed()
	first, n := s.Candidates()
	w.candidates = slices.Grow(w.candidates[:0], n)[:n]
	if err := w.generator.Make(ctx, s.Order.spec(), seed, first, w.candidates); err != nil {
		return err
	}
	result.Work, result.Time[Generating] = int64(n), w.lap()

	w.kept = w.kept[:0]
	for i := range w.candidates {
		c := &w.candidates[i]
		if !c.Fits {
			result.Rejects[WrongClues]++
			continue
		}
		p := schema.Puzzle{Puzzle: c.Puzzle, Solution: c.Solution, Symmetry: c.Symmetry}
		if !s.Order.Unrated {
			if err := w.rate(ctx, s.Order, &p, dig.NewStream(^seed, first+uint64(i))); err != nil {
				return fmt.Errorf("rating %v: %w", p.Puzzle, err)
			}
			result.Work += climb.RatingWork(&p.Rating)
			if reason, rejected := s.Order.rejects(&p.Rating); rejected {
				result.Rejects[reason]++
				continue
			}
		}
		w.kept = append(w.kept, p)
	}
	result.Puzzles, result.Time[Rating] = slices.Clone(w.kept), w.lap()
	return nil
}

// climb makes one climb for each of the shard's candidates.
func (w *worker) climb(ctx context.Context, s Shard, result *Result) error {
	seed := s.streamSeed()
	first, n := s.Candidates()
	for i := range uint64(n) {
		top, err := w.climber.Climb(ctx, s.Order.climb(), seed, first+i)
		if err != nil {
			return err
		}
		result.Work += top.Work
		if !top.Found {
			result.Rejects[ClimbFailed]++
			continue
		}
		result.Puzzles = append(result.Puzzles, schema.Puzzle{Puzzle: top.Puzzle, Solution: top.Solution, Symmetry: top.Symmetry, Rating: top.Rating})
	}
	result.Time[Climbing] = w.lap()
	return nil
}

// rate rates p, up to the first step above the order. An order for several
// bands digs fully, so a puzzle that then falls easy is given clues back.
func (w *worker) rate(ctx context.Context, o Order, p *schema.Puzzle, random dig.Stream) (err error) {
	options := rating.Options{Ceiling: o.Max, Solution: p.Solution}
	p.Rating, err = w.rater.Rate(ctx, p.Puzzle, options)
	if err == nil && o.generous() && p.Rating.Band() == rating.Easy && p.Rating.ER >= o.Min && p.Puzzle.Clues() < generousMin {
		addClues(p, &random)
		p.Rating, err = w.rater.Rate(ctx, p.Puzzle, options)
	}
	return err
}

// addClues puts random orbits back until p has a newspaper's number of clues.
func addClues(p *schema.Puzzle, random *dig.Stream) {
	var buffer [grid.Cells]dig.Orbit
	orbits := append(buffer[:0], dig.Orbits(p.Symmetry)...)
	dig.Shuffle(random, orbits)
	clues, target := p.Puzzle.Clues(), generousMin+random.IntN(generousMax-generousMin+1)
	for i := range orbits {
		cells := orbits[i].Cells()
		if clues < target && clues+len(cells) <= generousMax && p.Puzzle[cells[0]] == 0 {
			for _, cell := range cells {
				p.Puzzle[cell] = p.Solution[cell]
			}
			clues += len(cells)
		}
	}
}
