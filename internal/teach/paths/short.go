package paths

import (
	"cmp"
	"context"
	"slices"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
)

// The search for a short path is a beam search over the positions in which the
// basics stall. These bound it.
const (
	beamWidth = 3  // the positions kept after each advanced step
	beamSteps = 60 // the positions whose moves are listed, after which it keeps one
)

// lookahead holds the techniques whose moves the search lists, the easiest first,
// so that a conclusion goes by its easiest name. Large fish are left out: they are
// dear to list, and seldom do more than a chain.
var lookahead = slices.DeleteFunc(catalog.All(), func(t catalog.Technique) bool {
	return t.Basic() || t > catalog.DeathBlossom
})

// A line is a position in which the basics stall, and the way there.
type line struct {
	board      board.Board
	candidates int
	before     *line
	move       catalog.Move // the advanced step from before
}

// Short returns a path with few advanced steps, and never more than the simple path
// has. Its errors are those of [Solver.Simple].
func (s *Solver) Short(ctx context.Context, p catalog.Position, budget int64) ([]catalog.Step, error) {
	simple, err := s.Simple(ctx, p, budget)
	if err != nil || advanced(simple) <= 1 {
		return simple, err
	}
	s.finder.Load(&p)
	s.finder.Explain = false
	end, err := s.searchBeam(ctx)
	if stalled(err) {
		return simple, nil
	}
	if err != nil {
		return nil, err
	}
	s.finder.Load(&p)
	if err := s.reset(budget, true); err != nil {
		return nil, err
	}
	s.replay(ctx, end)
	if short := s.steps(p); advanced(short) < advanced(simple) {
		return short, nil
	}
	return simple, nil
}

func advanced(steps []catalog.Step) (n int) {
	for i := range steps {
		if !steps[i].Technique.Basic() {
			n++
		}
	}
	return n
}

// searchBeam returns a line that ends in the solution.
func (s *Solver) searchBeam(ctx context.Context) (*line, error) {
	s.exhaust(catalog.HiddenQuad)
	beam := []*line{{board: s.finder.Board, candidates: s.finder.Places.Len()}}
	for listed := 0; beam[0].candidates > 0; {
		var next []*line
		for _, from := range beam {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			listed++
			s.finder.Board = from.board
			moves := s.finder.Outcomes(lookahead...)
			if len(moves) == 0 && len(next) == 0 {
				m, err := s.explainedEasiest(ctx)
				if err != nil {
					return nil, err
				}
				next = s.extend(next, from, []catalog.Move{*m})
				break
			}
			next = s.extend(next, from, moves)
			if len(next) > 0 && (next[0].candidates == 0 || listed > beamSteps) {
				break
			}
		}
		beam = next
	}
	return beam[0], nil
}

// explainedEasiest returns the easiest move with its evidence, since it is too dear
// to find again.
func (s *Solver) explainedEasiest(ctx context.Context) (*catalog.Move, error) {
	s.finder.Explain = true
	defer func() { s.finder.Explain = false }()
	return s.easiest(ctx, catalog.NakedSingle+1, catalog.NestedForcingChains)
}

// extend tries moves from a line, and keeps the best lines in order.
func (s *Solver) extend(best []*line, from *line, moves []catalog.Move) []*line {
	f := &s.finder
	for i := range moves {
		f.Board = from.board
		apply(&f.Board, &moves[i])
		s.exhaust(catalog.HiddenQuad)
		candidates := f.Places.Len()
		if len(best) == beamWidth && candidates >= best[beamWidth-1].candidates {
			continue
		}
		if slices.ContainsFunc(best, func(l *line) bool { return l.board.Places.Within(&f.Places) }) {
			continue
		}
		best = slices.DeleteFunc(best, func(l *line) bool { return f.Places.Within(&l.board.Places) })
		best = append(best, &line{board: f.Board, candidates: candidates, before: from, move: moves[i]})
		slices.SortStableFunc(best, func(a, b *line) int { return cmp.Compare(a.candidates, b.candidates) })
		best = best[:min(len(best), beamWidth)]
		if candidates == 0 {
			break
		}
	}
	return best
}

// replay plays a line with its evidence, and the basics after it.
func (s *Solver) replay(ctx context.Context, l *line) {
	if l.before != nil {
		s.replay(ctx, l.before)
		s.play(s.finder.Explained(&l.move))
	}
	_ = s.solve(context.WithoutCancel(ctx), rating.Extreme, catalog.HiddenQuad) // they stall on all but the last line
}
