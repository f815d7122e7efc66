package hint

import (
	"cmp"
	"slices"
	"strings"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/solver/puzzle"
)

// This file says why a technique does not give a move. A pattern removes a
// candidate only if no way to fill the pattern has it. So where it can, a reason
// shows such a way, which the learner can check without knowing the solution.

// A reason is sentences about the board, with their drawing. A way to fill some cells
// is drawn as a pattern, since it need not be the true one.
type reason struct {
	words.Namer
	lines   []string
	drawing Drawing
	// pointsElsewhere says to end with where the technique does apply, for want of a better reason.
	pointsElsewhere bool
}

func (r *reason) say(format string, args ...any) {
	r.lines = append(r.lines, r.Sprintf(format, args...))
}

// refuse gives the reason against each of the moves, the false ones first.
func (u *uses) refuse(moves []Candidate, places bool) Verdict {
	r := reason{Namer: u.Namer}
	for _, agrees := range [...]bool{false, true} {
		for _, x := range moves {
			if u.isTrue(x, places) == agrees {
				u.whyNot(&r, x, places)
			}
		}
	}
	if r.pointsElsewhere {
		a := words.Tell(&u.Position, &u.steps[0])
		r.say("This technique settles something else here.")
		r.say("%s", a.Look)
		r.drawing.Add(&a.Where)
	}
	for _, x := range moves {
		r.drawing.MarkCells(draw.Mistake, x.Cell)
	}
	return Verdict{Text: strings.Join(r.lines, "\n"), Drawing: r.drawing, Wrong: moves}
}

func (u *uses) whyNot(r *reason, x Candidate, places bool) {
	switch {
	case u.Grid[x.Cell] != 0:
		r.say("%v is already filled.", x.Cell)
	case !u.Has(x):
		r.say("%v is not a candidate in %v.", x.Digit, x.Cell)
		if place, peer, ok := findPeer(u.Rules, &u.Grid, x.Cell, x.Digit); ok {
			r.say("There is %s in %s already, in %v.", u.aDigit(x.Digit), cmp.Or(place, "sight of it"), peer)
			r.drawing.MarkCells(draw.Reason, peer)
		}
	case places:
		u.whyNotPlaced(r, x)
	case u.technique.Single():
		r.say("This technique places a digit. Removing %v from %v is not enough.", x.Digit, x.Cell)
	default:
		u.whyNotRemoved(r, x)
	}
}

// aDigit writes "a 7" or "an 8".
func (u *uses) aDigit(d puzzle.Digit) string {
	name := u.Sprintf("%v", d)
	return words.Article(name) + " " + name
}

// isOfOwnRule reports whether the technique is that of a further rule.
func (u *uses) isOfOwnRule() bool {
	family := u.technique.TaughtAs().Family()
	return family == catalog.Cages || family == catalog.Regions
}

// whyNotPlaced names a rival that stands in the way of each single.
func (u *uses) whyNotPlaced(r *reason, x Candidate) {
	if u.isTrue(x, true) {
		r.say("%v is indeed %v, but this technique does not show it here.", x.Cell, x.Digit)
	} else {
		r.say("%v is not %v.", x.Cell, x.Digit)
	}
	if u.isOfOwnRule() {
		r.pointsElsewhere = true
		return
	}
	for _, single := range u.singlesOf(x) {
		if u.technique.Single() && single.Technique != u.technique {
			continue
		}
		_, rivals := u.proveEliminations(u.rivals(&single))
		if len(rivals) == 0 {
			r.say("It is a %s, which is another technique.", strings.ToLower(single.Technique.Lesson().Name))
			return
		}
		r.drawing.Mark(draw.Pattern, rivals[0])
		if single.Technique == catalog.NakedSingle {
			r.say("%v can also be %v.", x.Cell, rivals[0].Digit)
		} else {
			r.say("In %v, %v also fits %v.", single.Houses[0], x.Digit, rivals[0].Cell)
		}
	}
}

