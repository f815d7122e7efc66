package climb

import (
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// An Order is what a climb looks for.
type Order struct {
	Spec      dig.Spec
	Min, Max  rating.Score     // of ER
	Technique rating.Technique // that the path must use, unless Unknown
}

// Helps reports whether climbing meets the order faster than random search.
func (o Order) Helps() bool {
	return o.sparse() || o.quad() != rating.Unknown || o.summit() != 0
}

// sparse reports whether the order has fewer clues than digging often reaches.
func (o Order) sparse() bool {
	most := 22
	if o.Spec.Symmetry == grid.NoSymmetry && !o.Spec.RandomSymmetry {
		most = 20
	}
	return o.Spec.MaxClues != 0 && o.Spec.MaxClues <= most
}

// quad returns the pattern of four that the order needs, by name or by a rating
// that hardly anything else gives, or else Unknown.
func (o Order) quad() rating.Technique {
	for _, technique := range []rating.Technique{rating.NakedQuad, rating.Jellyfish, rating.HiddenQuad} {
		score, _ := technique.Range()
		if o.Technique == technique || o.Technique == rating.Unknown && o.Min >= 49 && o.Max <= 55 && o.Min <= score && score <= o.Max {
			return technique
		}
	}
	return rating.Unknown
}

// summit returns the rating to climb for, or 0 if the order's is not rare.
func (o Order) summit() rating.Score {
	lowest, _ := o.Technique.Range()
	if least := max(o.Min, lowest); least >= 88 {
		return least
	}
	return 0
}

// strayClues returns how far a number of clues is outside the order's range.
func (o Order) strayClues(clues int) int {
	if o.Spec.MaxClues == 0 {
		return 0
	}
	return max(0, o.Spec.MinClues-clues, clues-o.Spec.MaxClues)
}

// metBy holds a rating against the order. A lower bound will do only for an
// order with no upper one.
func (o Order) metBy(r *rating.Rating) bool {
	return o.Min <= r.ER && r.ER <= o.Max && (r.Exact || o.Max == rating.MaxScore) &&
		(o.Technique == rating.Unknown || r.Counts[o.Technique] > 0)
}
