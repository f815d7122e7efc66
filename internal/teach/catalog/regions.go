package catalog

import (
	"cmp"
	"slices"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// Some lines hold each digit as often as so many regions do. Take away the cells that
// the two have in common, and the rest still match: the innies, which are in the lines
// only, hold the same digits as the outies, which are in the regions only.
//
// In a windoku, the rows through a band of windows hold each digit once more often than
// those windows do, so their other cells hold each digit once: they are a hidden window.
// So are those of the columns, and then the cells that are in no window of either sort.

var _ = define(entry{family: Regions, band: rating.Hard, rules: []puzzle.Rule{puzzle.Jigsaw}}, entries{
	LawOfLeftovers: {
		id:   "law-of-leftovers",
		name: "Law of leftovers",
		lesson: "Some rows or columns hold the same digits as so many regions. So the cells of the lines that those " +
			"regions miss, the innies, hold the same digits as the cells by which the regions stick out, the outies. A " +
			"digit that one group cannot have, the other cannot have either.",
		find: (*Finder).lawOfLeftovers,
	},
})

var _ = define(entry{family: Regions, rules: []puzzle.Rule{puzzle.Windoku}}, entries{
	HiddenWindow: {
		id:   "hidden-window",
		name: "Hidden window",
		band: rating.Medium,
		lesson: "The rows through a band of windows hold each digit once more than those windows do. So their other " +
			"cells hold each digit once, like a window. So do those of the columns, and then the cells that are left. " +
			"No digit repeats in such a hidden window, and none is missing.",
		find: byWindow((*Finder).hiddenWindow),
	},
	WindowLocking: {
		id:   "hidden-window-locking",
		name: "Locked by a hidden window",
		band: rating.Hard,
		lesson: "A hidden window holds each digit once, so it points and claims like a box. No cell that sees all its " +
			"places for a digit can hold that digit. And if a row, column or box has a digit only inside it, the rest " +
			"of the hidden window loses the digit.",
		find: byWindow((*Finder).windowLocking),
	},
})

// The variants of a step by the law of leftovers.
const (
	LeftoverLacks = 1 // one group cannot have some digits, so the other loses them
	LeftoverHolds = 2 // one group has a digit, so the other needs it
)

// A leftover is a run of lines, and as many regions that nearly match them.
type leftover struct {
	lines, regions board.Houses
	innies, outies board.Cells
}

// findLeftovers returns those that have no more innies than two thirds of a house, from
// the smallest.
func (f *Finder) findLeftovers() []leftover {
	all := make([]leftover, 0, f.Side())
	for n := 1; n < f.Side(); n++ {
		for _, direction := range [...]board.Houses{f.Rows, f.Columns} {
			for lines := board.Houses(1<<n-1) << direction.First(); lines&^direction == 0; lines <<= 1 {
				l, cells := leftover{lines: lines}, f.CellsOf(lines)
				for h := range f.Boxes.All() {
					if 2*f.HouseSet(h).And(cells).Len() > f.Side() {
						l.regions |= 1 << h
					}
				}
				covered := f.CellsOf(l.regions)
				l.innies, l.outies = cells.Without(covered), covered.Without(cells)
				mirrors := func(other leftover) bool { return other.innies == l.outies && other.outies == l.innies }
				if l.regions.Len() == n && l.innies.Any() && 3*l.innies.Len() <= 2*f.Side() && !slices.ContainsFunc(all, mirrors) {
					all = append(all, l)
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b leftover) int { return cmp.Compare(a.innies.Len(), b.innies.Len()) })
	return all
}

func (f *Finder) lawOfLeftovers() bool {
	if f.leftovers == nil {
		f.leftovers = f.findLeftovers()
	}
	for i := range f.leftovers {
		if l := &f.leftovers[i]; f.matchLeftovers(l, l.innies, l.outies) || f.matchLeftovers(l, l.outies, l.innies) {
			return true
		}
	}
	return false
}

// held returns the digits that stand in some cells.
func (f *Finder) held(cells board.Cells) (digits puzzle.DigitSet) {
	for c := range cells.Without(f.Empty).All() {
		digits |= f.Grid[c].Set()
	}
	return digits
}

// matchLeftovers reports what one group of a leftover says about the other.
func (f *Finder) matchLeftovers(l *leftover, one, other board.Cells) bool {
	report := func(variant int, digits puzzle.DigitSet) bool {
		return f.report(func(s *Step) {
			s.Houses, s.Cover, s.Innies, s.Outies = l.lines.List(), l.regions.List(), l.innies.List(), l.outies.List()
			s.Variant, s.Cells, s.Digits = variant, one.List(), digits
		})
	}
	if lacking := f.DigitsIn(other) &^ f.DigitsIn(one) &^ f.held(one); lacking != 0 {
		m := f.begin(LawOfLeftovers, one.Len())
		m.Reach.Add(lacking, other)
		m.Grounds.Add(lacking, one)
		if report(LeftoverLacks, lacking) {
			return true
		}
	}
	for d := range (f.held(one) &^ f.held(other) & f.DigitsIn(other)).All() {
		m := f.begin(LawOfLeftovers, one.Len())
		f.needs(m, d, other)
		if report(LeftoverHolds, d.Set()) {
			return true
		}
	}
	return false
}

// needs fills in a move for some cells of which one holds a digit. If they have just one
// place for it, that loses its other candidates.
func (f *Finder) needs(m *Move, d puzzle.Digit, cells board.Cells) {
	places := cells.And(f.Places.Of(d))
	if places.Len() == 1 {
		m.Reach.Add(f.AllDigits&^d.Set(), places)
	}
	m.Reach.Set(d, f.Seen(places))
	m.Grounds.Set(d, cells)
}

// byWindow makes a finder of a search for one digit in one hidden window.
func byWindow(search func(*Finder, board.Cells, puzzle.Digit) bool) func(*Finder) bool {
	return func(f *Finder) bool {
		if f.windows == nil {
			f.windows = hiddenWindows(f.Geometry)
		}
		for _, window := range f.windows {
			for d := range f.DigitsIn(window).All() {
				if search(f, window, d) {
					return true
				}
			}
		}
		return false
	}
}

// hiddenWindows returns those of a windoku. Lines are numbered by the band of windows that
// they pass through, from 1, and by 0 if they pass between.
func hiddenWindows(g *board.Geometry) (windows []board.Cells) {
	width, _ := puzzle.BoxSize(g.Side())
	band := func(line int) int { return min(line%(width+1), 1) * (line/(width+1) + 1) }
	windows = make([]board.Cells, 2*width-1)
	for _, c := range g.Cells() {
		switch row, column := band(g.Row(c)), band(g.Column(c)); {
		case row == 0 && column == 0:
			windows[len(windows)-1].Add(c)
		case column == 0:
			windows[row-1].Add(c)
		case row == 0:
			windows[width+column-2].Add(c)
		}
	}
	return windows
}

func (f *Finder) reportWindow(window, cells board.Cells, d puzzle.Digit, houses board.Houses) bool {
	return f.report(func(s *Step) {
		s.Window, s.Cells, s.Digits, s.Houses = window.List(), cells.List(), d.Set(), houses.List()
	})
}

// hiddenWindow finds a digit that the window holds already, or has one place for.
func (f *Finder) hiddenWindow(window board.Cells, d puzzle.Digit) bool {
	for c := range window.Without(f.Empty).All() {
		if f.Grid[c] == d {
			f.begin(HiddenWindow, 1).Reach.Set(d, window)
			return f.reportWindow(window, puzzle.Only(c), d, 0)
		}
	}
	places := window.And(f.Places.Of(d))
	if places.Len() != 1 {
		return false
	}
	f.beginPlacement(at(places.First(), d)).Grounds.Set(d, window)
	return f.reportWindow(window, places, d, 0)
}

func (f *Finder) windowLocking(window board.Cells, d puzzle.Digit) bool {
	if f.held(window).Has(d) {
		return false
	}
	places := window.And(f.Places.Of(d))
	f.needs(f.begin(WindowLocking, 1), d, window)
	if f.reportWindow(window, places, d, 0) {
		return true
	}
	for h := range f.Touched(places).All() {
		if confined := f.In(h, d); confined.Within(window) {
			m := f.begin(WindowLocking, 1)
			m.Reach.Set(d, window.Without(f.HouseSet(h)))
			m.Grounds.Set(d, f.HouseSet(h))
			if f.reportWindow(window, confined, d, 1<<h) {
				return true
			}
		}
	}
	return false
}