func (u *uses) whyNotRemoved(r *reason, x Candidate) {
	if u.isTrue(x, false) {
		r.say("It is safe to remove %v from %v, but this technique does not show it here.", x.Digit, x.Cell)
	} else {
		r.say("%v cannot be removed from %v: the solution needs it.", x.Digit, x.Cell)
	}
	t := u.technique.TaughtAs()
	switch family := t.Family(); {
	case t == catalog.Pointing, t == catalog.Claiming, t == catalog.CommonPeer, t == catalog.Nishio,
		family == catalog.Fish, family == catalog.OneDigit, family == catalog.LargeFish:
		if u.showPlaces(r, x) {
			return
		}
	case u.isOfOwnRule():
		u.showOwnRule(r, x)
		return
	case t.Basic():
		if u.showHouses(r, x) {
			return
		}
	case t == catalog.XYWing, t == catalog.XYZWing, t == catalog.WWing, t == catalog.RemotePair, t == catalog.XYChain:
		if u.showTooFewEnds(r, x) {
			return
		}
	}
	u.showPattern(r, x)
}

// showPlaces shows a way to place all of x's digit that takes in x, if there is
// one. Then no pattern of that digit alone can remove it.
func (u *uses) showPlaces(r *reason, x Candidate) bool {
	var rows [][]Candidate
	for h := range (u.Rows &^ u.HousesOf(x.Cell)).All() {
		if options := u.Among(u.HouseCells(h), x.Digit.Set()); options != nil {
			rows = append(rows, options)
		}
	}
	way := u.fill([]Candidate{x}, rows)
	if way == nil {
		return false
	}
	cells := catalog.Map(inOrder(way), func(y Candidate) puzzle.Cell { return y.Cell })
	r.say("%s in each of %s would give every row, column and box its %v.",
		words.Capital(u.aDigit(x.Digit)), u.And(cells), x.Digit)
	r.say("So no pattern of the %vs alone can rule out %v.", x.Digit, x.Cell)
	r.drawing.Mark(draw.Pattern, way...)
	return true
}

// showHouses shows a way to fill each house of x that takes in x, if all have
// one. Then no naked or hidden set can remove it.
func (u *uses) showHouses(r *reason, x Candidate) bool {
	var ways []string
	for h := range u.HousesOf(x.Cell).All() {
		way := u.fill([]Candidate{x}, u.options(u.HouseCells(h), x.Cell))
		if way == nil {
			return false
		}
		ways = append(ways, u.Sprintf("%s%v: %s.", words.Indent, h, u.spell(way[1:])))
		r.drawing.MarkHouses(draw.Base, h)
	}
	r.say("With %v in %v, each of its houses can still be filled, so no set in one of them rules it out.", x.Digit, x.Cell)
	r.lines = append(r.lines, ways...)
	return true
}

// showOwnRule answers for the technique of a further rule. Where that is about one cage,
// it shows a way to fill x's cage that takes in x, if there is one.
func (u *uses) showOwnRule(r *reason, x Candidate) {
	isOfOneCage := u.technique == catalog.CageCombinations || u.technique == catalog.CageCandidates
	for i, cage := range u.Cages() {
		if !isOfOneCage || !slices.Contains(cage.Cells, x.Cell) {
			continue
		}
		if way := u.CageWay(cage, x); way != nil {
			r.say("%s can still be filled with %s.", words.Capital(u.CageName(cage)), u.spell(way))
			r.drawing.MarkCages(draw.Pattern, i)
			r.drawing.Mark(draw.Pattern, way...)
			return
		}
	}
	r.pointsElsewhere = true
}

// showTooFewEnds shows that x does not see two cells of two candidates with its
// digit, if that is so.
func (u *uses) showTooFewEnds(r *reason, x Candidate) bool {
	var ends []puzzle.Cell
	for _, c := range u.Cells() {
		if u.Sees(c, x.Cell) && u.Candidates[c].Len() == 2 && u.Candidates[c].Has(x.Digit) {
			ends = append(ends, c)
		}
	}
	if len(ends) >= 2 {
		return false
	}
	seen := "none"
	if len(ends) == 1 {
		seen = "only " + u.CellName(ends[0])
	}
	r.say("For that, %v would have to see two cells that have just %v and one other candidate. It sees %s.",
		x.Cell, x.Digit, seen)
	r.drawing.MarkCells(draw.Reason, ends...)
	return true
}

