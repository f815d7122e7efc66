package guess

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/ninefold/internal/puzzlefile/notation"
)

type rowKind uint8

const (
	notARow   rowKind = iota
	emptyLine         // which in some sheets is an empty row
	borderRow
	cellRow
)

const (
	// MostCells is wider than the row of any Sudoku. A row keeps no more.
	MostCells = 100
	// fewestCells is the least that a row has without being in doubt.
	fewestCells = 6
	// largestSide is that of the largest Sudoku that is known as one.
	largestSide = 25
)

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

// lineBlank returns the character of a row that could be a drawn line, or "".
func (r *row) lineBlank() string {
	cells := strings.Join(r.cells, "")
	if r.doubtful && isUniform(cells) && strings.ContainsAny(cells[:1], notation.LineBlanks) {
		return cells[:1]
	}
	return ""
}

// isHeading reports whether the row numbers the columns.
func (r *row) isHeading() bool {
	cells := strings.TrimSpace(strings.Join(r.cells, ""))
	return cells == "123456789" || cells == "012345678"
}

// isLabelledHeading knows such a row after a letter, as in "c 1 2 3 4 5 6 7 8 9".
func (r *row) isLabelledHeading() bool {
	return len(r.cells) == 10 && !notation.IsValue(r.cells[0]) && strings.Join(r.cells[1:], "") == "123456789"
}

// RowCells returns the cells of text that could be a row of a grid, or nil.
func RowCells(text string) []string { return parseRow(text).cells }

func parseRow(line string) row {
	const widestSpaced = 40
	if line == "" {
		return row{kind: emptyLine}
	}
	if isPlainRow(line) {
		hasGiven := strings.ContainsFunc(line, notation.IsGiven)
		return row{kind: cellRow, cells: strings.Split(line, ""), hasGiven: hasGiven}
	}
	if comment := strings.Index(line, " #"); comment >= 9 {
		line = strings.TrimRight(line[:comment], " ")
	}
	list := strings.Trim(line, " ,") // in brackets, unless those are the first cell's own
	if len(list) > 9 && list[0] == '[' && list[2] != ']' && list[len(list)-1] == ']' {
		line = strings.Trim(list, "[]")
	}
	r := parseBareRow(line)
	if r.kind == notARow {
		return parseAnnotatedRow(line)
	}
	if 9 < len(line) && len(line) <= widestSpaced && notation.Every(line, isGivenOrSpace) {
		r.spaced, r.number = line, ""
	}
	return r
}

// isPlainRow knows the commonest row, about which there is no doubt.
func isPlainRow(line string) bool {
	isPlainCell := func(r rune) bool { return notation.IsDigit(r) || r == '.' }
	return len(line) == 9 && notation.Every(line, isPlainCell) && !isDate(line) && !strings.Contains(line, "12345678")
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
	if separator := LikelySeparator(line); separator != 0 {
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
	firstNine := strings.Join(words[:min(9, len(words))], " ")
	isOdd := func(cell string) bool { return len(cell) != 1 || !notation.IsValue(cell) }
	for _, part := range [...]string{afterLabel, words[0], firstNine} {
		if r := parseBareRow(part); len(r.cells) == 9 && !slices.ContainsFunc(r.cells, isOdd) {
			r.doubtful = true
			return r
		}
	}
	return row{}
}

func parseSheetRow(line string, separator byte) row {
	fields, _ := notation.SplitFields(line, separator)
	filled, last := 0, ""
	for i, field := range fields {
		fields[i] = notation.CellText(field)
		if fields[i] != "" {
			filled, last = filled+1, field
		}
	}
	// A whole row in one field is indented with a tab, or padded by a spreadsheet.
	if filled == 1 && len(notation.CellText(last)) > 2 && LikelySeparator(last) == 0 {
		return parseBareRow(last)
	}
	return judge(fields, line, true)
}

// splitCells takes a cell to be a word if there are enough words, and else a
// character.
func splitCells(text string) []string {
	words := strings.Fields(text)
	isCell := func(word string) bool { return notation.IsValue(notation.CellText(word)) }
	if len(words) == 9 && all(words, isCell) {
		for i, word := range words {
			words[i] = cmp.Or(notation.CellText(word), ".")
		}
	}
	if len(words) >= fewestCells {
		return words
	}
	return strings.SplitN(strings.Join(words, ""), "", MostCells)
}

func all[T any](items []T, is func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !is(item) })
}

