package logic

import (
	"slices"

	"example.com/ninefold/rating"
)

// A literal says that a candidate is true, or that it is false.
type literal struct {
	rating.Candidate
	holds bool
}

// A trail is all that follows from one assumption, breadth first. It goes on
// past a contradiction.
type trail struct {
	nodes []rating.Node
	index map[literal]int
}

// A reach says which links a technique may use.
type reach struct {
	oneDigit bool // no links within a cell
	bivalue  bool // strong links only within a cell
	dynamic  bool // a strong link may have several parents
}

func reachOf(t rating.Technique) reach {
	switch t {
	case rating.XCycle, rating.TurbotFish, rating.ForcingXChain:
		return reach{oneDigit: true}
	case rating.YCycle:
		return reach{bivalue: true}
	case rating.Nishio:
		return reach{oneDigit: true, dynamic: true}
	default:
		return reach{dynamic: t >= rating.DynamicForcingChains}
	}
}

func (v *Prover) follow(start literal) *trail {
	if t := v.trails[start]; t != nil {
		return t
	}
	how := reachOf(v.example.Technique)
	t := &trail{[]rating.Node{{Candidate: start.Candidate, True: start.holds}}, map[literal]int{start: 0}}
	for i := 0; i < len(t.nodes); i++ {
		n := t.nodes[i]
		for _, rule := range Rules(v.p, n.Candidate) {
			inCell := rule.Link == rating.CellLink
			if how.oneDigit && inCell || !n.True && (how.bivalue && !inCell || !how.dynamic && len(rule.Options) != 2) {
				continue
			}
			t.extend(i, &rule)
		}
	}
	v.trails[start] = t
	return t
}

// extend adds what node i implies by one of its rules.
func (t *trail) extend(i int, rule *Rule) {
	from := t.nodes[i]
	for _, x := range rule.Options {
		next := literal{x, !from.True}
		if _, known := t.index[next]; known || x == from.Candidate {
			continue
		}
		parents := []int{i}
		if next.holds {
			if parents = t.denials(rule.Options, x); len(parents) < len(rule.Options)-1 {
				continue
			}
		}
		t.index[next] = len(t.nodes)
		t.nodes = append(t.nodes, rating.Node{Candidate: x, True: next.holds, Link: rule.Link, House: rule.House, Parents: parents})
	}
}

// denials returns the nodes that make options other than x false.
func (t *trail) denials(options []rating.Candidate, x rating.Candidate) (nodes []int) {
	for _, y := range options {
		if i, ok := t.index[literal{y, false}]; ok && y != x {
			nodes = append(nodes, i)
		}
	}
	slices.Sort(nodes)
	return nodes
}

// to returns the branch that leads to a literal, or nil if it was not reached.
func (t *trail) to(end literal) rating.Branch {
	last, ok := t.index[end]
	if !ok {
		return nil
	}
	needed := map[int]bool{last: true}
	for i := last; i > 0; i-- {
		for _, parent := range t.nodes[i].Parents {
			needed[parent] = needed[parent] || needed[i]
		}
	}
	var branch rating.Branch
	moved := map[int]int{}
	for i, n := range t.nodes[:last+1] {
		if !needed[i] {
			continue
		}
		n.Parents = slices.Clone(n.Parents)
		for k, parent := range n.Parents {
			n.Parents[k] = moved[parent]
		}
		moved[i] = len(branch)
		branch = append(branch, n)
	}
	return branch
}

// turbotNodes is the length of a turbot fish's branch: four cells, and the
// victim at each end.
const turbotNodes = 6

// chain returns a chain of the prover's technique that eliminates x, or nil.
func (v *Prover) chain(x rating.Candidate) *rating.Chain {
	switch t := v.example.Technique; t {
	case rating.XCycle, rating.YCycle, rating.BidirectionalCycle:
		return v.cycle(x)
	case rating.TurbotFish, rating.ForcingXChain, rating.ForcingChain:
		branch := v.follow(literal{x, true}).to(literal{x, false})
		if branch == nil || t == rating.TurbotFish && len(branch) > turbotNodes {
			return nil
		}
		return &rating.Chain{Shape: rating.ForcingShape, Branches: []rating.Branch{branch}}
	case rating.Nishio:
		return v.contradiction(x)
	case rating.CellForcingChains:
		return v.cases(x, rating.CellShape)
	case rating.RegionForcingChains:
		return v.cases(x, rating.RegionShape)
	default:
		if chain := v.contradiction(x); chain != nil {
			return chain
		}
		return v.cases(x, rating.CellShape, rating.RegionShape, rating.DoubleShape)
	}
}

// cycle returns the shortest cycle with a true and a false node that clash with x.
func (v *Prover) cycle(x rating.Candidate) *rating.Chain {
	var best rating.Branch
	rivals := MarksOf(v.p).Where(func(y rating.Candidate) bool { return Clash(x, y) })
	for _, a := range rivals {
		for _, b := range rivals {
			on, off := literal{a, true}, literal{b, false}
			loop, back := v.follow(on).to(off), v.follow(off).to(on)
			if loop == nil || back == nil {
				continue
			}
			for _, n := range back[1:] {
				n.Parents = []int{len(loop) - 1}
				loop = append(loop, n)
			}
			if _, _, ok := Pincers(loop, x); ok && len(loop) > 4 && (best == nil || len(loop) < len(best)) {
				best = loop
			}
		}
	}
	if best == nil {
		return nil
	}
	return &rating.Chain{Shape: rating.CycleShape, Branches: []rating.Branch{best}}
}

func (v *Prover) contradiction(x rating.Candidate) *rating.Chain {
	t := v.follow(literal{x, true})
	for i, n := range t.nodes {
		if j, ok := t.index[literal{n.Candidate, !n.True}]; ok && j < i {
			branches := []rating.Branch{t.to(literal{n.Candidate, true}), t.to(literal{n.Candidate, false})}
			return &rating.Chain{Shape: rating.ContradictionShape, Branches: branches}
		}
	}
	return nil
}

// cases returns the shortest chain of those shapes whose every case makes x false.
func (v *Prover) cases(x rating.Candidate, shapes ...rating.Shape) (best *rating.Chain) {
	try := func(chain rating.Chain, starts ...literal) {
		if !slices.Contains(shapes, chain.Shape) {
			return
		}
		for _, start := range starts {
			branch := v.follow(start).to(literal{x, false})
			if branch == nil {
				return
			}
			chain.Branches, chain.Length = append(chain.Branches, branch), chain.Length+len(branch)
		}
		if best == nil || chain.Length < best.Length {
			best = &chain
		}
	}
	for _, y := range MarksOf(v.p).List() {
		try(rating.Chain{Shape: rating.DoubleShape}, literal{y, true}, literal{y, false})
		for _, rule := range Rules(v.p, y) {
			if rule.Options[0] != y {
				continue
			}
			chain := rating.Chain{Shape: rating.RegionShape, House: rule.House}
			if rule.Link == rating.CellLink {
				chain.Shape = rating.CellShape
			}
			var starts []literal
			for _, option := range rule.Options {
				starts = append(starts, literal{option, true})
			}
			try(chain, starts...)
		}
	}
	return best
}
