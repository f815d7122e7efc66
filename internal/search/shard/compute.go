package shard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"example.com/ninefold/internal/engine/gridtext"
	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/search/carve"
	"example.com/ninefold/internal/search/climb"
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/internal/search/spec"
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
	carver     *carve.Carver
	judge      *order.Judge
	climber    *climb.Climber
	candidates []dig.Candidate
	found      []teach.Graded
	lapStart   time.Time
}

func newWorker(generator *dig.Generator) *worker {
	judge := order.NewJudge()
	return &worker{generator: generator, carver: carve.New(), judge: judge, climber: climb.New(generator, judge)}
}

// lap returns the time since the last call.
func (w *worker) lap() time.Duration {
	start := w.lapStart
	w.lapStart = time.Now()
	return w.lapStart.Sub(start)
}

func (w *worker) compute(ctx context.Context, s Shard) (*Result, error) {
	if len(s.Orders) == 0 {
		return nil, errors.New("the shard has no order")
	}
	result, find := &Result{Tallies: make([]Tally, len(s.Orders))}, w.search
	switch {
	case !s.Orders[0].Classic():
		find = w.carve
	case climb.Helps(s.Orders[0]):
		find = w.climb
	}
	w.lap()
	w.found = w.found[:0]
	if err := find(ctx, s, result); err != nil {
		return nil, err
	}
	if s.Orders[0].Unrated {
		result.Lines = lines(w.found)
		return result, nil
	}
	result.Puzzles = append(result.Puzzles, w.found...)
	for i := range result.Puzzles {
		if err := w.judge.Tag(ctx, &result.Puzzles[i]); err != nil {
			return nil, err
		}
	}
	result.Time[Tagging] += w.lap()
	s.identify(result)
	result.Time[Canonical] = w.lap()
	return result, nil
}

// lines writes a variant in the form that states its size, so that a small
// puzzle is not taken for a damaged one.
func lines(puzzles []teach.Graded) []byte {
	text := make([]byte, 0, len(puzzles)*(grid.Cells+1))
	for i := range puzzles {
		if p := &puzzles[i].Puzzle; p.IsClassic() {
			text = gridtext.Append(text, p.Givens.Classic())
		} else {
			text = append(text, p.Notation(nil)...)
		}
		text = append(text, '\n')
	}
	return text
}

// identify gives the result's puzzles their IDs and their family.
func (s Shard) identify(result *Result) {
	for i := range result.Puzzles {
		p := &result.Puzzles[i]
		p.ID, p.Family = p.Puzzle.ID(), s.Start.Family
	}
}

// count adds the verdict on a candidate, which if it is met becomes the puzzle with that index.
func (t *Tally) count(verdict *order.Verdict, index int) {
	t.Work += verdict.Work
	if verdict.Met {
		t.Found = append(t.Found, index)
	} else {
		t.Rejects[verdict.Reason]++
	}
}

// search digs the shard's candidates, and keeps those that meet an order.
func (w *worker) search(ctx context.Context, s Shard, result *Result) error {
	seed := s.streamSeed()
	first, n := s.Candidates()
	w.candidates = slices.Grow(w.candidates[:0], n)[:n]
	if err := w.generator.Make(ctx, spec.Classic(&s.Orders[0]), seed, first, w.candidates); err != nil {
		return err
	}
	result.Time[Generating] = w.lap()

	turns, newspaper := highestFirst(s.Orders), spec.WantsNewspaperClues(&s.Orders[0])
	for i := range w.candidates {
		c := &w.candidates[i]
		w.found = append(w.found, teach.Graded{})
		index, met := len(w.found)-1, false
		p := &w.found[index]
		p.Puzzle.Rules, p.Symmetry = puzzle.Classic, c.Symmetry
		*p.Puzzle.Givens.Classic(), *p.Solution.Classic() = c.Puzzle, c.Solution
		for _, turn := range turns {
			o := &s.Orders[turn]
			verdict, err := w.examine(ctx, o, c, p)
			if err == nil && newspaper && fellEasy(o, p) {
				addClues(p, dig.NewStream(^seed, first+uint64(i)))
				verdict, err = w.judge.Examine(ctx, o, p)
			}
			if err != nil {
				return err
			}
			verdict.Work++
			result.Tallies[turn].count(&verdict, index)
			met = met || verdict.Met
		}
		if !met {
			w.found = w.found[:index]
		}
	}
	result.Time[Rating] = w.lap()
	return nil
}

// examine holds a candidate, which p is made of, against an order.
func (w *worker) examine(ctx context.Context, o *order.Order, c *dig.Candidate, p *teach.Graded) (
	order.Verdict, error,
) {
	switch {
	case !c.Fits:
		return order.Verdict{Reason: order.WrongClues}, nil
	case o.MinER >= climb.LongChainRating && w.climber.TooLoose(&c.Puzzle):
		return order.Verdict{Reason: order.TooEasy}, nil
	}
	return w.judge.Examine(ctx, o, p)
}

// highestFirst returns the indexes of orders as [order.Judge.Examine] needs them.
func highestFirst(orders []order.Order) []int {
	turns := make([]int, len(orders))
	for i := range turns {
		turns[i] = i
	}
	slices.SortFunc(turns, func(a, b int) int { return cmp.Compare(orders[b].Highest(), orders[a].Highest()) })
	return turns
}

// climb makes one climb for each of the shard's candidates.
func (w *worker) climb(ctx context.Context, s Shard, result *Result) error {
	var start *climb.Start
	if s.Orders[0].HasStarts() {
		if !s.Start.Solution.Solves(s.Start.Puzzle) {
			return errors.New("the shard has no starting puzzle")
		}
		start = &s.Start
	}
	seed := s.streamSeed()
	first, n := s.Candidates()
	for i := range uint64(n) {
		end, err := w.climber.Climb(ctx, s.Orders[0], start, seed, first+i)
		if err != nil {
			return err
		}
		result.Tallies[0].count(&order.Verdict{Met: end.Found, Reason: order.ClimbFailed, Work: end.Work}, len(w.found))
		if end.Found {
			w.found = append(w.found, end.Puzzle)
		}
	}
	result.Time[Climbing] = w.lap()
	return nil
}

// fellEasy reports whether p is easy and has fewer clues than a newspaper's. An
// order for several bands digs fully, so such a puzzle is given clues back.
func fellEasy(o *order.Order, p *teach.Graded) bool {
	return p.Rating.ER >= o.MinER && p.Rating.Band() == rating.Easy && p.Puzzle.Clues() < spec.NewspaperMinClues
}

// addClues puts random orbits back until p has a newspaper's number of clues, and
// drops its grades.
func addClues(p *teach.Graded, random dig.Stream) {
	const least, most = spec.NewspaperMinClues, spec.NewspaperMaxClues
	var buffer [grid.Cells]dig.Orbit
	orbits := append(buffer[:0], dig.Orbits(p.Symmetry)...)
	dig.Shuffle(&random, orbits)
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
	*p = teach.Graded{Puzzle: p.Puzzle, Solution: p.Solution, Symmetry: p.Symmetry}
}
