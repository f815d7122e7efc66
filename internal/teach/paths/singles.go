package paths

import (
	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/solver/puzzle"
)

// Most turns of a path are singles, so they are played here without a search for moves.

// playSingles plays the techniques up to the naked single, and up to the hardest given,
// until there is no step of theirs: the hidden singles of boxes first, then those of other
// houses, the easy steps of cages, and the naked singles.
func (s *Solver) playSingles(hardest catalog.Technique) {
	f := &s.finder
	for hardest >= catalog.HiddenSingle && f.Empty.Any() {
		if !s.playHiddenSingles() && !s.playEasyCageMove(hardest) && (hardest < catalog.NakedSingle || !s.playNakedSingle()) {
			break
		}
	}
	f.Settle()
}

// A stock is what a run of singles knows of the digits that are still to be placed.
type stock struct {
	digits  puzzle.DigitSet
	lacking [puzzle.MaxSide + 1]board.Houses // the houses that lack each digit
}

// takeStock is due whenever the board has gained a digit other than by a single.
func (s *Solver) takeStock() {
	f := &s.finder
	s.stock.digits = f.Places.Digits()
	for d := range s.stock.digits.All() {
		s.stock.lacking[d] = f.Touched(f.Left(d))
	}
}

// playHiddenSingles plays those of the boxes, for each digit in turn, or else the first of
// any house. A true candidate is one once a house has no false place left for its digit.
func (s *Solver) playHiddenSingles() (found bool) {
	f := &s.finder
	// Their order shows only in the steps, and in what is pruned of the moves before them.
	together := f.Boxes
	if !f.Explain && len(s.moves) == 0 {
		together = f.AllHouses
	}
	var first puzzle.Digit
	var firstHouses board.Houses
	for d := range s.stock.digits.All() {
		places := f.Left(d)
		houses := s.stock.lacking[d] &^ f.Touched(places.Without(f.Truth().Of(d)))
		if houses&together != 0 {
			for c := range places.And(f.CellsOf(houses & together)).All() {
				s.playSingle(catalog.HiddenSingle, c, d)
			}
			found = true
		} else if firstHouses == 0 {
			first, firstHouses = d, houses
		}
	}
	if found || firstHouses == 0 {
		return found
	}
	s.playSingle(catalog.HiddenSingle, f.Left(first).And(f.CellsOf(firstHouses)).First(), first)
	return true
}

func (s *Solver) playEasyCageMove(hardest catalog.Technique) bool {
	f := &s.finder
	if len(f.Cages()) == 0 {
		return false
	}
	f.Settle()
	m := f.Easiest(catalog.CageLastCell, min(hardest, catalog.CageCombinations))
	if m != nil {
		s.play(m)
	}
	return m != nil
}

func (s *Solver) playNakedSingle() bool {
	f := &s.finder
	singles := f.Empty
	for d := range f.AllDigits.All() {
		singles = singles.Without(f.Left(d).Without(f.Truth().Of(d)))
	}
	if singles.Any() {
		s.playSingle(catalog.NakedSingle, singles.First(), f.Solution()[singles.First()])
	}
	return singles.Any()
}

func (s *Solver) playSingle(t catalog.Technique, c puzzle.Cell, d puzzle.Digit) {
	x := catalog.Candidate{Cell: c, Digit: d}
	s.turns = append(s.turns, turn{technique: t, placement: x, places: s.finder.Left(d)})
	s.finder.Fill(x)
	s.stock.lacking[d] &^= s.finder.HousesOf(c)
	if s.stock.lacking[d] == 0 {
		s.stock.digits &^= d.Set()
	}
}
