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
	// others holds each digit's hidden singles outside the boxes, unless it has changed.
	var others [puzzle.MaxSide + 1]board.Cells
	changed, hasOthers := f.AllDigits, puzzle.DigitSet(0)
	play := func(t catalog.Technique, c puzzle.Cell, d puzzle.Digit) {
		x := catalog.Candidate{Cell: c, Digit: d}
		s.turns = append(s.turns, turn{technique: t, placement: x, rivals: f.Places.Of(d).Except(c)})
		changed |= f.Digits[c]
		f.Place(x)
	}
	for hardest >= catalog.HiddenSingle && f.Empty.Any() {
		for rest := changed; rest != 0; {
			d := board.Lowest(rest)
			var inBoxes board.Cells
			inBoxes, others[d] = s.hiddenSingles(d)
			changed, hasOthers = changed&^d.Set(), hasOthers&^d.Set()
			if others[d].Any() {
				hasOthers |= d.Set()
			}
			for c := range inBoxes.All() {
				play(catalog.HiddenSingle, c, d)
			}
			rest = changed >> d << d // the later digits
		}
		if changed != 0 {
			continue
		}
		if hasOthers != 0 {
			d := board.Lowest(hasOthers)
			play(catalog.HiddenSingle, others[d].First(), d)
		} else if m := s.easyCageMove(hardest); m != nil {
			changed |= m.Removed.Digits() | m.Placement.Digit.Set()
			s.play(m)
		} else if c, ok := s.nakedSingle(); ok && hardest >= catalog.NakedSingle {
			play(catalog.NakedSingle, c, board.Lowest(f.Digits[c]))
		} else {
			return
		}
	}
}

// hiddenSingles returns those of a digit in boxes, and in any houses. A true candidate is
// one once a house has no false place left for its digit.
func (s *Solver) hiddenSingles(d puzzle.Digit) (inBoxes, all board.Cells) {
	f := &s.finder
	places, truth := f.Places.Of(d), f.Truth().Of(d)
	unclear := f.Touched(places.Without(truth))
	for c := range places.And(truth).All() {
		if houses := f.HousesOf(c) &^ unclear; houses != 0 {
			all = all.With(c)
			if houses&f.Boxes != 0 {
				inBoxes = inBoxes.With(c)
			}
		}
	}
	return inBoxes, all
}

func (s *Solver) easyCageMove(hardest catalog.Technique) *catalog.Move {
	if len(s.finder.Cages()) == 0 {
		return nil
	}
	return s.finder.Easiest(catalog.CageLastCell, min(hardest, catalog.CageCombinations))
}

func (s *Solver) nakedSingle() (puzzle.Cell, bool) {
	for c := range s.finder.Empty.All() {
		if digits := s.finder.Digits[c]; digits&(digits-1) == 0 && digits != 0 {
			return c, true
		}
	}
	return 0, false
}

// hasClearHouse reports whether a house of a cell has none of its rivals.
func hasClearHouse(g *board.Geometry, c puzzle.Cell, rivals board.Cells) bool {
	for h := range g.HousesOf(c).All() {
		if !rivals.Meets(g.HouseSet(h)) {
			return true
		}
	}
	return false
}
