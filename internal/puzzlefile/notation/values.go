package notation

import (
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/ninefold/solver/grid"
)

// minusOne is the blank of programs that keep a puzzle as a matrix of numbers.
const minusOne = "-1"

// ParseValues reads 81 cells that stand apart: digits, blanks, empty fields, or
// pencil marks in a grid that has no blanks. It returns the first cell that is
// none of these, or -1.
func ParseValues(values *[grid.Cells]string) (f Finding, bad int) {
	if !slices.ContainsFunc(values[:], isBlank) {
		return parseMarkGrid(values)
	}
	for c, value := range values {
		switch {
		case value == "?" || value == minusOne:
			// Beside another blank, the first is a character that was lost in a
			// change of encoding, and the second shows digits from 0 to 8.
			isOtherBlank := func(other string) bool { return other != value && isBlank(other) }
			if slices.ContainsFunc(values[:], isOtherBlank) {
				return badValue(value, grid.Cell(c)), c
			}
		case isBlank(value):
		case len(value) == 1 && IsGiven(rune(value[0])):
			f.Grid[c] = DigitOf(rune(value[0]))
		default:
			return badValue(value, grid.Cell(c)), c
		}
	}
	return f, -1
}

// parseMarkGrid reads 81 groups of digits. A group of one is a placed digit,
// unless the grid puts those in brackets, as "sudoku explain" does.
func parseMarkGrid(values *[grid.Cells]string) (f Finding, bad int) {
	var marks [grid.Cells]grid.DigitSet
	hasBrackets := slices.ContainsFunc(values[:], isBracketed)
	for c, value := range values {
		switch {
		case isBracketed(value):
			f.Grid[c] = DigitOf(rune(value[1]))
		case !IsMarks(value):
			return badValue(value, grid.Cell(c)), c
		case len(value) == 1 && !hasBrackets:
			f.Grid[c] = DigitOf(rune(value[0]))
		default:
			for _, r := range value {
				marks[c] |= DigitOf(r).Set()
			}
		}
	}
	f.setMarks(&marks, grid.Grid{})
	return f, -1
}

func isBlank(value string) bool {
	if len(value) == 1 {
		return value == " " || IsCell(rune(value[0])) && !IsGiven(rune(value[0]))
	}
	return value == "" || value == minusOne
}

func isBracketed(value string) bool {
	return len(value) == 3 && value[0] == '[' && IsGiven(rune(value[1])) && value[2] == ']'
}

// IsValue reports whether text could be a cell: a blank, a digit or a group of digits.
func IsValue(text string) bool {
	return isBlank(text) || isBracketed(text) || len(text) <= 9 && Every(text, IsDigit)
}

// IsMarks reports whether text is a cell's pencil marks: different digits.
func IsMarks(text string) bool {
	var seen grid.DigitSet
	for _, r := range text {
		if !IsGiven(r) || seen.Has(DigitOf(r)) {
			return false
		}
		seen |= DigitOf(r).Set()
	}
	return text != ""
}

func badValue(value string, c grid.Cell) Finding {
	const longestNumber = 12
	if r, size := utf8.DecodeRuneInString(value); size == len(value) {
		return Faulty(BadCharacter, "character %q at %v is neither a digit nor a blank", r, c)
	}
	if len(value) > longestNumber || !Every(value, OneOf("0123456789.-")) {
		value = Excerpt(value)
	}
	return Faulty(BadValue, "value %s at %v is neither a digit from 1 to 9 nor a blank", value, c)
}

// CellText trims a cell of a sheet or a literal, and undoes what programs do to
// it: "5.0" is "5", and a missing value is "".
func CellText(value string) string {
	value = strings.Trim(value, ` '"`)
	switch value {
	case "null", "None", "nil", "NaN", "nan", "NA":
		return ""
	}
	switch {
	case isFloatDigit(value):
		return value[:1]
	case strings.HasPrefix(value, minusOne) && isFloatDigit(value[1:]):
		return minusOne
	}
	return value
}

// isFloatDigit reports whether a value is one digit written as a floating-point
// number: "5.0", "5,0", "5E+00", or NumPy's "5.000000000000000000e+00".
func isFloatDigit(value string) bool {
	if len(value) < 2 || !IsDigit(rune(value[0])) {
		return false
	}
	rest := value[1:]
	if rest[0] == '.' || rest[0] == ',' {
		rest = strings.TrimLeft(rest[1:], "0")
	}
	return rest == "" || strings.EqualFold(rest, "e+00")
}

// SplitFields splits a record as RFC 4180 has it, except that a quote inside a
// field is text. Unlike [encoding/csv] it can be asked about a single line:
// closed is false when the last field's quote is still open.
func SplitFields(record string, separator byte) (fields []string, closed bool) {
	fields = make([]string, 0, strings.Count(record, string(separator))+1)
	for {
		var quoted string
		if inside, ok := strings.CutPrefix(strings.TrimLeft(record, " "), `"`); ok {
			end := IndexClosingQuote(inside)
			if end < 0 {
				return append(fields, inside), false
			}
			quoted = strings.ReplaceAll(inside[:end], `""`, `"`)
			record = strings.TrimLeft(inside[end+1:], " ")
		}
		end := strings.IndexByte(record, separator)
		if end < 0 {
			return append(fields, quoted+record), true
		}
		fields = append(fields, quoted+record[:end])
		record = record[end+1:]
	}
}

// IndexClosingQuote returns where the first quote is that is not doubled, or -1.
func IndexClosingQuote(text string) int {
	for at := 0; ; at += len(`""`) {
		i := strings.IndexByte(text[at:], '"')
		if i < 0 {
			return -1
		}
		at += i
		if !strings.HasPrefix(text[at:], `""`) {
			return at
		}
	}
}
