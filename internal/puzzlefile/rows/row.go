// Package rows finds the grids in text that has a row on each line: plain or
// framed grids, pencil marks and sheets, of any size.
//
//	row.go      a line as a row
//	join.go     some rows as a grid
//	queue.go    the rows that wait
//	cut.go      which of them make up each grid
package rows

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/internal/support/lazy"
)

// A Kind says what a line can be in a grid.
type Kind uint8

// The kinds of line.
const (
	NoRow  Kind = iota
	Empty       // which in some sheets is an empty row
	Border      // or a comment
	Cells
)

const (
	// mostCells is wider than the row of any Sudoku.
	mostCells = 100
	// fewestCells is the least that a row of any cells has without being in doubt.
	fewestCells = 6
	// longest is the most bytes in a row.
	longest = 4096
)

// A Row is a line that may be part of a grid.
type Row struct {
	Line int
	Kind Kind
	// Cells has "" for an empty field.
	Cells []string
	// Sheet is set if the cells are the fields of a record.
	Sheet bool
	// Doubtful is set when the line could as well be a title, a column heading, a
	// drawn line or a spacer. Its neighbours decide.
	Doubtful bool
	// Number is the whole of the line, if that could be a count or an index.
	Number string

	hasGiven bool
	// plain is the line, if it is nine cells with dots or zeros for blanks.
	plain string
	// spaced is the line, if its blanks may be spaces.
	spaced string
	// stack is how many cells stand between two bars.
	stack int
}

// IsWhole reports whether the row could be one of a sound grid, and not a one-line
// puzzle cut short.
func (r *Row) IsWhole() bool { return len(r.Cells) == 9 || r.Sheet || r.stack > 0 || r.spaced != "" }

// IsHeading reports whether the row numbers the columns, perhaps after a letter.
func (r *Row) IsHeading() bool {
	const numbers = "012345678910111213141516"
	cells := strings.TrimLeft(strings.Join(r.Cells, ""), "c ")
	return len(cells) >= 4 && (strings.HasPrefix(numbers, cells) || strings.HasPrefix(numbers[1:], cells))
}

// rowEnds matches a row of LaTeX's package sudoku or of MiniZinc, with what is around it.
var rowEnds = lazy.Regexp(`^\s*((?:\|.){9}\|)\.\s*$|^(?:.*\[\|)?[\s|]*((?:\s*\w+,){3,}\s*\w+)\s*\|?(?:\];?)?\s*$`)

// Parse takes a line in the form of [form.Normalize].
func Parse(line string) Row {
	if len(line) > longest {
		return Row{}
	}
	if len(line) == 9 && strings.Trim(line, ".0123456789") == "" && !isDate(line) && !strings.Contains(line, "2345678") {
		return Row{Kind: Cells, Cells: strings.Split(line, ""), plain: line,
			hasGiven: strings.ContainsFunc(line, form.IsGiven)}
	}
	at := strings.LastIndex(line, " #") // a comment, unless it is a marked group
	if at >= 9 && !strings.Contains(line[at:], "|") && !form.IsValue(strings.Fields(line[at:])[0]) {
		line = strings.TrimRight(line[:at], " ")
	}
	if strings.Contains(line, "|") {
		line = rowEnds().ReplaceAllString(line, "$1$2")
	}
	list := strings.Trim(line, " ,") // in brackets, unless those are the first cell's own
	if len(list) > 4 && list[0] == '[' && list[2] != ']' && list[len(list)-1] == ']' {
		line = strings.Trim(list, "[]")
	}
	whole := split(line)
	if whole.Kind != NoRow && (!whole.Doubtful || len(whole.Cells) <= 10) {
		return whole
	}
	// A whole row may stand beside a label or a note, but not beside a row of a jigsaw's map.
	words := strings.Fields(line)
	if len(words) == 2 && len(words[1]) == 9 && form.Every(strings.ToUpper(words[1]), form.OneOf("ABCDEFGHI")) {
		return whole
	}
	_, afterLabel, _ := strings.Cut(line, ":")
	first := func(n int) string { return strings.Join(words[:min(n, len(words))], " ") }
	isOdd := func(cell string) bool { return len(cell) != 1 || !form.IsValue(cell) }
	for _, part := range [...]string{afterLabel, first(1), first(9)} {
		r := split(part)
		if len(r.Cells) == 9 && !slices.ContainsFunc(r.Cells, isOdd) {
			r.Doubtful = true
			return r
		}
	}
	return whole
}

