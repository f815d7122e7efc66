package puzzlefile

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/ninefold/internal/engine/gridtext"
	"example.com/ninefold/solver/grid"
)

const (
	// markSlots is the length of a pencil-mark line: nine slots for each cell.
	markSlots = 9 * grid.Cells
	// shortestPuzzle is the fewest cells that are taken for a puzzle cut short.
	shortestPuzzle = 20
)

// A finding is a grid, or the reason why some text is not one.
type finding struct {
	line    int
	grid    grid.Grid
	marks   *Marks
	columns []Column
	fault   *Fault
	// blank is the grid's blank, if it is one of ruleBlanks.
	blank string
	// standsAlone is set when the file says outright that this is a puzzle.
	standsAlone bool
}

func faulty(cause Cause, format string, args ...any) finding {
	return finding{fault: faultf(cause, format, args...)}
}

func (f *finding) isPuzzle() bool   { return f.fault == nil && !isFull(&f.grid) }
func (f *finding) isSolution() bool { return f.fault == nil && isFull(&f.grid) }

// checkSolution turns f into a fault if the solution that came with it is not
// its own. A solution that cannot be read harms no puzzle, and clashing givens
// are a fault of their own.
func (f *finding) checkSolution(solution *finding) {
	if f.fault != nil || !solution.isSolution() {
		return
	}
	f.standsAlone = true
	if solution.grid.Solves(f.grid) || f.grid.Check() != nil {
		return
	}
	for c, given := range f.grid {
		if digit := solution.grid[c]; given != 0 && given != digit {
			f.fault = faultf(SolutionMismatch, "the solution column disagrees with the givens: %v is %d in the puzzle and %d in the solution",
				grid.Cell(c), given, digit)
			return
		}
	}
	f.fault = faultf(SolutionMismatch, "the solution column is no solution: %v", solution.grid.Check())
}

// findField reads the puzzle, sound or damaged, in a column of a table, an
// attribute or a JSON string. It reports false if there is nothing like one.
func findField(text string) (finding, bool) {
	if f, ok := parsePlain(text); ok {
		return f, true
	}
	if len(text) == grid.Cells && every(text, isCell) {
		return parseWord(text), true
	}
	if found, _ := findPuzzles(text, lineOptions{ignoreNotes: true}); len(found) > 0 {
		return found[0], true
	}
	return finding{}, false
}

// parseField is findField for a field that must hold a puzzle.
func parseField(text string) finding {
	if f, ok := findField(text); ok {
		return f
	}
	if text = strings.TrimSpace(text); every(text, isCell) || text == "" {
		return parseWord(text)
	}
	return faulty(BadValue, "%s is not a puzzle: 81 cells needed", excerpt(text))
}

// parseAttribute is parseField for text that no spreadsheet has been at.
func parseAttribute(text string) finding {
	f := parseField(text)
	if f.fault != nil && f.fault.Cause == LeadingZeros {
		return faulty(Length, "%d cells found, 81 needed", count(text, isDigit))
	}
	return f
}

// resemblesPuzzle reports whether a word was meant as a puzzle, sound or not,
// and is not a hash, a number, a name or a drawn line.
func resemblesPuzzle(word string) bool {
	const shortestDamaged, nearly = 60, 8
	if len(word) < shortestPuzzle {
		return isScientific(word)
	}
	size, cells, digits := utf8.RuneCountInString(word), count(word, isCell), count(word, isDigit)
	switch {
	case isScientific(word):
		return true
	case cells == size:
		dots := isUniform(word) && !strings.Contains(ruleBlanks, word[:1])
		return digits >= 4 || (digits > 0 || dots) && max(size-grid.Cells, grid.Cells-size) <= nearly
	case sideOf(size) > 9:
		return 4*cells >= size && digits > 0
	case size == grid.Cells:
		return digits >= nearly || every(word, unicode.IsLetter)
	case size == 64 && every(word, oneOf("0123456789abcdefABCDEF")):
		return false
	}
	return size >= shortestDamaged && 5*cells >= 4*size && digits > 0
}

// isScientific knows a spreadsheet's 7.0E+80, or the part after a decimal comma.
func isScientific(word string) bool {
	plus := strings.IndexByte(word, '+')
	if plus < 2 || word[plus-1] != 'E' && word[plus-1] != 'e' {
		return false
	}
	exponent := strings.TrimLeft(word[plus+1:], "0")
	return every(word[:plus-1], oneOf("0123456789.")) && len(exponent) == 2 && "40" <= exponent && exponent <= "81"
}

// sideOf returns the side of a Sudoku of another size with that many cells, or 0.
func sideOf(cells int) int {
	for _, side := range [...]int{4, 6, 12, 16, 25} {
		if side*side == cells {
			return side
		}
	}
	return 0
}

func wrongSize(side int) finding {
	return faulty(UnsupportedSize, "looks like %dx%d; only 9x9 is supported", side, side)
}

// parsePlain is the short cut for 81 cells with '.' or '0' blanks.
func parsePlain(word string) (f finding, ok bool) {
	if len(word) != grid.Cells {
		return f, false
	}
	var text [grid.Cells]byte
	copy(text[:], word)
	ok = gridtext.Decode(&f.grid, &text)
	return f, ok
}

