package sixteen

import "unsafe"

// A dead end adds blame to the weight of its cells, and takes 1/64 from every weight.
// A cell that has none still counts for leastWeight.
const (
	blame       = 1 << 9
	fading      = 6
	mostWeight  = blame << fading
	leastWeight = 1 << 10
)

// kernels are the steps that have twins in assembly.
type kernels struct {
	// settle applies singles and locked candidates until nothing changes, and reports
	// false at a contradiction.
	settle func(now, scratch *cells) bool
	// pair applies the naked and hidden pairs of each box, and reports whether that
	// changed anything.
	pair func(now, scratch *cells) bool
	// rank finds the best guess in each box: its score, with its place for the low
	// four bits. A filled cell scores 0.
	rank func(now, weights *cells, ranks *vector)
	// weigh fades the weights, and blames the cells that have no choice now, but had.
	weigh func(now, before, weights *cells)
}

var portable = kernels{settle: settle, pair: pair, rank: rank, weigh: weigh}

// A word is four lanes of a vector: the boxes of one band.
type word uint64

const (
	ones word = 0x0001_0001_0001_0001
	tops      = ones << 15
)

func (g *cells) words() *[16][4]word { return (*[16][4]word)(unsafe.Pointer(g)) }

// any returns all ones in each lane that is not 0.
func (w word) any() word {
	top := (w&^tops + ^tops | w) & tops
	return top<<1 - top>>15
}

// rest drops the lowest bit of each lane.
func (w word) rest() word { return w & ((w | tops) - ones) }

// otherStacks gives each lane the union of the other three.
func (w word) otherStacks() word {
	const even = 0x0000_ffff_0000_ffff
	across := w<<32 | w>>32
	both := w | across
	return across | both&even<<16 | both>>16&even
}

// A count holds the digits that were seen once or more, and twice or more.
type count struct{ once, twice word }

func (c count) with(w word) count { return count{once: c.once | w, twice: c.twice | c.once&w} }

// segments holds, by band, the digits of each row of a box, or of each column.
type segments [4][4]word

func settle(now, scratch *cells) bool {
	g, singles := now.words(), scratch.words()
	for changed := ^word(0); ; {
		var seen, taken [4]count
		var broken word
		for band := range 4 {
			var all, alone count
			for place := range g {
				w := g[place][band]
				single := w &^ w.rest().any()
				singles[place][band], all, alone = single, all.with(w), alone.with(single)
				broken |= (w - ones) &^ w & tops
			}
			seen[band], taken[band] = all, alone
			broken |= ^all.once | alone.twice
		}
		if broken != 0 || changed == 0 {
			return broken == 0
		}

		changed = 0
		var rows, columns segments
		for place := range g {
			for band, w := range g[place] {
				forced := w&^seen[band].twice | singles[place][band]
				kept := w&^taken[band].once&^forced.any() | forced
				g[place][band], changed = kept, changed|(w^kept)
				rows[place/4][band] |= kept
				columns[place%4][band] |= kept
			}
		}
		rows.lock(func(w [4]word) [4]word {
			return [4]word{w[0].otherStacks(), w[1].otherStacks(), w[2].otherStacks(), w[3].otherStacks()}
		})
		columns.lock(func(w [4]word) [4]word {
			return [4]word{w[1] | w[2] | w[3], w[0] | w[2] | w[3], w[0] | w[1] | w[3], w[0] | w[1] | w[2]}
		})
		for place := range g {
			for band, w := range g[place] {
				kept := w & rows[place/4][band] & columns[place%4][band]
				g[place][band], changed = kept, changed|(w^kept)
			}
		}
	}
}

// lock applies pointing, and then claiming. Elsewhere gives each segment the union
// of the other three in its line. A line that lacks a digit is emptied.
func (s *segments) lock(elsewhere func([4]word) [4]word) {
	var twice, claimed [4]word
	for band := range 4 {
		twice[band] = count{}.with(s[0][band]).with(s[1][band]).with(s[2][band]).with(s[3][band]).twice
	}
	var claims segments
	for line := range s {
		own := &s[line]
		pointed := elsewhere([4]word{own[0] &^ twice[0], own[1] &^ twice[1], own[2] &^ twice[2], own[3] &^ twice[3]})
		for band := range own {
			own[band] &^= pointed[band]
		}
		for band, others := range elsewhere(*own) {
			own[band] &^= (^(own[band] | others)).any()
			claims[line][band] = own[band] &^ others
			claimed[band] |= claims[line][band]
		}
	}
	for line := range s {
		for band := range 4 {
			s[line][band] = s[line][band]&^claimed[band] | claims[line][band]
		}
	}
}

// Each cell offers its digits if they are two, and else those that have two places
// in the box. Two cells whose offers share two digits are a pair, naked or hidden.
func pair(now, _ *cells) bool {
	g := now.words()
	var changed word
	for band := range 4 {
		var seen count
		var thrice, paired word
		for place := range g {
			seen, thrice = seen.with(g[place][band]), thrice|seen.twice&g[place][band]
		}
		var offers [16]word
		for place := range g {
			w := g[place][band]
			offers[place] = w &^ (thrice & w.rest().rest().any())
			for _, other := range offers[:place] {
				shared := other & offers[place]
				paired |= shared & shared.rest().any()
			}
		}
		for place, offer := range offers {
			w, own := g[place][band], offer&paired
			isPair := own.rest().any()
			kept := own&isPair | w&^paired&^isPair
			g[place][band], changed = kept, changed|(w^kept)
		}
	}
	return changed != 0
}

// A cell scores its weight if it has two candidates, 5/8 of that with three, and
// 3/8 with more.
func rank(now, weights *cells, ranks *vector) {
	*ranks = vector{}
	for place := range now {
		for box, digits := range now[place] {
			second := digits & (digits - 1)
			if second == 0 {
				ranks[box] = max(ranks[box], uint16(place))
				continue
			}
			third := second & (second - 1)
			weight := weights[place][box] + leastWeight
			score := weight
			if third != 0 {
				score -= weight>>2 + weight>>3
			}
			if third&(third-1) != 0 {
				score -= weight >> 2
			}
			ranks[box] = max(ranks[box], score&^15|uint16(place))
		}
	}
}

func weigh(now, before, weights *cells) {
	for place := range weights.words() {
		for band, weight := range weights.words()[place] {
			filled := before.words()[place][band].rest().any() &^ now.words()[place][band].rest().any()
			faded := weight >> fading & (ones<<(16-fading) - ones)
			weights.words()[place][band] = weight - faded + filled&(blame*ones)
		}
	}
}
