package game

import (
	"slices"

	"example.com/ninefold/solver/puzzle"
)

// A Board is a grid as text: a character for each cell, with '.' for a blank.
type Board string

func boardOf(rules *puzzle.Rules, g *puzzle.Grid) Board { return Board(rules.Format(g)) }

// Marks are a set of digits for each cell.
type Marks []puzzle.DigitSet

// A Position is all that a player has put on the board. A pencil mark that was
// written is in just one of Notes, Covered and Struck. Auto-fill writes none: it
// is a switch that tells a client to show what fits where there are none.
type Position struct {
	Board Board `json:"board"`
	// Notes are the marks on show.
	Notes Marks `json:"notes"`
	// Covered marks are out of sight for as long as a digit rules them out.
	Covered Marks `json:"covered"`
	// Struck marks are those that the player holds to be false.
	Struck   Marks `json:"struck"`
	AutoFill bool  `json:"auto_fill"`

	digits puzzle.Grid // of Board
}

// A Square is one cell of a position, in the form that moves change. Its parts
// do not depend on other cells, so placing a digit changes one number, and
// erasing it brings back exactly the marks that it covered. The page's
// position.js has the same rules.
type Square struct {
	Digit  puzzle.Digit    `json:"digit"`
	Marks  puzzle.DigitSet `json:"marks"`  // all that were written
	Struck puzzle.DigitSet `json:"struck"` // of those, the ones struck out
	Pinned puzzle.DigitSet `json:"pinned"` // and the ones written in spite of a clash, which show
}

// A Change is what a move does to a square. Only the parts in which To differs
// from From are touched, so whatever else has happened to the cell stays.
type Change struct {
	Cell *int   `json:"cell"`
	From Square `json:"from"`
	To   Square `json:"to"`
}

// bare returns the position with some digits and no marks.
func bare(rules *puzzle.Rules, digits puzzle.Grid) Position {
	n := len(rules.Cells())
	return Position{
		Board: boardOf(rules, &digits), digits: digits,
		Notes: make(Marks, n), Covered: make(Marks, n), Struck: make(Marks, n),
	}
}

// clone returns a position that shares no marks with p.
func (p Position) clone() Position {
	p.Notes, p.Covered, p.Struck = slices.Clone(p.Notes), slices.Clone(p.Covered), slices.Clone(p.Struck)
	return p
}

// fitting returns the digits that no peer of a cell holds.
func fitting(rules *puzzle.Rules, digits *puzzle.Grid, cell puzzle.Cell) puzzle.DigitSet {
	fits := rules.Digits()
	for peer := range rules.Peers(cell).All() {
		fits &^= digits[peer].Set()
	}
	return fits
}

func (p *Position) squares(rules *puzzle.Rules) []Square {
	squares := make([]Square, len(rules.Cells()))
	for _, c := range rules.Cells() {
		squares[c] = Square{Digit: p.digits[c], Marks: p.Notes[c] | p.Covered[c] | p.Struck[c], Struck: p.Struck[c]}
		if p.Notes[c] != 0 {
			squares[c].Pinned = p.Notes[c] &^ fitting(rules, &p.digits, c)
		}
	}
	return squares
}

func positionOf(rules *puzzle.Rules, squares []Square, autoFill bool) Position {
	var digits puzzle.Grid
	for c, s := range squares {
		digits[c] = s.Digit
	}
	p := bare(rules, digits)
	p.AutoFill = autoFill
	for c, s := range squares {
		standing, visible := s.Marks&^s.Struck, s.Pinned
		if standing != 0 {
			visible |= rules.Candidates(&digits, puzzle.Cell(c))
		}
		p.Notes[c], p.Covered[c], p.Struck[c] = standing&visible, standing&^visible, s.Marks&s.Struck
	}
	return p
}

// changed returns the position after some changes. A digit is never put over
// one that the sender had not seen.
func (p *Position) changed(rules *puzzle.Rules, changes []Change, autoFill bool) Position {
	squares := p.squares(rules)
	for _, c := range changes {
		s := &squares[*c.Cell]
		if s.Digit == c.From.Digit {
			s.Digit = c.To.Digit
		}
		s.Marks = merge(s.Marks, c.From.Marks, c.To.Marks)
		s.Struck = merge(s.Struck, c.From.Struck, c.To.Struck)
		s.Pinned = merge(s.Pinned, c.From.Pinned, c.To.Pinned)
	}
	return positionOf(rules, squares, autoFill)
}

// merge adds to a set, and takes out of it, what was done to turn from into to.
func merge(set, from, to puzzle.DigitSet) puzzle.DigitSet {
	added, removed := to&^from, from&^to
	return (set | added) &^ removed
}

// changesBetween returns the changes that turn one position into another.
func changesBetween(rules *puzzle.Rules, from, to *Position) (changes []Change) {
	after := to.squares(rules)
	for c, before := range from.squares(rules) {
		if before != after[c] {
			changes = append(changes, Change{Cell: &c, From: before, To: after[c]})
		}
	}
	return changes
}
