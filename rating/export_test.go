package rating

import "context"

// NextAtLevel returns the step of one level of the ladder, counted from 1,
// whether or not an earlier level has one.
func (r *Rater) NextAtLevel(ctx context.Context, level int, position Position, options Options) (Step, bool) {
	if _, err := r.Next(ctx, position, options); err != nil || !ladder[level-2].find(r, new(everywhere)) {
		return Step{}, false
	}
	return r.move.step(), true
}

// BudgetLeft returns what the last call left of its budget.
func (r *Rater) BudgetLeft() int64 { return r.budget }
