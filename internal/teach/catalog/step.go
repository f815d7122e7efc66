package catalog

import (
	"slices"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// A Step is one deduction with its evidence. It either places a digit or
// eliminates candidates.
//
// The fields that [rating.Step] has too mean what they mean there. The
// catalogue adds this:
//
//	naked set        Houses: all that the cells share.
//	common peer      Houses: the house. Cells: the digit's places in it.
//	fish             Fins: those of Cells that lie in no cover house, or in two
//	                 base houses.
//	rectangles       Variant: also 5 and 6. Types 4 and 6 and the hidden
//	                 rectangle have Set.Digits, the digit that Houses confine to
//	                 the rectangle.
//	chains           Links, and Loop if the last is weakly linked to the first.
//	                 So have the wings and one-digit patterns that are chains.
//	coloring         Colors: two for each cluster. Links: the strong links by
//	                 which each candidate got its color. Variant: 1 if the
//	                 victims clash with two colors, 2 if a color is false.
//	ALS-XZ, WXYZ,    Sets, in order. Links: one for each set, from the digit that
//	ALS chains       it loses to the one that it then holds. Loop: doubly linked.
//	death blossom    Cells: the stem. Sets and Links: the petals.
//	Sue de Coq       Houses: the line and the box. Cells: those in both. Sets:
//	                 the other cells of the line, then those of the box.
//	cages            Sum. Cells: the empty ones. Digits: one that the cage must hold.
//	rule of 45       Sum. Houses: those added up. Innies, Outies. Cells: the empty
//	                 ones among them, those that add to Sum.Left first.
//	leftovers        Houses: the lines. Cover: the regions. Innies, Outies. Cells:
//	                 the one of those two groups that the argument starts from.
//	hidden window    Window. Cells: where the digit is, or can be. Houses: the one
//	                 that confines the digit to the window, if any.
type Step struct {
	Technique Technique
	Score     rating.Score // 0 unless the rating found the step

	Placement    Candidate   // its Digit is 0 if the step places nothing
	Eliminations []Candidate // by cell, then digit; empty for a placement

	Houses     []puzzle.House
	Cover      []puzzle.House
	Cells      []puzzle.Cell
	Digits     puzzle.DigitSet
	Variant    int
	Implied    []Candidate
	Surplus    []Candidate
	Set        Set
	Exclusions []Exclusion
	Chain      *Chain

	Fins   []puzzle.Cell
	Sets   []AlmostLockedSet
	Colors [][]Candidate
	Links  []Link
	Loop   bool

	Sum            *Sum
	Innies, Outies []puzzle.Cell
	Window         []puzzle.Cell
}

// A Set is the second pattern of a uniqueness step: see [rating.Set].
type Set struct {
	Cells  []puzzle.Cell
	Digits puzzle.DigitSet
	Hidden bool
}

// An Exclusion is a way to fill some cells that cannot be: see [rating.Exclusion].
type Exclusion struct {
	Digits  []puzzle.Digit
	Repeats bool
	Emptied puzzle.Cell
}

// A Chain is the evidence of a step that follows an assumption: see [rating.Chain].
type Chain struct {
	Shape    rating.Shape
	Length   int
	House    puzzle.House
	Branches []Branch
}

// A Branch is an assumption, and then what follows from it, each after its parents.
type Branch []Inference

// An Inference says that a candidate is true or false, given the assumption of its branch.
type Inference struct {
	Candidate
	True    bool
	Reason  Reason
	House   puzzle.House // of ByHouse
	Parents []int        // the inferences that it follows from, as indexes in the branch
	Inner   *Step        // of ByInner: it holds once the parents, which are all false, are gone
}

// A Reason says why an inference follows from its parents.
type Reason uint8

// The reasons. All but the last are those of [rating.Link].
const (
	Assumed = Reason(rating.Assumed)
	ByCell  = Reason(rating.CellLink)
	ByHouse = Reason(rating.HouseLink)
	ByInner = Reason(rating.InnerLink)
	ByPeer  = ByInner + 1 // a peer that shares no house holds the digit
)

// String returns the reason's stable name.
func (r Reason) String() string { return [...]string{"assumed", "cell", "house", "inner", "peer"}[r] }

// Within returns the position and the inner step of inference i, as it stands there.
func (b Branch) Within(p *Position, i int) (*Position, *Step) {
	within, s := *p, *b[i].Inner
	for _, parent := range b[i].Parents {
		within.Remove(b[parent].Candidate)
	}
	s.refit(&within)
	return &within, &s
}

// An AlmostLockedSet is cells of one house with one digit more than they can
// hold. If they lose any digit, they hold all the others.
type AlmostLockedSet struct {
	House  puzzle.House
	Cells  []puzzle.Cell
	Digits puzzle.DigitSet
}

// A Node is a digit in one cell, or in a group of cells. It is true if one of
// the cells holds the digit.
type Node struct {
	Digit puzzle.Digit
	Cells []puzzle.Cell
}

// A Link is a strong link: if From is false, To is true. In a chain, To and the
// next link's From cannot both be true.
type Link struct {
	From, To Node
	Kind     LinkKind
	House    puzzle.House // of an InHouse link
	Set      int          // of an InSet or BesideSet link, as an index in [Step.Sets]
}

// A LinkKind is the reason why a link is strong.
type LinkKind uint8

// The kinds of strong link.
const (
	InCell  LinkKind = iota // the cell has only the two digits
	InHouse                 // the house has no other place for the digit
	InSet                   // an almost locked set cannot lose both digits

	// BesideSet joins a digit of an almost locked set to a candidate of a cell
	// outside it, whose other candidates the set rules out once it is locked.
	BesideSet
)

// String returns the kind's stable name: "cell", "house", "set" or "beside-set".
func (k LinkKind) String() string { return [...]string{"cell", "house", "set", "beside-set"}[k] }

// Places reports whether the step places a digit.
func (s *Step) Places() bool { return s.Placement.Digit != 0 }

// Extras returns the candidates that keep a deadly pattern from being complete, so
// that one of them is true. Other steps have none.
func (s *Step) Extras(p *Position) []Candidate {
	if s.Technique == AvoidableRectangle {
		return p.Among(s.Cells, p.AllDigits&^s.Digits)
	}
	return s.Surplus
}

// Moves returns a step in its compact form: the placement, "r3c4=7", or else
// the empty string; and the eliminations, each like "r3c4-7".
func (s *Step) Moves(r *puzzle.Rules) (placement string, eliminations []string) {
	compact := func(x Candidate, sign string) string {
		return r.CellName(x.Cell) + sign + string(puzzle.Symbol(x.Digit))
	}
	if s.Places() {
		placement = compact(s.Placement, "=")
	}
	eliminations = make([]string, len(s.Eliminations))
	for i, x := range s.Eliminations {
		eliminations[i] = compact(x, "-")
	}
	return placement, eliminations
}

// refit brings up to date the evidence that a pattern does not depend on, for a
// position with more or fewer candidates than the one that it was found in.
func (s *Step) refit(p *Position) {
	switch t := s.Technique; {
	case t == Pointing, t == Claiming, t.Family() == Fish && len(s.Fins) == 0:
		var base board.Cells
		for _, h := range s.Houses {
			base = base.Or(p.HouseSet(h))
		}
		s.Cells = p.Having(base.List(), s.Digits)
	case t == UniqueRectangle, t == HiddenRectangle, t == UniqueLoop:
		s.Surplus = p.Among(slices.Sorted(slices.Values(s.Cells)), p.AllDigits&^s.Digits)
	case s.Sum != nil:
		s.refitSum(p)
	}
}

// NodeAt returns the node of one candidate.
func NodeAt(x Candidate) Node { return Node{Digit: x.Digit, Cells: []puzzle.Cell{x.Cell}} }

// First returns the node's first candidate.
func (n Node) First() Candidate { return at(n.Cells[0], n.Digit) }

// Grouped reports whether the node has several cells.
func (n Node) Grouped() bool { return len(n.Cells) > 1 }

// Equal reports whether two nodes are the same.
func (n Node) Equal(m Node) bool { return n.Digit == m.Digit && slices.Equal(n.Cells, m.Cells) }

// Candidates returns the node's digit in each of its cells.
func (n Node) Candidates() []Candidate {
	return Map(n.Cells, func(c puzzle.Cell) Candidate { return at(c, n.Digit) })
}

// Filter returns the items that pass a test.
func Filter[T any](list []T, test func(T) bool) (passed []T) {
	for _, item := range list {
		if test(item) {
			passed = append(passed, item)
		}
	}
	return passed
}

// Map returns what a function makes of each item, or nil if there are none.
func Map[A, B any](list []A, convert func(A) B) (out []B) {
	out = slices.Grow(out, len(list))
	for _, item := range list {
		out = append(out, convert(item))
	}
	return out
}
