// Package catalog holds the techniques that players use, and finds their steps
// under any rules. A step carries its evidence, which package words tells.
//
// Each family has a file that opens with why it is sound, and holds the entries
// of its techniques with their finders. The constants of [Technique] put them in
// order, from the easiest.
package catalog

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// Version changes whenever the simple path of some puzzle may change, and with
// it the techniques that a corpus stores.
const Version = 1

// A Technique is a kind of deduction. A greater one is harder. Store its id,
// which [Technique.String] gives, rather than its number.
type Technique uint8

// The table of techniques, in the order in which the simple path tries them. Each
// has an entry in the file of its family.
const (
	Unknown Technique = iota
	HiddenSingle
	CageLastCell
	CageSingle
	CageCombinations
	NakedSingle
	HiddenWindow
	InnieOutie
	Pointing
	Claiming
	CommonPeer
	WindowLocking
	CagePointing
	CageCandidates
	NakedPair
	HiddenPair
	LawOfLeftovers
	NakedTriplet
	HiddenTriplet
	CageSplit
	InniesOuties
	NakedQuad
	HiddenQuad

	XWing
	Swordfish
	RemotePair // before the skyscraper, which a short one also is
	Skyscraper
	TwoStringKite
	TurbotFish
	EmptyRectangle
	XYWing
	XYZWing
	WWing
	BUG
	UniqueRectangle
	HiddenRectangle
	AvoidableRectangle
	FinnedXWing
	SashimiXWing
	Jellyfish
	SimpleColoring
	MultiColoring
	MWing
	UniqueLoop
	FinnedSwordfish
	SashimiSwordfish
	XChain
	FinnedJellyfish
	SashimiJellyfish
	WXYZWing
	XYChain
	Medusa
	AIC
	ContinuousLoop
	GroupedAIC
	GroupedLoop
	SueDeCoq
	ALSXZ
	ALSXYWing
	ALSChain
	DeathBlossom
	FrankenFish
	MutantFish

	// Only the rated path takes these.
	DirectPointing
	DirectHiddenPair
	DirectHiddenTriplet
	AlignedPairExclusion
	XCycle
	YCycle
	ForcingXChain
	BidirectionalCycle
	ForcingChain
	AlignedTripletExclusion

	Nishio
	CellForcingChains
	RegionForcingChains
	DynamicForcingChains
	DynamicForcingChainsPlus
	NestedForcingChains

	// Count is the length of an array that a Technique indexes.
	Count = iota
)

// An entry is all that the catalogue knows of one technique.
type entry struct {
	id     string
	name   string // in the form that starts a sentence
	family Family
	band   rating.Band // the easiest band in which puzzles are likely to need it
	lesson string

	size int // of a set or fish, for a finder that serves several

	// rules are those of which a puzzle needs one for the technique to apply, if any.
	rules []puzzle.Rule

	// find reports steps to the finder, and returns true once that wants no more.
	find func(*Finder) bool

	// cases are the techniques whose every step is also one of this technique.
	cases []Technique
	// many says that a position has so many steps that a list keeps only the
	// smallest for each conclusion.
	many bool

	// taughtAs is the catalogue's technique for one of the rating's that has a finder.
	taughtAs Technique
}

type entries map[Technique]*entry

var table = [Count]*entry{Unknown: {id: "unknown"}}

// define puts the entries of one file in the table, with the fields that they have in
// common.
func define(common entry, own entries) bool { //nolint:unparam // The result lets a call stand in a declaration.
	for t, e := range own {
		e.family, e.band, e.many = cmp.Or(e.family, common.family), cmp.Or(e.band, common.band), e.many || common.many
		e.rules = slices.Concat(e.rules, common.rules)
		table[t] = e
	}
	return true
}

// All returns the techniques of the catalogue, from the easiest. It leaves out
// those that only the rated path takes.
func All() []Technique {
	var all []Technique
	for t := HiddenSingle; t < Count; t++ {
		if !t.RatingOnly() {
			all = append(all, t)
		}
	}
	return all
}

