package puzzlefile

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

type rowKind uint8

const (
	notARow   rowKind = iota
	emptyLine         // which in some sheets is an empty row
	borderRow
	cellRow
)

// mostCells is wider than the row of any Sudoku. A row keeps no more.
const mostCells = 100

// A row is a line that may be part of a grid.
type row struct {
	line int
	kind rowKind
	// cells has " " for a blank that is a space, and "" for an empty field.
	cells    []string
	hasGiven bool
	sheet    bool // the cells are the fields of a CSV or TSV record
	// doubtful is set when the line could as well be a title, a column
	// heading, a drawn line or a spacer. Its neighbours decide.
	doubtful bool
	// spaced is the line, if it is short and has only givens and spaces.
	spaced string
	// number is the whole of the line, if that could be a count or an index.
	number string
}

// isWhole reports whether the row could be one of a sound grid.
func (r *row) isWhole() bool { return len(r.cells) == 9 || r.sheet }

// ruleBlank returns the character of a row that is nine of one of ruleBlanks.
func (r *row) ruleBlank() string {
	if cells := strings.Join(r.cells, ""); r.doubtful && isUniform(cells) && strings.Contains(ruleBlanks, cells[:1]) {
		return cells[:1]
	}
	return ""
}

// isHeading reports whether the row numbers the columns.
func (r *row) isHeading() bool {
	cells := strings.TrimSpace(strings.Join(r.cells, ""))
	return cells == "123456789" || cells == "012345678"
}

func parseRow(line string) row {
	if len(line) == 9 && every(line, isPlainCell) && !isDate(line) && !strings.Contains(line, "12345678") {
		return row{kind: cellRow, cells: strings.Split(line, ""), hasGiven: strings.ContainsFunc(line, isGiven)} // the short cut
	}
	if comment := strings.Index(line, " #"); comment >= 9 {
		line = strings.TrimRight(line[:comment], " ")
	}
	if list := strings.Trim(line, " ,"); len(list) > 9 && list[0] == '[' && list[len(list)-1] == ']' {
		line = strings.Trim(list, "[]")
	}
	if r := parseBareRow(line); r.kind != notARow {
		if 9 < len(line) && len(line) <= 40 && every(line, isGivenOrSpace) {
			r.spaced, r.number = line, ""
		}
		return r
	}
	return parseAnnotatedRow(line)
}

func parseBareRow(line string) row {
	if strings.Contains(line, "|") {
		return judge(splitAtBars(line), line, false)
	}
	for _, bar := range [...]string{"!", ":"} {
		if n := strings.Count(line, bar); n == 2 || n == 4 {
			if r := parseBareRow(strings.ReplaceAll(line, bar, "|")); len(r.cells) == 9 {
				return r
			}
		}
	}
	if separator := likelySeparator(line); separator != 0 {
		return parseSheetRow(line, separator)
	}
	if len(line) > 2 && (line[0] == '"' || line[0] == '\'') && line[0] == line[len(line)-1] {
		line = line[1 : len(line)-1]
	}
	if cells := placeSpaceBlanks(line); cells != nil {
		return judge(cells, line, false)
	}
	return judge(splitCells(line), line, false)
}

// parseAnnotatedRow finds a whole row beside a label or a note.
func parseAnnotatedRow(line string) row {
	words := strings.Fields(line)
	if len(words) == 0 { // such as a tab and a form feed
		return row{kind: emptyLine}
	}
	_, afterLabel, _ := strings.Cut(line, ":")
	for _, part := range [...]string{
		afterLabel,
		words[0],
		strings.Join(words[:min(9, len(words))], " "),
	} {
		if r := parseBareRow(part); len(r.cells) == 9 && !slices.ContainsFunc(r.cells, func(cell string) bool { return len(cell) != 1 || !isValue(cell) }) {
			r.doubtful = true
			return r
		}
	}
	return row{}
}

func parseSheetRow(line string, separator byte) row {
	fields, _ := splitFields(line, separator)
	filled, last := 0, ""
	for i, field := range fields {
		if fields[i] = cellText(field); fields[i] != "" {
			filled, last = filled+1, field
		}
	}
	// A whole row in one field is indented with a tab, or padded by a spreadsheet.
	if filled == 1 && len(cellText(last)) > 2 && likelySeparator(last) == 0 {
		return parseBareRow(last)
	}
	return judge(fields, line, true)
}

// splitCells takes a cell to be a word if there are enough words, and else a
// character.
func splitCells(text string) []string {
	words := strings.Fields(text)
	isOther := func(word string) bool { return !isFloatDigit(word) && cellText(word) != "" }
	if len(words) == 9 && !slices.ContainsFunc(words, isOther) { // a row of a matrix of floats
		for i, word := range words {
			words[i] = cellText(word)
		}
	}
	if len(words) >= 6 {
		return words
	}
	return strings.SplitN(strings.Join(words, ""), "", mostCells)
}

