package catalog

import (
	"math"
	"slices"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// A forcingSearch follows assumptions by the links that one technique may use. It
// numbers the board's candidates, by cell and then digit.
type forcingSearch struct {
	*Finder
	work    *work
	dynamic bool // a strong link may follow from several false candidates

	all     []Candidate
	first   [puzzle.MaxCells]int32 // the number of each cell's first candidate
	rules   [][]*rule              // of each candidate
	trails  []*trail               // by literal, as far as they were needed
	scratch trail
}

// A literal says that a candidate is true, or that it is false: it is twice the
// candidate's number, plus one for true.
type literal int32

func literalOf(x int32, holds bool) literal {
	if holds {
		return literal(2*x + 1)
	}
	return literal(2 * x)
}

func (l literal) candidate() int32 { return int32(l / 2) }

func (l literal) holds() bool { return l%2 == 1 }

func (l literal) negated() literal { return l ^ 1 }

// A rule is a cell, which needs a digit, or a house that needs one digit. Exactly
// one of its options is true. The options of a rule [ByPeer] only clash with its owner.
type rule struct {
	reason  Reason
	house   puzzle.House
	options []int32
}

// A trail is all that follows from one assumption, breadth first. If it is dynamic, it
// ends at the first contradiction.
type trail struct {
	search       *forcingSearch
	facts        []fact
	index        []int16 // by literal: 1 + its index in facts
	innerSteps   int
	contradicted bool // the last fact contradicts an earlier one
}

// A fact is an [Inference] as a trail holds it.
type fact struct {
	literal literal
	from    int32 // the fact that set it off by its rule
	rule    *rule // nil for the assumption, and for an inner step
	inner   *Move
}

func (f *Finder) newForcingSearch(w *work) *forcingSearch {
	s := &forcingSearch{Finder: f, work: w, all: f.Places.List()}
	s.dynamic = f.technique != CellForcingChains && f.technique != RegionForcingChains
	s.rules, s.trails = make([][]*rule, len(s.all)), make([]*trail, 2*len(s.all))
	for i, x := range slices.Backward(s.all) {
		s.first[x.Cell] = int32(i)
	}
	share := func(r *rule) {
		for _, x := range r.options {
			s.rules[x] = append(s.rules[x], r)
		}
	}
	for h := range f.AllHouses.All() {
		for d := range f.AllDigits.All() {
			share(&rule{reason: ByHouse, house: h, options: s.numbersIn(f.In(h, d), d.Set())})
		}
	}
	for c := range f.Empty.All() {
		if f.technique != Nishio {
			share(&rule{reason: ByCell, options: s.numbersIn(puzzle.Only(c), f.AllDigits)})
		}
		others := f.Peers(c).Without(f.CellsOf(f.HousesOf(c)))
		for d := range f.Digits[c].All() {
			if options := s.numbersIn(others, d.Set()); options != nil {
				x := s.numberOf(at(c, d))
				s.rules[x] = append(s.rules[x], &rule{reason: ByPeer, options: options})
			}
		}
	}
	return s
}

func (s *forcingSearch) numberOf(x Candidate) int32 {
	return s.first[x.Cell] + int32((s.Digits[x.Cell] & (x.Digit.Set() - 1)).Len())
}

// numbersIn returns the numbers of the candidates that some cells have of some digits.
func (s *forcingSearch) numbersIn(cells board.Cells, digits puzzle.DigitSet) (numbers []int32) {
	for c := range cells.All() {
		for d := range (s.Digits[c] & digits).All() {
			numbers = append(numbers, s.numberOf(at(c, d)))
		}
	}
	return numbers
}

func (s *forcingSearch) numbers() []int32 { return s.numbersIn(s.Empty, s.AllDigits) }

// trailOf returns the whole trail of a literal, without inner steps.
func (s *forcingSearch) trailOf(start literal) *trail {
	if s.trails[start] == nil {
		t := new(trail)
		t.start(s, start)
		t.follow(0, math.MaxInt)
		s.trails[start] = t
	}
	return s.trails[start]
}

// try supposes that a candidate is true, and follows that to so many facts and inner
// steps at most. The trail is valid until the next trial.
func (s *forcingSearch) try(x int32, mostFacts, mostInner int, explain bool) *trail {
	t := &s.scratch
	t.start(s, literalOf(x, true))
	t.follow(0, mostFacts)
	if s.work.spend(len(t.facts)) || mostInner == 0 {
		return t
	}
	inner, struck := s.innerFinder(explain), 0
	for ; t.innerSteps < mostInner && !t.contradicted && len(t.facts) < mostFacts; t.innerSteps++ {
		for _, known := range t.facts[struck:] {
			if y := s.all[known.literal.candidate()]; !known.literal.holds() {
				inner.Strike(y.Digit, puzzle.Only(y.Cell))
			}
		}
		struck = len(t.facts)
		inner.sums.tries = 0
		found := inner.findInnerStep(s.technique, s.work)
		if s.work.spend(len(s.all)+inner.sums.tries/triesInUnit) || !found {
			break
		}
		m := &inner.move
		if explain {
			m = new(inner.move)
		}
		for _, y := range m.Removed.List() {
			t.add(fact{literal: literalOf(s.numberOf(y), false), inner: m})
		}
		t.follow(struck, mostFacts)
	}
	return t
}

// innerFinder returns a finder on a copy of the board. Trials strike candidates from it
// but place no digit, so that an inner step rests on false candidates alone.
func (f *Finder) innerFinder(explain bool) *Finder {
	if f.inner == nil {
		f.inner = new(Finder)
	}
	inner := f.inner
	if inner.Geometry != f.Geometry || inner.Grid != f.Grid {
		inner.sums.forget(f.Everywhere)
	}
	inner.Board, inner.Explain, inner.Hasty = f.Board, explain, !explain
	inner.refuted = nil
	return inner
}

// innerTechniques are those that a chain may use inside it. None places a digit.
var innerTechniques = [...]Technique{
	CageCombinations, Pointing, Claiming, CommonPeer, WindowLocking, CageCandidates, CagePointing,
	NakedPair, HiddenPair, LawOfLeftovers, CageSplit, InniesOuties, XWing,
}

// findInnerStep finds a step for a chain of a technique to use inside it.
func (f *Finder) findInnerStep(outer Technique, w *work) bool {
	f.prepare(firstMove)
	if slices.ContainsFunc(innerTechniques[:], f.search) {
		return true
	}
	return outer == NestedForcingChains && (f.refute(DynamicForcingChains, w) || f.refute(DynamicForcingChainsPlus, w))
}

func (t *trail) start(s *forcingSearch, assumption literal) {
	if t.index == nil {
		t.index = make([]int16, 2*len(s.all))
	}
	for _, old := range t.facts {
		t.index[old.literal] = 0
	}
	t.search, t.facts, t.innerSteps, t.contradicted = s, t.facts[:0], 0, false
	t.add(fact{literal: assumption})
}

// indexOf returns the index of a literal's fact, or -1.
func (t *trail) indexOf(l literal) int { return int(t.index[l]) - 1 }

func (t *trail) add(next fact) {
	if t.index[next.literal] != 0 || t.contradicted {
		return
	}
	t.facts = append(t.facts, next)
	t.index[next.literal] = int16(len(t.facts))
	t.contradicted = t.search.dynamic && t.index[next.literal.negated()] != 0
}

// follow adds what the facts imply by their rules, from one index on.
func (t *trail) follow(from, mostFacts int) {
	for i := from; i < len(t.facts) && len(t.facts) < mostFacts && !t.contradicted; i++ {
		known := t.facts[i].literal
		x := known.candidate()
		for _, r := range t.search.rules[x] {
			switch {
			case known.holds():
				for _, y := range r.options {
					if y != x {
						t.add(fact{literal: literalOf(y, false), from: int32(i), rule: r})
					}
				}
			case r.reason != ByPeer && (t.search.dynamic || len(r.options) == 2):
				t.force(r, i)
			}
		}
	}
}

// force adds the option of a rule whose others are all false, as fact i is.
func (t *trail) force(r *rule, i int) {
	left := int32(-1)
	for _, y := range r.options {
		if t.index[literalOf(y, false)] == 0 {
			if left >= 0 {
				return
			}
			left = y
		}
	}
	for _, y := range r.options {
		if (left < 0 || y == left) && y != t.facts[i].literal.candidate() {
			t.add(fact{literal: literalOf(y, true), from: int32(i), rule: r})
		}
	}
}

// parents returns the indexes of the facts that fact i follows from, in order.
func (t *trail) parents(i int) (parents []int) {
	s, known := t.search, &t.facts[i]
	switch {
	case known.inner != nil:
		for _, y := range known.inner.Grounds.List() {
			if s.Places.Has(y) {
				parents = append(parents, t.indexOf(literalOf(s.numberOf(y), false)))
			}
		}
	case known.rule == nil:
	case known.literal.holds():
		for _, y := range known.rule.options {
			if y != known.literal.candidate() {
				parents = append(parents, t.indexOf(literalOf(y, false)))
			}
		}
	default:
		parents = append(parents, int(known.from))
	}
	slices.Sort(parents)
	return parents
}

// to returns the branch that leads to a literal of the trail.
func (t *trail) to(end literal) (branch Branch) {
	last := t.indexOf(end)
	needed, parents := make([]bool, last+1), make([][]int, last+1)
	needed[0], needed[last] = true, true
	for i := last; i > 0; i-- {
		if needed[i] {
			parents[i] = t.parents(i)
		}
		for _, parent := range parents[i] {
			needed[parent] = true
		}
	}
	moved := make([]int, last+1)
	for i, known := range t.facts[:last+1] {
		if !needed[i] {
			continue
		}
		n := Inference{Candidate: t.search.all[known.literal.candidate()], True: known.literal.holds()}
		n.Parents = Map(parents[i], func(parent int) int { return moved[parent] })
		if known.rule != nil {
			n.Reason, n.House = known.rule.reason, known.rule.house
		} else if known.inner != nil {
			n.Reason, n.Inner = ByInner, new(*known.inner.step)
			n.Inner.Eliminations = known.inner.Removed.List()
		}
		moved[i], branch = len(branch), append(branch, n)
	}
	return branch
}

// contradiction returns the chain of a trail that is contradicted.
func (t *trail) contradiction() *Chain {
	y := t.facts[len(t.facts)-1].literal.candidate()
	branches := []Branch{t.to(literalOf(y, true)), t.to(literalOf(y, false))}
	return &Chain{Shape: rating.ContradictionShape, Branches: branches}
}
