package logic

import "example.com/ninefold/rating"

// A Family is the techniques that share one argument.
type Family uint8

// The families. A direct technique is in the family of its pattern.
const (
	Chain Family = iota
	HiddenSingle
	NakedSingle
	Locking
	NakedSet
	HiddenSet
	Fish
	Wing
	Loop
	Grave
	Aligned
)

// The size is that of a set or a fish, a wing's pivot, or an alignment.
var families = map[rating.Technique]struct {
	family Family
	size   int
}{
	rating.HiddenSingle:            {HiddenSingle, 1},
	rating.NakedSingle:             {NakedSingle, 1},
	rating.DirectPointing:          {Locking, 1},
	rating.Pointing:                {Locking, 1},
	rating.Claiming:                {Locking, 1},
	rating.NakedPair:               {NakedSet, 2},
	rating.NakedTriplet:            {NakedSet, 3},
	rating.NakedQuad:               {NakedSet, 4},
	rating.DirectHiddenPair:        {HiddenSet, 2},
	rating.DirectHiddenTriplet:     {HiddenSet, 3},
	rating.HiddenPair:              {HiddenSet, 2},
	rating.HiddenTriplet:           {HiddenSet, 3},
	rating.HiddenQuad:              {HiddenSet, 4},
	rating.XWing:                   {Fish, 2},
	rating.Swordfish:               {Fish, 3},
	rating.Jellyfish:               {Fish, 4},
	rating.XYWing:                  {Wing, 2},
	rating.XYZWing:                 {Wing, 3},
	rating.UniqueRectangle:         {Loop, 0},
	rating.UniqueLoop:              {Loop, 0},
	rating.BUG:                     {Grave, 0},
	rating.AlignedPairExclusion:    {Aligned, 2},
	rating.AlignedTripletExclusion: {Aligned, 3},
}

// FamilyOf returns the family of a technique.
func FamilyOf(t rating.Technique) Family { return families[t].family }

// indirect returns the technique whose eliminations a direct one passes over.
// Any other technique it returns as it is.
func indirect(t rating.Technique) rating.Technique {
	switch t {
	case rating.DirectPointing:
		return rating.Pointing
	case rating.DirectHiddenPair:
		return rating.HiddenPair
	case rating.DirectHiddenTriplet:
		return rating.HiddenTriplet
	default:
		return t
	}
}
