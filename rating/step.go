package rating

import (
	"fmt"

	"example.com/ninefold/solver/grid"
)

// A Candidate is a digit in a cell.
type Candidate struct {
	Cell  grid.Cell
	Digit grid.Digit
}

// String names the candidate: "r4c7#2".
func (c Candidate) String() string { return fmt.Sprintf("%v#%d", c.Cell, c.Digit) }

// A Step is one deduction with its evidence. It either places a digit or
// eliminates candidates. The caller owns all that it points to.
//
// The evidence means this, by technique:
//
//	hidden single   Houses: the house. Cells: the cell. Digits: the digit.
//	                It scores 1.0 if the cell is the last of the house.
//	naked single    Cells: the cell. Digits: the digit.
//	pointing,       Houses: the house in which the digit is confined to Cells.
//	claiming        Cover: the house that crosses it there, and loses the digit.
//	direct pointing As pointing, with Implied. Houses[1] is the box that is
//	                left with one place.
//	naked, hidden   Houses: the house. Cells and Digits: the set. A direct
//	and direct sets set has Implied.
//	fish            Houses: the base lines. Cover: the lines that lose the
//	                digit. Cells: the digit's places in the base lines.
//	wings           Cells: the pivot, then the two pincers. Digits: all three.
//	unique          Cells: the loop, in order. Digits: its pair. Surplus: the
//	rectangle, loop other candidates of the loop. Variant: the type, 1 to 4.
//	                Types 3 and 4 have their house in Houses; type 3 has Set.
//	BUG             Cells: the cells with a surplus. Surplus: the candidates
//	                without which each digit would stand twice in each house.
//	                Variant, Houses and Set: as for a loop.
//	type 4 of both  Set.Digits: the digit that Houses[0] confines to Set.Cells.
//	aligned         Cells: the two or three base cells. Exclusions: why each
//	exclusion       way to fill them that holds an eliminated candidate fails.
//	chains          Chain.
type Step struct {
	Technique Technique
	Score     Score

	Placement    Candidate   // its Digit is 0 if the step places nothing
	Eliminations []Candidate // by cell, then digit; empty for a placement

	Houses  []grid.House
	Cover   []grid.House
	Cells   []grid.Cell
	Digits  grid.DigitSet
	Variant int

	// Implied holds what the pattern of a direct technique rules out. That
	// leaves Placement as a hidden single, but the candidates are not removed.
	Implied []Candidate

	Surplus    []Candidate
	Set        Set
	Exclusions []Exclusion
	Chain      *Chain
}

// Places reports whether the step places a digit.
func (s Step) Places() bool { return s.Placement.Digit != 0 }

// A Set is the second pattern of a uniqueness step of type 3 or 4.
//
// In type 3 the cells with a surplus count as one more cell beside Cells. If
// the set is naked, together they hold only Digits; if it is hidden, Digits
// have no other place in the house.
type Set struct {
	Cells  []grid.Cell
	Digits grid.DigitSet
	Hidden bool
}

// An Exclusion is a way to fill the base cells of an aligned exclusion that
// cannot be.
type Exclusion struct {
	Digits []grid.Digit // one for each of the step's Cells

	// Repeats is true if two base cells that see each other get one digit.
	// Otherwise the cell Emptied, which sees them all, has no candidate left.
	Repeats bool
	Emptied grid.Cell
}

// A Chain is the evidence of a step that follows an assumption.
type Chain struct {
	Shape    Shape
	Length   int        // the count of nodes that sets the score, inner chains included
	House    grid.House // the house of a RegionShape
	Branches []Branch
}

// A Shape is the way in which the branches of a chain prove its conclusion.
type Shape uint8

// The shapes of a chain.
const (
	// CycleShape has one branch, from a true candidate back to itself. Its
	// nodes all hold as given, or all hold reversed, so a candidate that sees
	// both a true and a false node of its digit is eliminated.
	CycleShape Shape = iota + 1
	// ForcingShape has one branch, from an assumption to its opposite.
	ForcingShape
	// ContradictionShape has two branches from one assumption. The first ends
	// with a candidate true, and the second with the same candidate false.
	ContradictionShape
	// DoubleShape has two branches that end alike: one from a candidate true,
	// and one from the same candidate false.
	DoubleShape
	// CellShape has a branch from each candidate of a cell, all ending alike.
	CellShape
	// RegionShape has a branch from each place of a digit in a house, all
	// ending alike.
	RegionShape
)

// String returns the shape's stable lower-case name.
func (s Shape) String() string {
	return nameOf(s, "", "cycle", "forcing", "contradiction", "double", "cell", "region")
}

// A Branch is an assumption, then the nodes that lead from it to the last one.
// Each node comes after its parents.
type Branch []Node

// A Node says that a candidate is true or false, given the assumption of its
// branch.
type Node struct {
	Candidate
	True    bool
	Link    Link
	House   grid.House // the house of a HouseLink
	Parents []int      // the nodes that it follows from, as indexes in the branch

	// Inner is the deduction behind an InnerLink. It holds once the parents,
	// which are all false, are gone from the grid. If it is a placement, the
	// node is another candidate of that cell.
	Inner *Step
}

// A Link is the reason why a node follows from its parents.
type Link uint8

// The links of a chain.
const (
	// Assumed is the link of the first node of a branch.
	Assumed Link = iota
	// CellLink makes a node false because its cell holds another digit, or
	// true because its cell has no other candidate left.
	CellLink
	// HouseLink makes a node false because its digit stands elsewhere in the
	// house, or true because the digit has no other place left there.
	HouseLink
	// InnerLink makes a node false by a step of its own.
	InnerLink
)

// String returns the link's stable lower-case name.
func (l Link) String() string { return nameOf(l, "assumed", "cell", "house", "inner") }

func nameOf[T ~uint8](value T, names ...string) string {
	if int(value) >= len(names) {
		return ""
	}
	return names[value]
}
