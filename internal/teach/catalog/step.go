package catalog

import (
	"slices"

	"example.com/ninefold/internal/engine/cellset"
	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// A Step is one deduction with its evidence. It either places a digit or
// eliminates candidates.
//
// The fields that [rating.Step] has too mean what they mean there. The
// catalogue adds this:
//
//	naked set        Houses: both houses, if the cells share two.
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
type Step struct {
	Technique Technique
	Score     rating.Score // 0 unless the rating found the step

	Placement    Candidate   // its Digit is 0 if the step places nothing
	Eliminations []Candidate // by cell, then digit; empty for a placement

	Houses     []grid.House
	Cover      []grid.House
	Cells      []grid.Cell
	Digits     grid.DigitSet
	Variant    int
	Implied    []Candidate
	Surplus    []Candidate
	Set        rating.Set
	Exclusions []rating.Exclusion
	Chain      *rating.Chain

	Fins   []grid.Cell
	Sets   []AlmostLockedSet
	Colors [][]Candidate
	Links  []Link
	Loop   bool
}

// An AlmostLockedSet is cells of one house with one digit more than they can
// hold. If they lose any digit, they hold all the others.
type AlmostLockedSet struct {
	House  grid.House
	Cells  []grid.Cell
	Digits grid.DigitSet
}

// A Node is a digit in one cell, or in a group of cells. It is true if one of
// the cells holds the digit.
type Node struct {
	Digit grid.Digit
	Cells []grid.Cell
}

// A Link is a strong link: if From is false, To is true. In a chain, To and the
// next link's From cannot both be true.
type Link struct {
	From, To Node
	Kind     LinkKind
	House    grid.House // of an InHouse link
	Set      int        // of an InSet or BesideSet link, as an index in [Step.Sets]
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
		return p.among(s.Cells, grid.AllDigits&^s.Digits)
	}
	return s.Surplus
}

// Moves returns a step in its compact form: the placement, "r3c4=7", or else
// the empty string; and the eliminations, each like "r3c4-7".
func (s *Step) Moves() (placement string, eliminations []string) {
	compact := func(x Candidate, sign string) string { return x.Cell.String() + sign + string('0'+rune(x.Digit)) }
	if s.Places() {
		placement = compact(s.Placement, "=")
	}
	eliminations = make([]string, len(s.Eliminations))
	for i, x := range s.Eliminations {
		eliminations[i] = compact(x, "-")
	}
	return placement, eliminations
}

// FromRating returns a step that the rater found, under the rating's name for it.
func FromRating(rated rating.Step) Step {
	s := Step{
		Technique: Of(rated.Technique), Score: rated.Score,
		Placement: rated.Placement, Eliminations: rated.Eliminations,
		Houses: rated.Houses, Cover: rated.Cover, Cells: rated.Cells, Digits: rated.Digits, Variant: rated.Variant,
		Implied: rated.Implied, Surplus: rated.Surplus, Set: rated.Set, Exclusions: rated.Exclusions, Chain: rated.Chain,
	}
	if s.Chain != nil {
		s.Links, s.Loop = linksOf(s.Chain), s.Chain.Shape == rating.CycleShape
	}
	return s
}

// linksOf returns the strong links of one of the rating's cycles or forcing
// chains. The rater's forcing chain starts and ends with the candidate that
// clashes with both ends of the links; or, if it places a digit, ends with that
// digit's last rival and the digit itself.
func linksOf(chain *rating.Chain) (links []Link) {
	nodes := chain.Branches[0]
	switch {
	case chain.Shape != rating.CycleShape && chain.Shape != rating.ForcingShape:
		return nil
	case nodes[0].True:
		nodes = nodes[1:]
	default:
		nodes = nodes[:len(nodes)-2]
	}
	for ; len(nodes) >= 2; nodes = nodes[2:] {
		link := Link{From: nodeAt(nodes[0].Candidate), To: nodeAt(nodes[1].Candidate)}
		if nodes[1].Link == rating.HouseLink {
			link.Kind, link.House = InHouse, nodes[1].House
		}
		links = append(links, link)
	}
	return links
}

// refit brings up to date the evidence that a pattern does not depend on, for a
// position with more or fewer candidates than the one that it was found in.
func (s *Step) refit(p *Position) {
	switch t := s.Technique; {
	case t == Pointing, t == Claiming, t.Family() == Fish && len(s.Fins) == 0:
		s.Cells = cellsOf(p.where(func(x Candidate) bool { return s.Digits.Has(x.Digit) && inAny(x.Cell, s.Houses...) }))
	case t == UniqueRectangle, t == HiddenRectangle, t == UniqueLoop:
		s.Surplus = p.among(slices.Sorted(slices.Values(s.Cells)), grid.AllDigits&^s.Digits)
	}
}

func nodeAt(x Candidate) Node { return Node{Digit: x.Digit, Cells: []grid.Cell{x.Cell}} }

func (n Node) first() Candidate { return at(n.Cells[0], n.Digit) }

func (n Node) grouped() bool { return len(n.Cells) > 1 }

func (n Node) equal(m Node) bool { return n.Digit == m.Digit && slices.Equal(n.Cells, m.Cells) }

func (n Node) candidates() (list []Candidate) {
	for _, c := range n.Cells {
		list = append(list, at(c, n.Digit))
	}
	return list
}

// rulesOut reports whether x is false if the node is true.
func (n Node) rulesOut(x Candidate) bool {
	return every(n.candidates(), func(y Candidate) bool { return clash(x, y) })
}

// clash reports whether two different candidates cannot both be true.
func clash(a, b Candidate) bool {
	return a.Cell == b.Cell && a.Digit != b.Digit || a.Digit == b.Digit && a.Cell.Sees(b.Cell)
}

// cellsOf returns the cells of the candidates, each once, in their order.
func cellsOf(list []Candidate) (cells []grid.Cell) {
	for _, x := range list {
		if !slices.Contains(cells, x.Cell) {
			cells = append(cells, x.Cell)
		}
	}
	return cells
}

func digitsOf(list []Candidate) (digits grid.DigitSet) {
	for _, x := range list {
		digits |= x.Digit.Set()
	}
	return digits
}

// inAny reports whether the cell is in any of the houses.
func inAny(c grid.Cell, houses ...grid.House) bool {
	return slices.ContainsFunc(houses, board.HousesOf(c).Has)
}

// shared returns the houses that hold all the cells.
func shared(cells ...grid.Cell) board.Houses { return board.Shared(cellset.Of(cells...)) }

// except returns the cells that are not among the others.
func except(cells []grid.Cell, others ...grid.Cell) []grid.Cell {
	return filter(cells, func(c grid.Cell) bool { return !slices.Contains(others, c) })
}

func filter[T any](list []T, test func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !test(item) })
}

func every[T any](list []T, test func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !test(item) })
}
