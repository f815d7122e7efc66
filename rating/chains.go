package rating

import (
	"context"
	"math"
	"slices"
)

// A chainSearch searches a position for chains. The outermost one keeps the
// best chain. An inner one works on the position that an outer one's assumption
// has led to, and keeps the best chain against each candidate.
type chainSearch struct {
	ctx      context.Context
	explain  bool
	marks    *marks
	solution *solution // nil in an inner search, whose position may have none
	outer    *marks    // in an inner search, the position before the assumption

	toBeat rank         // only a chain that ranks below it is of use
	kept   []foundChain // each was the best when it was found
	// against holds, in an inner search, 1 + the index in kept of the best
	// chain that eliminates each candidate, or 0.
	against [candidates]int32

	strong      strongLinks
	lanes       lanes
	cycleFilter cycleFilter
	tree        linkTree
	propagation propagation
	traces      traceStore
	nested      *nestedSearch // made when first needed

	// Scratch space.
	common       literalSet
	branches     []branch
	removals     []candidate
	keptBranches []branch
	keptRemovals []candidate
	ancestors    []uint16
	counted      []uint64
}

// A foundChain is a chain that has been found. It lasts only as long as its traces.
type foundChain struct {
	rank       rank
	technique  Technique
	shape      Shape
	constraint constraint // the cell or region whose options start the branches
	proves     literal    // the conclusion, unless it is a cycle
	branches   []branch
	removals   []candidate // the finder gives those of a cycle, and offer those of the rest
}

// beginChains readies the outermost search for one level.
func (r *Rater) beginChains() *chainSearch {
	if r.chains == nil {
		r.chains = new(chainSearch)
	}
	c := r.chains
	c.ctx, c.explain, c.marks, c.solution = r.ctx, r.explain, &r.marks, &r.solution
	c.reset()
	return c
}

// takeChain makes the move of the best chain, and reports whether there is one.
func (r *Rater) takeChain() bool {
	kept := r.chains.kept
	if len(kept) == 0 {
		return false
	}
	kept[len(kept)-1].makeMove(&r.move, r.explain)
	return true
}

func (c *chainSearch) isInner() bool { return c.outer != nil }

func (c *chainSearch) reset() {
	if c.isInner() && len(c.kept) > 0 {
		clear(c.against[:])
	}
	c.toBeat = noRank
	c.kept, c.keptBranches, c.keptRemovals = c.kept[:0], c.keptBranches[:0], c.keptRemovals[:0]
	c.traces.reset()
}

// bestAgainst returns the rank of an inner search's best chain against x.
func (c *chainSearch) bestAgainst(x candidate) *rank {
	if i := c.against[x]; i != 0 {
		return &c.kept[i-1].rank
	}
	return &noRank
}

// wants reports whether a chain of that rank with those removals would be kept.
func (c *chainSearch) wants(r rank, removals []candidate) bool {
	if !r.less(c.toBeat) {
		return false
	}
	return !c.isInner() || slices.ContainsFunc(removals, func(x candidate) bool { return r.less(*c.bestAgainst(x)) })
}

// longestWanted returns the most nodes that a chain which proves l can have and
// be kept, at a level whose chains all have one base score.
func (c *chainSearch) longestWanted(l literal) int {
	switch {
	case !c.isInner():
		return c.toBeat.length
	case !l.affirms():
		return c.bestAgainst(l.candidate()).length
	}
	longest := math.MinInt
	for _, x := range c.removalsOf(l) {
		longest = max(longest, c.bestAgainst(x).length)
	}
	return longest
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

// offer keeps a copy of the chain if it is the best so far, and reports whether it did.
func (c *chainSearch) offer(chain *foundChain) bool {
	if chain.shape != CycleShape {
		chain.removals = c.removalsOf(chain.proves)
	}
	if !c.wants(chain.rank, chain.removals) {
		return false
	}
	c.kept = append(c.kept, *chain)
	kept := &c.kept[len(c.kept)-1]
	kept.branches = copyInto(&c.keptBranches, chain.branches)
	kept.removals = copyInto(&c.keptRemovals, chain.removals)
	if !c.isInner() {
		c.toBeat = chain.rank
		return true
	}
	for _, x := range chain.removals {
		if chain.rank.less(*c.bestAgainst(x)) {
			c.against[x] = int32(len(c.kept))
		}
	}
	return true
}

// copyInto appends the items to a buffer, and returns their copy.
func copyInto[T any](buffer *[]T, items []T) []T {
	from := len(*buffer)
	*buffer = append(*buffer, items...)
	return (*buffer)[from:]
}

func (chain *foundChain) makeMove(m *move, explain bool) {
	m.begin(chain.technique)
	m.score = chain.rank.score()
	if chain.shape != CycleShape && chain.proves.affirms() {
		m.placement = chain.proves.candidate()
	} else {
		m.removals = append(m.removals, chain.removals...)
	}
	if !explain {
		return
	}
	evidence := &Chain{Shape: chain.shape, Length: chain.rank.length}
	if chain.shape == RegionShape {
		evidence.House = chain.constraint.house()
	}
	for _, b := range chain.branches {
		evidence.Branches = append(evidence.Branches, b.export())
	}
	m.evidence = Step{Chain: evidence}
}

// innerLength returns the sum of the lengths of the distinct inner chains that
// the branches use.
func (c *chainSearch) innerLength(branches ...branch) (length int) {
	c.counted = c.counted[:0]
	for _, b := range branches {
		if len(b.inner) == 0 {
			continue
		}
		c.ancestors = b.ancestors(c.ancestors[:0])
		for _, i := range c.ancestors {
			if step := b.innerStepAt(int(i)); step != nil && !slices.Contains(c.counted, step.identity) {
				c.counted = append(c.counted, step.identity)
				length += step.length
			}
		}
	}
	return length
}
