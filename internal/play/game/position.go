package game

import (
	"example.com/ninefold/solver/grid"
)

// Marks are a set of digits for each cell.
type Marks [grid.Cells]grid.DigitSet

// A Position is all that a player has put on the board. A pencil mark that was
// written is in just one of Notes, Covered and Struck.
type Position struct {
	Board grid.Grid `json:"board"`
	// Notes are the marks on show.
	Notes Marks `json:"notes"`
	// Covered marks are out of sight for as long as a digit rules them out.
	Covered Marks `json:"covered"`
	// Struck marks were removed one by one, so the player holds them to be false.
	Struck   Marks `json:"struck"`
	AutoFill bool  `json:"auto_fill"`
}

// A Square is one cell of a position, in the form that moves change. Its parts
// do not depend on other cells, so placing a digit changes one number, and
// erasing it brings back exactly the marks that it covered. The page's
// position.js has the same rules.
type Square struct {
	Digit  grid.Digit    `json:"digit"`
	Marks  grid.DigitSet `json:"marks"`  // all that were written
	Struck grid.DigitSet `json:"struck"` // of those, the ones struck out
	Pinned grid.DigitSet `json:"pinned"` // and the ones written in spite of a clash, which show
}

// A Change is what a move does to a square. Only the parts in which To differs
// from From are touched, so whatever else has happened to the cell stays.
type Change struct {
	Cell *int   `json:"cell"`
	From Square `json:"from"`
	To   Square `json:"to"`
}

// fitting returns the digits that no peer of a cell holds.
func fitting(board *grid.Grid, cell grid.Cell) grid.DigitSet {
	digits := grid.AllDigits
	for _, house := range cell.Houses() {
		for _, peer := range house.Cells() {
			if peer != cell {
				digits &^= board[peer].Set()
			}
		}
	}
	return digits
}

func (p *Position) squares() (squares [grid.Cells]Square) {
	for c := range grid.Cell(grid.Cells) {
		squares[c] = Square{
			Digit:  p.Board[c],
			Marks:  p.Notes[c] | p.Covered[c] | p.Struck[c],
			Struck: p.Struck[c],
			Pinned: p.Notes[c] &^ fitting(&p.Board, c),
		}
	}
	return squares
}

// changed returns the position after some changes. A digit is never put over
// one that the sender had not seen.
func (p Position) changed(changes []Change) Position {
	squares := p.squares()
	for _, c := range changes {
		s := &squares[*c.Cell]
		if s.Digit == c.From.Digit {
			p.Board[*c.Cell] = c.To.Digit
		}
		s.Marks = merge(s.Marks, c.From.Marks, c.To.Marks)
		s.Struck = merge(s.Struck, c.From.Struck, c.To.Struck)
		s.Pinned = merge(s.Pinned, c.From.Pinned, c.To.Pinned)
	}
	for c, s := range squares {
		standing, visible := s.Marks&^s.Struck, s.Pinned
		if p.Board[c] == 0 {
			visible |= fitting(&p.Board, grid.Cell(c))
		}
		p.Notes[c] = standing & visible
		p.Covered[c] = standing &^ p.Notes[c]
		p.Struck[c] = s.Marks & s.Struck
	}
	return p
}

// merge adds to a set, and takes out of it, what was done to turn from into to.
func merge(set, from, to grid.DigitSet) grid.DigitSet {
	added, removed := to&^from, from&^to
	return (set | added) &^ removed
}

// edited returns the position after some edits. An edit does not say why a mark
// goes. It counts as struck out if the move is of a kind that can mean so, and
// the mark still fits in a cell that was not simply wiped.
func (p Position) edited(edits []Edit, kind string) Position {
	for _, e := range edits {
		p.Board[*e.Cell] = grid.Digit(*e.Digit)
	}
	for _, e := range edits {
		if e.Notes == nil {
			continue
		}
		c, notes := grid.Cell(*e.Cell), grid.DigitSet(*e.Notes)
		removed := p.Notes[c] &^ notes
		oneByOne := kind == kindNote && removed.Len() == 1
		switch {
		case p.Board[c] != 0 || notes == 0 && !oneByOne:
			p.Covered[c], p.Struck[c] = 0, 0
		case kind == kindNote || kind == kindDigit || kind == kindHint:
			p.Struck[c] |= removed & fitting(&p.Board, c)
		}
		p.Notes[c] = notes
		p.Covered[c] &^= notes
		p.Struck[c] &^= notes
	}
	return p
}