// showPattern sets x against a pattern of the technique, of x's digit if there is
// one, and shows a way to fill it that takes in x.
func (u *uses) showPattern(r *reason, x Candidate) {
	hasDigit := func(y Candidate) bool { return y.Digit == x.Digit }
	near := slices.IndexFunc(u.steps, func(s catalog.Step) bool { return slices.ContainsFunc(s.Eliminations, hasDigit) })
	s := &u.steps[max(near, 0)]
	premises := words.Premises(&u.Position, s)
	r.drawing.MarkCells(draw.Pattern, s.Cells...)
	for _, y := range slices.Concat(premises...) {
		r.drawing.MarkCells(draw.Pattern, y.Cell)
	}
	r.say("The shaded cells hold such a pattern.")
	if extras := s.Extras(&u.Position); len(extras) > 0 {
		r.say("To avoid a second solution, it needs %s.", strings.Join(u.spellEach(extras), " or "))
	}
	way := u.fill([]Candidate{x}, premises)
	switch len(way) {
	case 0:
		r.say("It leads to your pick only by a further step. First it shows that %s.", u.firstResult(s))
		return
	case 1:
		r.say("So it allows %s.", u.spell(way))
	default:
		r.say("It allows %s, together with %s.", u.spell(way[:1]), u.spell(way[1:]))
	}
	r.say("A pattern removes only what clashes with every way to fill it.")
	r.drawing.Mark(draw.Pattern, way...)
}

// firstResult writes the first thing that a step proves: "r1c2 is not 5".
func (u *uses) firstResult(s *catalog.Step) string {
	if s.Places() {
		return u.Sprintf("%v is %v", s.Placement.Cell, s.Placement.Digit)
	}
	return u.Sprintf("%v is not %v", s.Eliminations[0].Cell, s.Eliminations[0].Digit)
}

// options returns the candidates of each empty cell among some, but for one.
func (u *uses) options(cells []puzzle.Cell, except puzzle.Cell) (all [][]Candidate) {
	for _, c := range cells {
		if options := u.Among([]puzzle.Cell{c}, u.AllDigits); options != nil && c != except {
			all = append(all, options)
		}
	}
	return all
}

// fill adds to the chosen candidates until they have one of each list, so that no
// two clash. It returns nil if there is no such way.
func (u *uses) fill(chosen []Candidate, lists [][]Candidate) []Candidate {
	isChosen := func(x Candidate) bool { return slices.Contains(chosen, x) }
	isRuledOut := func(x Candidate) bool {
		return slices.ContainsFunc(chosen, func(y Candidate) bool { return u.Clash(x, y) })
	}
	var open [][]Candidate
	for _, list := range lists {
		if !slices.ContainsFunc(list, isChosen) {
			open = append(open, slices.DeleteFunc(slices.Clone(list), isRuledOut))
		}
	}
	if len(open) == 0 {
		return chosen
	}
	// Taking the shortest list first keeps the search small.
	for _, x := range slices.MinFunc(open, func(a, b []Candidate) int { return len(a) - len(b) }) {
		if way := u.fill(append(chosen, x), open); way != nil {
			return way
		}
	}
	return nil
}

// spell writes "2 in r1c1 and 7 in r1c5", in reading order.
func (u *uses) spell(way []Candidate) string { return u.And(u.spellEach(inOrder(way))) }

func (u *uses) spellEach(list []Candidate) []string {
	return catalog.Map(list, func(x Candidate) string { return u.Sprintf("%v in %v", x.Digit, x.Cell) })
}

func inOrder(way []Candidate) []Candidate {
	return slices.SortedFunc(slices.Values(way), func(a, b Candidate) int { return cmp.Compare(a.Cell, b.Cell) })
}
