package guess

import (
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/ninefold/internal/puzzlefile/notation"
	"example.com/ninefold/solver/grid"
)

type lineOptions struct {
	// emptyBlank is the one of notation.LineBlanks, if any, 81 of which are an
	// empty puzzle and not a drawn line.
	emptyBlank string
	// ignoreNotes takes the first puzzle and looks no further.
	ignoreNotes bool
}

// endsField knows what may stand next to a puzzle, apart from a space.
func endsField(r rune) bool {
	switch r {
	case '\t', ',', ';', ':', '|', '"', '\'', '=', '#', '(', ')', '[', ']', '{', '}', '<', '>', '`':
		return true
	}
	return false
}

// findPuzzles returns the puzzles that a line holds whole, sound or damaged,
// and whether they came from links. Outside links there is at most one, which
// may be followed by a fault about the rest of the line.
func findPuzzles(line string, options lineOptions) (found []notation.Finding, linked bool) {
	if len(line) < shortestPuzzle && strings.IndexByte(line, '+') < 0 { // 7E+80 is all that is left of some
		return nil, false
	}
	if len(line) == grid.Cells && isUniform(line) && line[:1] == options.emptyBlank {
		return []notation.Finding{notation.ParseWord(line)}, false
	}
	for _, parse := range wholeLineForms {
		if f, ok := parse(line); ok {
			return []notation.Finding{f}, false
		}
	}
	line, links := cutLinks(line)
	found = findInFields(line)
	switch trimmed := strings.TrimSpace(line); {
	case len(found) == 0, found[0].Fault != nil && len(links) > 0:
		return links, true
	case found[0].Fault != nil && hasOneBadCell(trimmed):
		return []notation.Finding{notation.ParseWord(trimmed)}, false
	case options.ignoreNotes:
		return found[:1], false
	}
	return choose(found), false
}

// wholeLineForms read a line that has only one puzzle, the commonest first.
var wholeLineForms = [...]func(line string) (notation.Finding, bool){
	parseCommonLine, notation.FindVariant, notation.FindHoDoKu, notation.FindSolo, parseSpread,
}

// hasOneBadCell knows a puzzle that one character, in the place of a cell, has
// cut in two.
func hasOneBadCell(text string) bool {
	return utf8.RuneCountInString(text) == grid.Cells && notation.Count(text, notation.IsCell) == grid.Cells-1 &&
		!endsField(rune(text[0])) && !endsField(rune(text[len(text)-1]))
}

// parseCommonLine is the short cut for the lines of most large collections: a
// plain puzzle, with at most a short id before it and a short note after it.
func parseCommonLine(line string) (notation.Finding, bool) {
	const longestID = 16
	isSeparator := func(c byte) bool { return c == ' ' || c == '\t' || c == ',' || c == ';' || c == ':' }
	start := 0
	for i := range min(len(line), longestID+1) {
		if isSeparator(line[i]) {
			start = i + 1
		}
		if !notation.IsWordByte(rune(line[i])) {
			break
		}
	}
	end := start + grid.Cells
	if end > len(line) || len(line)-end >= grid.Cells || end < len(line) && !isSeparator(line[end]) {
		return notation.Finding{}, false
	}
	f, ok := notation.ParsePlain(line[start:end])
	return f, ok && f.IsPuzzle()
}

// findInFields returns the first few things on a line that resemble a grid. It
// stops at a comment.
func findInFields(line string) (found []notation.Finding) {
	const enough = 3
	if comment := strings.Index(line, " # "); comment >= grid.Cells {
		line = line[:comment]
	}
	for field := range strings.FieldsFuncSeq(line, endsField) {
		if f, ok := parseSpaceBlanks(field); ok {
			found = append(found, f)
			field = field[min(len(field), grid.Cells):]
		}
		for word := range strings.FieldsSeq(field) {
			// A long number before a puzzle is its id, not a puzzle cut short.
			if len(found) == 1 && found[0].Fault != nil && len(word) == grid.Cells && startsWithID(line) {
				if f := notation.ParseWord(word); f.IsPuzzle() {
					found = found[:0]
				}
			}
			if len(found) >= enough {
				return found
			}
			if f, ok := notation.ParsePlain(word); ok {
				found = append(found, f)
			} else if ResemblesPuzzle(word) {
				found = append(found, notation.ParseWord(word))
			}
		}
		if len(found) >= enough {
			break
		}
	}
	return found
}