// parseWord reads a puzzle with one character to a cell, or nine.
func parseWord(word string) finding {
	size := utf8.RuneCountInString(word)
	switch {
	case size == grid.Cells:
		return parseCells(word, isCell)
	case size == markSlots:
		return parseSlots(word)
	case isScientific(word):
		return faulty(ScientificNotation, "a spreadsheet turned the puzzle into a number in scientific notation; the digits are lost: export the column as text")
	case sideOf(size) > 9:
		return wrongSize(sideOf(size))
	case size > markSlots-grid.Cells && size < markSlots+grid.Cells:
		return faulty(Length, "%d characters found, 81 needed, or 729 for pencil marks", size)
	case size < grid.Cells && size > grid.Cells-30 && every(word, isDigit) && word[0] != '0':
		return faulty(LeadingZeros, "%d digits found, 81 needed; leading zeros were probably dropped: export the column as text", size)
	}
	return faulty(Length, "%s found, 81 needed", plural(size, "cell"))
}

// parseCells reads exactly 81 characters.
func parseCells(text string, allowed func(rune) bool) (f finding) {
	for c, r := range text { // c counts cells until the first wide character, which is a fault
		if !allowed(r) {
			return faulty(BadCharacter, "character %q at position %d (%v) is neither a digit nor a blank", r, c+1, grid.Cell(c))
		}
		f.grid[c] = digitOf(r)
	}
	if i := strings.IndexAny(text, ruleBlanks); i >= 0 {
		f.blank = text[i : i+1]
	}
	return f
}

// parseSlots reads exactly 729 characters. A cell with one mark is a given.
func parseSlots(text string) (f finding) {
	var marks [grid.Cells]grid.DigitSet
	for i, r := range text {
		c, digit := grid.Cell(i/9), digitOf(r)
		if !isCell(r) || digit != 0 && int(digit) != i%9+1 {
			return faulty(BadCharacter, "character %q at position %d (%v) is in the pencil-mark slot of %d", r, i+1, c, i%9+1)
		}
		marks[c] |= digit.Set()
		f.grid[c] = max(f.grid[c], digit)
	}
	for c, set := range marks {
		if set == 0 {
			return faulty(BadValue, "no pencil marks at %v", grid.Cell(c))
		}
		if set.Len() > 1 {
			f.grid[c] = 0
		}
	}
	f.setMarks(&marks)
	return f
}

// setMarks gives the empty cells those of the marks that the digits allow.
func (f *finding) setMarks(marks *[grid.Cells]grid.DigitSet) {
	if isFull(&f.grid) {
		return
	}
	f.marks = new(Marks)
	for c := range grid.Cell(grid.Cells) {
		f.marks.Candidates[c] = marks[c] & f.grid.Candidates(c)
	}
}

// parseValues reads 81 cells that came apart: digits, blanks, empty fields, or
// pencil marks in a grid that has no blanks. It returns the first cell that is
// none of these, or -1.
func parseValues(values *[grid.Cells]string) (f finding, bad int) {
	marked := true
	for _, value := range values {
		marked = marked && value != "" && isGiven(rune(value[0]))
	}
	var marks [grid.Cells]grid.DigitSet
	for c, value := range values {
		switch {
		case value == "", value == " ":
		case marked && len(value) > 1 && isMarks(value):
			for _, r := range value {
				marks[c] |= digitOf(r).Set()
			}
		case len(value) == 1 && isCell(rune(value[0])):
			f.grid[c] = digitOf(rune(value[0]))
		default:
			return badValue(value, grid.Cell(c)), c
		}
	}
	if marked {
		f.setMarks(&marks)
	}
	return f, -1
}

func badValue(value string, c grid.Cell) finding {
	if r, size := utf8.DecodeRuneInString(value); size == len(value) {
		return faulty(BadCharacter, "character %q at %v is neither a digit nor a blank", r, c)
	}
	if len(value) > 12 || !every(value, oneOf("0123456789.-")) {
		value = excerpt(value)
	}
	return faulty(BadValue, "value %s at %v is neither a digit from 1 to 9 nor a blank", value, c)
}

// cellText trims a cell of a sheet or a literal, and undoes what programs do to
// it: "5.0" is "5", and a missing value is "".
func cellText(value string) string {
	value = strings.Trim(value, ` '"`)
	switch value {
	case "null", "None", "nil", "NaN", "nan", "NA":
		return ""
	}
	if isFloatDigit(value) {
		return value[:1]
	}
	return value
}

// isFloatDigit reports whether a value is one digit written as a floating-point
// number: "5.0", "5,0", "5E+00", or NumPy's "5.000000000000000000e+00".
func isFloatDigit(value string) bool {
	if len(value) < 2 || !isDigit(rune(value[0])) {
		return false
	}
	rest := value[1:]
	if rest[0] == '.' || rest[0] == ',' {
		rest = strings.TrimLeft(rest[1:], "0")
	}
	return rest == "" || strings.EqualFold(rest, "e+00")
}
