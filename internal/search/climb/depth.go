package climb

import (
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/internal/search/screen"
	"example.com/ninefold/rating"
)

// A prospect is a proper puzzle that has been screened.
type prospect struct {
	dig.Candidate
	survivors screen.Survivors
	depth     int // see depthOf
	faults    int // of the climb's tridagon
	hold      int // see holdOf; its parent's, until it is tested
	promise   int // the depth and the hold, less the faults and what the puzzle lacks for the order
	isTested  bool
	isWanted  bool // it is new, and has the order's number of clues
}

// deepRating is the rating from which puzzles lie in small groups, far apart.
const deepRating rating.Score = 108

// pastTrial is the least depth of a puzzle that trial and error cannot solve.
const pastTrial = 200

// depthOf turns the screen's counts into one number that grows with the rating.
// Once trial and error fails, what tells is how little grip it has. The weights
// suit puzzles rated 10.0 to 11.9.
func depthOf(candidate *dig.Candidate, s screen.Survivors) int {
	if s.Last == 0 {
		return min(s.First, pastTrial-1)
	}
	grip := screen.MeasureGrip(&candidate.Puzzle, &candidate.Solution)
	return pastTrial + max(0, 150+(4*s.Last-3*grip.Pairs-grip.Removed-100)/6)
}

// usualDepths holds the depth from which a fair share of puzzles reach a rating.
var usualDepths = []struct {
	rating rating.Score
	depth  int
}{
	{rating: rareRating, depth: 30},
	{rating: 90, depth: 45},
	{rating: 91, depth: 60},
	{rating: 92, depth: 80},
	{rating: 93, depth: 100},
	{rating: 94, depth: 115},
	{rating: 95, depth: 130},
	{rating: 97, depth: 145},
	{rating: 101, depth: pastTrial},
	{rating: 105, depth: 305},
	{rating: deepRating, depth: 320},
}

func usualDepth(score rating.Score) (depth int) {
	for _, usual := range usualDepths {
		if usual.rating <= score {
			depth = usual.depth
		}
	}
	return depth
}

// deepest returns the depth beyond which puzzles are too hard for the order.
func (g *goal) deepest() int {
	const margin = 2 // in tenths of a rating
	if g.MaxER+margin >= usualDepths[len(usualDepths)-1].rating {
		return infinite
	}
	return usualDepth(g.MaxER + margin)
}

func (c *Climber) prospect(candidate *dig.Candidate, survivors screen.Survivors) prospect {
	const perStrayClue, perFault, gripWork = 15, 5, 200
	p := prospect{Candidate: *candidate, survivors: survivors, depth: depthOf(candidate, survivors)}
	p.faults = c.tridagonFaults(&p.Puzzle)
	p.promise = p.depth - 2*max(0, p.depth-c.goal.deepest()) -
		perStrayClue*c.goal.StrayClues(p.Puzzle.Clues()) - perFault*p.faults
	switch {
	case p.depth >= pastTrial:
		c.result.Work += gripWork
	case c.hasTridagon(): // Here the depth says little, and a tight position around a clean tridagon says more.
		stuck, _ := c.settle(&p.Puzzle)
		p.promise -= perFault*p.faults + stuck.looseness()/2
	}
	return p
}
