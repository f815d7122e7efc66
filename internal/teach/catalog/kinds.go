package catalog

import (
	"slices"
	"strings"

	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// furtherRules are all the rules beyond rows, columns and boxes.
var furtherRules = []puzzle.Rule{
	puzzle.Diagonal, puzzle.Jigsaw, puzzle.Windoku, puzzle.ExtraRegions, puzzle.AntiKnight, puzzle.Killer,
}

// holdsFor reports whether a technique has a meaning, and is sound, under a kind's rules.
func (t Technique) holdsFor(kind puzzle.Kind) bool {
	e := t.entry()
	if e.family == Uniqueness {
		return !slices.ContainsFunc(furtherRules, kind.Has)
	}
	return e.rules == nil || slices.ContainsFunc(e.rules, kind.Has)
}

// Fits reports whether the simple path of a puzzle of some kind may have the technique,
// or for a classic puzzle the rated path.
func (t Technique) Fits(kind puzzle.Kind) bool {
	switch {
	case t == Unknown, t >= Count, !t.holdsFor(kind):
		return false
	case kind.IsClassic():
		return true
	case t.RatingOnly(), t == CellForcingChains, t == RegionForcingChains:
		return false
	}
	// A set or fish that takes more than half a house comes with a smaller one.
	return 2*t.entry().size <= kind.Side() && slices.Contains(Bands(kind), t.Band())
}

// For returns those of [All] that fit a kind.
func For(kind puzzle.Kind) []Technique {
	return Filter(All(), func(t Technique) bool { return t.Fits(kind) })
}

// Kind returns the kind that a technique is best practised on.
func (t Technique) Kind() (kind puzzle.Kind) {
	if rules := t.entry().rules; rules != nil {
		kind, _ = puzzle.ParseKind(rules[0].String()) // every rule is a kind
	}
	return kind
}

// Bands returns the bands that puzzles of a kind can have, from the easiest. For 4x4 they
// are those that turned up among thousands of minimal puzzles.
func Bands(kind puzzle.Kind) []rating.Band {
	switch {
	case kind.Side() > puzzle.MinSide:
		return rating.Bands()
	case kind.Has(puzzle.Killer):
		return rating.Bands()[:rating.Expert]
	case kind.Has(puzzle.Jigsaw), kind.Has(puzzle.ExtraRegions):
		return []rating.Band{rating.Easy, rating.Hard}
	default:
		return rating.Bands()[:rating.Medium]
	}
}

var jigsawTerms = strings.NewReplacer("boxes", "regions", "box", "region")

// InTermsOf rewords a text about boxes for a kind that has regions instead.
func InTermsOf(kind puzzle.Kind, text string) string {
	if kind.Has(puzzle.Jigsaw) {
		return jigsawTerms.Replace(text)
	}
	return text
}
