package hint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/solver/grid"
)

// This file says why a technique does not give a move. A pattern removes a
// candidate only if no way to fill the pattern has it. So where it can, a reason
// shows such a way, which the learner can check without knowing the solution.

// A reason is sentences about the board, with their drawing.
type reason struct {
	lines   []string
	drawing Drawing
}

func (r *reason) say(format string, args ...any) {
	r.lines = append(r.lines, fmt.Sprintf(format, args...))
}

// refuse gives the reason against one of the moves, a false one if there is any.
func (u *uses) refuse(moves []catalog.Candidate, places bool) Verdict {
	isFalse := func(x catalog.Candidate) bool { return !u.isTrue(x, places) }
	x := moves[max(0, slices.IndexFunc(moves, isFalse))]
	var r reason
	switch {
	case u.Grid[x.Cell] != 0:
		r.say("%v is already filled.", x.Cell)
	case !u.Has(x):
		r.say("%d is not a candidate in %v.", x.Digit, x.Cell)
		if h, peer, ok := findPeer(&u.Grid, x.Cell, x.Digit); ok {
			r.say("There is a %d in %v already, in %v.", x.Digit, h, peer)
			r.drawing.MarkCells(draw.Reason, peer)
		}
	case places:
		u.whyNotPlaced(&r, x)
	case u.technique.Single():
		r.say("This technique places a digit. Removing candidates is not enough.")
	default:
		u.whyNotRemoved(&r, x)
	}
	r.drawing.MarkCells(draw.Mistake, x.Cell)
	return Verdict{Text: strings.Join(r.lines, "\n"), Drawing: r.drawing, Wrong: draw.Candidates(moves)}
}

// whyNotPlaced names a rival that stands in the way of each single.
func (u *uses) whyNotPlaced(r *reason, x catalog.Candidate) {
	if u.isTrue(x, true) {
		r.say("%v is indeed %d, but this technique does not show it here.", x.Cell, x.Digit)
	} else {
		r.say("%v is not %d.", x.Cell, x.Digit)
	}
	for _, single := range singlesOf(x) {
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
			r.say("%v can also be %d.", x.Cell, rivals[0].Digit)
		} else {
			r.say("In %v, %d also fits %v.", single.Houses[0], x.Digit, rivals[0].Cell)
		}
	}
}

