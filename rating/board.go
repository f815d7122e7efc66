package rating

import "example.com/ninefold/solver/grid"

// A board is a position as the cells in which each digit is a candidate.
// Singles need nothing more.
type board struct {
	places [9]cellSet
	empty  cellSet
}

// A truth is the solution of the puzzle in hand.
type truth struct {
	grid  grid.Grid
	cells [9]cellSet // where each digit stands
}

func (t *truth) holds(x candidate) bool { return int(t.grid[x.cell()]) == x.digit()+1 }

// load sets up the solution and the board of a puzzle, and reports whether the
// solution is a full, legal grid that keeps the clues.
func (t *truth) load(b *board, puzzle, solution *grid.Grid) bool {
	var cells [16]cellSet
	var given cellSet
	var wrong grid.Digit
	for c := range loCells {
		s, p := solution[c], puzzle[c]
		cells[s&15].lo |= 1 << c
		isClue := (uint64(p) + 255) >> 8
		given.lo |= isClue << c
		wrong |= (s^p)&grid.Digit(-isClue) | s&^15
	}
	for c := range bandCells {
		s, p := solution[loCells+c], puzzle[loCells+c]
		cells[s&15].hi |= 1 << c
		isClue := (uint64(p) + 255) >> 8
		given.hi |= isClue << c
		wrong |= (s^p)&grid.Digit(-isClue) | s&^15
	}
	t.grid, t.cells = *solution, [9]cellSet(cells[1:10])
	b.empty = allCells.without(given)
	// Nine digits that each meet every house fill the grid, once in each house.
	covered := allCells
	for d, all := range &t.cells {
		covered = covered.and(all.boxes()).and(all.rows()).and(all.columns())
		clues := all.and(given)
		b.places[d] = b.empty.without(clues.boxes().or(clues.rows()).or(clues.columns()))
	}
	return wrong == 0 && covered == allCells
}

// place fills a cell, and clears the digit from its peers.
func (b *board) place(x candidate) {
	c := x.cell()
	b.empty = b.empty.without(only[c])
	for d := range b.places {
		b.places[d] = b.places[d].without(only[c])
	}
	b.places[x.digit()] = b.places[x.digit()].without(peers[c])
}

func (b *board) eliminate(x candidate) {
	b.places[x.digit()] = b.places[x.digit()].without(only[x.cell()])
}

func (b *board) emptyIn(h grid.House) int { return b.empty.and(houseSet[h]).len() }

func (b *board) candidateCount() (n int) {
	for _, s := range &b.places {
		n += s.len()
	}
	return n
}

// changedCells returns the cells whose candidates differ between two boards.
func (b *board) changedCells(other *board) (cells cellSet) {
	for d := range b.places {
		cells = cells.or(b.places[d].xor(other.places[d]))
	}
	return cells
}

// crowding returns the cells with exactly one, two and three candidates.
func (b *board) crowding() (one, two, three cellSet) {
	var four cellSet
	for _, s := range &b.places {
		four = four.or(three.and(s))
		three = three.or(two.and(s))
		two = two.or(one.and(s))
		one = one.or(s)
	}
	return one.without(two), two.without(three), three.without(four)
}

// marks is a board together with the options left in each rule, which is what
// the levels above the singles read.
type marks struct {
	board
	options
}

// options holds what is left in each rule. The spare entries save a bounds check.
type options [512]mask

func (o *options) left(r rule) mask          { return o[r&511] }
func (o *options) copyOptions(from *options) { copy(o[:rules], from[:rules]) }

func (m *marks) digitsOf(c grid.Cell) mask         { return m.options[c] }
func (m *marks) placesIn(h grid.House, d int) mask { return m.left(houseRule(h, d)) }

// toggle adds a candidate to the options, or takes it away.
func (o *options) toggle(x candidate) {
	s := &seats[x]
	o[s[0].rule&511] ^= s[0].bit
	o[s[1].rule&511] ^= s[1].bit
	o[s[2].rule&511] ^= s[2].bit
	o[s[3].rule&511] ^= s[3].bit
}

// A scope is a set of houses (bits 0 to 26) and digits (bits 32 to 40).
type scope uint64

func (s scope) hasHouse(h grid.House) bool { return s>>(h&31)&1 != 0 }
func (s scope) digits() mask               { return mask(s>>32) & fullMask }
func houseScope(h grid.House) scope        { return 1 << (h & 31) }
func digitScope(digits mask) scope         { return scope(digits) << 32 }

const everywhere = ^scope(0)

// follow brings the marks up to date with b, and returns what changed.
func (m *marks) follow(b *board) (changed scope) {
	for d, now := range &b.places {
		for s := now.xor(m.places[d]); s.any(); s = s.rest() {
			c := s.first()
			m.toggle(candidateAt(c, d))
			changed |= scope(houseBits[c]) | digitScope(bit(d))
		}
	}
	m.board = *b
	return changed
}

// digitsAmong returns the digits that are candidates in any of the cells.
func (b *board) digitsAmong(cells cellSet) (digits mask) {
	for d, places := range &b.places {
		if places.meets(cells) {
			digits |= bit(d)
		}
	}
	return digits
}
