package hint

import (
	"fmt"

	"example.com/ninefold/internal/teach/draw"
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

// Lost returns the true candidates that the player has struck out of empty cells.
func (r *Request) Lost() []Candidate {
	var lost []Candidate
	for c := range grid.Cell(grid.Cells) {
		if r.Board[c] == 0 && r.Struck[c].Has(r.Solution[c]) {
			lost = append(lost, Candidate{Cell: c, Digit: r.Solution[c]})
		}
	}
	return lost
}

// mistakeHint says that there are mistakes, and then where. It never says what
// should stand in the place of a wrong digit.
func mistakeHint(board *grid.Grid, wrong []grid.Cell, lost []Candidate) Hint {
	var text []string
	var drawing Drawing
	for _, c := range wrong {
		text = append(text, mistakeLine(board, c))
		drawing.MarkCells(draw.Mistake, c)
	}
	if len(wrong) > 0 {
		text = append(text, "Erase what is wrong, or rewind to before the first mistake.")
	}
	for _, x := range lost {
		line := fmt.Sprintf("You struck the %d out of %v, but nothing rules it out. Put it back.", x.Digit, x.Cell)
		text = append(text, line)
		drawing.MarkCells(draw.Mistake, x.Cell)
	}
	h := Hint{Kind: Mistake}
	h.add("A mistake", Drawing{}, lines(mistakeCount(len(wrong), len(lost))))
	last := h.add("Where it is", drawing, lines(text...))
	last.Wrong, last.Lost = draw.Numbers(wrong), lost
	return h
}

// mistakeCount says how many digits are wrong and how many candidates lost.
func mistakeCount(wrong, lost int) string {
	var facts []string
	if wrong == 1 {
		facts = append(facts, "one of your digits is wrong")
	} else if wrong > 1 {
		facts = append(facts, fmt.Sprintf("%d of your digits are wrong", wrong))
	}
	if lost == 1 {
		facts = append(facts, "you struck out a candidate that is needed")
	} else if lost > 1 {
		facts = append(facts, fmt.Sprintf("you struck out %d candidates that are needed", lost))
	}
	if wrong+lost == 1 {
		return "There is a mistake on the board: " + facts[0] + ". Can you find it?"
	}
	return "There is more than one mistake on the board: " + and(facts) + ". Can you find them?"
}

func mistakeLine(board *grid.Grid, c grid.Cell) string {
	if h, other, ok := findPeer(board, c, board[c]); ok {
		return fmt.Sprintf("The %d in %v is wrong: %v has another in %v.", board[c], c, h, other)
	}
	return fmt.Sprintf("The %d in %v is wrong, although it clashes with nothing yet.", board[c], c)
}

// findPeer returns a cell that sees c and holds the digit, and their house.
func findPeer(board *grid.Grid, c grid.Cell, d grid.Digit) (h grid.House, peer grid.Cell, ok bool) {
	for _, h := range c.Houses() {
		for _, other := range h.Cells() {
			if other != c && board[other] == d {
				return h, other, true
			}
		}
	}
	return 0, 0, false
}
