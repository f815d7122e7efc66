package catalog

import (
	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// The digits of a cage differ, and add up to its sum. So its empty cells hold one of the
// combinations that make what is left of the sum. A digit that is in none of them is
// false there, and one that is in all of them is somewhere in the cage. A cage is no
// house: it need not hold any other digit.

var _ = define(entry{family: Cages, rules: []puzzle.Rule{puzzle.Killer}}, entries{
	CageLastCell: {
		id:     "cage-last-cell",
		name:   "Last cell of a cage",
		band:   rating.Easy,
		lesson: "When a cage has one empty cell left, take its other digits from its sum. What remains goes there.",
		find:   byCage((*Finder).lastCell),
	},
	CageSingle: {
		id:   "cage-single",
		name: "Cage single",
		band: rating.Easy,
		lesson: "Some sums have just one combination: two cells make 4 only as 1+3. If a cell of such a cage already " +
			"sees all those digits but one, that one goes there.",
		find: byCage((*Finder).cageSingle),
	},
	CageCombinations: {
		id:   "cage-combinations",
		name: "Cage combinations",
		band: rating.Easy,
		lesson: "List the combinations of different digits that make a cage's sum: three cells make 8 only as 1+2+5 " +
			"or 1+3+4. A digit that is in none of them can be removed from the cage.",
		find: byCage((*Finder).cageCombinations),
	},
	CagePointing: {
		id:   "cage-pointing",
		name: "Cage pointing",
		band: rating.Hard,
		lesson: "When every combination of a cage has the same digit, the cage must hold it. If its places for that " +
			"digit lie in one row, column or box, the rest of that house loses the digit, as does any other cell that " +
			"sees them all.",
		find: byCage((*Finder).cagePointing),
	},
	CageCandidates: {
		id:   "cage-candidates",
		name: "Cage candidates",
		band: rating.Hard,
		lesson: "Try a cage's combinations against the candidates of each cell. If two cells make 10 and one of them " +
			"cannot be 3, the other cannot be 7. A candidate that is in no way to fill the cage can be removed.",
		find: byCage((*Finder).cageCandidates),
	},
})

// A sumMemory is what the finders know of a puzzle's sums.
type sumMemory struct {
	cages  []board.Cells // of each cage that has a sum
	shared board.Cells   // the cells of two or more

	// A technique has no step in a cage that has none of its stale cells.
	stale [CageCandidates + 1]board.Cells
	empty board.Cells // the empty cells at the last update
	// fitting holds equations in which every candidate is in some way to fill the cells.
	fitting map[equation]struct{}
	known   []uint8 // see [waySearch.acquitAll]
	tries   int     // the digits tried in all searches for ways

	grouped     *board.Geometry // whose houses are in groups
	groups      []board.Houses
	areas       []area
	bySize      [mostOpen + 1][]balance
	crossing    []int
	balances    []balance
	hasBalances bool // for these empty cells
}

func (m *sumMemory) reset(g *board.Geometry) {
	m.cages, m.areas, m.crossing, m.shared = m.cages[:0], m.areas[:0], m.crossing[:0], board.Cells{}
	var covered board.Cells
	for _, cage := range g.Cages() {
		var cells board.Cells
		if cage.Sum != 0 {
			cells = puzzle.SetOf(cage.Cells...)
		}
		m.cages = append(m.cages, cells)
		m.shared, covered = m.shared.Or(covered.And(cells)), covered.Or(cells)
	}
	clear(m.fitting)
	m.forget(g.Everywhere)
}

// forget makes some cells stale for every technique.
func (m *sumMemory) forget(cells board.Cells) {
	m.hasBalances = false
	m.spoil(cells)
}

func (m *sumMemory) spoil(cells board.Cells) {
	for t := range m.stale {
		m.stale[t] = m.stale[t].Or(cells)
	}
}

// update takes note of the cells whose candidates have changed.
func (m *sumMemory) update(b *board.Board, changed board.Cells) {
	m.spoil(changed)
	for c := range m.empty.Xor(b.Empty).All() {
		m.hasBalances = false
		m.stale[CageSingle] = m.stale[CageSingle].Or(b.Peers(c))
	}
	m.empty = b.Empty
}

// byCage makes a finder of a search in one cage, given its index and its equation.
func byCage(search func(*Finder, int, *equation) bool) func(*Finder) bool {
	return func(f *Finder) bool {
		stale := &f.sums.stale[f.technique]
		// Cage pointing also depends on the candidates outside a cage.
		remembers := f.goal == firstMove && f.technique != CagePointing
		for i, cells := range f.sums.cages {
			if !cells.Meets(f.Empty) || remembers && !cells.Meets(*stale) {
				continue
			}
			f.equation = f.equationOf(cells, board.Cells{}, f.Cages()[i].Sum)
			if search(f, i, &f.equation) {
				return true
			}
			if remembers {
				*stale = stale.Without(cells.Without(f.sums.shared))
			}
		}
		return false
	}
}

func (f *Finder) lastCell(cage int, e *equation) bool {
	return f.reportLastTerm(e, func(s *Step) { e.explain(s, cage) })
}

// reportLastTerm reports the digit of an equation that has one cell.
func (f *Finder) reportLastTerm(e *equation, evidence func(*Step)) bool {
	if e.terms != 1 || e.total < 1 || e.total > puzzle.MaxSide || !e.options[0].Has(puzzle.Digit(e.total)) {
		return false
	}
	f.beginPlacement(at(e.cells[0], puzzle.Digit(e.total)))
	return f.report(evidence)
}

// cageSingle goes by the digits on the grid alone, so that it needs no pencil marks.
func (f *Finder) cageSingle(cage int, e *equation) bool {
	for i, c := range e.cells[:e.terms] {
		e.options[i] = f.Allowed(c)
	}
	some, all := e.combined()
	if some != all || e.terms < 2 {
		return false
	}
	for i, c := range e.cells[:e.terms] {
		if left := e.options[i] & all; left.Len() == 1 && f.Digits[c]&left != 0 {
			f.beginPlacement(at(c, board.Lowest(left)))
			if f.report(func(s *Step) { e.explain(s, cage) }) {
				return true
			}
		}
	}
	return false
}

func (f *Finder) cageCombinations(cage int, e *equation) bool {
	some, _ := e.combined()
	victims := e.available() &^ some
	if victims == 0 {
		return false
	}
	m := f.begin(CageCombinations, int(e.terms))
	f.loosen(e, &m.Grounds, func() bool {
		some, _ := e.combined()
		return some&victims == 0
	})
	some, _ = e.combined()
	m.Reach.Add(e.available()&^some, f.sums.cages[cage].And(f.Empty))
	return f.report(func(s *Step) { e.explain(s, cage) })
}

func (f *Finder) cagePointing(cage int, e *equation) bool {
	_, all := e.combined()
	for d := range all.All() {
		places := f.sums.cages[cage].And(f.Places.Of(d))
		reach := f.Seen(places)
		if !reach.Meets(f.Places.Of(d)) {
			continue
		}
		m, loose := f.begin(CagePointing, int(e.terms)), *e
		m.Reach.Set(d, reach)
		m.Grounds.Set(d, f.sums.cages[cage])
		f.loosen(&loose, &m.Grounds, func() bool {
			_, all := loose.combined()
			return all.Has(d)
		})
		found := f.report(func(s *Step) {
			e.explain(s, cage)
			s.Digits = d.Set()
		})
		if found {
			return true
		}
	}
	return false
}

func (f *Finder) cageCandidates(cage int, e *equation) bool {
	return f.reportUnfit(e, func(s *Step) { e.explain(s, cage) })
}

// reportUnfit reports the candidates that are in no way to satisfy an equation.
func (f *Finder) reportUnfit(e *equation, evidence func(*Step)) bool {
	const mostRemembered = 1 << 16
	if _, known := f.sums.fitting[*e]; known || e.terms < 2 {
		return false
	}
	victims := f.unfit(e, e.options)
	if victims == (termDigits{}) {
		if f.sums.fitting == nil || len(f.sums.fitting) == mostRemembered {
			f.sums.fitting = map[equation]struct{}{}
		}
		f.sums.fitting[*e] = struct{}{}
		return false
	}
	m, loose := f.begin(f.technique, int(e.terms)), *e
	f.loosen(&loose, &m.Grounds, func() bool { return f.unfit(&loose, victims) == victims })
	if loose != *e {
		victims = f.unfit(&loose, loose.options)
	}
	for i, c := range e.cells[:e.terms] {
		m.Reach.Add(victims[i], puzzle.Only(c))
	}
	return f.report(evidence)
}