// splitAtBars reads a row with bars between its stacks or between all cells.
func splitAtBars(line string) []string {
	parts := strings.Split(line, "|")
	if len(parts) != 9 && len(parts) != 11 && len(parts) != 12 {
		parts = strings.Split(strings.ReplaceAll(line, "||", "|"), "|")
	}
	// Outside a frame stand labels and notes.
	isLabel := func(part string) bool { return len(strings.TrimSpace(part)) <= 2 }
	last := len(parts) - 1
	switch {
	case last == 4, last == 10, last == 11:
		if isLabel(parts[0]) && (isLabel(parts[last]) || !every(strings.Join(strings.Fields(parts[last]), ""), isCell)) {
			parts = parts[1:last]
		}
	case last == 3 && isLabel(parts[0]) && !isLabel(parts[3]):
		parts = parts[1:]
	}
	if len(parts) == 9 || len(parts) == 10 {
		for i, part := range parts {
			if parts[i] = strings.TrimSpace(part); parts[i] == "" {
				parts[i] = " "
			}
		}
		return parts
	}
	cells := splitCells(strings.ReplaceAll(strings.Join(parts, " "), ":", " "))
	if len(cells) != 9 && len(parts) == 3 {
		if placed := placeInStacks(parts); placed != nil {
			return placed
		}
	}
	return cells
}

// isValue reports whether a cell is a blank, a digit or a group of digits.
func isValue(cell string) bool {
	return len(cell) == 1 && (isCell(rune(cell[0])) || cell == " ") || cell == "" || len(cell) <= 9 && every(cell, isDigit)
}

// judge decides what a line is, given the cells that it would have as a row.
func judge(cells []string, line string, sheet bool) row {
	if len(cells) == 0 && !strings.Contains(line, "|") {
		return row{kind: emptyLine}
	}
	r := row{kind: cellRow, cells: cells[:min(len(cells), mostCells)], sheet: sheet}
	joined, trimmed := strings.Join(cells, ""), strings.TrimSpace(line)
	r.hasGiven = strings.ContainsFunc(joined, isGiven)
	filled, odd := 0, 0
	for _, cell := range cells {
		if !isValue(cell) {
			odd++
		} else if cell != "" {
			filled++
		}
	}
	switch {
	case !r.hasGiven && strings.Trim(joined, "-+=*_.:'`~#/\\ ") == "":
		return judgeWithoutDigits(r, joined)
	case odd == 0:
		if len(trimmed) <= 8 && len(cells) != 9 && every(trimmed, isDigit) && (trimmed[0] != '0' || len(trimmed) <= 3) {
			r.number = trimmed
		}
		r.doubtful = !sheet && len(cells) < 6 || r.number != "" || isDate(trimmed) || r.isHeading()
	case odd <= 2 && (filled >= 6 || sheet && filled > odd), hasUnknownBlank(cells, line), isOfLargerGrid(cells):
		r.doubtful = true
	default:
		return row{}
	}
	for i, cell := range r.cells {
		if len(cell) > mostCells {
			r.cells[i] = cell[:mostCells]
		}
	}
	if len(line) > 10*mostCells { // do not hold on to a huge line
		for i, cell := range r.cells {
			r.cells[i] = strings.Clone(cell)
		}
		r.cells = slices.Clone(r.cells)
	}
	return r
}

// judgeWithoutDigits tells an empty row from a border.
func judgeWithoutDigits(r row, joined string) row {
	blank := joined == "" && r.sheet || isUniform(joined) && (joined[0] == ' ' || isCell(rune(joined[0])))
	switch {
	case !blank || len(joined) > len(r.cells) || len(r.cells) > 25:
		return row{kind: borderRow}
	case len(r.cells) == 9 || r.sheet || joined[0] == '.' && len(r.cells) >= 6:
		r.doubtful = joined != "........."
		return r
	}
	return row{kind: borderRow}
}

// hasUnknownBlank knows a row like "53??7????".
func hasUnknownBlank(cells []string, line string) bool {
	others := slices.DeleteFunc(slices.Clone(cells), isValue)
	return len(cells) == 9 && len(slices.Compact(others)) == 1 && utf8.RuneCountInString(others[0]) == 1 &&
		(strings.ContainsFunc(line, isGiven) || !unicode.IsLetter(rune(others[0][0])))
}

// isOfLargerGrid knows a row that goes on from 9 with letters.
func isOfLargerGrid(cells []string) bool {
	isSymbol := func(r rune) bool { return isCell(r) || 'A' <= r && r <= 'P' || 'a' <= r && r <= 'g' }
	return sideOf(len(cells)*len(cells)) > 9 &&
		!slices.ContainsFunc(cells, func(cell string) bool { return len(cell) > 2 || !isValue(cell) && !every(cell, isSymbol) })
}
