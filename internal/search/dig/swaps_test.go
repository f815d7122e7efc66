package dig

import (
	"errors"
	"testing"

	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

func TestShortcutsAgreeWithTheSolver(t *testing.T) {
	var singles, swapped, needed int
	for number := range uint64(100) {
		var d dig
		d.start(&Plan{Shapes: []Shape{{}}, Minimal: true}, NewStream(1, number), new(Candidate))
		d.swaps.find(&d.board.solution)
		for _, cell := range d.order {
			isSingle := d.board.toggle(cell).makeSingle()
			hasSwap := d.swaps.exists(&d.board, cell)
			_, err := solver.Unique(d.board.puzzle)
			isNeeded := errors.Is(err, solver.ErrManySolutions)
			if isSingle && isNeeded || hasSwap && !isNeeded {
				t.Fatalf("%v at %v: single %t, swap %t, error %v", d.board.puzzle, cell, isSingle, hasSwap, err)
			}
			switch {
			case isSingle:
				singles++
			case hasSwap:
				swapped++
			}
			if isNeeded {
				needed++
				d.board.toggle(cell)
			}
		}
	}
	// Without these shares the puzzles would be right, but slow to make.
	if removed := 100*grid.Cells - needed; singles < removed*70/100 || swapped < needed*45/100 {
		t.Errorf("%d singles among %d clues that went, and %d swaps among %d that stayed", singles, removed, swapped, needed)
	}
}