func startsWithID(line string) bool {
	const longestID = 40
	endsWord := func(r rune) bool { return r == ' ' || endsField(r) }
	return strings.IndexFunc(strings.TrimLeft(line, ` "`), endsWord) <= longestID
}

// choose picks the puzzle from the grids of a line, and checks the others
// against it. Its solution may stand on either side.
func choose(found []notation.Finding) []notation.Finding {
	if len(found) > 1 && found[0].IsSolution() && !found[1].IsSolution() {
		found[0], found[1] = found[1], found[0]
	}
	puzzle := &found[0]
	if puzzle.Fault != nil {
		return found[:1]
	}
	for i := 1; i < len(found); i++ {
		switch other := &found[i]; {
		case other.IsSolution() && !puzzle.StandsAlone:
			puzzle.CheckSolution(other)
		case other.IsPuzzle() && other.Grid.Canonical() != puzzle.Grid.Canonical():
			const advice = "a second puzzle on the line is not read: give each its own line"
			return append(found[:1], notation.Faulty(notation.StrayText, advice))
		}
	}
	return found[:1]
}

func partsCells(r rune) bool {
	return r == ' ' || r == ',' || r == ';' || r == '\t' || r == '|' || r == '/' || r == '\n' || r == '\r' || r == '"'
}

// parseSpread reads a line that is all one puzzle, with separators between its
// cells, its triples or its rows.
func parseSpread(line string) (notation.Finding, bool) {
	const (
		fewestSeparators = 8
		fewestValues     = 50 // more than any row, and than the groups of a line with space blanks
		mostDamaged      = 2
	)
	if len(line) < grid.Cells || notation.Count(line, partsCells) < fewestSeparators ||
		!strings.ContainsFunc(line, notation.IsGiven) {
		return notation.Finding{}, false
	}
	values := strings.FieldsFunc(line, partsCells)
	if size := len(values[0]); (size == 3 || size == 9) && size*len(values) == grid.Cells {
		cells := strings.Join(values, "")
		isEven := !slices.ContainsFunc(values, func(v string) bool { return len(v) != size })
		isCells := notation.Count(cells, notation.IsCell) >= grid.Cells-mostDamaged
		return notation.ParseWord(cells), isEven && isCells && !isRowOfMarks(strings.Join(values, " "))
	}
	values = spreadValues(line, values, grid.Cells)
	short := 0
	for _, value := range values {
		if value == "" || len(value) <= 9 && notation.Every(value, notation.IsCell) {
			short++
		}
	}
	switch {
	case short < fewestValues || short < len(values)-mostDamaged || slices.ContainsFunc(values, ResemblesPuzzle):
		return notation.Finding{}, false
	case notation.SideOf(len(values)) > 9:
		return notation.WrongSize(notation.SideOf(len(values))), true
	case len(values) != grid.Cells:
		return notation.WrongLength(len(values)), true
	}
	f, _ := notation.ParseValues((*[grid.Cells]string)(values))
	return f, true
}

// spreadValues tidies the words of a line. If they are too few, but the line has
// just the wanted number of fields, some of which are empty, it returns those.
func spreadValues(line string, words []string, wanted int) []string {
	separator := LikelySeparator(line)
	if separator != 0 && len(words) < wanted && strings.Count(line, string(separator)) == wanted-1 {
		words, _ = notation.SplitFields(line, separator)
	}
	for i, word := range words {
		words[i] = notation.CellText(word)
	}
	return words
}
