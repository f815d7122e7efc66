// Package board holds candidates as bit sets, so that the catalogue's finders
// can look at a whole digit at once. Nothing in it allocates but the lists.
package board

import "example.com/ninefold/solver/puzzle"

// A Board is the digits of a position, and its candidates both by digit and by
// cell. Boards are copied by assignment.
type Board struct {
	*Geometry
	Grid   puzzle.Grid
	Places Marks
	Digits puzzle.Candidates
	Empty  Cells

	blocked   [puzzle.MaxSide + 1]Cells // for each digit, the cells that see it
	unsettled bool
}

// Start sets the board to a grid, with every candidate that its digits allow.
func (b *Board) Start(g *Geometry, digits *puzzle.Grid) {
	b.Begin(g, digits)
	b.Settle()
}

// Begin is [Board.Start] but for [Board.Settle], as if the digits had been filled in.
func (b *Board) Begin(g *Geometry, digits *puzzle.Grid) {
	b.Geometry, b.Grid, b.unsettled = g, *digits, true
	clear(b.blocked[:g.Side()+1])
	empty := g.Everywhere
	for _, c := range g.Cells() {
		if d := digits[c]; d != 0 {
			b.blocked[d], empty = b.blocked[d].Or(g.Peers(c)), empty.Except(c)
		}
	}
	b.Empty, b.Digits = empty, puzzle.Candidates{}
	b.Places.Clear()
	b.Places.Add(g.AllDigits, empty)
}

// Fill is a quick [Board.Place], for a run of many. Until [Board.Settle] ends the run,
// Places and Digits are out of date, and only [Board.Left] gives the candidates.
func (b *Board) Fill(x Candidate) {
	b.Grid[x.Cell], b.Digits[x.Cell], b.Empty = x.Digit, 0, b.Empty.Except(x.Cell)
	b.blocked[x.Digit], b.unsettled = b.blocked[x.Digit].Or(b.Peers(x.Cell)), true
}

// Left returns the places of a digit, even in a run of [Board.Fill].
func (b *Board) Left(d puzzle.Digit) Cells { return b.Places.Of(d).And(b.Empty).Without(b.blocked[d]) }

// Settle brings Places and Digits up to date.
func (b *Board) Settle() {
	if !b.unsettled {
		return
	}
	b.unsettled = false
	clear(b.Digits[:len(b.Cells())])
	for d := range b.Places.Digits().All() {
		places, digit := b.Left(d), d.Set()
		b.Places.Set(d, places)
		for c := range places.All() {
			b.Digits[c] |= digit
		}
	}
}

// Narrow takes out all but some candidates.
func (b *Board) Narrow(kept *puzzle.Candidates) {
	for c := range b.Empty.All() {
		b.Places.Drop(b.Digits[c]&^kept[c], puzzle.Only(c))
		b.Digits[c] &= kept[c]
	}
}

// Place fills a cell, and takes the digit from its peers.
func (b *Board) Place(x Candidate) {
	b.Places.Drop(b.Digits[x.Cell], puzzle.Only(x.Cell))
	b.Fill(x)
	b.Strike(x.Digit, b.Peers(x.Cell))
	b.unsettled = false
}

// Allowed returns the digits that no peer of a cell holds.
func (b *Board) Allowed(c puzzle.Cell) puzzle.DigitSet {
	digits := b.Digits[c]
	for d := range (b.AllDigits &^ digits).All() {
		if !b.blocked[d].Has(c) {
			digits |= d.Set()
		}
	}
	return digits
}

// Remove takes out those of the candidates that the board has.
func (b *Board) Remove(m *Marks) {
	for d := range m.Digits().All() {
		b.Strike(d, m.Of(d))
	}
}

// Strike takes a digit out of some cells.
func (b *Board) Strike(d puzzle.Digit, cells Cells) {
	places := b.Places.Of(d)
	for c := range places.And(cells).All() {
		b.Digits[c] &^= d.Set()
	}
	b.Places.Set(d, places.Without(cells))
}

// In returns the places of a digit in a house.
func (b *Board) In(h puzzle.House, d puzzle.Digit) Cells { return b.Places.Of(d).And(b.HouseSet(h)) }

// DigitsIn returns the digits that any of the cells has.
func (b *Board) DigitsIn(cells Cells) (digits puzzle.DigitSet) {
	for c := range cells.All() {
		digits |= b.Digits[c]
	}
	return digits
}

// Having returns the cells that have just n candidates.
func (b *Board) Having(n int) (cells Cells) {
	for c := range b.Empty.All() {
		if b.Digits[c].Len() == n {
			cells = cells.With(c)
		}
	}
	return cells
}
