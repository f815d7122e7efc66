package solver

import "example.com/ninefold/solver/grid"

// backtracker is the textbook baseline: it tries the digits 1 to 9 in the first
// empty cell, and deduces nothing.
type backtracker struct {
	*attempt
	used [grid.Houses]grid.DigitSet
}

func backtrack(a *attempt) {
	b := backtracker{attempt: a}
	for cell, digit := range a.board {
		b.toggle(grid.Cell(cell).Houses(), digit)
	}
	b.fill(0)
}

func (b *backtracker) toggle(houses [3]grid.House, digit grid.Digit) {
	for _, house := range houses {
		b.used[house] ^= digit.Set()
	}
}

func (b *backtracker) fill(cell grid.Cell) {
	for cell < grid.Cells && b.board[cell] != 0 {
		cell++
	}
	if cell == grid.Cells {
		b.solved()
		return
	}
	b.visit()
	houses := cell.Houses()
	free := allowed(&b.board, b.candidates, cell) &^ (b.used[houses[0]] | b.used[houses[1]] | b.used[houses[2]])
	for digit := range free.All() {
		if b.done {
			break
		}
		if higherDigits := free >> digit; higherDigits != 0 {
			b.result.Guesses++
		}
		b.board[cell] = digit
		b.toggle(houses, digit)
		b.fill(cell + 1)
		b.toggle(houses, digit)
	}
	b.board[cell] = 0
}
