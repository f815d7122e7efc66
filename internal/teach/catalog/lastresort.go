package catalog

import (
	"context"
	"math"
	"slices"

	"example.com/ninefold/internal/engine/cellset"
	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// The last resort follows an assumption. One that ends in a contradiction is wrong,
// and whatever follows from every possible case is true.
//
// A solving path takes these steps from the rater. The finders here list them: for
// each candidate, a chain that removes it.

var lastResortEntries = entries{
	Nishio: {
		id:     "nishio",
		name:   "Nishio",
		family: LastResort,
		band:   rating.Extreme,
		lesson: "Try a digit in a cell, and follow that digit alone: cross out the places that it sees, and fill any " +
			"row, column or box that has one place left. If that ends in a contradiction, the trial was wrong.",
		find: (*Finder).forcingChains,
		tell: (*teller).forcing,
		many: true,
	},
	CellForcingChains: {
		id:     "cell-forcing-chains",
		name:   "Cell forcing chains",
		family: LastResort,
		band:   rating.Extreme,
		lesson: "A cell must hold one of its candidates. Follow a chain from each of them in turn. Whatever all the " +
			"chains agree on is true.",
		find: (*Finder).forcingChains,
		tell: (*teller).forcing,
		many: true,
	},
	RegionForcingChains: {
		id:     "region-forcing-chains",
		name:   "Region forcing chains",
		family: LastResort,
		band:   rating.Extreme,
		lesson: "A digit must go in one of its places in a row, column or box. Follow a chain from each place in " +
			"turn. Whatever all the chains agree on is true.",
		find: (*Finder).forcingChains,
		tell: (*teller).forcing,
		many: true,
	},
	DynamicForcingChains: {
		id:     "dynamic-forcing-chains",
		name:   "Dynamic forcing chains",
		family: LastResort,
		band:   rating.Extreme,
		lesson: "Make an assumption and follow it, keeping track of every candidate that it removes, so that several " +
			"results can combine to force the next. An assumption that ends in a contradiction is wrong, and whatever " +
			"follows from every possible case is true.",
		find: (*Finder).forcingChains,
		tell: (*teller).forcing,
		many: true,
	},
	DynamicForcingChainsPlus: {
		id:     "dynamic-forcing-chains-plus",
		name:   "Dynamic forcing chains plus",
		family: LastResort,
		band:   rating.Extreme,
		lesson: "Make an assumption and follow it, using pointing, claiming, pairs and X-wings as well as singles. An " +
			"assumption that ends in a contradiction is wrong, and whatever follows from every possible case is true.",
		tell:  (*teller).forcing,
		cases: []Technique{DynamicForcingChains},
		many:  true,
	},
	NestedForcingChains: {
		id:     "nested-forcing-chains",
		name:   "Nested forcing chains",
		family: LastResort,
		band:   rating.Extreme,
		lesson: "Make an assumption and follow it. Where that stalls, use a further chain inside it to remove a " +
			"candidate, and go on. An assumption that ends in a contradiction is wrong, and whatever follows from " +
			"every possible case is true.",
		tell:  (*teller).forcing,
		cases: []Technique{DynamicForcingChains},
		many:  true,
	},
}

// ratersStep returns the step that the rater takes, if that is a chain deeper than
// the dynamic ones, up to t. Those are too dear to list.
func ratersStep(ctx context.Context, p *Position, t Technique) ([]Step, error) {
	if p.Solution == (grid.Grid{}) || p.Grid == p.Solution {
		return nil, nil
	}
	rated, err := rating.New().Next(ctx, p.Position, rating.Options{Solution: p.Solution})
	if err != nil {
		return nil, ctx.Err()
	}
	if s := FromRating(rated); DynamicForcingChainsPlus <= s.Technique && s.Technique <= t {
		return []Step{s}, nil
	}
	return nil, nil
}

// RatedMove returns a chain that the rater found on the finder's board, as a move.
func (f *Finder) RatedMove(rated *rating.Step) *Move {
	m := f.begin(Of(rated.Technique), 0)
	m.Placement, m.Reach = rated.Placement, board.MarksOf(rated.Eliminations...)
	m.Removed = m.Reach
	restOnRated(&m.Grounds, rated)
	m.Grounds.Exclude(&f.Places)
	if f.Explain {
		m.step = new(FromRating(*rated))
		m.step.Score = 0
	}
	return m
}

// restOnRated adds every candidate whose return could spoil a step of the rater's.
func restOnRated(grounds *board.Marks, s *rating.Step) {
	grounds.Add(grid.AllDigits, cellset.Of(s.Cells...))
	for _, h := range s.Houses {
		grounds.Add(s.Digits|s.Set.Digits, board.House(h))
	}
	for _, e := range s.Exclusions {
		grounds.Add(grid.AllDigits, cellset.Only(e.Emptied))
	}
	if s.Chain == nil {
		return
	}
	switch start := s.Chain.Branches[0][0]; s.Chain.Shape {
	case rating.CellShape:
		grounds.Add(grid.AllDigits, cellset.Only(start.Cell))
	case rating.RegionShape:
		grounds.Add(start.Digit.Set(), board.House(s.Chain.House))
	}
	for _, branch := range s.Chain.Branches {
		for _, n := range branch {
			switch {
			case n.Link == rating.InnerLink:
				restOnRated(grounds, n.Inner)
			case n.True && n.Link == rating.CellLink:
				grounds.Add(grid.AllDigits, cellset.Only(n.Cell))
			case n.True && n.Link == rating.HouseLink:
				grounds.Add(n.Digit.Set(), board.House(n.House))
			}
		}
	}
}

// A literal says that a candidate is true, or that it is false.
type literal struct {
	Candidate
	holds bool
}

// A rule is a cell, which needs a digit, or a house that needs one digit. Exactly
// one of its options is true.
type rule struct {
	link    rating.Link
	house   grid.House
	options []Candidate
}

// A forcingSearch follows assumptions by the links that one technique may use.
type forcingSearch struct {
	*Finder
	rules  map[Candidate][]rule
	trails map[literal]*trail
}

// A trail is all that follows from one assumption, breadth first, up to the first
// contradiction.
type trail struct {
	nodes        []rating.Node
	index        map[literal]int
	contradicted bool // the last node contradicts an earlier one
}

func (f *Finder) forcingChains() bool {
	s := forcingSearch{Finder: f, rules: map[Candidate][]rule{}, trails: map[literal]*trail{}}
	all := f.Places.List()
	for _, x := range all {
		for _, h := range x.Cell.Houses() {
			places := Node{Digit: x.Digit, Cells: f.In(h, x.Digit).List()}
			s.rules[x] = append(s.rules[x], rule{link: rating.HouseLink, house: h, options: places.candidates()})
		}
		if f.technique != Nishio {
			options := filter(all, func(y Candidate) bool { return y.Cell == x.Cell })
			s.rules[x] = append(s.rules[x], rule{link: rating.CellLink, options: options})
		}
	}
	for _, x := range all {
		if f.truth.Has(x) {
			continue
		}
		chain := s.contradiction(x)
		if chain == nil && f.technique != Nishio {
			chain = s.cases(x, all)
		}
		if chain == nil {
			continue
		}
		for _, branch := range chain.Branches {
			chain.Length += len(branch)
		}
		m := f.begin(f.technique, chain.Length)
		m.Reach = board.MarksOf(x)
		restOnRated(&m.Grounds, &rating.Step{Chain: chain})
		if f.report(func(s *Step) { s.Chain = chain }) {
			return true
		}
	}
	return false
}

// dynamic reports whether a strong link may follow from several false candidates.
func (s *forcingSearch) dynamic() bool {
	return s.technique == Nishio || s.technique == DynamicForcingChains
}

func (s *forcingSearch) follow(start literal) *trail {
	if t := s.trails[start]; t != nil {
		return t
	}
	t := &trail{nodes: []rating.Node{{Candidate: start.Candidate, True: start.holds}}, index: map[literal]int{start: 0}}
	for i := 0; i < len(t.nodes); i++ {
		for _, r := range s.rules[t.nodes[i].Candidate] {
			if t.nodes[i].True || s.dynamic() || len(r.options) == 2 {
				t.extend(i, &r, s.dynamic())
			}
		}
	}
	s.trails[start] = t
	return t
}

// extend adds what node i implies by one of its rules. Only a dynamic trail ends
// at a contradiction.
func (t *trail) extend(i int, r *rule, dynamic bool) {
	from := t.nodes[i]
	for _, x := range r.options {
		next := literal{Candidate: x, holds: !from.True}
		if _, known := t.index[next]; known || x == from.Candidate || t.contradicted {
			continue
		}
		parents := []int{i}
		if next.holds {
			parents = t.denials(r.options, x)
			if len(parents) < len(r.options)-1 {
				continue
			}
		}
		t.index[next] = len(t.nodes)
		t.nodes = append(t.nodes, rating.Node{Candidate: x, True: next.holds, Link: r.link, House: r.house, Parents: parents})
		_, opposed := t.index[literal{Candidate: x, holds: from.True}]
		t.contradicted = dynamic && opposed
	}
}

// denials returns the nodes that make options other than x false.
func (t *trail) denials(options []Candidate, x Candidate) (nodes []int) {
	for _, y := range options {
		if i, ok := t.index[literal{Candidate: y}]; ok && y != x {
			nodes = append(nodes, i)
		}
	}
	slices.Sort(nodes)
	return nodes
}

// to returns the branch that leads to a literal of the trail.
func (t *trail) to(end literal) (branch rating.Branch) {
	last := t.index[end]
	needed := make([]bool, last+1)
	needed[last] = true
	for i := last; i > 0; i-- {
		for _, parent := range t.nodes[i].Parents {
			needed[parent] = needed[parent] || needed[i]
		}
	}
	moved := make([]int, last+1)
	for i, n := range t.nodes[:last+1] {
		if needed[i] {
			moved[i] = len(branch)
			branch = append(branch, renumbered(n, func(parent int) int { return moved[parent] }))
		}
	}
	return branch
}

func (s *forcingSearch) contradiction(x Candidate) *rating.Chain {
	if !s.dynamic() {
		return nil
	}
	t := s.follow(literal{Candidate: x, holds: true})
	if !t.contradicted {
		return nil
	}
	y := t.nodes[len(t.nodes)-1].Candidate
	branches := []rating.Branch{t.to(literal{Candidate: y, holds: true}), t.to(literal{Candidate: y})}
	return &rating.Chain{Shape: rating.ContradictionShape, Branches: branches}
}

// cases returns the chain whose cases all make x false soonest, or nil.
func (s *forcingSearch) cases(x Candidate, all []Candidate) *rating.Chain {
	var best rating.Chain
	var bestStarts []literal
	bestCost := math.MaxInt
	try := func(chain rating.Chain, starts ...literal) {
		cost := 0
		for _, start := range starts {
			i, ok := s.follow(start).index[literal{Candidate: x}]
			if !ok || i == 0 {
				return
			}
			cost += i
		}
		if cost < bestCost && len(starts) > 1 {
			best, bestStarts, bestCost = chain, starts, cost
		}
	}
	for _, y := range all {
		if s.dynamic() {
			try(rating.Chain{Shape: rating.DoubleShape}, literal{Candidate: y, holds: true}, literal{Candidate: y})
		}
		for _, r := range s.rules[y] {
			chain, other := rating.Chain{Shape: rating.RegionShape, House: r.house}, CellForcingChains
			if r.link == rating.CellLink {
				chain.Shape, other = rating.CellShape, RegionForcingChains
			}
			if r.options[0] != y || s.technique == other {
				continue
			}
			var starts []literal
			for _, option := range r.options {
				starts = append(starts, literal{Candidate: option, holds: true})
			}
			try(chain, starts...)
		}
	}
	if bestStarts == nil {
		return nil
	}
	for _, start := range bestStarts {
		best.Branches = append(best.Branches, s.follow(start).to(literal{Candidate: x}))
	}
	return &best
}
