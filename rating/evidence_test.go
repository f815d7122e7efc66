package rating_test

import (
	"errors"
	"fmt"
	"slices"

	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// This file checks that a step's evidence proves its conclusion, from the rules
// alone. It shares no code with the finders, and does not know the solution.

type candidate = rating.Candidate

func has(p *rating.Position, c candidate) bool { return p.Candidates[c.Cell].Has(c.Digit) }

func rivals(a, b candidate) bool {
	return a.Cell == b.Cell && a.Digit != b.Digit || a.Digit == b.Digit && a.Cell.Sees(b.Cell)
}

// optionsOf returns the candidates of the digits in the cells.
func optionsOf(p *rating.Position, cells []grid.Cell, digits grid.DigitSet) (all []candidate) {
	for _, c := range cells {
		for d := range (p.Candidates[c] & digits).All() {
			all = append(all, candidate{Cell: c, Digit: d})
		}
	}
	return all
}

func cellsOf(h grid.House) []grid.Cell {
	cells := h.Cells()
	return cells[:]
}

func inCell(p *rating.Position, c grid.Cell) []candidate {
	return optionsOf(p, []grid.Cell{c}, grid.AllDigits)
}

func inHouse(p *rating.Position, h grid.House, d grid.Digit) []candidate {
	return optionsOf(p, cellsOf(h), d.Set())
}

// canChoose reports whether one candidate can be added from each group, with no
// two of them rivals.
func canChoose(groups [][]candidate, chosen ...candidate) bool {
	if len(groups) == 0 {
		return true
	}
	for _, c := range groups[0] {
		clash := slices.ContainsFunc(chosen, func(other candidate) bool { return rivals(c, other) })
		if !clash && canChoose(groups[1:], append(slices.Clip(chosen), c)...) {
			return true
		}
	}
	return false
}

// checkEvidence returns an error unless the step is proved in the position.
func checkEvidence(p *rating.Position, s *rating.Step) error {
	refuted := s.Eliminations
	if s.Places() {
		refuted = []candidate{s.Placement}
	}
	missing := slices.ContainsFunc(refuted, func(c candidate) bool { return !has(p, c) })
	if len(refuted) == 0 || s.Places() && len(s.Eliminations) > 0 || missing {
		return errors.New("it must either place a candidate or eliminate some")
	}
	if s.Chain != nil {
		return checkChain(p, s)
	}
	groups := premises(p, s)
	for _, c := range slices.Concat(s.Eliminations, s.Implied) {
		if canChoose(groups, c) {
			return fmt.Errorf("%v is not refuted", c)
		}
	}
	if s.Places() {
		left := inCell(p, s.Placement.Cell)
		if s.Technique != rating.NakedSingle {
			left = inHouse(p, s.Houses[len(s.Houses)-1], s.Placement.Digit)
		}
		left = slices.DeleteFunc(left, func(c candidate) bool { return slices.Contains(s.Implied, c) })
		if !slices.Equal(left, refuted) {
			return fmt.Errorf("%v are left", left)
		}
	}
	if s.Variant != 0 {
		return checkDeadly(p, s)
	}
	return checkExclusions(p, s)
}

// premises returns groups of candidates, each with a true one, that the
// evidence of a pattern names.
func premises(p *rating.Position, s *rating.Step) (groups [][]candidate) {
	cells := func(cells []grid.Cell) {
		for _, c := range cells {
			groups = append(groups, inCell(p, c))
		}
	}
	places := func(houses []grid.House, digits grid.DigitSet) {
		for _, h := range houses {
			for d := range digits.All() {
				groups = append(groups, inHouse(p, h, d))
			}
		}
	}
	switch s.Technique {
	case rating.NakedPair, rating.NakedTriplet, rating.NakedQuad, rating.XYWing, rating.XYZWing:
		cells(s.Cells)
	case rating.AlignedPairExclusion, rating.AlignedTripletExclusion:
		var emptied []grid.Cell
		for _, e := range s.Exclusions {
			if !e.Repeats && !slices.Contains(emptied, e.Emptied) {
				emptied = append(emptied, e.Emptied)
			}
		}
		cells(slices.Concat(s.Cells, emptied))
	case rating.UniqueRectangle, rating.UniqueLoop, rating.BUG:
		groups = append(groups, s.Surplus)
		if s.Variant == 4 || s.Set.Hidden {
			places(s.Houses, s.Set.Digits)
		} else {
			cells(s.Set.Cells)
		}
	case rating.DirectPointing:
		places(s.Houses[:1], s.Digits)
	default:
		places(s.Houses, s.Digits)
	}
	return groups
}

// checkDeadly checks that without the surplus, the pattern's cells would have
// two candidates each, and each digit no place or two among them in each house.
func checkDeadly(p *rating.Position, s *rating.Step) error {
	var rest rating.Position
	for c := range grid.Cell(grid.Cells) {
		if s.Technique == rating.BUG || slices.Contains(s.Cells, c) {
			rest.Candidates[c] = p.Candidates[c]
		}
	}
	rest.Apply(rating.Step{Eliminations: s.Surplus})
	for c, digits := range rest.Candidates {
		if digits != 0 && digits.Len() != 2 {
			return fmt.Errorf("%v is not left with a pair", grid.Cell(c))
		}
	}
	for h := range grid.House(grid.Houses) {
		for d := range grid.AllDigits.All() {
			if n := len(inHouse(&rest, h, d)); n != 0 && n != 2 {
				return fmt.Errorf("%d is left with %d places in %v", d, n, h)
			}
		}
	}
	return nil
}

func checkExclusions(p *rating.Position, s *rating.Step) error {
	for _, e := range s.Exclusions {
		var way [][]candidate
		for i, d := range e.Digits {
			way = append(way, []candidate{{Cell: s.Cells[i], Digit: d}})
		}
		if !e.Repeats {
			way = append(way, inCell(p, e.Emptied))
		}
		if canChoose(way) {
			return fmt.Errorf("%v does not fail", e)
		}
	}
	return nil
}

type literal struct {
	candidate
	holds bool
}

func literalOf(n rating.Node) literal { return literal{n.Candidate, n.True} }
func (l literal) opposite() literal   { return literal{l.candidate, !l.holds} }

func checkChain(p *rating.Position, s *rating.Step) error {
	var starts, ends []literal
	var assumed []candidate // true
	for _, branch := range s.Chain.Branches {
		for i := range branch {
			if err := checkLink(p, branch, i); err != nil {
				return fmt.Errorf("node %d, %v: %w", i, branch[i].Candidate, err)
			}
		}
		starts, ends = append(starts, literalOf(branch[0])), append(ends, literalOf(branch[len(branch)-1]))
		if branch[0].True {
			assumed = append(assumed, branch[0].Candidate)
		}
	}
	proves := literal{s.Placement, true}
	if !s.Places() {
		proves = literal{s.Eliminations[0], false}
	}
	agree := len(s.Eliminations) <= 1 && !slices.ContainsFunc(ends, func(l literal) bool { return l != proves })
	var sound bool
	switch s.Chain.Shape {
	case rating.CycleShape:
		sound = starts[0] == ends[0] && cycleRefutes(s.Chain.Branches[0], s.Eliminations)
	case rating.ForcingShape:
		sound = agree && starts[0] == proves.opposite()
	case rating.ContradictionShape:
		clashes := ends[0].holds && ends[1] == ends[0].opposite()
		sound = clashes && starts[0] == proves.opposite() && starts[1] == starts[0]
	case rating.DoubleShape:
		sound = agree && starts[1] == starts[0].opposite()
	case rating.CellShape:
		sound = agree && slices.Equal(assumed, inCell(p, starts[0].Cell))
	case rating.RegionShape:
		sound = agree && slices.Equal(assumed, inHouse(p, s.Chain.House, starts[0].Digit))
	}
	if !sound {
		return fmt.Errorf("branches from %v to %v are no %v", starts, ends, s.Chain.Shape)
	}
	return nil
}

func cycleRefutes(cycle rating.Branch, eliminations []candidate) bool {
	for _, e := range eliminations {
		for _, holds := range []bool{true, false} {
			sees := func(n rating.Node) bool { return n.True == holds && rivals(e, n.Candidate) }
			if !slices.ContainsFunc(cycle, sees) {
				return false
			}
		}
	}
	return len(eliminations) > 0
}

// checkLink checks that node i follows from its parents alone.
func checkLink(p *rating.Position, branch rating.Branch, i int) error {
	n := branch[i]
	inOrder := n.Link == rating.Assumed && len(n.Parents) == 0
	if i > 0 {
		inOrder = n.Link != rating.Assumed && len(n.Parents) > 0 && slices.Max(n.Parents) < i
	}
	if !has(p, n.Candidate) || !inOrder {
		return errors.New("it is out of place")
	}
	if i == 0 {
		return nil
	}
	after := *p
	for _, parent := range n.Parents {
		if !branch[parent].True {
			after.Candidates[branch[parent].Cell] &^= branch[parent].Digit.Set()
		}
	}
	if n.Link == rating.InnerLink {
		displaced := n.Inner.Places() && rivals(n.Inner.Placement, n.Candidate)
		if n.True || !slices.Contains(n.Inner.Eliminations, n.Candidate) && !displaced {
			return errors.New("the inner step does not eliminate it")
		}
		return checkEvidence(&after, n.Inner)
	}
	options := inCell(&after, n.Cell)
	if n.Link == rating.HouseLink {
		options = inHouse(&after, n.House, n.Digit)
	}
	parent := branch[n.Parents[0]]
	holds := slices.Equal(options, []candidate{n.Candidate})
	if !n.True {
		holds = parent.True && parent.Candidate != n.Candidate &&
			slices.Contains(options, parent.Candidate) && slices.Contains(options, n.Candidate)
	}
	if !holds {
		return fmt.Errorf("its %v link does not hold", n.Link)
	}
	return nil
}
