package rating

// A Rating sums up the steps that solve a puzzle. Ratings compare with ==.
type Rating struct {
	ER Score // the highest score of any step
	EP Score // the highest score up to and including the first placement
	ED Score // the score of the first step

	// Exact is false if the ceiling or the budget of [Options] ended the work
	// early. ER is then a lower bound, and is above the ceiling if that was
	// the cause. So are Effort and Counts, and so are EP and ED if the work
	// ended before the first placement or the first step.
	Exact bool

	// Technique is that of the first step that scored ER. It is [Unknown] if
	// none did, which takes an inexact rating or an ER of [MaxScore].
	Technique Technique

	// Effort estimates the seconds that a practised player takes.
	Effort int

	// Counts holds the number of steps of each technique, indexed by [Technique].
	Counts [techniqueCount]uint16
}

// Band returns the band of ER.
func (r Rating) Band() Band { return r.ER.Band() }

// A tally is a rating in the making.
type tally struct {
	Rating
	placed bool // EP is settled
}

// add counts n steps of a technique, of which the first scored first and the
// hardest scored hardest. Either each of them places a digit or none does.
func (t *tally) add(technique Technique, n int, first, hardest Score, places bool) {
	t.Counts[technique] += uint16(n)
	t.reach(first, technique)
	t.placed = t.placed || places
	t.reach(hardest, technique)
}

// reach records that the next step scores at least s.
func (t *tally) reach(s Score, technique Technique) {
	if t.ED == 0 {
		t.ED = s
	}
	if !t.placed {
		t.EP = max(t.EP, s)
	}
	if s > t.ER {
		t.ER, t.Technique = s, technique
	}
}
