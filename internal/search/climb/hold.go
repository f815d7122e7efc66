package climb

import (
	"example.com/ninefold/internal/search/screen"
	"example.com/ninefold/rating"
)

// From nestedRating on, depth no longer tells puzzles apart, and a climb goes by
// their hold: how long they stand up to the screen's deeper trial. That is too slow
// for every neighbour. So a puzzle is taken to have its parent's hold until it is
// the most promising, and only then tested.
const nestedRating rating.Score = 112

const (
	testedDepth   = 300 // below which a puzzle has no hold
	promisingHold = 90  // from which a climb is worth a long search
)

// holdOf turns a resistance into one number. It is about 100 at ER 11.1, and 170 at 11.3.
func holdOf(r screen.Resistance, falseCandidates int) int {
	const mostRefuted, perRefuted, perRound, ifStuck = 60, 2, 20, 100
	hold := perRefuted*max(0, mostRefuted-r.Refuted) + perRound*(r.Left[0]+r.Left[1]+r.Left[2])/falseCandidates
	if r.Stuck {
		hold += ifStuck
	}
	return hold
}

// usualHold returns the hold from which a fair share of puzzles reach a rating.
func usualHold(score rating.Score) int {
	if score == nestedRating {
		return 120
	}
	return 160
}

func (c *Climber) goesByHold(p *prospect) bool {
	return c.goal.highRating >= nestedRating && p.depth >= testedDepth
}

// takeParent removes from the frontier the most promising puzzle that is not yet
// expanded. Many get stuck in one position, and have much the same neighbours, so it
// passes over all but the first few of those, unless there is no other.
func (c *Climber) takeParent(f *frontier) prospect {
	const resistanceWork, mostVisits = 1500, 4
	for {
		p := takeBest(&f.unexpanded)
		if !c.goesByHold(&p) {
			return p
		}
		stuck, _ := c.settle(&p.Puzzle)
		if p.isTested {
			f.visits[stuck]++
			if f.visits[stuck] <= mostVisits || len(f.unexpanded) == 0 {
				return p
			}
			continue
		}
		hold, known := f.holds[stuck]
		if !known {
			hold = holdOf(screen.MeasureResistance(&p.Puzzle, &p.Solution), p.survivors.Last)
			f.holds[stuck] = hold
			c.result.Work += resistanceWork
		}
		p.setHold(hold)
		p.isTested = true
		f.unexpanded = append(f.unexpanded, p)
		if p.isWanted && hold >= usualHold(c.goal.highRating) {
			f.unrated = append(f.unrated, p)
		}
	}
}

// handDown gives a parent's hold to its neighbours.
func (c *Climber) handDown(parent *prospect, neighbours []prospect) {
	for i := range neighbours {
		if c.goesByHold(&neighbours[i]) {
			neighbours[i].setHold(parent.hold)
		}
	}
}

func (p *prospect) setHold(hold int) { p.promise, p.hold = p.promise-p.hold+hold, hold }
