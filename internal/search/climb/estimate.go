package climb

import (
	"slices"

	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// The weights of an estimate.
const (
	strayWeight = 40 // of a clue too many or too few
	faultWeight = 4  // of a fault in a quad
	// Between patterns that are as near, a tighter position is less likely to be
	// broken open by something simpler.
	loosePerPoint = 8
)

// estimate guesses how far a puzzle is from the order, without rating it. It
// looks at the position in which singles and locked candidates run out. A
// promising puzzle has the clues and the pattern that the order needs.
func (c *Climber) estimate(p *dig.Candidate) (distance int, promising bool) {
	distance = strayWeight * c.goal.StrayClues(p.Puzzle.Clues())
	quad, high := c.goal.quad, c.goal.highRating != 0
	if quad == rating.Unknown && !high {
		return distance, distance == 0
	}
	stuck, _ := c.settle(&p.Puzzle)
	switch quad {
	case rating.Jellyfish:
		distance += faultWeight * stuck.fromJellyfish(&p.Solution)
	case rating.NakedQuad, rating.HiddenQuad:
		distance += faultWeight * stuck.fromQuad(&p.Solution, quad == rating.HiddenQuad)
	default:
		return distance + stuck.looseness(), false
	}
	return distance + stuck.looseness()/loosePerPoint, distance == 0 && !high
}

// LongChainRating is the rating from which [Climber.TooLoose] is worth asking.
const LongChainRating rating.Score = 74

// TooLoose reports, in a fraction of the time of a rating, that a puzzle is all
// but certain to rate below [LongChainRating]. That holds for six in seven random
// puzzles, and is wrong about one in a hundred of those that rate higher.
func (c *Climber) TooLoose(puzzle *grid.Grid) bool {
	const loosest = 240
	stuck, _ := c.settle(puzzle)
	return !slices.ContainsFunc(stuck[:], func(digits grid.DigitSet) bool { return digits.Len() > 1 }) ||
		stuck.looseness() >= loosest
}

// A position holds each cell's candidates; a solved cell has one.
type position [grid.Cells]grid.DigitSet

// settle returns the position in which singles and locked candidates run out, and
// whether they met no contradiction.
func (c *Climber) settle(puzzle *grid.Grid) (stuck position, ok bool) {
	ok = c.settler.Settle(puzzle, (*[grid.Cells]grid.DigitSet)(&stuck))
	return stuck, ok
}

// looseness counts the cells, and the digits of houses, with fewer than three
// options. Chains are made of those, so the fewer there are, the harder it gets.
func (p *position) looseness() int {
	loose := 0
	for _, digits := range p {
		if digits.Len() < 3 {
			loose += 2
		}
	}
	for house := range grid.House(grid.Houses) {
		var once, twice, thrice grid.DigitSet
		for _, cell := range house.Cells() {
			thrice |= twice & p[cell]
			twice |= once & p[cell]
			once |= p[cell]
		}
		loose += 9 - thrice.Len()
	}
	return loose - tightest
}

// tightest is below the looseness of any puzzle known.
const tightest = 80
