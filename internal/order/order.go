// Package order says what puzzles can be asked for. It holds the words in which
// people ask ([Words]), what those mean ([Conditions] and [Order]), and the one
// rule for whether a puzzle will do ([Order.Rejects] and [Judge]). Flags, plans,
// and the filters of export and stats all go through it.
package order

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// FromRandom is the value of [Order.From] that grows puzzles from random ones.
const FromRandom = "random"

// An Order is what a quota asks for, without its count. Orders compare with ==.
type Order struct {
	Min, Max             rating.Score // of ER
	MinEffort, MaxEffort int          // in seconds; both 0 when the order does not say

	Technique rating.Technique  // that the rated path must use, unless Unknown
	Uses      catalog.Technique // that the simple path must use, unless Unknown
	Needs     catalog.Technique // that the puzzle must need, unless Unknown
	Besides   paths.Besides     // what may be used beside Needs

	MinClues, MaxClues int // both 0 when the order does not say
	Symmetry           grid.Symmetry
	RandomSymmetry     bool
	Minimal            bool
	Pattern            Pattern // the zero pattern leaves the clues free

	From      string // the file of starting puzzles, or FromRandom, or ""
	Starts    string // a digest of what was taken from that file
	PerFamily int    // the most puzzles of one family, unless 0

	Unrated bool // the puzzles need no rating, tags or ID
}

// Any returns the order that every puzzle meets, if it has no symmetry.
func Any() Order { return Order{Min: rating.MinScore, Max: rating.MaxScore} }

// Key names the order in the ledger, and seeds its stream. A change to it
// changes the puzzles of every seed, so a new field may add to the key only
// when it is set.
func (o Order) Key() string {
	key := "unrated"
	if !o.Unrated {
		technique := "any"
		if o.Technique != rating.Unknown {
			technique = o.Technique.String()
		}
		key = fmt.Sprintf("er=%v-%v technique=%s", o.Min, o.Max, technique)
	}
	key += fmt.Sprintf(" clues=%d-%d symmetry=%s minimal=%t", o.MinClues, o.MaxClues, o.symmetry(), o.Minimal)
	if o.MaxEffort > 0 {
		key += fmt.Sprintf(" effort=%d-%d", o.MinEffort, o.MaxEffort)
	}
	if o.Uses != catalog.Unknown {
		key += fmt.Sprintf(" uses=%v", o.Uses)
	}
	if o.Needs != catalog.Unknown {
		key += fmt.Sprintf(" needs=%v besides=%v", o.Needs, o.Besides)
	}
	if o.HasPattern() {
		key += fmt.Sprintf(" pattern=%v", o.Pattern)
	}
	switch {
	case o.HasStarts():
		key += " from=" + o.Starts
	case o.From == FromRandom:
		key += " from=" + FromRandom
	}
	if o.PerFamily > 0 {
		key += fmt.Sprintf(" per-family=%d", o.PerFamily)
	}
	return key
}

// HasPattern reports whether the order says which cells are the clues.
func (o Order) HasPattern() bool { return o.Pattern != Pattern{} }

// HasStarts reports whether the order's puzzles are grown from those of a file.
func (o Order) HasStarts() bool { return o.From != "" && o.From != FromRandom }

// UsesCatalog reports whether the catalogue decides which puzzles meet the order.
func (o Order) UsesCatalog() bool { return o.Uses != catalog.Unknown || o.Needs != catalog.Unknown }

// String names the order for people, and leaves out what is usual: "hard,
// x-wing, 22-24 clues". Rated orders that differ have different names.
func (o Order) String() string {
	words := o.difficultyWords()
	if len(words) == 0 {
		words = append(words, "any")
	}
	if o.MaxClues > 0 {
		words = append(words, span(o.MinClues, o.MaxClues)+" clues")
	}
	if o.HasPattern() {
		words = append(words, "pattern "+o.Pattern.name())
	}
	if o.RandomSymmetry || o.Symmetry != o.usualSymmetry() {
		words = append(words, "symmetry "+o.symmetry())
	}
	if o.Minimal {
		words = append(words, "minimal")
	}
	if o.From != "" {
		words = append(words, "from "+o.From)
	}
	if o.PerFamily > 0 {
		words = append(words, fmt.Sprintf("%d per family", o.PerFamily))
	}
	return strings.Join(words, ", ")
}

func (o Order) difficultyWords() (words []string) {
	if o.Min > rating.MinScore || o.Max < rating.MaxScore {
		words = append(words, o.difficulty())
	}
	switch {
	case o.MaxEffort == MostEffort:
		words = append(words, fmt.Sprintf("effort %d+", o.MinEffort))
	case o.MaxEffort > 0:
		words = append(words, "effort "+span(o.MinEffort, o.MaxEffort))
	}
	if o.Technique != rating.Unknown {
		words = append(words, o.Technique.String())
	}
	if o.Uses != catalog.Unknown {
		words = append(words, o.Uses.String())
	}
	switch {
	case o.Besides != paths.Basics:
		words = append(words, fmt.Sprintf("needs %v besides %v", o.Needs, o.Besides))
	case o.Needs != catalog.Unknown:
		words = append(words, fmt.Sprintf("needs %v", o.Needs))
	}
	return words
}

func (o Order) difficulty() string {
	band := o.Min.Band()
	lowest, highest := band.Range()
	switch {
	case o.Min == lowest && o.Max == highest:
		return band.String()
	case o.Max == rating.MaxScore:
		return fmt.Sprintf("rating %v+", o.Min)
	default:
		return "rating " + span(o.Min, o.Max)
	}
}

// usualSymmetry returns the symmetry of an order that names none. A pattern
// brings its own, and the hardest puzzles have none.
func (o Order) usualSymmetry() grid.Symmetry {
	if o.HasPattern() || o.From != "" {
		return grid.NoSymmetry
	}
	return grid.Rotate180
}

func (o Order) symmetry() string {
	if o.RandomSymmetry {
		return "random"
	}
	return o.Symmetry.String()
}

// name returns the name of a shape, or else a few characters that tell patterns apart.
func (p Pattern) name() string {
	for _, shape := range shapes {
		if shape.pattern() == p {
			return shape.name
		}
	}
	return fmt.Sprintf("%.6x", sha256.Sum256([]byte(p.String())))
}

func span[T comparable](from, to T) string {
	if from == to {
		return fmt.Sprint(from)
	}
	return fmt.Sprintf("%v-%v", from, to)
}
