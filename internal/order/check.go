package order

import (
	"errors"
	"fmt"
	"strings"

	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// leastEffort is that of a puzzle with one empty cell.
const leastEffort = 6

// Check refuses an order that no puzzle can meet, where that can be known
// without a search.
func (o Order) Check() error {
	for _, check := range []func() error{o.Spec().Check, o.checkPattern, o.checkTechniques, o.checkRating} {
		if err := check(); err != nil {
			return err
		}
	}
	if o.MaxEffort > 0 && o.MaxEffort < leastEffort {
		return fmt.Errorf("every puzzle takes %d seconds or more, and effort is given in seconds", leastEffort)
	}
	return nil
}

func (o Order) checkPattern() error {
	if !o.HasPattern() {
		return nil
	}
	marks := o.Pattern.Grid()
	switch {
	case o.StrayClues(marks.Clues()) > 0:
		return fmt.Errorf("the pattern has %d clues, not %s", marks.Clues(), span(o.MinClues, o.MaxClues))
	case o.RandomSymmetry:
		return errors.New("a pattern has a symmetry of its own, so it cannot go with a random one")
	case !marks.HasSymmetry(o.Symmetry):
		return fmt.Errorf("the pattern does not have the symmetry %v", o.Symmetry)
	}
	return nil
}

func (o Order) checkTechniques() error {
	const cannotBe = "a puzzle that needs %v is rated %v or more, so it cannot be %s"
	if o.Needs == catalog.AvoidableRectangle {
		// The basics cannot tell the two ways to fill a deadly pattern apart, so they
		// never place a digit in one that is still open.
		return errors.New("no puzzle needs avoidable-rectangle: the basics alone never lead to one, " +
			"so order it as a technique that the path uses")
	}
	if lowest, _ := o.Technique.Range(); lowest > o.Max {
		return fmt.Errorf(cannotBe, o.Technique, lowest, o.adjective())
	}
	for _, technique := range []catalog.Technique{o.Uses, o.Needs} {
		if lowest := lowestWith(technique); lowest > o.Max {
			return fmt.Errorf(cannotBe, technique, lowest, o.adjective())
		}
	}
	return nil
}

// Lowest returns a rating below which no puzzle meets the order.
func (o Order) Lowest() rating.Score {
	lowest, _ := o.Technique.Range()
	return max(o.Min, lowest, lowestWith(o.Uses), lowestWith(o.Needs))
}

// lowestWith returns a rating below which no puzzle needs a technique of the
// catalogue. Hidden singles solve all that is easy, and the basics all that is
// rated below an X-wing.
func lowestWith(technique catalog.Technique) rating.Score {
	switch {
	case technique == catalog.Unknown, technique == catalog.HiddenSingle:
		return rating.MinScore
	case technique.Basic():
		lowest, _ := rating.Medium.Range()
		return lowest
	default:
		lowest, _ := rating.XWing.Range()
		return lowest
	}
}

func (o Order) checkRating() error {
	mostClues := o.MaxClues
	if o.HasPattern() {
		mostClues = o.Pattern.Grid().Clues()
	}
	below, above := nearestScores(o.Min)
	switch {
	case above == 0:
		return fmt.Errorf("no puzzle is %s: the highest rating is %v", o.adjective(), below)
	case above > o.Max:
		return fmt.Errorf("no puzzle is %s: the nearest ratings are %v and %v", o.adjective(), below, above)
	case o.Max < boxSingleScore && mostClues > 0 && mostClues < lastCellClues:
		return fmt.Errorf("a puzzle rated 1.0 has %d clues or more", lastCellClues)
	case o.Max < boxSingleScore && o.Minimal:
		return errors.New("a puzzle rated 1.0 has too many clues to be minimal")
	}
	return nil
}

func (o Order) adjective() string { return strings.Replace(o.difficulty(), "rating", "rated", 1) }

// nearestScores returns the highest score that a step can have below s, and
// the lowest from s up. One that does not exist is 0.
func nearestScores(s rating.Score) (below, above rating.Score) {
	for score := rating.MinScore; score <= rating.MaxScore; score++ {
		switch {
		case !occurs(score):
		case score < s:
			below = score
		default:
			return below, score
		}
	}
	return below, 0
}

func occurs(s rating.Score) bool {
	if s.Band() == rating.Easy {
		return s == lastCellScore || s == boxSingleScore || s == lineSingleScore
	}
	for _, technique := range rating.Techniques() {
		if lowest, highest := technique.Range(); lowest <= s && s <= highest {
			return true
		}
	}
	return false
}

// check refuses a pattern on which no puzzle has one solution.
func (p Pattern) check() error {
	marks := p.Grid()
	switch clues := marks.Clues(); {
	case clues < grid.FewestClues:
		return fmt.Errorf("the pattern has %d clues: %w", clues, dig.ErrTooFewClues)
	case clues == grid.Cells:
		return fmt.Errorf("the pattern marks every cell: write a blank as one of %s", patternBlanks)
	}
	for _, lines := range []struct {
		first grid.House
		name  string
	}{{first: grid.FirstRow, name: "rows"}, {first: grid.FirstColumn, name: "columns"}} {
		lastEmpty := -1
		for line := range 9 {
			if p.marksAny(lines.first + grid.House(line)) {
				continue
			}
			if lastEmpty >= 0 && lastEmpty/3 == line/3 {
				return fmt.Errorf("the pattern leaves %s %d and %d empty: they can trade places, so no solution is the only one",
					lines.name, lastEmpty+1, line+1)
			}
			lastEmpty = line
		}
	}
	return nil
}
