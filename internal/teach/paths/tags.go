package paths

import (
	"context"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/solver/grid"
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

// Tags returns the tags of a puzzle whose only solution is known. They are those of
// [Solver.Simple] on the default budget, at a fraction of the cost. If that path
// stops short, they are those of the part that there is.
func (s *Solver) Tags(ctx context.Context, puzzle, solution grid.Grid) (tags Tags, err error) {
	if err := s.loadPuzzle(&puzzle, &solution); err != nil {
		return Tags{}, err
	}
	if err := s.solve(ctx); err != nil && !stalled(err) {
		return Tags{}, err
	}
	for i := range s.turns {
		if t := &s.turns[i]; !t.dropped {
			tags.Counts[t.technique]++
			tags.Hardest = max(tags.Hardest, t.technique)
		}
	}
	return tags, nil
}
