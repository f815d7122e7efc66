package form

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/ninefold/internal/engine/gridtext"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// Sides are those of the grids that need no word about their rules, the commonest
// first. The last is known only so that it can be refused.
var Sides = []int{9, 4, 6, 8, 12, 16, 25}

// IsSide reports whether n is one of [Sides].
func IsSide(n int) bool { return slices.Contains(Sides, n) }

// root returns the side of a square of so many cells, or 0.
func root(cells int) int {
	if side := int(math.Sqrt(float64(cells))); side*side == cells {
		return side
	}
	return 0
}

// Plain is the short cut for 81 cells with '.' or '0' blanks.
func Plain(word string) (f Finding, ok bool) {
	if len(word) != grid.Cells {
		return f, false
	}
	var text [grid.Cells]byte
	copy(text[:], word)
	f.Puzzle.Rules = puzzle.Classic
	ok = gridtext.Decode(f.Puzzle.Givens.Classic(), &text)
	return f, ok
}

// Word reads a puzzle with one character to a cell, or nine.
func Word(word string) Finding {
	const mostLeadingBlanks = 29
	if f, ok := Plain(word); ok {
		return f
	}
	size := utf8.RuneCountInString(word)
	if IsSide(root(size)) {
		f, bad := Values(strings.Split(word, ""))
		f.Short = f.Fault == nil && size < grid.Cells
		if bad >= 0 && f.Fault.Cause == BadCharacter {
			f = Faulty(BadCharacter, "character %q at position %d (%s) is neither a digit nor a blank",
				[]rune(word)[bad], bad+1, puzzle.Plain(root(size)).CellName(puzzle.Cell(bad)))
		}
		if f.Fault == nil || size >= grid.Cells {
			return f
		}
	}
	switch {
	case size == markSlots:
		return readSlots(word)
	case IsScientific(word):
		return Faulty(ScientificNotation, "a spreadsheet turned the puzzle into a number in scientific notation; "+
			"the digits are lost: export the column as text")
	case abs(size-markSlots) < grid.Cells:
		return Faulty(Length, "%d characters found, 81 needed, or 729 for pencil marks", size)
	case abs(size-nearestLarge(size)) < 9:
		return Faulty(Length, "%d cells found, %d needed", size, nearestLarge(size))
	case size < grid.Cells && size >= grid.Cells-mostLeadingBlanks && Every(word, IsDigit) && word[0] != '0':
		return Faulty(LeadingZeros,
			"%d digits found, 81 needed; leading zeros were probably dropped: export the column as text", size)
	}
	return WrongLength(size)
}

// Exact is [Word] for text that no spreadsheet has been at.
func Exact(word string) Finding {
	f := Word(word)
	if f.Fault != nil && f.Fault.Cause == LeadingZeros {
		return WrongLength(len(word))
	}
	return f
}

// IsScientific knows a spreadsheet's 7.0E+80, or the part after a decimal comma.
func IsScientific(word string) bool {
	plus := strings.IndexByte(word, '+')
	if plus < 2 || word[plus-1] != 'E' && word[plus-1] != 'e' {
		return false
	}
	exponent, _ := strconv.Atoi(word[plus+1:])
	return Every(word[:plus-1], OneOf("0123456789.")) && 30 <= exponent && exponent <= grid.Cells
}

// Rows reads a grid from its rows. It returns the first row that is bad, or 0.
func Rows(rows [][]string) (f Finding, bad int) {
	side := 9
	if width := len(rows[len(rows)/2]); IsSide(width) && (len(rows) == width || len(rows[0]) == width && len(rows) != 9) {
		side = width
	} else if len(rows[0]) == len(rows) {
		side = len(rows)
	}
	if len(rows) != side {
		return Faulty(RowCount, "%s found, %d needed", humanize.Plural(len(rows), "row"), side), 0
	}
	for i, row := range rows {
		if len(row) != side {
			return Faulty(RowLength, "row %d has %s, %d needed", i+1, humanize.Plural(len(row), "cell"), side), i
		}
	}
	f, bad = Values(slices.Concat(rows...))
	return f, max(bad, 0) / side
}

// Values reads a square of cells that stand apart. It returns the first cell that
// is bad, or -1.
func Values(values []string) (f Finding, bad int) {
	side := root(len(values))
	switch rules := puzzle.Plain(side); {
	case rules != nil:
		return readValues(rules, values)
	case side < puzzle.MinSide:
		return WrongLength(len(values)), -1
	}
	return Faulty(UnsupportedSize,
		"looks like %dx%[1]d; without jigsaw regions the sizes are 4x4, 6x6, 8x8, 9x9, 12x12 and 16x16", side), -1
}

