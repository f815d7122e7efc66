package notation

import (
	"strings"
	"unicode/utf8"

	"example.com/ninefold/internal/engine/gridtext"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/solver/grid"
)

// MarkSlots is the length of a pencil-mark line: nine slots for each cell.
const MarkSlots = 9 * grid.Cells

// ParsePlain is the short cut for 81 cells with '.' or '0' blanks.
func ParsePlain(word string) (f Finding, ok bool) {
	if len(word) != grid.Cells {
		return f, false
	}
	var text [grid.Cells]byte
	copy(text[:], word)
	ok = gridtext.Decode(&f.Grid, &text)
	return f, ok
}

// ParseWord reads a puzzle with one character to a cell, or nine.
func ParseWord(word string) Finding {
	const mostLeadingBlanks = 29
	size := utf8.RuneCountInString(word)
	switch {
	case size == grid.Cells:
		return ParseCells(word, IsCell)
	case size == MarkSlots:
		return parseSlots(word)
	case IsScientific(word):
		return Faulty(ScientificNotation, "a spreadsheet turned the puzzle into a number in scientific notation; "+
			"the digits are lost: export the column as text")
	case SideOf(size) > 9:
		return WrongSize(SideOf(size))
	case size > MarkSlots-grid.Cells && size < MarkSlots+grid.Cells:
		return Faulty(Length, "%d characters found, 81 needed, or 729 for pencil marks", size)
	case size < grid.Cells && size >= grid.Cells-mostLeadingBlanks && Every(word, IsDigit) && word[0] != '0':
		return Faulty(LeadingZeros,
			"%d digits found, 81 needed; leading zeros were probably dropped: export the column as text", size)
	}
	return WrongLength(size)
}

// ParseCells reads exactly 81 characters, each of which must be allowed.
func ParseCells(text string, allowed func(rune) bool) (f Finding) {
	// A character that was lost in a change of encoding becomes a question
	// mark too, so that is a blank only where there is no other.
	mixed := strings.IndexByte(text, '?') >= 0 && !Every(text, OneOf("123456789?"))
	// The index counts cells until the first wide character, which is a fault.
	for c, r := range text {
		if !allowed(r) || r == '?' && mixed {
			return Faulty(BadCharacter,
				"character %q at position %d (%v) is neither a digit nor a blank", r, c+1, grid.Cell(c))
		}
		f.Grid[c] = DigitOf(r)
	}
	if i := strings.IndexAny(text, LineBlanks); i >= 0 {
		f.Blank = text[i : i+1]
	}
	return f
}

// parseSlots reads exactly 729 characters. A cell with one mark holds that digit.
func parseSlots(text string) (f Finding) {
	var marks [grid.Cells]grid.DigitSet
	for i, r := range text {
		c, slot, digit := grid.Cell(i/9), grid.Digit(i%9+1), DigitOf(r)
		if !IsCell(r) || digit != 0 && digit != slot {
			return Faulty(BadCharacter,
				"character %q at position %d (%v) is in the pencil-mark slot of %d", r, i+1, c, slot)
		}
		marks[c] |= digit.Set()
		f.Grid[c] = max(f.Grid[c], digit)
	}
	for c, set := range marks {
		if set == 0 {
			return Faulty(BadValue, "no pencil marks at %v", grid.Cell(c))
		}
		if set.Len() > 1 {
			f.Grid[c] = 0
		}
	}
	f.setMarks(&marks, grid.Grid{})
	return f
}

// IsScientific knows a spreadsheet's 7.0E+80, or the part after a decimal comma.
func IsScientific(word string) bool {
	plus := strings.IndexByte(word, '+')
	if plus < 2 || word[plus-1] != 'E' && word[plus-1] != 'e' {
		return false
	}
	exponent := strings.TrimLeft(word[plus+1:], "0")
	return Every(word[:plus-1], OneOf("0123456789.")) && len(exponent) == 2 && "40" <= exponent && exponent <= "81"
}

// SideOf returns the side of a Sudoku of another size with that many cells, or 0.
func SideOf(cells int) int {
	for _, side := range [...]int{4, 6, 12, 16, 25} {
		if side*side == cells {
			return side
		}
	}
	return 0
}

// WrongSize is the fault of a Sudoku that is not 9x9.
func WrongSize(side int) Finding {
	return Faulty(UnsupportedSize, "looks like %dx%d; only 9x9 is supported", side, side)
}

// WrongLength is the fault of a puzzle with other than 81 cells.
func WrongLength(cells int) Finding {
	return Faulty(Length, "%s found, 81 needed", humanize.Plural(cells, "cell"))
}

// WrongHeight is the fault of a grid with other than nine rows.
func WrongHeight(rows int) Finding {
	return Faulty(RowCount, "%s found, 9 needed", humanize.Plural(rows, "row"))
}

// WrongWidth is the fault of a row, counted from 0, with other than nine cells.
func WrongWidth(row, cells int) Finding {
	return Faulty(RowLength, "row %d has %s, 9 needed", row+1, humanize.Plural(cells, "cell"))
}
