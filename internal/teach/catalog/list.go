package catalog

import (
	"cmp"
	"context"
	"slices"
	"sync"
)

// listers keeps finders, which cost more to make than most lists.
var listers = sync.Pool{New: func() any { return &Finder{Explain: true} }}

// Steps returns every step of a position that is a t, each under its most
// specific name. Of chains and the like it gives the smallest for each
// conclusion. Whatever any step of t eliminates, one in the list does.
func Steps(ctx context.Context, p *Position, t Technique) ([]Step, error) {
	if err := ctx.Err(); err != nil || t == Unknown || t >= Count {
		return nil, err
	}
	f := listers.Get().(*Finder)
	defer listers.Put(f)
	f.Load(p)
	moves := f.list(withCases(t))
	if len(moves) == 0 && t >= DynamicForcingChainsPlus {
		return f.deepStep(ctx, p, t)
	}
	if table[t].many {
		sortBySize(moves)
	}
	return stepsOf(p, appendNew(nil, moves)), nil
}

// AllSteps returns the steps of every technique, from the easiest. A chain or
// the like is left out if an easier step does all that it does. The last resort
// comes in only if there is nothing else.
func AllSteps(ctx context.Context, p *Position) ([]Step, error) {
	f := listers.Get().(*Finder)
	defer listers.Put(f)
	f.Load(p)
	return f.allSteps(ctx, p)
}

func (f *Finder) allSteps(ctx context.Context, p *Position) ([]Step, error) {
	var all []Move
	for _, t := range All() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if t.LastResort() && len(all) > 0 {
			break
		}
		moves := slices.DeleteFunc(f.list([]Technique{t}), func(m Move) bool { return m.Technique != t })
		if table[t].many {
			sortBySize(moves)
		}
		all = appendNew(all, moves)
	}
	if len(all) == 0 {
		return f.deepStep(ctx, p, NestedForcingChains)
	}
	return stepsOf(p, all), nil
}

// list returns all the moves of some techniques. Of those that a position has many
// of, it has only the smallest for each conclusion.
func (f *Finder) list(techniques []Technique) []Move {
	f.prepare(everyMove)
	moves := slices.Clone(f.searchAll(Filter(techniques, func(t Technique) bool { return !table[t].many })))
	f.prepare(everyOutcome)
	f.complete = true
	return append(moves, f.searchAll(Filter(techniques, func(t Technique) bool { return table[t].many }))...)
}

func sortBySize(moves []Move) {
	slices.SortStableFunc(moves, func(a, b Move) int {
		return cmp.Or(
			cmp.Compare(a.size, b.size),
			cmp.Compare(a.Technique, b.Technique),
			cmp.Compare(b.Removed.Len(), a.Removed.Len()),
		)
	})
}

// appendNew appends moves, but for each chain or the like that does no more than
// one that is in the list by then.
func appendNew(list, moves []Move) []Move {
	for i := range moves {
		if m := &moves[i]; !m.listed || !m.coveredBy(list) {
			list = append(list, *m)
		}
	}
	return list
}

func (m *Move) coveredBy(others []Move) bool {
	for i := range others {
		if m.Removed.Within(&others[i].Removed) {
			return true
		}
	}
	return false
}

func stepsOf(p *Position, moves []Move) (steps []Step) {
	for i := range moves {
		steps = append(steps, moves[i].Step(p))
	}
	return steps
}

// deepStep returns the step that the last resort takes, if that is a chain deeper than
// the dynamic ones, up to t. Those are too dear to list.
func (f *Finder) deepStep(ctx context.Context, p *Position, t Technique) ([]Step, error) {
	if !f.solved || !f.Empty.Any() || f.Easiest(HiddenSingle, XWing) != nil {
		return nil, nil
	}
	m, err := f.LastResort(ctx, t, 0)
	if err != nil || m.Technique < DynamicForcingChainsPlus {
		return nil, ctx.Err()
	}
	s := m.Step(p)
	s.Score = m.score
	return []Step{s}, nil
}
