package hint

import (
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
	for _, y := range way {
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

// showPattern sets x against the pattern that comes nearest to removing it.
func (u *uses) showPattern(r *reason, x catalog.Candidate) {
	hasDigit := func(y catalog.Candidate) bool { return y.Digit == x.Digit }
	near := slices.IndexFunc(u.steps, func(s catalog.Step) bool { return slices.ContainsFunc(s.Eliminations, hasDigit) })
	a := catalog.Guarded(&u.Position, &u.steps[max(near, 0)])
	var cells []grid.Cell
	for _, mark := range a.Argument.Candidates {
		if mark.Role != draw.Note && !slices.Contains(cells, mark.Cell) {
			cells = append(cells, mark.Cell)
		}
	}
	slices.Sort(cells)
	way := u.fillPattern(cells, x, &a.Argument)
	if len(way) < 2 {
		r.say("%s", a.Look)
		r.drawing = a.Where
		return
	}
	r.say("There is a pattern here, but with %d in %v its cells can still be filled: %s.", x.Digit, x.Cell, spell(way[1:]))
	r.say("It removes only what clashes with every way to fill them.")
	r.drawing.MarkCells(draw.Pattern, cells...)
	r.drawing.Mark(draw.On, way...)
}

// fillPattern returns x and a way to fill a pattern's cells beside it, or nil. A
// way that the argument would not allow is none.
func (u *uses) fillPattern(cells []grid.Cell, x catalog.Candidate, argument *Drawing) []catalog.Candidate {
	options := u.options(cells, x.Cell)
	// The solution obeys every argument, so its digits are tried first.
	for _, list := range options {
		i := slices.IndexFunc(list, func(y catalog.Candidate) bool { return u.isTrue(y, true) })
		list[0], list[i] = list[i], list[0]
	}
	way := fill([]catalog.Candidate{x}, options)
	changed := slices.ContainsFunc(way, func(y catalog.Candidate) bool { return y != x && !u.isTrue(y, true) })
	restsOnCellsAlone := len(argument.Houses) == 0 && Listed(u.technique).Family() == catalog.Wings &&
		u.technique != catalog.WWing && u.technique != catalog.MWing
	if changed && !restsOnCellsAlone {
		return nil
	}
	return way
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

// fill adds one candidate of each list to those chosen, so that no two clash. It
// returns nil if it finds no such way within its budget.
func fill(chosen []catalog.Candidate, lists [][]catalog.Candidate) []catalog.Candidate {
	budget := 100_000
	var extend func(chosen []catalog.Candidate, lists [][]catalog.Candidate) []catalog.Candidate
	extend = func(chosen []catalog.Candidate, lists [][]catalog.Candidate) []catalog.Candidate {
		if len(lists) == 0 {
			return chosen
		}
		for _, x := range lists[0] {
			budget--
			if budget < 0 || slices.ContainsFunc(chosen, func(y catalog.Candidate) bool { return clash(x, y) }) {
				continue
			}
			if way := extend(append(chosen, x), lists[1:]); way != nil {
				return way
			}
		}
		return nil
	}
	return extend(chosen, lists)
}

// spell writes "2 in r1c1 and 7 in r1c5".
func spell(way []catalog.Candidate) string {
	var parts []string
	for _, x := range way {
		parts = append(parts, fmt.Sprintf("%d in %v", x.Digit, x.Cell))
	}
	return and(parts)
}

// and writes "a, b and c".
func and(parts []string) string {
	last := len(parts) - 1
	if last < 1 {
		return strings.Join(parts, "")
	}
	return strings.Join(parts[:last], ", ") + " and " + parts[last]
}
