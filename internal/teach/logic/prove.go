package logic

import (
	"iter"
	"slices"

	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// A Rule is a cell, which needs a digit, or a house that needs one digit.
// Exactly one of its options is true.
type Rule struct {
	Link    rating.Link // CellLink or HouseLink
	House   grid.House
	Options []rating.Candidate
}

// Rules returns the rules that x is an option of: box, row, column, then cell.
func Rules(p *rating.Position, x rating.Candidate) []Rule {
	rules := make([]Rule, 0, 4)
	for _, h := range x.Cell.Houses() {
		cells := h.Cells()
		rules = append(rules, Rule{rating.HouseLink, h, Among(p, cells[:], x.Digit.Set())})
	}
	return append(rules, Rule{Link: rating.CellLink, Options: Among(p, []grid.Cell{x.Cell}, grid.AllDigits)})
}

// Single returns the step that places x once it is the rule's last option.
func (r *Rule) Single(x rating.Candidate) rating.Step {
	s := rating.Step{Technique: rating.NakedSingle, Placement: x, Cells: []grid.Cell{x.Cell}, Digits: x.Digit.Set()}
	if r.Link == rating.HouseLink {
		s.Technique, s.Houses = rating.HiddenSingle, []grid.House{r.House}
	}
	return s
}

// Singles returns every hidden and naked single of a position.
func Singles(p *rating.Position) []rating.Step {
	var steps []rating.Step
	for _, x := range MarksOf(p).List() {
		for _, rule := range Rules(p, x) {
			if len(rule.Options) == 1 {
				steps = append(steps, rule.Single(x))
			}
		}
	}
	return steps
}

// A Prover looks for the use of one technique that makes a given move. It is
// not bound by the order in which the rater scans, or by what the scale skips.
// Of the two hardest techniques it knows only the example, and the plain
// dynamic chains.
type Prover struct {
	p       *rating.Position
	example rating.Step
	trails  map[literal]*trail
}

// NewProver returns a prover for the technique of a step in that position. The
// steps that it finds have no score.
func NewProver(p *rating.Position, example rating.Step) *Prover {
	return &Prover{p, Refit(p, example), map[literal]*trail{}}
}

// elimination returns a use of the technique that eliminates x.
func (v *Prover) elimination(x rating.Candidate) (rating.Step, bool) {
	if slices.Contains(v.example.Eliminations, x) {
		return v.example, true
	}
	for s := range v.patterns(x) {
		s.Technique = indirect(v.example.Technique)
		if s = Refit(v.p, s); slices.Contains(s.Eliminations, x) {
			return s, true
		}
	}
	return rating.Step{}, false
}

// Placement returns the uses of the technique that place x, or that leave it as
// a single, which then comes last. It returns none if there are none.
func (v *Prover) Placement(x rating.Candidate) []rating.Step {
	if x == v.example.Placement {
		return []rating.Step{v.example}
	}
	var best []rating.Step
	for _, rule := range Rules(v.p, x) {
		single := rule.Single(x)
		if len(rule.Options) == 1 && single.Technique == v.example.Technique {
			return []rating.Step{single}
		}
		rivals := slices.DeleteFunc(rule.Options, func(y rating.Candidate) bool { return y == x })
		if steps, _ := v.Eliminations(rivals); len(steps) > 0 && (best == nil || len(steps)+1 < len(best)) {
			best = slices.Concat(steps, []rating.Step{single})
		}
	}
	return best
}

// Eliminations returns uses of the technique that eliminate the candidates, all
// in the prover's position. If some candidate has none, it returns the first such.
func (v *Prover) Eliminations(list []rating.Candidate) (steps []rating.Step, unproved *rating.Candidate) {
	for _, x := range list {
		if slices.ContainsFunc(steps, func(s rating.Step) bool { return slices.Contains(s.Eliminations, x) }) {
			continue
		}
		s, ok := v.elimination(x)
		if !ok {
			return nil, &x
		}
		steps = append(steps, s)
	}
	return steps, nil
}

// patterns yields the evidence of uses of the technique, among which is one
// that eliminates x if any does.
func (v *Prover) patterns(x rating.Candidate) iter.Seq[rating.Step] {
	t := indirect(v.example.Technique)
	var found []rating.Step
	switch n := families[t].size; FamilyOf(t) {
	case HiddenSingle, NakedSingle:
	case Locking:
		found = lockings(v.p, x, t == rating.Pointing)
	case NakedSet, HiddenSet:
		found = sets(v.p, x, n, FamilyOf(t) == HiddenSet)
	case Fish:
		found = fish(v.p, x.Digit.Set(), n)
	case Wing:
		found = wings(v.p, x, n)
	case Loop:
		return loopUses(v.p, x, t == rating.UniqueRectangle)
	case Grave:
		found = deadlyUses(v.p, rating.Step{Technique: t, Cells: v.example.Cells, Surplus: v.example.Surplus})
	case Aligned:
		found = alignment(v.p, x, n)
	case Chain:
		if chain := v.chain(x); chain != nil {
			found = []rating.Step{{Chain: chain, Eliminations: []rating.Candidate{x}}}
		}
	}
	return slices.Values(found)
}
