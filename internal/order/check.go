package order

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// LeastEffort is that of a puzzle with one empty cell.
const LeastEffort = 6

// The scores of the three kinds of hidden single, which make up the easy band.
const (
	LastCellScore   rating.Score = 10
	boxSingleScore  rating.Score = 12
	lineSingleScore rating.Score = 15
)

// LastCellClues is the fewest clues of a puzzle rated 1.0. Each of its steps fills
// the last cell of a house, and only 21 of the 27 houses are independent.
const LastCellClues = grid.Cells - 21

var errTooFewClues = fmt.Errorf("no puzzle with fewer than %d clues has one solution", grid.FewestClues)

// Check refuses words that do not go together. The error is a *KeyError.
func (o *Order) Check() error {
	switch {
	case o.hasBesides && o.Needs == catalog.Unknown:
		return keyErrorf("besides", "besides goes with needs, which names the technique")
	case o.anyBand && len(o.Bands) > 0:
		return keyErrorf("band", "give the band any by itself: it includes %v", o.Bands[0])
	case o.Classic():
		return o.checkClues(grid.FewestClues, grid.Cells)
	}
	const notRated = "%s is defined only for classic puzzles, not for %v: use band or hardest"
	cells := 0
	for _, kind := range o.Kinds {
		cells = max(cells, kind.Side()*kind.Side())
		switch {
		case kind.IsClassic():
		case o.MinER > 0 || o.MaxER > 0:
			return keyErrorf("rating", notRated, "a rating on Sudoku Explainer's scale", kind)
		case o.MaxEffort > 0:
			return keyErrorf("effort", notRated, "effort", kind)
		case o.HasPattern():
			return keyErrorf("pattern", "a pattern is for classic puzzles, not for %v", kind)
		}
	}
	if o.AnyKind {
		cells = len(puzzle.Grid{})
	}
	return o.checkClues(0, cells)
}

func (o *Order) checkClues(fewest, cells int) error {
	tooFew := func(clues int) bool { return 0 < clues && clues < fewest }
	switch {
	case tooFew(o.MinClues), tooFew(o.MaxClues), o.NoClues && fewest > 0:
		return keyErrorf("clues", "clues %s: %w", o.cluesText(), errTooFewClues)
	case o.MinClues >= cells || o.MaxClues > cells:
		return keyErrorf("clues", "clues %s: a puzzle has at most %d", o.cluesText(), cells-1)
	}
	return nil
}

// checkPossible refuses a share that no puzzle can meet.
func (o *Order) checkPossible() error {
	for _, check := range []func() error{o.checkPattern, o.checkTechniques, o.checkKind} {
		if err := check(); err != nil {
			return err
		}
	}
	switch {
	case !o.Classic():
		return nil
	case o.MaxEffort > 0 && o.MaxEffort < LeastEffort:
		return fmt.Errorf("every puzzle takes %d seconds or more, and effort is given in seconds", LeastEffort)
	}
	return o.checkRating()
}

func (o *Order) checkPattern() error {
	if !o.HasPattern() {
		return nil
	}
	marks := o.Pattern.Grid()
	switch {
	case o.StrayClues(marks.Clues()) > 0:
		return fmt.Errorf("the pattern has %d clues, not %s", marks.Clues(), o.cluesText())
	case len(o.Symmetries) > 1:
		return errors.New("a pattern has a symmetry of its own, so it cannot go with a random one")
	case !marks.HasSymmetry(o.Placings()[0]):
		return fmt.Errorf("the pattern does not have the symmetry %v", o.Placings()[0])
	}
	return nil
}

func (o *Order) checkTechniques() error {
	if o.Needs == catalog.AvoidableRectangle {
		// The basics cannot tell the two ways to fill a deadly pattern apart, so they
		// never place a digit in one that is still open.
		return errors.New("no puzzle needs avoidable-rectangle: the basics alone never lead to one, " +
			"so order it as a technique that the path uses")
	}
	for _, technique := range o.SimpleTechniques {
		if o.MaxHardest != catalog.Unknown && technique > o.MaxHardest {
			return fmt.Errorf("%v comes after %v in the catalogue, so that cannot be the hardest", technique, o.MaxHardest)
		}
	}
	return nil
}

// simplePath returns the techniques that bound the simple path from below.
func (o *Order) simplePath() []catalog.Technique {
	return slices.Concat(o.SimpleTechniques, []catalog.Technique{o.Needs, o.MinHardest})
}

// Lowest returns a rating below which no classic puzzle meets the share.
func (o *Order) Lowest() rating.Score {
	lowest := o.MinER
	for _, technique := range o.Techniques {
		score, _ := technique.Range()
		lowest = max(lowest, score)
	}
	for _, technique := range o.simplePath() {
		lowest = max(lowest, lowestWith(technique))
	}
	return lowest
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

// Highest returns a rating above which no classic puzzle meets the share. The
// rater has all the basics, so it never needs more where those suffice.
func (o *Order) Highest() rating.Score {
	_, most := o.ratings()
	if !o.MaxHardest.Basic() {
		return most
	}
	highest := lineSingleScore
	for technique := catalog.HiddenSingle; technique <= o.MaxHardest; technique++ {
		if rated, ok := technique.Rated(); ok {
			_, score := rated.Range()
			highest = max(highest, score)
		}
	}
	return min(highest, most)
}

func (o *Order) checkRating() error {
	const cannotBe = "a puzzle that needs %v is rated %v or more, so it cannot be %s"
	adjective := strings.Replace(o.difficulty(), "rating", "rated", 1)
	for _, technique := range o.Techniques {
		if lowest, _ := technique.Range(); lowest > o.MaxER {
			return fmt.Errorf(cannotBe, technique, lowest, adjective)
		}
	}
	for _, technique := range o.simplePath() {
		if lowest := lowestWith(technique); lowest > o.MaxER {
			return fmt.Errorf(cannotBe, technique, lowest, adjective)
		}
	}
	mostClues := o.MaxClues
	if o.HasPattern() {
		mostClues = o.Pattern.Grid().Clues()
	}
	below, above := nearestScores(o.MinER)
	switch {
	case above == 0:
		return fmt.Errorf("no puzzle is %s: the highest rating is %v", adjective, below)
	case above > o.MaxER:
		return fmt.Errorf("no puzzle is %s: the nearest ratings are %v and %v", adjective, below, above)
	case o.Lowest() > o.Highest():
		return fmt.Errorf("a puzzle that needs nothing harder than %v is rated %v or less, and the order needs %v or more",
			o.MaxHardest, o.Highest(), o.Lowest())
	case o.MaxER < boxSingleScore && mostClues > 0 && mostClues < LastCellClues:
		return fmt.Errorf("a puzzle rated 1.0 has %d clues or more", LastCellClues)
	case o.MaxER < boxSingleScore && o.Minimal:
		return errors.New("a puzzle rated 1.0 has too many clues to be minimal")
	}
	return nil
}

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
		return s == LastCellScore || s == boxSingleScore || s == lineSingleScore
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
		return fmt.Errorf("the pattern has %d clues: %w", clues, errTooFewClues)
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