// splitAtBars reads a row with bars between its stacks or between all cells.
func splitAtBars(line string) []string {
	parts := strings.Split(line, "|")
	if len(parts) != 9 && len(parts) != 11 && len(parts) != 12 {
		parts = strings.Split(strings.ReplaceAll(line, "||", "|"), "|")
	}
	parts = trimFrame(parts)
	if len(parts) == 9 || len(parts) == 10 { // the tenth is a label
		for i, part := range parts {
			parts[i] = strings.TrimSpace(part)
			if parts[i] == "" {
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

// trimFrame drops the labels and notes that stand outside a row's outer bars.
func trimFrame(parts []string) []string {
	isLabel := func(part string) bool { return len(strings.TrimSpace(part)) <= 2 }
	if !isLabel(parts[0]) {
		return parts
	}
	bars := len(parts) - 1
	last := parts[bars]
	switch bars {
	case 4, 10, 11: // around three stacks, nine cells, or a label and nine cells
		isNote := !notation.Every(strings.Join(strings.Fields(last), ""), notation.IsCell)
		if isLabel(last) || isNote {
			return parts[1:bars]
		}
	case 3: // before each stack
		if !isLabel(last) {
			return parts[1:]
		}
	}
	return parts
}

// judge decides what a line is, given the cells that it would have as a row.
func judge(cells []string, line string, sheet bool) row {
	const mostOdd = 2
	if len(cells) == 0 && !strings.Contains(line, "|") {
		return row{kind: emptyLine}
	}
	r := row{kind: cellRow, cells: cells[:min(len(cells), MostCells)], sheet: sheet}
	joined, trimmed := strings.Join(cells, ""), strings.TrimSpace(line)
	r.hasGiven = strings.ContainsFunc(joined, notation.IsGiven)
	filled, odd := 0, 0
	for _, cell := range cells {
		if !notation.IsValue(cell) {
			odd++
		} else if cell != "" {
			filled++
		}
	}
	isDamaged := odd <= mostOdd && (filled >= fewestCells || sheet && filled > odd)
	switch {
	case strings.Trim(joined, "-+=*_.:'`~#/\\? ") == "":
		return judgeWithoutDigits(r, joined)
	case odd == 0:
		if len(cells) != 9 && isCountOrIndex(trimmed) {
			r.number = trimmed
		}
		r.doubtful = !sheet && len(cells) < fewestCells || r.number != "" || isDate(trimmed) || r.isHeading()
	case isDamaged, hasUnknownBlank(cells, line), isOfLargerGrid(cells):
		r.doubtful = true
	default:
		return row{}
	}
	r.shorten(len(line))
	return r
}

// isCountOrIndex knows a number that is not a row with leading blanks.
func isCountOrIndex(text string) bool {
	const longest, longestPadded = 8, 3
	return len(text) <= longest && notation.Every(text, notation.IsDigit) &&
		(text[0] != '0' || len(text) <= longestPadded)
}

// shorten keeps a row from holding on to a huge line.
func (r *row) shorten(lineLength int) {
	const longestCell, longestShared = 100, 1000
	for i, cell := range r.cells {
		r.cells[i] = cell[:min(len(cell), longestCell)]
	}
	if lineLength > longestShared {
		for i, cell := range r.cells {
			r.cells[i] = strings.Clone(cell)
		}
		r.cells = slices.Clone(r.cells)
	}
}

// judgeWithoutDigits tells an empty row from a border.
func judgeWithoutDigits(r row, joined string) row {
	isBlank := joined == "" && r.sheet || isUniform(joined) && (joined[0] == ' ' || notation.IsCell(rune(joined[0])))
	switch {
	case !isBlank || len(joined) > len(r.cells) || len(r.cells) > largestSide:
		return row{kind: borderRow}
	case len(r.cells) == 9 || r.sheet || joined[0] == '.' && len(r.cells) >= fewestCells:
		r.doubtful = joined != "........."
		return r
	}
	return row{kind: borderRow}
}

// hasUnknownBlank knows a row like "53@@7@@@@".
func hasUnknownBlank(cells []string, line string) bool {
	others := slices.Compact(slices.DeleteFunc(slices.Clone(cells), notation.IsValue))
	if len(cells) != 9 || len(others) != 1 || utf8.RuneCountInString(others[0]) != 1 {
		return false
	}
	return strings.ContainsFunc(line, notation.IsGiven) || !unicode.IsLetter(rune(others[0][0]))
}

// isOfLargerGrid knows a row that goes on from 9 with letters.
func isOfLargerGrid(cells []string) bool {
	isSymbol := func(r rune) bool { return notation.IsCell(r) || 'A' <= r && r <= 'P' || 'a' <= r && r <= 'g' }
	isLargerCell := func(cell string) bool {
		return len(cell) <= 2 && (notation.IsValue(cell) || notation.Every(cell, isSymbol))
	}
	return notation.SideOf(len(cells)*len(cells)) > 9 && all(cells, isLargerCell)
}
