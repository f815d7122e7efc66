package logic

import (
	"slices"

	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// Refit returns the step as it stands in a position where its grounds hold,
// with all that its pattern eliminates there. That can be more than the rater
// takes: it removes one candidate by a skyscraper, and a player removes them all.
func Refit(p *rating.Position, s rating.Step) rating.Step {
	switch FamilyOf(s.Technique) {
	case Locking:
		s.Cells = Places(p, s.Houses[0], s.Digits)
	case Fish:
		s.Cells = nil
		for _, h := range s.Houses {
			s.Cells = append(s.Cells, Places(p, h, s.Digits)...)
		}
	case Loop:
		s.Surplus = Among(p, s.Cells, grid.AllDigits&^s.Digits)
	}
	switch test := victims(p, &s); {
	case test == nil:
	case indirect(s.Technique) != s.Technique:
		s.Implied = MarksOf(p).Where(test)
	case !s.Places():
		s.Eliminations = MarksOf(p).Where(test)
	}
	return s
}

// victims returns the test of whether a step's pattern eliminates a candidate,
// or nil if the step proves only its own conclusion.
func victims(p *rating.Position, s *rating.Step) func(rating.Candidate) bool {
	switch FamilyOf(s.Technique) {
	case Locking, Fish:
		return func(x rating.Candidate) bool {
			return s.Digits.Has(x.Digit) && In(x.Cell, s.Cover...) && !slices.Contains(s.Cells, x.Cell)
		}
	case NakedSet:
		return outside(s.Houses[0], s.Cells, s.Digits)
	case HiddenSet:
		return inside(s.Cells, s.Digits)
	case Wing:
		ends := Among(p, s.Cells, p.Candidates[s.Cells[1]]&p.Candidates[s.Cells[2]])
		return func(x rating.Candidate) bool { return clashesWithAll(x, ends) }
	case Loop, Grave:
		return deadlyVictims(s)
	case Chain:
		return chainVictims(p, s.Chain)
	default:
		return nil
	}
}

// outside tests for the digits in the rest of a house.
func outside(h grid.House, cells []grid.Cell, digits grid.DigitSet) func(rating.Candidate) bool {
	return func(x rating.Candidate) bool {
		return digits.Has(x.Digit) && In(x.Cell, h) && !slices.Contains(cells, x.Cell)
	}
}

// inside tests for the other digits of the cells.
func inside(cells []grid.Cell, digits grid.DigitSet) func(rating.Candidate) bool {
	return func(x rating.Candidate) bool { return !digits.Has(x.Digit) && slices.Contains(cells, x.Cell) }
}

func deadlyVictims(s *rating.Step) func(rating.Candidate) bool {
	roof := CellsOf(s.Surplus)
	switch {
	case s.Variant == Forced:
		return nil
	case s.Variant == 1:
		return inside(roof, DigitsOf(s.Surplus))
	case s.Variant == 2:
		return func(x rating.Candidate) bool { return clashesWithAll(x, s.Surplus) }
	case s.Variant == 3 && s.Set.Hidden:
		return inside(s.Set.Cells, s.Set.Digits)
	case s.Variant == 3:
		return outside(s.Houses[0], append(roof, s.Set.Cells...), s.Set.Digits)
	default:
		others := inside(roof, s.Set.Digits)
		return func(x rating.Candidate) bool { return others(x) && !slices.Contains(s.Surplus, x) }
	}
}

func chainVictims(p *rating.Position, chain *rating.Chain) func(rating.Candidate) bool {
	switch chain.Shape {
	case rating.CycleShape:
		return func(x rating.Candidate) bool {
			_, _, ok := Pincers(chain.Branches[0], x)
			return ok
		}
	case rating.ForcingShape:
		links := Links(chain)
		a, b := links[0].Candidate, links[len(links)-1].Candidate
		pair := RemotePair(p, links)
		return func(x rating.Candidate) bool {
			return Clash(x, a) && Clash(x, b) || pair.Has(x.Digit) && x.Cell.Sees(a.Cell) && x.Cell.Sees(b.Cell)
		}
	default:
		return nil
	}
}

// Links returns a forcing chain as players read it: from a false candidate to a
// true one, so that one of its two ends is true. It leaves out the candidate
// that clashes with both ends, which the rater's branch starts and ends with.
// If the chain places a digit, that is its first end, and the candidate left
// out is the digit's last rival.
func Links(chain *rating.Chain) rating.Branch {
	branch := chain.Branches[0]
	from := 0
	if branch[0].True {
		from = 1
	}
	links := slices.Clone(branch[from : len(branch)-2+from])
	links[0].Link, links[0].Parents = rating.Assumed, nil
	for i := 1; i < len(links); i++ {
		links[i].Parents = []int{i - 1}
	}
	return links
}

// RemotePair returns the two digits if a chain's cells are four or more, even
// in number, and all have just those candidates. Otherwise it returns none.
func RemotePair(p *rating.Position, links rating.Branch) grid.DigitSet {
	var cells []grid.Cell
	pair := p.Candidates[links[0].Cell]
	for _, n := range links {
		if p.Candidates[n.Cell] != pair {
			return 0
		}
		cells = append(cells, n.Cell)
	}
	if n := len(slices.Compact(cells)); pair.Len() != 2 || n < 4 || n%2 != 0 {
		return 0
	}
	return pair
}

// Pincers returns a true and a false node of a cycle that both clash with x, if
// x is not on the cycle. Exactly one of the two is true in the solution.
func Pincers(cycle rating.Branch, x rating.Candidate) (on, off rating.Candidate, ok bool) {
	for _, n := range cycle {
		switch {
		case n.Candidate == x:
			return on, off, false
		case !Clash(n.Candidate, x):
		case n.True:
			on = n.Candidate
		default:
			off = n.Candidate
		}
	}
	return on, off, on.Digit != 0 && off.Digit != 0
}

// Within returns the position in which the inner step of node i holds.
func Within(p *rating.Position, branch rating.Branch, i int) rating.Position {
	inner := *p
	for _, parent := range branch[i].Parents {
		inner.Candidates[branch[parent].Cell] &^= branch[parent].Digit.Set()
	}
	return inner
}
