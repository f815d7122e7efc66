package catalog

import (
	"iter"
	"math/bits"
	"slices"
	"sync"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/solver/puzzle"
)

// An equation says that the digits of some empty cells, less those of some others,
// make a total. Equations compare with ==.
type equation struct {
	cells   [puzzle.MaxSide]puzzle.Cell
	options [puzzle.MaxSide]puzzle.DigitSet // of each of the cells
	terms   uint8                           // the number of cells
	added   uint8                           // the first so many are added, and the rest subtracted
	total   int32
}

// equationOf returns what is left of an equation once the filled cells are taken off, turned
// so that its total is not negative. It must have no more empty cells than a house.
func (f *Finder) equationOf(plus, minus board.Cells, total int) (e equation) {
	for c := range plus.Without(f.Empty).All() {
		total -= int(f.Grid[c])
	}
	for c := range minus.Without(f.Empty).All() {
		total += int(f.Grid[c])
	}
	if total < 0 {
		plus, minus, total = minus, plus, -total
	}
	take := func(cells board.Cells) {
		for c := range cells.And(f.Empty).All() {
			e.cells[e.terms], e.options[e.terms] = c, f.Digits[c]
			e.terms++
		}
	}
	take(plus)
	e.added, e.total = e.terms, int32(total)
	take(minus)
	return e
}

// available returns the digits that any of the cells has.
func (e *equation) available() (digits puzzle.DigitSet) {
	for _, options := range e.options[:e.terms] {
		digits |= options
	}
	return digits
}

// greatestSum is that of a house of the largest size.
const greatestSum = puzzle.MaxSide * (puzzle.MaxSide + 1) / 2

// allCombinations holds every set of digits, by its size and its sum, in rising order.
// So those of a small grid come first.
var allCombinations = sync.OnceValue(func() (sets *[puzzle.MaxSide + 1][greatestSum + 1][]puzzle.DigitSet) {
	sets = new([puzzle.MaxSide + 1][greatestSum + 1][]puzzle.DigitSet)
	var sums [1 << puzzle.MaxSide]uint8
	for i := 1; i < len(sums); i++ {
		digits := puzzle.DigitSet(i)
		sums[i] = sums[i&(i-1)] + uint8(board.Lowest(digits))
		list := &sets[digits.Len()][sums[i]]
		*list = append(*list, digits)
	}
	return sets
})

// Combinations yields each set of n different digits, among those available, that has a sum.
func Combinations(available puzzle.DigitSet, n, sum int) iter.Seq[puzzle.DigitSet] {
	return func(yield func(puzzle.DigitSet) bool) {
		if sum < 0 || sum > greatestSum {
			return
		}
		for _, digits := range allCombinations()[n][sum] {
			if digits > available || digits&^available == 0 && !yield(digits) {
				return
			}
		}
	}
}

// combined returns the digits that are in any combination that could fill the cells,
// and those that are in all. The cells must all be added, and see each other.
func (e *equation) combined() (some, all puzzle.DigitSet) {
	all = everyDigit
	for digits := range Combinations(e.available(), int(e.terms), int(e.total)) {
		some, all = some|digits, all&digits
	}
	return some, all & some
}

// termDigits holds some digits for each term of an equation.
type termDigits = [puzzle.MaxSide]puzzle.DigitSet

// A waySearch looks for ways to fill the cells of an equation, so that no two peers
// have the same digit.
type waySearch struct {
	equation
	peers       [puzzle.MaxSide]uint16    // of each term, among the earlier ones
	distinct    bool                      // all terms are added, and are peers
	least, most [puzzle.MaxSide + 1]int32 // what the terms from each one on can make
	way         [puzzle.MaxSide]puzzle.Digit
	tries       int // the digits tried so far
}

func newWaySearch(g *board.Geometry, e *equation) (s waySearch) {
	s.equation, s.distinct = *e, e.added == e.terms
	for i, c := range e.cells[:e.terms] {
		for k, other := range e.cells[:i] {
			if g.Peers(c).Has(other) {
				s.peers[i] |= 1 << k
			} else {
				s.distinct = false
			}
		}
	}
	if s.distinct {
		some, _ := e.combined()
		for i := range e.terms {
			s.options[i] &= some
		}
	}
	return s
}

func (s *waySearch) setBounds() {
	for i := int(s.terms) - 1; i >= 0; i-- {
		low, high := int32(board.Lowest(s.options[i])), int32(bits.Len16(uint16(s.options[i])))
		if i >= int(s.added) {
			low, high = -high, -low
		}
		s.least[i], s.most[i] = s.least[i+1]+low, s.most[i+1]+high
	}
}

// fitting returns the options of term i after which the later terms could make the rest.
func (s *waySearch) fitting(i uint8, left int32) puzzle.DigitSet {
	low, high := left-s.most[i+1], left-s.least[i+1]
	if i >= s.added {
		low, high = -high, -low
	}
	if high < 1 || low > puzzle.MaxSide {
		return 0
	}
	return s.options[i] & puzzle.DigitSet(1<<min(high, puzzle.MaxSide)-1<<(max(low, 1)-1))
}

// each visits the ways until visit returns true. It returns true if that happened, or
// if it had to give up, which takes many cells.
func (s *waySearch) each(visit func() bool) bool {
	const mostTries = 5000
	s.setBounds()
	return s.fill(0, s.total, s.tries+mostTries, visit)
}

func (s *waySearch) fill(i uint8, left int32, limit int, visit func() bool) bool {
	if i == s.terms {
		return visit()
	}
	options := s.fitting(i, left)
	for peers := s.peers[i]; peers != 0; peers &= peers - 1 {
		options &^= s.way[bits.TrailingZeros16(peers)].Set()
	}
	for d := range options.All() {
		rest := left - int32(d)
		if i >= s.added {
			rest = left + int32(d)
		}
		s.way[i], s.tries = d, s.tries+1
		if s.tries > limit || s.fill(i+1, rest, limit, visit) {
			return true
		}
	}
	return false
}