func split(line string) Row {
	for _, bar := range [...]string{"!", ":"} {
		if n := strings.Count(line, bar); (n == 2 || n == 4) && !strings.Contains(line, "|") {
			if r := splitAtBars(strings.ReplaceAll(line, bar, "|")); len(r.Cells) == 9 || r.spaced != "" {
				return r
			}
		}
	}
	if strings.Contains(line, "|") {
		return splitAtBars(line)
	}
	if separator := form.Separator(line); separator != "" {
		return splitFields(strings.Split(line, separator), line)
	}
	if len(line) > 2 && (line[0] == '"' || line[0] == '\'') && line[0] == line[len(line)-1] {
		line = line[1 : len(line)-1]
	}
	return judge(Row{Cells: splitCells(line), spaced: spacedIf(line, len(line) == 9 || len(line) > 10)}, line)
}

// spacedIf returns a line that has only givens, spaces and bars, and room for blanks.
func spacedIf(line string, fits bool) string {
	const widest = 48
	if fits && len(line) <= widest && form.Every(line, form.OneOf("123456789 |")) && form.Count(line, form.IsGiven) < 9 {
		return line
	}
	return ""
}

func splitFields(fields []string, line string) Row {
	filled, last := 0, ""
	for i, field := range fields {
		fields[i] = form.CellText(field)
		if fields[i] != "" {
			filled, last = filled+1, field
		}
	}
	// A whole row in one field is indented with a tab, or padded by a spreadsheet.
	if filled == 1 && len(form.CellText(last)) > 2 && form.Separator(last) == "" && !strings.Contains(line, "|") {
		return split(last)
	}
	return judge(Row{Cells: fields, Sheet: true}, line)
}

// splitCells takes a cell to be a word if there are enough words, and else a character.
func splitCells(text string) []string {
	words := strings.Fields(text)
	packed := strings.Join(words, "")
	isPacked := len(words) > 0 && form.IsSide(len(packed)) && len(packed) > 4 && len(packed) == len(words)*len(words[0])
	if len(words) < fewestCells && (len(words) != 4 || isPacked) {
		return strings.SplitN(packed, "", mostCells)
	}
	for i, word := range words {
		if form.IsSide(len(words)) {
			words[i] = cmp.Or(form.CellText(word), ".")
		}
	}
	return words
}

// splitAtBars reads a row with bars between its stacks or between all its cells.
func splitAtBars(line string) Row {
	parts := strings.Split(line, "|")
	if len(parts) != 9 && len(parts) != 11 && len(parts) != 12 {
		parts = strings.Split(strings.ReplaceAll(line, "||", "|"), "|")
	}
	trimmed := func(i int) string { return strings.TrimSpace(parts[i]) }
	last := len(parts) - 1
	isEachCell := last >= 5 && !slices.ContainsFunc(parts, func(p string) bool { return len(strings.TrimSpace(p)) > 2 }) ||
		last >= 8 || last == 3 && len(trimmed(0)) == 1 && len(trimmed(1)) == 1
	if isEachCell {
		if trimmed(last) == "" && len(parts) != 9 {
			parts = parts[:last]
			if trimmed(0) == "" {
				parts = parts[1:]
			}
		}
		return splitFields(parts, line)
	}
	// Labels and notes stand outside the outer bars.
	if last >= 3 && len(trimmed(0)) <= 3 && !strings.Contains(trimmed(0), " ") {
		isNote := !form.Every(strings.ReplaceAll(trimmed(last), " ", ""), form.IsCell)
		if len(trimmed(last)) <= 2 && last > 3 || isNote {
			parts = parts[:last]
		}
		parts = parts[1:]
	}
	r := Row{Cells: splitCells(strings.ReplaceAll(strings.Join(parts, " "), ":", " "))}
	if len(r.Cells)%len(parts) == 0 && len(parts) > 1 {
		r.stack = len(r.Cells) / len(parts)
	}
	// The middle stack gives the layout, since an unframed row may have lost its margins.
	if len(parts) == 3 {
		width, left, right := len(parts[1]), strings.TrimLeft(parts[0], " "), strings.TrimRight(parts[2], " ")
		aligned := strings.Repeat(" ", max(0, width-len(left))) + left + "|" + parts[1] + "|" + right +
			strings.Repeat(" ", max(0, width-len(right)))
		r.spaced = spacedIf(aligned, width >= 3)
	}
	return judge(r, line)
}

