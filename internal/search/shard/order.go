package shard

import (
	"errors"
	"fmt"
	"strings"

	"example.com/ninefold/internal/search/climb"
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// The clues of a newspaper's easy puzzle.
const (
	generousMin = 36
	generousMax = 45
)

// Each step of a puzzle rated 1.0 fills the last cell of a house. Only 21 of
// the 27 houses are independent, so such a puzzle has at most 21 blanks.
const lastCellClues = grid.Cells - 21

// An Order is what a quota asks for, without its count. Orders compare with ==.
type Order struct {
	Min, Max  rating.Score     // of ER
	Technique rating.Technique // that the path must use, unless Unknown

	MinClues, MaxClues int // both 0 when the order does not say
	Symmetry           grid.Symmetry
	RandomSymmetry     bool
	Minimal            bool

	Unrated bool // the puzzles need neither a rating nor an ID
}

// Key names the order in the ledger, and seeds its stream. A change to it
// changes the puzzles of every seed.
func (o Order) Key() string {
	if o.Unrated {
		return fmt.Sprintf("unrated clues=%d-%d symmetry=%s minimal=%t", o.MinClues, o.MaxClues, o.symmetry(), o.Minimal)
	}
	technique := "any"
	if o.Technique != rating.Unknown {
		technique = o.Technique.String()
	}
	return fmt.Sprintf("er=%v-%v technique=%s clues=%d-%d symmetry=%s minimal=%t",
		o.Min, o.Max, technique, o.MinClues, o.MaxClues, o.symmetry(), o.Minimal)
}

// String names the order for people, and leaves out what is usual: "hard,
// x-wing, 22-24 clues". Rated orders that differ have different names.
func (o Order) String() string {
	var words []string
	if o.Min > rating.MinScore || o.Max < rating.MaxScore {
		words = append(words, o.difficulty())
	}
	if o.Technique != rating.Unknown {
		words = append(words, o.Technique.String())
	}
	if len(words) == 0 {
		words = append(words, "any")
	}
	if o.MaxClues > 0 {
		words = append(words, span(o.MinClues, o.MaxClues)+" clues")
	}
	if o.RandomSymmetry || o.Symmetry != grid.Rotate180 {
		words = append(words, "symmetry "+o.symmetry())
	}
	if o.Minimal {
		words = append(words, "minimal")
	}
	return strings.Join(words, ", ")
}

func (o Order) difficulty() string {
	band := o.Min.Band()
	switch lowest, highest := band.Range(); {
	case o.Min == lowest && o.Max == highest:
		return band.String()
	case o.Max == rating.MaxScore:
		return fmt.Sprintf("rating %v+", o.Min)
	default:
		return "rating " + span(o.Min, o.Max)
	}
}

func (o Order) symmetry() string {
	if o.RandomSymmetry {
		return "random"
	}
	return o.Symmetry.String()
}

func span[T comparable](from, to T) string {
	if from == to {
		return fmt.Sprint(from)
	}
	return fmt.Sprintf("%v-%v", from, to)
}

// generous reports whether the order's easy puzzles get a newspaper's clues.
func (o Order) generous() bool { return o.MaxClues == 0 && !o.Minimal && !o.Unrated }

// spec tells the generator how far to dig.
func (o Order) spec() dig.Spec {
	spec := dig.Spec{
		Symmetry: o.Symmetry, RandomSymmetry: o.RandomSymmetry,
		MinClues: o.MinClues, MaxClues: o.MaxClues, Minimal: o.Minimal,
	}
	switch {
	case o.generous() && o.Max < 12:
		spec.MinClues, spec.MaxClues = lastCellClues+4, lastCellClues+12
	case o.generous() && o.Max.Band() == rating.Easy:
		spec.MinClues, spec.MaxClues = generousMin, generousMax
	}
	return spec
}

func (o Order) climb() climb.Order {
	return climb.Order{Spec: o.spec(), Min: o.Min, Max: o.Max, Technique: o.Technique}
}

// Check refuses an order that no puzzle can meet, where that can be known
// without a search.
func (o Order) Check() error {
	if err := o.spec().Check(); err != nil {
		return err
	}
	if lowest, _ := o.Technique.Range(); lowest > o.Max {
		return fmt.Errorf("a puzzle that needs %v is rated %v or more, so it cannot be %s", o.Technique, lowest, o.adjective())
	}
	below, above := nearestScores(o.Min)
	switch {
	case above == 0:
		return fmt.Errorf("no puzzle is %s: the highest rating is %v", o.adjective(), below)
	case above > o.Max:
		return fmt.Errorf("no puzzle is %s: the nearest ratings are %v and %v", o.adjective(), below, above)
	case o.Max < 12 && o.MaxClues > 0 && o.MaxClues < lastCellClues:
		return fmt.Errorf("a puzzle rated 1.0 has %d clues or more", lastCellClues)
	case o.Max < 12 && o.Minimal:
		return errors.New("a puzzle rated 1.0 has too many clues to be minimal")
	}
	return nil
}

func (o Order) adjective() string { return strings.Replace(o.difficulty(), "rating", "rated", 1) }

// nearestScores returns the highest score that a step can have below s, and
// the lowest from s up. One that does not exist is 0.
func nearestScores(s rating.Score) (below, above rating.Score) {
	for score := rating.MinScore; score <= rating.MaxScore; score++ {
		switch {
		case !occurs(score):
		case score < s:
			below = score
		default:
			return below, score
		}
	}
	return below, 0
}

func occurs(s rating.Score) bool {
	if s.Band() == rating.Easy {
		return s == 10 || s == 12 || s == 15 // the three kinds of hidden single
	}
	for _, technique := range rating.Techniques() {
		if lowest, highest := technique.Range(); lowest <= s && s <= highest {
			return true
		}
	}
	return false
}

// A Reason tells why a candidate was thrown away.
type Reason int

// The reasons. They index [Result.Rejects].
const (
	WrongClues Reason = iota
	TooEasy
	TooHard
	NoTechnique
	ClimbFailed
	Reasons // how many there are
)

func (r Reason) String() string {
	return [Reasons]string{"clues", "too_easy", "too_hard", "technique", "climb"}[r]
}

// rejects holds a rating against the order. A lower bound will do only for an
// order with no upper one.
func (o Order) rejects(r *rating.Rating) (Reason, bool) {
	switch {
	case r.ER > o.Max, !r.Exact && o.Max < rating.MaxScore:
		return TooHard, true
	case r.ER < o.Min:
		return TooEasy, true
	case o.Technique != rating.Unknown && r.Counts[o.Technique] == 0:
		return NoTechnique, true
	}
	return 0, false
}