// readValues takes digits, letters and blanks, or pencil marks in a grid that has no blanks.
func readValues(rules *puzzle.Rules, values []string) (f Finding, bad int) {
	side := rules.Side()
	hasMarks := func(value string) bool { return isGroup(value, side) }
	if !slices.ContainsFunc(values, isBlank) && slices.ContainsFunc(values, hasMarks) {
		return readGroups(rules, values)
	}
	shift, fault := shiftOf(values, side)
	if fault != nil {
		return Finding{Fault: fault}, -1
	}
	f.Puzzle.Rules = rules
	for c, value := range values {
		n := numberOf(value)
		isOtherBlank := func(other string) bool { return other != value && isBlank(other) }
		switch {
		case (value == "?" || value == "-1" || value == " ") && slices.ContainsFunc(values, isOtherBlank):
			// Beside another blank, the first is a character that was lost in a
			// change of encoding, the second shows digits from 0 to 8, and the
			// third is a lost cell.
			return badValue(rules, value, c), c
		case isBlank(value) && (value != "0" || shift != 1):
		case n < 0 || n+shift < 1 || n+shift > side:
			return badValue(rules, value, c), c
		default:
			f.Puzzle.Givens[c] = puzzle.Digit(n + shift)
		}
	}
	return f, -1
}

// shiftOf returns what to add to the number of each symbol of a large grid, which
// may be written with 1 to G, 0 to F, or A to P.
func shiftOf(values []string, side int) (int, *Fault) {
	if side <= 9 {
		return 0, nil
	}
	zeros, least, most, hasOtherBlank := 0, math.MaxInt, 0, false
	for _, value := range values {
		switch n := numberOf(value); {
		case n == 0:
			zeros++
		case n > 0:
			least, most = min(least, n), max(most, n)
		default:
			hasOtherBlank = hasOtherBlank || isBlank(value)
		}
	}
	switch {
	case least > 9 && most > side:
		return -9, nil
	case zeros == 0, zeros > side, most >= side:
		return 0, nil
	case hasOtherBlank:
		return 1, nil
	}
	return 0, Faultf(Ambiguous, "cannot tell whether 0 is a blank or a digit: write the blanks as dots")
}

// numberOf returns the number of a cell, with A as 10, or -1.
func numberOf(value string) int {
	switch {
	case len(value) == 1 && IsDigit(rune(value[0])):
		return int(value[0] - '0')
	case len(value) == 1 && isLetter(rune(value[0])):
		return int(value[0]|' '-'a') + 10
	case len(value) == 2 && Every(value, IsDigit):
		return 10*int(value[0]-'0') + int(value[1]-'0')
	}
	return -1
}

func isBlank(value string) bool {
	return value == "" || value == " " || value == "-1" ||
		len(value) == 1 && IsCell(rune(value[0])) && !IsGiven(rune(value[0]))
}

// IsValue reports whether text could be a cell of a 9x9 grid: a blank, a digit or
// a group of digits.
func IsValue(text string) bool {
	return isBlank(text) || len(text) <= 9 && Every(text, IsDigit) || marksIn(text, 9) != 0
}

// IsSymbol reports whether text could be a cell of a larger grid.
func IsSymbol(text string) bool { return numberOf(text) >= 0 || marksIn(text, puzzle.MaxSide) != 0 }

func badValue(rules *puzzle.Rules, value string, c int) Finding {
	const longestNumber = 12
	cell := rules.CellName(puzzle.Cell(c))
	switch r, size := utf8.DecodeRuneInString(value); {
	case r == utf8.RuneError:
		return Faulty(Encoding, "the character at %s is not UTF-8: save the file as UTF-8", cell)
	case size == len(value) && !IsDigit(r):
		return Faulty(BadCharacter, "character %q at %s is neither a digit nor a blank", r, cell)
	case len(value) > longestNumber || !Every(value, OneOf("0123456789.-")):
		value = Excerpt(value)
	}
	return Faulty(BadValue, "value %s at %s is neither a digit from 1 to %d nor a blank", value, cell, rules.Side())
}

// CellText trims a cell of a sheet or a literal, and undoes what programs do to
// it: "5.0", "5,0" and "5E+00" are "5", and a missing value is "".
func CellText(value string) string {
	value = strings.Trim(value, ` '"`)
	switch {
	case len(value) < 2:
	case slices.Contains([]string{"null", "None", "nil", "NaN", "nan", "NA"}, value):
		return ""
	case strings.ContainsAny(value[1:], ".,+") && value[0] != '.':
		n, err := strconv.ParseFloat(strings.Replace(value, ",", ".", 1), 64)
		if err == nil && n == math.Trunc(n) && math.Abs(n) < 100 {
			return strconv.Itoa(int(n))
		}
	}
	return value
}
