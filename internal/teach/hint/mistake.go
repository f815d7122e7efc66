package hint

import (
	"fmt"

	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/solver/grid"
)

func (r *Request) wrongCells() []grid.Cell {
	var wrong []grid.Cell
	for c := range grid.Cell(grid.Cells) {
		if d := r.Board[c]; d != 0 && d != r.Solution[c] {
			wrong = append(wrong, c)
		}
	}
	return wrong
}

// mistakeHint says that there are mistakes, and then where. It never says what
// the right digits are.
func mistakeHint(board *grid.Grid, wrong []grid.Cell) Hint {
	h := Hint{Kind: Mistake}
	if len(wrong) == 1 {
		h.add("A mistake", Drawing{}, "There is a mistake on the board: one of your digits is wrong. Can you find it?")
	} else {
		h.add("A mistake", Drawing{}, fmt.Sprintf("There is more than one mistake on the board: %d of your digits are wrong. Can you find them?", len(wrong)))
	}
	var lines []string
	var drawing Drawing
	var cells []int
	for _, c := range wrong {
		lines = append(lines, mistakeLine(board, c))
		drawing.Cells = append(drawing.Cells, words.CellMark{Cell: c, Role: words.Mistake})
		cells = append(cells, int(c))
	}
	lines = append(lines, "Erase what is wrong, or rewind to before the first mistake.")
	h.add("Where it is", drawing, lines...).Wrong = cells
	return h
}

func mistakeLine(board *grid.Grid, c grid.Cell) string {
	for _, h := range c.Houses() {
		for _, other := range h.Cells() {
			if other != c && board[other] == board[c] {
				return fmt.Sprintf("The %d in %v is wrong: %v has another in %v.", board[c], c, h, other)
			}
		}
	}
	return fmt.Sprintf("The %d in %v is wrong, although it clashes with nothing yet.", board[c], c)
}