// Parse returns the technique with that id, such as "skyscraper". It knows the
// rating's ids too, and reads "unknown" as [Unknown].
func Parse(id string) (Technique, error) {
	for t, e := range table {
		if e.id == id {
			return Technique(t), nil
		}
	}
	return Unknown, fmt.Errorf("unknown technique %q", id)
}

// Of returns the technique that has the id of one of the rating's.
func Of(rated rating.Technique) Technique {
	t, _ := Parse(rated.String())
	return t
}

// Rated returns the rating's technique of the same id, if it has one.
func (t Technique) Rated() (rating.Technique, bool) {
	rated, err := rating.ParseTechnique(t.String())
	return rated, err == nil && t != Unknown
}

func (t Technique) entry() *entry {
	if t >= Count {
		return table[Unknown]
	}
	return table[t]
}

// String returns the technique's stable id: lower case, with hyphens.
func (t Technique) String() string { return t.entry().id }

// MarshalText returns the technique's id.
func (t Technique) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads what [Parse] reads.
func (t *Technique) UnmarshalText(text []byte) (err error) {
	*t, err = Parse(string(text))
	return err
}

// Family returns the technique's family.
func (t Technique) Family() Family { return t.entry().family }

// Band returns the easiest band in which puzzles are likely to need the technique.
// A variant's band is the highest of those of its simple path.
func (t Technique) Band() rating.Band { return t.entry().band }

// Single reports whether t is the hidden or the naked single.
func (t Technique) Single() bool { return t == HiddenSingle || t == NakedSingle }

// Basic reports whether t is a single, pointing, claiming, a naked or hidden set, or
// a further rule's own technique. Any other step is advanced.
func (t Technique) Basic() bool { return HiddenSingle <= t && t <= HiddenQuad }

// RatingOnly reports whether only the rated path takes steps of that name.
func (t Technique) RatingOnly() bool { return DirectPointing <= t && t < Nishio }

// TaughtAs returns the technique of the catalogue that teaches t. That is t itself, unless
// only the rating has that name.
func (t Technique) TaughtAs() Technique {
	if e := t.entry(); t.RatingOnly() && e.find == nil {
		return e.cases[0]
	}
	return cmp.Or(t.entry().taughtAs, t)
}

// LastResort reports whether t follows an assumption.
func (t Technique) LastResort() bool { return Nishio <= t && t < Count }

// A Lesson teaches a technique in a few sentences, with no position in mind.
type Lesson struct {
	Technique Technique   `json:"id"`
	Name      string      `json:"name"`
	Family    Family      `json:"family"`
	Band      rating.Band `json:"band"` // the easiest band in which puzzles are likely to need it
	Text      string      `json:"text"`
}

// Lesson returns the lesson on the technique, for the kind that it is practised on.
func (t Technique) Lesson() Lesson { return t.LessonFor(t.Kind()) }

// LessonFor returns the lesson on the technique, in the terms of a kind.
func (t Technique) LessonFor(kind puzzle.Kind) Lesson {
	e := t.entry()
	return Lesson{Technique: t, Name: e.name, Family: e.family, Band: e.band, Text: InTermsOf(kind, e.lesson)}
}

// A Family is a heading under which techniques are taught together.
type Family string

// The families.
const (
	Singles          Family = "Singles"
	Basics           Family = "Other basics"
	Cages            Family = "Cages"
	Regions          Family = "Regions and windows"
	Fish             Family = "Fish"
	OneDigit         Family = "One digit"
	Wings            Family = "Wings"
	Uniqueness       Family = "Uniqueness"
	Chains           Family = "Chains"
	AlmostLockedSets Family = "Almost locked sets"
	LargeFish        Family = "Large fish"
	LastResort       Family = "Last resort"
)

// Families returns the families, roughly from the easiest.
func Families() []Family {
	return []Family{
		Singles, Basics, Cages, Regions, Fish, OneDigit, Wings, Uniqueness, Chains, AlmostLockedSets, LargeFish, LastResort,
	}
}

// String returns the family's heading.
func (f Family) String() string { return string(f) }
