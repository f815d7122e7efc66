package form

import (
	"strconv"
	"strings"

	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// OpenSudoku reads the data of a game: 81 digits, or "version: N" and some fields
// for each cell. Those are its value, its notes, others that vary with the version,
// and 1 if the player may change it. Notes are a mask, or in version 1 a list.
func OpenSudoku(data string) Finding {
	const fewestFields = 3
	rest, isSaved := strings.CutPrefix(data, "version:")
	if !isSaved && !strings.Contains(data, "|") {
		return Exact(strings.TrimSpace(data))
	}
	fields, isVersion1 := strings.FieldsFunc(rest, OneOf("| \r\n")), true
	if isSaved && len(fields) > 0 {
		fields, isVersion1 = fields[1:], fields[0] == "1"
	}
	size := len(fields) / grid.Cells
	if size < fewestFields || len(fields)%grid.Cells != 0 {
		return Faulty(Length, "the saved game has %d fields, which is not three or more for each of 81 cells", len(fields))
	}
	var g game
	for c := range grid.Cells {
		value, notes, editable := fields[c*size], fields[c*size+1], fields[(c+1)*size-1]
		if len(value) != 1 || !Every(value, IsDigit) || editable != "0" && editable != "1" {
			return Faulty(BadValue, "the saved game is damaged at %v", grid.Cell(c))
		}
		g.digits[c] = puzzle.Digit(value[0] - '0')
		if editable == "0" {
			g.givens[c] = g.digits[c]
		}
		mask, _ := strconv.Atoi(notes) // Notes that cannot be read harm no puzzle.
		g.notes[c] = puzzle.DigitSet(mask)
		if isVersion1 {
			g.notes[c] = marksIn(strings.ReplaceAll(notes, ",", ""), 9)
		}
	}
	return g.saved(puzzle.Classic)
}

// AddLibreGame notes a saved game of LibreSudoku: its board, and its notes, each
// as "row,column,digit;" in base 13, with rows and columns from 0.
func (f *Finding) AddLibreGame(board, notes string) {
	if f.Fault != nil {
		return
	}
	rules := f.Puzzle.Rules
	digits, err := rules.ParseGrid(board)
	if err != nil {
		return
	}
	g := game{givens: f.Puzzle.Givens, digits: digits}
	for note := range strings.SplitSeq(notes, ";") {
		if len(note) == len("0,3,1") {
			row, column, digit := numberOf(note[:1]), numberOf(note[2:3]), numberOf(note[4:])
			if min(row, column, digit-1) >= 0 && max(row, column, digit-1) < rules.Side() {
				g.notes[rules.At(row, column)] |= puzzle.Digit(digit).Set()
			}
		}
	}
	*f = g.saved(rules)
}
