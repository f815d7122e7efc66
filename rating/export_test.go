package rating

import "context"

// NextAtLevel returns the step of one level of the ladder, counted from 1,
// whether or not an earlier level has one.
func (r *Rater) NextAtLevel(ctx context.Context, level int, position Position, options Options) (Step, bool) {
	_, err := r.Next(ctx, position, options)
	if l := &ladder[level-2]; err != nil || !l.find(r, l, new(everywhere)) {
		return Step{}, false
	}
	return r.move.step(), true
}
