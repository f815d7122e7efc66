package order

import (
	"slices"

	"example.com/ninefold/internal/teach"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// A Reason tells why a candidate was thrown away.
type Reason int

// The reasons.
const (
	WrongClues Reason = iota
	TooEasy
	TooHard
	NoTechnique
	ClimbFailed
	WrongEffort
	NotNeeded
	Reasons // how many there are
)

var reasonNames = [Reasons]string{
	WrongClues: "clues", TooEasy: "too_easy", TooHard: "too_hard", NoTechnique: "technique",
	ClimbFailed: "climb", WrongEffort: "effort", NotNeeded: "needs",
}

func (r Reason) String() string { return reasonNames[r] }

// Rejects holds a graded puzzle against the order, as far as its grades can
// show. That leaves out Needs and Minimal, for which a [Judge] must solve it.
func (o *Order) Rejects(p *teach.Graded) (Reason, bool) {
	if !o.fitsShape(p) {
		return WrongClues, true
	}
	if reason, rejected := o.rejectsGrade(p); rejected {
		return reason, true
	}
	return NoTechnique, !o.fitsTags(p)
}

// StrayClues returns how far a number of clues is outside the order's range.
func (o *Order) StrayClues(clues int) int {
	if o.MaxClues == 0 && !o.NoClues {
		return max(0, o.MinClues-clues)
	}
	return max(0, o.MinClues-clues, clues-o.MaxClues)
}

func (o *Order) fitsShape(p *teach.Graded) bool {
	switch {
	case !o.TakesKind(p.Puzzle.Kind()),
		len(o.Symmetries) > 0 && !slices.Contains(o.Symmetries, p.Symmetry),
		o.HasClues() && o.StrayClues(p.Puzzle.Clues()) > 0:
		return false
	}
	return !o.HasPattern() || p.Puzzle.IsClassic() && PatternOf(p.Puzzle.Givens.Classic()) == o.Pattern
}

// rejectsGrade needs a classic puzzle's rating, and a variant's tags.
func (o *Order) rejectsGrade(p *teach.Graded) (Reason, bool) {
	if !p.Puzzle.IsClassic() && (o.hasRating() || o.MinEffort > 0 || o.MaxEffort > 0) {
		return TooEasy, true
	}
	if p.Puzzle.IsClassic() {
		if reason, rejected := o.rejectsRating(&p.Rating); rejected {
			return reason, true
		}
	}
	switch {
	case len(o.Bands) == 0 || slices.Contains(o.Bands, p.Band()):
		return 0, false
	case p.Band() < o.Bands[0]:
		return TooEasy, true
	}
	return TooHard, true
}

// rejectsRating lets a lower bound meet only an order with no upper one.
func (o *Order) rejectsRating(r *rating.Rating) (Reason, bool) {
	least, most := o.ratings()
	switch {
	case r.ER > most, !r.Exact && most < rating.MaxScore:
		return TooHard, true
	case r.ER < least:
		return TooEasy, true
	case slices.ContainsFunc(o.Techniques, func(t rating.Technique) bool { return r.Counts[t] == 0 }):
		return NoTechnique, true
	}
	capped := 0 < o.MaxEffort && o.MaxEffort < MostEffort
	return WrongEffort, r.Effort < o.MinEffort || capped && (r.Effort > o.MaxEffort || !r.Exact)
}

func (o *Order) fitsTags(p *teach.Graded) bool {
	for _, technique := range o.SimpleTechniques {
		if !p.Tags.Uses(technique) {
			return false
		}
	}
	for _, technique := range o.Techniques {
		if !p.Puzzle.IsClassic() && !p.Tags.Uses(catalog.Of(technique)) {
			return false
		}
	}
	return !o.hasHardest() || p.Tagged() && o.inStretch(p.Tags.Hardest)
}

// NeedsJudge reports whether the order has a condition beyond a puzzle's kind,
// band, rating, rated path, number of clues and symmetry.
func (o *Order) NeedsJudge() bool {
	return o.usesTags() || o.HasPattern() || o.Minimal || o.Needs != catalog.Unknown
}

// orbitSymmetry returns the symmetry whose orbits Minimal counts in a puzzle.
func (o *Order) orbitSymmetry(p *teach.Graded) grid.Symmetry {
	if o.ByOrbit {
		return p.Symmetry
	}
	return grid.NoSymmetry
}
