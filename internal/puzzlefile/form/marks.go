package form

import (
	"slices"
	"strings"

	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// marksIn returns the candidates of a group of different digits, or 0 if text is
// none. A forum's grid points at some groups with signs or a letter, as in *269,
// a26 and 26-9. The digit after a minus is yet to be removed, so it counts.
func marksIn(text string, side int) (marks puzzle.DigitSet) {
	const mostSigns = 4
	signs := 0
	for i, r := range text {
		switch d := numberOf(string(r)); {
		case d >= 1 && d <= side && r < 'a' && !marks.Has(puzzle.Digit(d)):
			marks |= puzzle.Digit(d).Set()
		case strings.ContainsRune("*#@%^&$+-~!'<>()[]{}", r), 'a' <= r|' ' && r|' ' <= 'z' && (i == 0 || i == len(text)-1):
			signs++
		default:
			return 0
		}
	}
	if signs > mostSigns {
		return 0
	}
	return marks
}

// isGroup reports whether a cell can only be one of a pencil-mark grid.
func isGroup(value string, side int) bool {
	n := numberOf(value)
	return len(value) > 1 && (value[0] == '[' || marksIn(value, side).Len() > 1 && (side <= 9 || n < 0))
}

// readGroups reads a pencil-mark grid. A group of one is a digit, unless the grid
// puts its digits in brackets, as "sudoku explain" does. In SudoCue's .sdx, a u
// goes before the digits that the player placed.
func readGroups(rules *puzzle.Rules, values []string) (f Finding, bad int) {
	isBracketed := func(value string) bool { return len(value) == 3 && value[0] == '[' }
	hasBrackets := slices.ContainsFunc(values, isBracketed)
	var g game
	for c, value := range values {
		g.notes[c] = marksIn(value, rules.Side())
		if g.notes[c] == 0 {
			return badValue(rules, value, c), c
		}
		if g.notes[c].Len() == 1 && isBracketed(value) == hasBrackets {
			g.digits[c] = only(g.notes[c])
		}
		if value[0] != 'u' {
			g.givens[c] = g.digits[c]
		}
	}
	if g.givens != g.digits {
		return g.position(rules), -1
	}
	return pencilled(rules, &g.digits, &g.notes), -1
}

// only returns the digit of a set of one, and 0 for any other set.
func only(set puzzle.DigitSet) puzzle.Digit {
	for d := range set.All() {
		if set == d.Set() {
			return d
		}
	}
	return 0
}

// markSlots is the length of a pencil-mark line: nine slots for each cell.
const markSlots = 9 * grid.Cells

// readSlots reads exactly 729 characters. A cell with one mark holds that digit.
func readSlots(text string) Finding {
	var g game
	for i, r := range text {
		c, slot := grid.Cell(i/9), grid.Digit(i%9+1)
		switch {
		case r == '0'+rune(slot):
			g.notes[c] |= slot.Set()
		case !IsCell(r) || IsGiven(r):
			return Faulty(BadCharacter, "character %q at position %d (%v) is in the pencil-mark slot of %d", r, i+1, c, slot)
		case slot == 9 && g.notes[c] == 0:
			return Faulty(BadValue, "no pencil marks at %v", c)
		}
		g.digits[c] = only(g.notes[c])
	}
	return pencilled(puzzle.Classic, &g.digits, &g.notes)
}
