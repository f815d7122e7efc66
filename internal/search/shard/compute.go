package shard

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/search/climb"
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/internal/teach"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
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
	judge      *order.Judge
	climber    *climb.Climber
	candidates []dig.Candidate
	lapStart   time.Time
}

func newWorker(generator *dig.Generator) *worker {
	judge := order.NewJudge()
	return &worker{generator: generator, judge: judge, climber: climb.New(generator, judge)}
}

// lap returns the time since the last call.
func (w *worker) lap() time.Duration {
	start := w.lapStart
	w.lapStart = time.Now()
	return w.lapStart.Sub(start)
}

func (w *worker) compute(ctx context.Context, s Shard) (*Result, error) {
	result, find := new(Result), w.search
	if climb.Helps(s.Order) {
		find = w.climb
	}
	w.lap()
	if err := find(ctx, s, result); err != nil {
		return nil, err
	}
	if s.Order.Unrated {
		return result, nil
	}
	for i := range result.Puzzles {
		if p := &result.Puzzles[i]; p.CatalogVersion == 0 {
			if err := w.judge.Tag(ctx, p); err != nil {
				return nil, err
			}
		}
	}
	result.Time[Tagging] = w.lap()
	s.identify(result)
	result.Time[Canonical] = w.lap()
	return result, nil
}

// identify gives the result's puzzles their IDs and their family.
func (s Shard) identify(result *Result) {
	for i := range result.Puzzles {
		p := &result.Puzzles[i]
		p.ID, p.Family = p.Puzzle.ID(), s.Start.Family
	}
}

// search digs the shard's candidates, and keeps those that meet the order.
func (w *worker) search(ctx context.Context, s Shard, result *Result) error {
	seed := s.streamSeed()
	first, n := s.Candidates()
	w.candidates = slices.Grow(w.candidates[:0], n)[:n]
	if err := w.generator.Make(ctx, s.Order.Spec(), seed, first, w.candidates); err != nil {
		return err
	}
	result.Work, result.Time[Generating] = int64(n), w.lap()

	if s.Order.Unrated { // Nearly all are kept.
		result.Puzzles = make([]teach.Graded, 0, n)
	}
	for i := range w.candidates {
		c := &w.candidates[i]
		if !c.Fits {
			result.Rejects[order.WrongClues]++
			continue
		}
		p := teach.Graded{Puzzle: puzzle.Of(c.Puzzle), Solution: puzzle.GridOf(c.Solution), Symmetry: c.Symmetry}
		verdict, err := w.examine(ctx, &s.Order, &p, dig.NewStream(^seed, first+uint64(i)))
		if err != nil {
			return err
		}
		result.Work += verdict.Work
		if verdict.Met {
			result.Puzzles = append(result.Puzzles, p)
		} else {
			result.Rejects[verdict.Reason]++
		}
	}
	result.Time[Rating] = w.lap()
	return nil
}

// climb makes one climb for each of the shard's candidates.
func (w *worker) climb(ctx context.Context, s Shard, result *Result) error {
	var start *climb.Start
	if s.Order.HasStarts() {
		if !s.Start.Solution.Solves(s.Start.Puzzle) {
			return errors.New("the shard has no starting puzzle")
		}
		start = &s.Start
	}
	seed := s.streamSeed()
	first, n := s.Candidates()
	for i := range uint64(n) {
		end, err := w.climber.Climb(ctx, s.Order, start, seed, first+i)
		if err != nil {
			return err
		}
		result.Work += end.Work
		if end.Found {
			result.Puzzles = append(result.Puzzles, end.Puzzle)
		} else {
			result.Rejects[order.ClimbFailed]++
		}
	}
	result.Time[Climbing] = w.lap()
	return nil
}

// examine holds p against the order. An order for several bands digs fully, so
// a puzzle that then falls easy is given clues back.
func (w *worker) examine(ctx context.Context, o *order.Order, p *teach.Graded, random dig.Stream) (
	order.Verdict, error,
) {
	verdict, err := w.judge.Examine(ctx, o, p)
	easy := p.Rating.ER >= o.Min && p.Rating.Band() == rating.Easy
	if err != nil || !easy || !o.WantsNewspaperClues() || p.Puzzle.Clues() >= order.NewspaperMinClues {
		return verdict, err
	}
	addClues(p, &random)
	return w.judge.Examine(ctx, o, p)
}

// addClues puts random orbits back until p has a newspaper's number of clues.
func addClues(p *teach.Graded, random *dig.Stream) {
	const least, most = order.NewspaperMinClues, order.NewspaperMaxClues
	var buffer [grid.Cells]dig.Orbit
	orbits := append(buffer[:0], dig.Orbits(p.Symmetry)...)
	dig.Shuffle(random, orbits)
	clues, target := p.Puzzle.Clues(), least+random.IntN(most-least+1)
	for i := range orbits {
		cells := orbits[i].Cells()
		if clues < target && clues+len(cells) <= most && p.Puzzle.Givens[cells[0]] == 0 {
			for _, cell := range cells {
				p.Puzzle.Givens[cell] = p.Solution[cell]
			}
			clues += len(cells)
		}
	}
}
