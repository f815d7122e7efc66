package rating

import (
	"context"
	"slices"
)

// A chainer searches a position for chains. The outermost one keeps the best
// chain. An inner one works on the position that an outer one's assumption has
// led to, and keeps the best chain against each candidate.
type chainer struct {
	ctx     context.Context
	explain bool
	marks   *marks
	truth   *truth   // nil in an inner chainer, whose position may have no solution
	outer   *chainer // nil in the outermost
	inner   *chainer // made when first needed

	bar      rank // only a chain that ranks below it is of use
	best     move // the outermost chainer's result, if bar is not noRank
	findings []*finding
	against  [candidates]rank // an inner chainer's best rank against each candidate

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

// A claim is a chain that has been found. It lasts only as long as its traces.
type claim struct {
	rank      rank
	technique Technique
	shape     Shape
	rule      rule // the cell or region whose options start the branches
	branches  []branch
	proves    literal     // the conclusion, unless it is a cycle
	removals  []candidate // those of a cycle
}

// A finding is a deduction made under an assumption.
type finding struct {
	rank     rank // its length is 0 unless it is a chain
	removals []candidate
	grounds  []seat // it holds because the rules lack these options
	identity uint64 // the same for the same chain
	step     *Step  // only when explaining
}

// reset readies the chainer for one level's search.
func (c *chainer) reset() {
	c.bar = noRank
	clear(c.findings)
	c.findings = c.findings[:0]
	if c.outer != nil {
		for x := range c.against {
			c.against[x] = noRank
		}
	}
}

// wants reports whether a chain of that rank that proves l would be kept.
func (c *chainer) wants(r rank, l literal) bool {
	if c.outer == nil {
		return r.less(c.bar)
	}
	return c.improves(r, c.removalsOf(l))
}

func (c *chainer) improves(r rank, removals []candidate) bool {
	return slices.ContainsFunc(removals, func(x candidate) bool { return r.less(c.against[x]) })
}

// removalsOf returns the false candidate, or the rest of a true one's cell.
func (c *chainer) removalsOf(l literal) []candidate {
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

// offer keeps the claim if it is the best so far.
func (c *chainer) offer(cl *claim) {
	if !cl.rank.less(c.bar) {
		return
	}
	if cl.shape != CycleShape {
		cl.removals = c.removalsOf(cl.proves)
	}
	if c.outer == nil {
		c.bar = cl.rank
		c.makeMove(cl)
		return
	}
	if !c.improves(cl.rank, cl.removals) {
		return
	}
	f := c.findingOf(cl)
	if !c.outer.dependsOnAssumption(f) {
		return
	}
	if c.explain {
		c.makeMove(cl)
		f.step = new(c.best.step())
	}
	c.findings = append(c.findings, f)
	for _, x := range f.removals {
		if f.rank.less(c.against[x]) {
			c.against[x] = f.rank
		}
	}
}

func (c *chainer) makeMove(cl *claim) {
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
		chain.House = cl.rule.house()
	}
	for _, b := range cl.branches {
		chain.Branches = append(chain.Branches, b.export())
	}
	c.best.evidence = Step{Chain: chain}
}

// findingOf copies out of a claim what an outer chain needs to know of it.
func (c *chainer) findingOf(cl *claim) *finding {
	const prime = 1099511628211 // of the FNV hash
	f := &finding{rank: cl.rank, removals: slices.Clone(cl.removals), grounds: make([]seat, 0, 8)}
	if cl.shape == CellShape || cl.shape == RegionShape {
		f.grounds = append(f.grounds, seat{cl.rule, fullMask})
	}
	for _, b := range cl.branches {
		c.order = b.ancestors(c.order[:0])
		for _, i := range c.order {
			n := &b.nodes[i]
			f.identity = (f.identity ^ uint64(n.literal+1)) * prime
			switch {
			case n.inner != 0:
				f.grounds = append(f.grounds, b.inner[n.inner-1].grounds...)
			case i > 0 && n.literal.affirms():
				f.grounds = append(f.grounds, seat{n.rule, fullMask})
			}
		}
	}
	return f
}

// measure returns the length of a chain: the nodes of each branch, and the
// length of each distinct inner chain.
func (c *chainer) measure(branches []branch) (length int) {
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
func (r *Rater) chain(search func(*chainer)) bool {
	if r.chainer == nil {
		r.chainer = new(chainer)
	}
	c := r.chainer
	c.ctx, c.explain, c.marks, c.truth = r.ctx, r.explain, &r.marks, &r.truth
	c.reset()
	search(c)
	if c.bar == noRank {
		return false
	}
	r.move, c.best = c.best, r.move
	return true
}
