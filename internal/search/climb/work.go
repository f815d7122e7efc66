package climb

import "example.com/ninefold/rating"

// Work is counted, never timed, in units of about one random candidate dug.
const (
	broodWork = 4 // making, solving and judging one brood
	// A climb ends with the brood in which its work passes this.
	usualWork  = 5_000
	summitWork = 200_000 // for ratings above 9.0
)

// MostWork returns the work after which a climb for the order ends.
func (o Order) MostWork() int64 {
	if o.summit() > 90 {
		return summitWork
	}
	return usualWork
}

// patience returns how many broods in a row may bring the order no nearer.
func (o Order) patience() int {
	switch {
	case o.summit() > 90:
		return 300
	case o.quad() != rating.Unknown:
		return 150
	default:
		return 50
	}
}

// stepWork is the rough cost of finding one step of each technique.
var stepWork = func() (work [len(rating.Rating{}.Counts)]int64) {
	for _, technique := range rating.Techniques() {
		switch lowest, _ := technique.Range(); {
		case lowest >= 90:
			work[technique] = 500
		case lowest >= 75:
			work[technique] = 10
		case lowest >= 65:
			work[technique] = 2
		}
	}
	return work
}()

// RatingWork returns the rough cost of the chains that a rating took.
func RatingWork(r *rating.Rating) (work int64) {
	for technique, steps := range &r.Counts {
		work += stepWork[technique] * int64(steps)
	}
	return work
}
