package rating

import (
	"context"
	"slices"
)

// A chainSearch searches a position for chains. The outermost one keeps the best
// chain. An inner one works on the position that an outer one's assumption has
// led to, and keeps the best chain against each candidate.
type chainSearch struct {
	ctx      context.Context
	explain  bool
	marks    *marks
	solution *solution    // nil in an inner chainSearch, whose position may have no solution
	outer    *chainSearch // nil in the outermost
	inner    *chainSearch // made when first needed

	toBeat     rank // only a chain that ranks below it is of use
	best       move // the outermost chainSearch's result, if toBeat is not noRank
	innerSteps []*innerStep
	against    [candidates]rank // an inner chainSearch's best rank against each candidate

	lanes   lanes
	loops   cycleFilter
	linked  marks // for the search for cycles
	scratch trace
	traces  traceCache
	work    marks                  // the position under the assumption in hand
	open    options                // the candidates that the trace in hand has not made false
	index   [2 * candidates]uint16 // where each literal is in the trace in hand

	branches []branch
	removals []candidate
	order    []uint16
	counted  []uint64
}

// A foundChain is a chain that has been found. It lasts only as long as its traces.
type foundChain struct {
	rank       rank
	technique  Technique
	shape      Shape
	constraint constraint // the cell or region whose options start the branches
	branches   []branch
	proves     literal     // the conclusion, unless it is a cycle
	removals   []candidate // those of a cycle
}

// An innerStep is a deduction made under an assumption.
type innerStep struct {
	rank     rank // its length is 0 unless it is a chain
	removals []candidate
	premises []slot // it holds because the constraints lack these options
	identity uint64 // the same for the same chain
	step     *Step  // only when explaining
}

// reset readies the chainSearch for one level's search.
func (c *chainSearch) reset() {
	c.toBeat = noRank
	clear(c.innerSteps)
	c.innerSteps = c.innerSteps[:0]
	if c.outer != nil {
		for x := range c.against {
			c.against[x] = noRank
		}
	}
}

// wants reports whether a chain of that rank that proves l would be kept.
func (c *chainSearch) wants(r rank, l literal) bool {
	if c.outer == nil {
		return r.less(c.toBeat)
	}
	return c.improves(r, c.removalsOf(l))
}

func (c *chainSearch) improves(r rank, removals []candidate) bool {
	return slices.ContainsFunc(removals, func(x candidate) bool { return r.less(c.against[x]) })
}

// removalsOf returns the false candidate, or the rest of a true one's cell.
func (c *chainSearch) removalsOf(l literal) []candidate {
	x := l.candidate()
	c.removals = c.removals[:0]
	if !l.affirms() {
		c.removals = append(c.removals, x)
		return c.removals
	}
	for others := c.marks.digitsOf(x.cell()) &^ bit(x.digit()); others != 0; others = others.rest() {
		c.removals = append(c.removals, candidateAt(x.cell(), others.first()))
	}
	return c.removals
}

// offer keeps the foundChain if it is the best so far.
func (c *chainSearch) offer(cl *foundChain) {
	if !cl.rank.less(c.toBeat) {
		return
	}
	if cl.shape != CycleShape {
		cl.removals = c.removalsOf(cl.proves)
	}
	if c.outer == nil {
		c.toBeat = cl.rank
		c.makeMove(cl)
		return
	}
	if !c.improves(cl.rank, cl.removals) {
		return
	}
	f := c.innerStepOf(cl)
	if !c.outer.dependsOnAssumption(f) {
		return
	}
	if c.explain {
		c.makeMove(cl)
		f.step = new(c.best.step())
	}
	c.innerSteps = append(c.innerSteps, f)
	for _, x := range f.removals {
		if f.rank.less(c.against[x]) {
			c.against[x] = f.rank
		}
	}
}

func (c *chainSearch) makeMove(cl *foundChain) {
	c.best.begin(cl.technique)
	c.best.score = cl.rank.score()
	if cl.shape != CycleShape && cl.proves.affirms() {
		c.best.placement = cl.proves.candidate()
	} else {
		c.best.removals = append(c.best.removals, cl.removals...)
	}
	if !c.explain {
		return
	}
	chain := &Chain{Shape: cl.shape, Length: cl.rank.length}
	if cl.shape == RegionShape {
		chain.House = cl.constraint.house()
	}
	for _, b := range cl.branches {
		chain.Branches = append(chain.Branches, b.export())
	}
	c.best.evidence = Step{Chain: chain}
}

// innerStepOf copies out of a foundChain what an outer chain needs to know of it.
func (c *chainSearch) innerStepOf(cl *foundChain) *innerStep {
	const prime = 1099511628211 // of the FNV hash
	f := &innerStep{rank: cl.rank, removals: slices.Clone(cl.removals), premises: make([]slot, 0, 8)}
	if cl.shape == CellShape || cl.shape == RegionShape {
		f.premises = append(f.premises, slot{cl.constraint, fullMask})
	}
	for _, b := range cl.branches {
		c.order = b.ancestors(c.order[:0])
		for _, i := range c.order {
			n := &b.nodes[i]
			f.identity = (f.identity ^ uint64(n.literal+1)) * prime
			switch {
			case n.inner != 0:
				f.premises = append(f.premises, b.inner[n.inner-1].premises...)
			case i > 0 && n.literal.affirms():
				f.premises = append(f.premises, slot{n.constraint, fullMask})
			}
		}
	}
	return f
}

// measure returns the length of a chain: the nodes of each branch, and the
// length of each distinct inner chain.
func (c *chainSearch) measure(branches []branch) (length int) {
	c.counted = c.counted[:0]
	for _, b := range branches {
		c.order = b.ancestors(c.order[:0])
		length += len(c.order)
		if len(b.inner) == 0 {
			continue
		}
		for _, i := range c.order {
			if n := &b.nodes[i]; n.inner != 0 {
				if f := b.inner[n.inner-1]; !slices.Contains(c.counted, f.identity) {
					c.counted = append(c.counted, f.identity)
					length += f.rank.length
				}
			}
		}
	}
	return length
}

// chain runs one level's search on the position, and takes its best chain.
func (r *Rater) chain(search func(*chainSearch)) bool {
	if r.chains == nil {
		r.chains = new(chainSearch)
	}
	c := r.chains
	c.ctx, c.explain, c.marks, c.solution = r.ctx, r.explain, &r.marks, &r.solution
	c.reset()
	search(c)
	if c.toBeat == noRank {
		return false
	}
	r.move, c.best = c.best, r.move
	return true
}
