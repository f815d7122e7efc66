package logic

import (
	"iter"
	"slices"

	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// Forced is the variant of a unique rectangle or loop that is none of the four
// types, such as a hidden rectangle: the candidate that it eliminates would
// leave singles that fill the loop with its pair.
const Forced = 0

// loopUses yields the uses of every rectangle, or else of every longer loop:
// first the four types, and then those that x would force.
func loopUses(p *rating.Position, x rating.Candidate, rectangles bool) iter.Seq[rating.Step] {
	var bare []rating.Step
	for digits := range choose(slices.Collect(grid.AllDigits.All()), 2) {
		pair := digits[0].Set() | digits[1].Set()
		for _, cells := range loops(p, pair, rectangles) {
			surplus := Among(p, cells, grid.AllDigits&^pair)
			bare = append(bare, rating.Step{Cells: cells, Digits: pair, Surplus: surplus})
		}
	}
	return func(yield func(rating.Step) bool) {
		for _, s := range bare {
			for _, use := range deadlyUses(p, s) {
				if !yield(use) {
					return
				}
			}
		}
		for _, s := range bare {
			if s.Eliminations = []rating.Candidate{x}; Forces(p, &s, x) != nil && !yield(s) {
				return
			}
		}
	}
}

// maxLoopSearch bounds the cells that the search for one pair's loops visits.
// Only a nearly empty grid comes close.
const maxLoopSearch = 50_000

// loops returns the loops of cells that have both digits, with one odd and one
// even cell in each house that they touch.
func loops(p *rating.Position, pair grid.DigitSet, rectangles bool) (found [][]grid.Cell) {
	budget := maxLoopSearch
	var walk func(path []grid.Cell, even, odd uint32)
	walk = func(path []grid.Cell, even, odd uint32) {
		last := path[len(path)-1]
		if even == odd {
			if len(path) == 4 == rectangles && last.Sees(path[0]) && path[1] < last {
				found = append(found, slices.Clone(path))
			}
			return
		}
		if budget--; budget < 0 || rectangles && len(path) == 4 {
			return
		}
		for c := path[0] + 1; c < grid.Cells; c++ {
			if p.Candidates[c]&pair == pair && c.Sees(last) && odd&houseBits(c) == 0 && !slices.Contains(path, c) {
				walk(append(path, c), odd|houseBits(c), even)
			}
		}
	}
	for c := range grid.Cell(grid.Cells) {
		if p.Candidates[c]&pair == pair {
			walk([]grid.Cell{c}, houseBits(c), 0)
		}
	}
	return found
}

func houseBits(c grid.Cell) (set uint32) {
	for _, h := range c.Houses() {
		set |= 1 << h
	}
	return set
}

// Forces returns the singles by which x, if true, would leave a loop with none
// of its surplus. The list starts with x, and is nil if there are no such singles.
func Forces(p *rating.Position, s *rating.Step, x rating.Candidate) []rating.Step {
	if slices.Contains(s.Surplus, x) {
		return nil
	}
	after, steps := *p, []rating.Step{{Placement: x}}
	for {
		after.Apply(steps[len(steps)-1])
		if !slices.ContainsFunc(s.Surplus, MarksOf(&after).Has) {
			return steps
		}
		single, ok := firstSingle(&after, Among(&after, s.Cells, s.Digits))
		if !ok {
			return nil
		}
		steps = append(steps, single)
	}
}

func firstSingle(p *rating.Position, list []rating.Candidate) (rating.Step, bool) {
	for _, x := range list {
		for _, rule := range Rules(p, x) {
			if len(rule.Options) == 1 {
				return rule.Single(x), true
			}
		}
	}
	return rating.Step{}, false
}

// deadlyUses returns the four types of use of a loop or a BUG, of whose surplus
// one candidate is true. They may eliminate nothing.
func deadlyUses(p *rating.Position, s rating.Step) (found []rating.Step) {
	use := func(variant int, set rating.Set, houses ...grid.House) {
		s.Variant, s.Set, s.Houses = variant, set, houses
		found = append(found, s)
	}
	roof, extra := CellsOf(s.Surplus), DigitsOf(s.Surplus)
	switch {
	case len(roof) == 0:
		return nil
	case len(roof) == 1:
		use(1, rating.Set{})
		return found
	case extra.Len() == 1:
		use(2, rating.Set{})
	}
	for _, h := range Shared(roof...) {
		for d := range (digitsIn(p, roof) &^ extra).All() {
			if len(roof) == 2 && len(Except(Places(p, h, d.Set()), roof...)) == 0 {
				use(4, rating.Set{Cells: roof, Digits: d.Set()}, h)
			}
		}
		others := Except(Places(p, h, grid.AllDigits), roof...)
		for n := 1; n < len(others); n++ {
			for cells := range choose(others, n) {
				if digits := digitsIn(p, cells) | extra; digits.Len() == n+1 {
					use(3, rating.Set{Cells: cells, Digits: digits}, h)
				}
				confined := (digitsIn(p, cells) | s.Digits) &^ extra &^ digitsIn(p, Except(others, cells...))
				if s.Digits != 0 && len(roof) == 2 && confined&s.Digits == s.Digits && confined.Len() == n+1 {
					use(3, rating.Set{Cells: cells, Digits: confined, Hidden: true}, h)
				}
			}
		}
	}
	return found
}
