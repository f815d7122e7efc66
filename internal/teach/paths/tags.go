package paths

import (
	"context"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// Tags sum up a simple path. They compare with ==. The zero value is that of a
// puzzle that has not been tagged.
type Tags struct {
	Counts  [catalog.Count]uint16 // the steps of each technique
	Hardest catalog.Technique
}

// Uses reports whether the path has a step of the technique.
func (t Tags) Uses(technique catalog.Technique) bool {
	return technique < catalog.Count && t.Counts[technique] > 0
}

// Techniques returns those that the path uses, from the easiest.
func (t Tags) Techniques() (used []catalog.Technique) {
	for technique := range catalog.Technique(catalog.Count) {
		if t.Uses(technique) {
			used = append(used, technique)
		}
	}
	return used
}

// Band returns the highest band among the steps. That is the band of a variant, while a
// classic puzzle's comes from its rating.
func (t Tags) Band() rating.Band {
	band := t.Hardest.Band()
	for technique := range t.Hardest {
		if t.Uses(technique) {
			band = max(band, technique.Band())
		}
	}
	return band
}

// StopsShort reports whether these are the tags of a variant's path that does not reach
// the solution.
func (t Tags) StopsShort() bool { return t.Hardest != catalog.Unknown && !t.Uses(t.Hardest) }

// variantBudget is that of a variant's tags. A puzzle that takes more is extreme anyway.
const variantBudget = rating.DefaultBudget / 10

// Tags returns the tags of a puzzle whose only solution is known. They are those of
// [Solver.Simple] on the default budget, or a tenth of it for a variant, at a fraction of
// the cost. If that path stops short, they are those of the part that there is; but a
// variant's Hardest is then the hardest of all techniques, so that it is graded extreme.
func (s *Solver) Tags(ctx context.Context, z puzzle.Puzzle, solution *puzzle.Grid) (Tags, error) {
	tags, _, err := s.Grade(ctx, z, solution, rating.Extreme)
	return tags, err
}

// Grade is [Solver.Tags] with a ceiling, at whose first step above it the path stops
// short. It reports whether the path reached the solution. Up to [rating.Hard] no step
// assumes that the solution is the only one, so reaching it proves that.
func (s *Solver) Grade(
	ctx context.Context, z puzzle.Puzzle, solution *puzzle.Grid, ceiling rating.Band,
) (tags Tags, within bool, err error) {
	return s.GradeUpTo(ctx, z, solution, ceiling, catalog.NestedForcingChains)
}

// GradeUpTo is [Solver.Grade] with a second ceiling, the hardest technique to try.
func (s *Solver) GradeUpTo(
	ctx context.Context, z puzzle.Puzzle, solution *puzzle.Grid, ceiling rating.Band, hardest catalog.Technique,
) (tags Tags, within bool, err error) {
	if err := s.loadPuzzle(&z, solution); err != nil {
		return Tags{}, false, err
	}
	if !z.IsClassic() {
		s.budget = variantBudget
	}
	err = s.solve(ctx, ceiling, hardest)
	if err != nil && !stalled(err) {
		return Tags{}, false, err
	}
	for i := range s.turns {
		if t := &s.turns[i]; !t.dropped {
			tags.Counts[t.technique]++
			tags.Hardest = max(tags.Hardest, t.technique)
		}
	}
	if err != nil && !z.IsClassic() {
		tags.Hardest, tags.Counts[catalog.NestedForcingChains] = catalog.NestedForcingChains, 0
	}
	return tags, err == nil, nil
}

// Open returns the cells that the last path left empty.
func (s *Solver) Open() puzzle.CellSet { return s.finder.Empty }
