package catalog

import (
	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/solver/puzzle"
)

// A deadly pattern is cells whose digits could be rearranged without breaking a
// rule. A puzzle with one solution cannot end in one, unless a clue pins it down.
// So of the pattern's surplus, the candidates that it does not use, one is true.
// The four types of use are the same for rectangles, loops and the BUG.

// A deadly is a deadly pattern with its surplus.
type deadly struct {
	cells   board.Cells
	pair    puzzle.DigitSet // of a rectangle or loop
	roof    board.Cells     // the cells that have a surplus
	extra   puzzle.DigitSet // its digits
	surplus board.Marks
}

// loopOf returns the pattern of a pair of digits in some cells.
func (f *Finder) loopOf(cells board.Cells, pair puzzle.DigitSet) deadly {
	p := deadly{cells: cells, pair: pair, extra: f.DigitsIn(cells) &^ pair}
	for d := range p.extra.All() {
		p.surplus.Set(d, cells.And(f.Places.Of(d)))
		p.roof = p.roof.Or(p.surplus.Of(d))
	}
	return p
}

// beginDeadly starts a move that rests on the cells given having no other candidates.
func (f *Finder) beginDeadly(p *deadly, known board.Cells) *Move {
	m := f.begin(f.technique, p.cells.Len())
	m.Grounds.Add(f.AllDigits&^p.pair, known)
	if f.technique == BUG {
		m.Grounds.Add(f.AllDigits, f.Empty)
	}
	return m
}

func (f *Finder) reportDeadly(
	p *deadly, variant int, houses board.Houses, set board.Cells, digits puzzle.DigitSet,
) bool {
	return f.report(func(s *Step) {
		s.Variant, s.Cells, s.Digits, s.Surplus = variant, f.aroundLoop(p.cells), p.pair, p.surplus.List()
		s.Houses, s.Set = houses.List(), Set{Cells: set.List(), Digits: digits}
	})
}

// aroundLoop lists cells so that each sees the one before it, as far as that can be.
func (f *Finder) aroundLoop(cells board.Cells) (list []puzzle.Cell) {
	for next := cells; cells.Any(); {
		c := next.First()
		list, cells = append(list, c), cells.Except(c)
		next = cells.And(f.Peers(c))
		if inLine := next.And(f.CellsOf(f.HousesOf(c) & f.Lines)); inLine.Any() {
			next = inLine
		}
		if !next.Any() {
			next = cells
		}
	}
	return list
}

// useDeadly reports the uses of a pattern, by type.
func (f *Finder) useDeadly(p *deadly) bool {
	switch p.roof.Len() {
	case 0:
		return false
	case 1:
		return f.keepSurplus(p, 1, 0, 0)
	}
	if p.extra.Len() == 1 && f.oneExtraDigit(p) {
		return true
	}
	for d := range (f.DigitsIn(p.roof) &^ p.extra).All() {
		if h, ok := f.lockedIn(p.roof, d); ok && f.keepSurplus(p, 4, 1<<h, d) {
			return true
		}
	}
	for h := range f.Shared(p.roof).All() {
		if f.surplusInSet(p, h) {
			return true
		}
	}
	return false
}

// lockedIn returns a house whose only two places for a digit are the cells.
func (f *Finder) lockedIn(cells board.Cells, d puzzle.Digit) (puzzle.House, bool) {
	houses := f.pairs(d).houses & f.Shared(cells)
	return houses.First(), houses != 0 && cells.Within(f.Places.Of(d))
}

// keepSurplus is type 1, in which the one cell with a surplus must hold it, and
// type 4, in which one of two such cells holds a digit and so the other its surplus.
func (f *Finder) keepSurplus(p *deadly, variant int, house board.Houses, locked puzzle.Digit) bool {
	m := f.beginDeadly(p, p.cells.Without(p.roof))
	m.Reach.Add((f.DigitsIn(p.roof)|p.pair)&^locked.Set(), p.roof)
	m.Reach.Exclude(&p.surplus)
	if variant == 1 {
		return f.reportDeadly(p, variant, 0, board.Cells{}, 0)
	}
	if p.pair != 0 {
		m.Reach.Clear()
		m.Reach.Add(p.pair&^locked.Set(), p.roof)
	}
	m.Grounds.Add(locked.Set(), f.CellsOf(house))
	return f.reportDeadly(p, variant, house, p.roof, locked.Set())
}

// oneExtraDigit is type 2, which in a rectangle is type 5 unless the surplus is on one side.
func (f *Finder) oneExtraDigit(p *deadly) bool {
	variant := 2
	if f.technique == UniqueRectangle && f.Shared(p.roof)&f.Lines == 0 {
		variant = 5
	}
	f.beginDeadly(p, p.cells).Reach.Add(p.extra, f.Seen(p.roof))
	return f.reportDeadly(p, variant, 0, board.Cells{}, 0)
}

// surplusInSet is type 3, in which the surplus counts as one cell of a naked set.
func (f *Finder) surplusInSet(p *deadly, h puzzle.House) bool {
	var sets choice
	for i, c := range f.HouseCells(h) {
		if !p.roof.Has(c) {
			sets.items[i] = uint16(f.Digits[c])
		}
	}
	others := f.Empty.And(f.HouseSet(h)).Without(p.roof).Len()
	for n := max(1, p.extra.Len()-1); n < others; n++ {
		sets.most = n + 1
		found := sets.each(sets.fitting(1), n, 0, uint16(p.extra), func(chosen, things uint16) bool {
			cells, digits := f.cellsAt(h, chosen), puzzle.DigitSet(things)
			houses := f.Shared(cells.Or(p.roof))
			if houses.First() != h || digits.Len() != n+1 {
				return false
			}
			m := f.beginDeadly(p, p.cells)
			m.Reach.Add(digits, f.CellsOf(houses).Without(cells).Without(p.roof))
			m.Grounds.Add(f.AllDigits&^digits, cells)
			return f.reportDeadly(p, 3, houses, cells, digits)
		})
		if found {
			return true
		}
	}
	return false
}