// acquitEach clears the suspects that are in a way, by looking for one for each.
func (s *waySearch) acquitEach(suspects *termDigits) {
	acquit := func() bool {
		for k, d := range s.way[:s.terms] {
			suspects[k] &^= d.Set()
		}
		return true
	}
	for i := range s.terms {
		options := s.options[i]
		for d := range options.All() {
			s.options[i] = d.Set()
			if suspects[i].Has(d) && s.each(acquit) {
				suspects[i] &^= d.Set()
			}
		}
		s.options[i] = options
	}
}

// What is known of the ways that start with a set of digits.
const (
	unexplored = iota
	deadEnd
	completes
)

// acquitAll does the same for distinct terms, from term i on, and reports whether there is
// a way. What can follow depends only on the set of digits used, so each is explored once.
func (s *waySearch) acquitAll(suspects *termDigits, known []uint8, i uint8, left int32, used puzzle.DigitSet) bool {
	if i == s.terms || known[used] != unexplored {
		return known[used] != deadEnd
	}
	known[used] = deadEnd
	for d := range (s.fitting(i, left) &^ used).All() {
		s.tries++
		if s.acquitAll(suspects, known, i+1, left-int32(d), used|d.Set()) {
			suspects[i], known[used] = suspects[i]&^d.Set(), completes
		}
	}
	return known[used] == completes
}

// unfit returns those of the suspects that are in no way to fill an equation's cells.
func (f *Finder) unfit(e *equation, suspects termDigits) termDigits {
	s := newWaySearch(f.Geometry, e)
	if s.distinct {
		f.sums.known = zeroed(f.sums.known, int(e.available())+1)
		s.setBounds()
		s.acquitAll(&suspects, f.sums.known, 0, e.total, 0)
	} else {
		s.acquitEach(&suspects)
	}
	f.sums.tries += s.tries
	return suspects
}

// loosen gives back to the cells, one by one, the candidates that logic has removed and
// that an argument holds without. The others are its grounds.
func (f *Finder) loosen(e *equation, grounds *board.Marks, holds func() bool) {
	if f.Hasty {
		return
	}
	for i, c := range e.cells[:e.terms] {
		for d := range (f.Allowed(c) &^ e.options[i]).All() {
			e.options[i] |= d.Set()
			if !holds() {
				e.options[i] &^= d.Set()
				grounds.Add(d.Set(), puzzle.Only(c))
			}
		}
	}
}

// A Sum is the evidence of a step that adds digits up.
type Sum struct {
	// Cages are indexes in the rules' cages: the one that the step is about, or those
	// that are taken from the total of its houses.
	Cages []int

	// The first Added of the step's Cells, less the others, make Left.
	Added, Left int

	// Available are the digits that those cells could take. Combinations are the sets of
	// them that make Left, for a step that goes by those.
	Available    puzzle.DigitSet
	Combinations []puzzle.DigitSet

	// Ways are all the ways to fill the cells from their candidates, for a step that goes
	// by those, unless there are more than mostWays. Then ManyWays is set.
	Ways     [][]puzzle.Digit
	ManyWays bool
}

// mostWays is as many ways as a reader would care to see.
const mostWays = 8

// explain adds an equation to the evidence of a step.
func (e *equation) explain(s *Step, cages ...int) {
	s.Cells = slices.Clone(e.cells[:e.terms])
	s.Sum = &Sum{Cages: cages, Added: int(e.added), Left: int(e.total)}
}

// refitSum works out the combinations or the ways of a step, in a position.
func (s *Step) refitSum(p *Position) {
	sum := Sum{Cages: s.Sum.Cages, Added: s.Sum.Added, Left: s.Sum.Left}
	s.Sum = &sum
	e := equation{terms: uint8(len(s.Cells)), added: uint8(sum.Added), total: int32(sum.Left)}
	for i, c := range s.Cells {
		e.cells[i], e.options[i] = c, p.Candidates[c]
		if s.Technique == CageSingle {
			e.options[i] = p.Allowed(c)
		}
	}
	sum.Available = e.available()
	switch s.Technique {
	case CageLastCell, InnieOutie:
	case CageSingle, CageCombinations, CagePointing:
		sum.Combinations = slices.Collect(Combinations(sum.Available, len(s.Cells), sum.Left))
	default:
		search := newWaySearch(p.Geometry, &e)
		sum.ManyWays = search.each(func() bool {
			sum.Ways = append(sum.Ways, slices.Clone(search.way[:e.terms]))
			return len(sum.Ways) > mostWays
		})
		if sum.ManyWays {
			sum.Ways = nil
		}
	}
}

// CageWay returns a way to fill the empty cells of a cage that has x among them, or nil if
// it finds none.
func (p *Position) CageWay(cage puzzle.Cage, x Candidate) (way []Candidate) {
	e := equation{total: int32(cage.Sum)}
	for _, c := range cage.Cells {
		e.total -= int32(p.Grid[c])
		if p.Grid[c] == 0 {
			e.cells[e.terms], e.options[e.terms] = c, p.Candidates[c]
			if c == x.Cell {
				e.options[e.terms] = x.Digit.Set()
			}
			e.terms, e.added = e.terms+1, e.added+1
		}
	}
	s := newWaySearch(p.Geometry, &e)
	s.each(func() bool {
		for i, c := range e.cells[:e.terms] {
			way = append(way, at(c, s.way[i]))
		}
		return true
	})
	return way
}
