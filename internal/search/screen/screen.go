// Package screen tells very hard puzzles from merely hard ones in well under a
// millisecond, where rating them takes up to seconds.
//
// It tries each false candidate in turn: places it, and follows singles, locked
// candidates and pairs. A candidate that leads to no contradiction survives.
// The more survive, the deeper the chains that a puzzle needs. [MeasureGrip] and
// [MeasureResistance] take longer, and tell apart those that it cannot solve.
package screen

import (
	"math/bits"

	"example.com/ninefold/solver/grid"
)

// Survivors counts the false candidates that survive trial and error.
type Survivors struct {
	// Tried is how many there are in the opening position, where singles, locked
	// candidates and pairs run out.
	Tried int
	// First is how many survive when each is tried in that position. It
	// tells apart the puzzles that trial and error solves.
	First int
	// Last is how many are left once refuted candidates have been removed, and
	// the others tried again, until none falls. It is 0 up to about ER 10.0.
	Last int
}

// Trial runs trial and error on a puzzle with one solution. If First would be
// below least, it stops early and returns zeros.
func Trial(puzzle, solution *grid.Grid, least int) Survivors {
	right := placesOf(solution)
	opening := newBoard(puzzle)
	opening.follow()
	first := opening.countOutside(&right)
	if first < least {
		return Survivors{}
	}

	tried, rest := first, opening
	for digit := range opening.places {
		for band, word := range opening.places[digit] {
			for wrong := word &^ right[digit][band]; wrong != 0; wrong &= wrong - 1 {
				cell := wrong & -wrong
				if opening.survives(digit, band, cell) {
					continue
				}
				rest.places[digit][band] &^= cell
				first--
				if first < least {
					return Survivors{}
				}
			}
		}
	}
	rest.removeRefuted(&right)
	return Survivors{Tried: tried, First: first, Last: rest.countOutside(&right)}
}

func placesOf(solution *grid.Grid) (right places) {
	for cell, digit := range solution {
		right[digit-1][cell/bandCells] |= 1 << (cell % bandCells)
	}
	return right
}

// removeRefuted removes false candidates that do not survive, until all do.
func (b *board) removeRefuted(right *places) {
	b.follow()
	for again := true; again; {
		again = false
		for digit := range b.places {
			for band, word := range b.places[digit] {
				for wrong := word &^ right[digit][band]; wrong != 0; wrong &= wrong - 1 {
					cell := wrong & -wrong
					if b.places[digit][band]&cell != 0 && !b.survives(digit, band, cell) {
						b.places[digit][band] &^= cell
						b.follow()
						again = true
					}
				}
			}
		}
	}
}

// survives reports whether placing a digit leads to no contradiction.
func (b *board) survives(digit, band int, cell uint32) bool {
	trial := *b
	trial.place(digit, band, cell)
	return trial.follow()
}

func (b *board) countOutside(right *places) int {
	n := 0
	for digit := range b.places {
		for band, word := range b.places[digit] {
			n += bits.OnesCount32(word &^ right[digit][band])
		}
	}
	return n
}