func (u *uses) whyNotRemoved(r *reason, x catalog.Candidate) {
	if u.isTrue(x, false) {
		r.say("It is safe to remove %d from %v, but this technique does not show it here.", x.Digit, x.Cell)
	} else {
		r.say("%d cannot be removed from %v: the solution needs it.", x.Digit, x.Cell)
	}
	t := Listed(u.technique)
	switch family := t.Family(); {
	case t == catalog.Pointing, t == catalog.Claiming, t == catalog.Nishio,
		family == catalog.Fish, family == catalog.OneDigit, family == catalog.LargeFish:
		if u.showPlaces(r, x) {
			return
		}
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
func (u *uses) showPlaces(r *reason, x catalog.Candidate) bool {
	var rows [][]catalog.Candidate
	for h := grid.FirstRow; h < grid.FirstColumn; h++ {
		var options []catalog.Candidate
		for _, c := range h.Cells() {
			if y := (catalog.Candidate{Cell: c, Digit: x.Digit}); u.Has(y) {
				options = append(options, y)
			}
		}
		if options != nil && h != x.Cell.Houses()[1] {
			rows = append(rows, options)
		}
	}
	way := fill([]catalog.Candidate{x}, rows)
	if way == nil {
		return false
	}
	var cells []string
	for _, y := range inOrder(way) {
		cells = append(cells, y.Cell.String())
	}
	r.say("A %d in each of %s would give every row, column and box its %[1]d.", x.Digit, and(cells))
	r.say("So no pattern of the %ds alone can rule out %v.", x.Digit, x.Cell)
	r.drawing.Mark(draw.On, way...)
	return true
}

// showHouses shows a way to fill each house of x that takes in x, if all have
// one. Then no naked or hidden set can remove it.
func (u *uses) showHouses(r *reason, x catalog.Candidate) bool {
	var ways []string
	for _, h := range x.Cell.Houses() {
		cells := h.Cells()
		way := fill([]catalog.Candidate{x}, u.options(cells[:], x.Cell))
		if way == nil {
			return false
		}
		ways = append(ways, fmt.Sprintf("%s%v: %s.", catalog.Indent, h, spell(way[1:])))
		r.drawing.MarkHouses(draw.Base, h)
	}
	r.say("With %d in %v, each of its houses can still be filled, so no set in one of them rules it out.", x.Digit, x.Cell)
	r.lines = append(r.lines, ways...)
	return true
}

// showTooFewEnds shows that x does not see two cells of two candidates with its
// digit, if that is so.
func (u *uses) showTooFewEnds(r *reason, x catalog.Candidate) bool {
	var ends []grid.Cell
	for c := range grid.Cell(grid.Cells) {
		if c.Sees(x.Cell) && u.Candidates[c].Len() == 2 && u.Candidates[c].Has(x.Digit) {
			ends = append(ends, c)
		}
	}
	if len(ends) >= 2 {
		return false
	}
	seen := "none"
	if len(ends) == 1 {
		seen = "only " + ends[0].String()
	}
	r.say("For that, %v would have to see two cells that have just %d and one other candidate. It sees %s.",
		x.Cell, x.Digit, seen)
	r.drawing.MarkCells(draw.Reason, ends...)
	return true
}

// showPattern sets x against a pattern of the technique, of x's digit if there is
// one, and shows a way to fill it that takes in x.
func (u *uses) showPattern(r *reason, x catalog.Candidate) {
	hasDigit := func(y catalog.Candidate) bool { return y.Digit == x.Digit }
	near := slices.IndexFunc(u.steps, func(s catalog.Step) bool { return slices.ContainsFunc(s.Eliminations, hasDigit) })
	s := &u.steps[max(near, 0)]
	premises := catalog.Premises(&u.Position, s)
	r.drawing.MarkCells(draw.Pattern, s.Cells...)
	for _, y := range slices.Concat(premises...) {
		r.drawing.MarkCells(draw.Pattern, y.Cell)
	}
	r.say("The shaded cells hold such a pattern.")
	if extras := s.Extras(&u.Position); len(extras) > 0 {
		r.say("To avoid a second solution, it needs %s.", strings.Join(spellEach(extras), " or "))
	}
	way := fill([]catalog.Candidate{x}, premises)
	switch len(way) {
	case 0:
		r.say("It leads to your pick only by a further step. First it shows that %s.", firstResult(s))
		return
	case 1:
		r.say("So it allows %s.", spell(way))
	default:
		r.say("It allows %s, together with %s.", spell(way[:1]), spell(way[1:]))
	}
	r.say("A pattern removes only what clashes with every way to fill it.")
	r.drawing.Mark(draw.On, way...)
}

// firstResult writes the first thing that a step proves: "r1c2 is not 5".
func firstResult(s *catalog.Step) string {
	if s.Places() {
		return fmt.Sprintf("%v is %d", s.Placement.Cell, s.Placement.Digit)
	}
	return fmt.Sprintf("%v is not %d", s.Eliminations[0].Cell, s.Eliminations[0].Digit)
}

// options returns the candidates of each empty cell among some, but for one.
func (u *uses) options(cells []grid.Cell, except grid.Cell) (all [][]catalog.Candidate) {
	for _, c := range cells {
		var options []catalog.Candidate
		for d := range u.Candidates[c].All() {
			options = append(options, catalog.Candidate{Cell: c, Digit: d})
		}
		if options != nil && c != except {
			all = append(all, options)
		}
	}
	return all
}

// fill adds to the chosen candidates until they have one of each list, so that no
// two clash. It returns nil if there is no such way.
func fill(chosen []catalog.Candidate, lists [][]catalog.Candidate) []catalog.Candidate {
	isChosen := func(x catalog.Candidate) bool { return slices.Contains(chosen, x) }
	isRuledOut := func(x catalog.Candidate) bool {
		return slices.ContainsFunc(chosen, func(y catalog.Candidate) bool { return clash(x, y) })
	}
	var open [][]catalog.Candidate
	for _, list := range lists {
		if !slices.ContainsFunc(list, isChosen) {
			open = append(open, slices.DeleteFunc(slices.Clone(list), isRuledOut))
		}
	}
	if len(open) == 0 {
		return chosen
	}
	// Taking the shortest list first keeps the search small.
	for _, x := range slices.MinFunc(open, func(a, b []catalog.Candidate) int { return len(a) - len(b) }) {
		if way := fill(append(chosen, x), open); way != nil {
			return way
		}
	}
	return nil
}

// spell writes "2 in r1c1 and 7 in r1c5", in reading order.
func spell(way []catalog.Candidate) string { return and(spellEach(inOrder(way))) }

func spellEach(list []catalog.Candidate) (parts []string) {
	for _, x := range list {
		parts = append(parts, fmt.Sprintf("%d in %v", x.Digit, x.Cell))
	}
	return parts
}

func inOrder(way []catalog.Candidate) []catalog.Candidate {
	return slices.SortedFunc(slices.Values(way), func(a, b catalog.Candidate) int { return cmp.Compare(a.Cell, b.Cell) })
}

// and writes "a, b and c".
func and(parts []string) string {
	last := len(parts) - 1
	if last < 1 {
		return strings.Join(parts, "")
	}
	return strings.Join(parts[:last], ", ") + " and " + parts[last]
}