// judge decides what a line is, given the cells that it would have as a row.
func judge(r Row, line string) Row {
	const mostOdd = 2
	r.Cells = r.Cells[:min(len(r.Cells), mostCells)]
	joined, trimmed := strings.Join(r.Cells, ""), strings.TrimSpace(line)
	isLarge := len(r.Cells) > 10 && len(r.Cells) <= 26
	filled, odd := 0, 0
	for _, cell := range r.Cells {
		if !form.IsValue(cell) && (!isLarge || !form.IsSymbol(cell)) {
			odd++
		} else if cell != "" {
			filled++
		}
	}
	r.Kind, r.hasGiven = Cells, strings.ContainsFunc(joined, form.IsGiven) ||
		isLarge && strings.Trim(joined, form.Blanks) != ""
	isNumber := len(trimmed) <= 8 && form.Every(trimmed, form.IsDigit) && r.spaced == ""
	switch {
	case joined == "" && !r.Sheet && r.spaced == "" && !strings.Contains(line, "|"):
		return Row{Kind: Empty}
	case strings.Trim(joined, "-+=*_.:'`~#/\\? ") == "":
		isBlank := joined == "" && (r.Sheet || r.spaced != "") ||
			form.IsUniform(joined) && form.IsCell(rune(joined[0])) && len(joined) <= len(r.Cells) && len(joined) <= 25
		fits := len(r.Cells) == 9 || r.Sheet || joined == "" || joined[0] == '.' && len(r.Cells) >= 4 ||
			joined[0] != '?' && form.IsSide(len(r.Cells)) && len(trimmed) > len(joined)
		if !isBlank || !fits {
			return Row{Kind: Border}
		}
		r.Doubtful = joined != "........."
	case odd == 0:
		if isNumber && (trimmed[0] != '0' || len(trimmed) <= 3) {
			r.Number = trimmed
		}
		isSmall := len(r.Cells) == 4 && strings.ContainsAny(joined, form.Blanks) && !strings.ContainsAny(joined, "56789")
		isShort := !r.Sheet && r.spaced == "" && len(r.Cells) < fewestCells && !isSmall
		isWords := isLarge && strings.ContainsFunc(joined, unicode.IsLetter) &&
			(!form.IsSide(len(r.Cells)) || !strings.ContainsAny(line, form.Blanks+"123456789"))
		r.Doubtful = isShort || isWords || r.Number != "" || isDate(trimmed) || r.IsHeading()
	case odd <= mostOdd && (filled >= fewestCells || r.Sheet && filled > odd), hasUnknownBlank(r.Cells, line),
		r.Sheet && len(r.Cells) == 9 && filled == 1 && odd == 1:
		r.Doubtful = true
	default:
		return Row{}
	}
	return r
}

// hasUnknownBlank knows a row like "53@@7@@@@".
func hasUnknownBlank(cells []string, line string) bool {
	others := slices.Compact(slices.DeleteFunc(slices.Clone(cells), form.IsValue))
	if len(cells) != 9 || len(others) != 1 || utf8.RuneCountInString(others[0]) != 1 {
		return false
	}
	return strings.ContainsFunc(line, form.IsGiven) || !strings.ContainsFunc(others[0], unicode.IsLetter)
}

var date = lazy.Regexp(`^(19|20)\d\d([-. ]\d\d?){2}$|^(\d\d?[-. ]){2}(19|20)\d\d$`)

// isDate knows 2026-12-25 and 25.12.2026, every character of which could be a cell.
func isDate(text string) bool {
	return len(text) <= 10 && (strings.Contains(text, "20") || strings.Contains(text, "19")) && date().MatchString(text)
}
