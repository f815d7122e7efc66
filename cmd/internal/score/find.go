package score

import (
	"regexp"
	"strings"

	"example.com/ninefold/internal/puzzlefile/notation"
	"example.com/ninefold/solver/grid"
)

// findGrid returns the grid that a text gives as its answer to a puzzle: the
// last full one that keeps most of the clues, or else the last partial one that
// does, or else the last of any kind. The puzzle itself is no answer.
//
// The solution plays no part in the choice, so a list of guesses gains nothing.
func findGrid(text string, puzzle *grid.Grid) (best grid.Grid, found bool) {
	bestMerit := 0
	for _, g := range gridsIn(text) {
		if merit := meritOf(&g, puzzle); merit > 0 && merit >= bestMerit {
			best, bestMerit = g, merit
		}
	}
	return best, bestMerit > 0
}

func meritOf(g, puzzle *grid.Grid) int {
	const none, unrelated, partial, full = 0, 1, 2, 3
	kept := 0
	for c, clue := range puzzle {
		if clue != 0 && g[c] == clue {
			kept++
		}
	}
	switch {
	case *g == *puzzle:
		return none
	case 4*kept < 3*puzzle.Clues(): // such as the columns, listed as a check
		return unrelated
	case g.Clues() < grid.Cells:
		return partial
	default:
		return full
	}
}

var (
	// lineEnds are those that were left escaped, and those of LaTeX and HTML.
	lineEnds = regexp.MustCompile(`\r|\\+n|\\\\|<br ?/?>|</tr>`)
	// markup may stand between the cells of a row: LaTeX commands and HTML tags.
	markup = regexp.MustCompile(`\\[a-zA-Z]+|</?[a-zA-Z][^<>]*>`)
	// talk parts one run of cells from the next: a word with its digits, or a colon.
	talk = regexp.MustCompile(`\d{0,2}\pL+\d{0,2}\b|\pL+|[:=]`)
	// floatDigit is a digit as NumPy prints it.
	floatDigit = regexp.MustCompile(`\b(\d)\.0\b`)
	// rowNumber is that of a numbered list, or of a table's first column.
	rowNumber = regexp.MustCompile(`^\W*\d\W`)
)

// gridsIn returns every grid of a text, in order. A grid is exactly 81 cells in a
// word, between two pieces of talk, or in nine rows. So one that has a cell too
// many or too few is no grid.
func gridsIn(text string) []grid.Grid {
	text = lineEnds.ReplaceAllString(notation.Normalize([]byte(text)), "\n")
	text = markup.ReplaceAllString(text, " ")
	text = floatDigit.ReplaceAllString(text, "$1")
	var f finder
	for line := range strings.Lines(text) {
		f.readLine(strings.Split(talk.ReplaceAllString(line, "\x00"), "\x00"))
	}
	f.endRun()
	return f.grids
}

// A finder gathers grids line by line.
type finder struct {
	grids []grid.Grid
	// run is the text since the last talk or empty line.
	run strings.Builder
	// rows are the cells of the last lines that were each a row.
	rows string
}

// readLine takes the pieces of a line that its talk leaves.
func (f *finder) readLine(pieces []string) {
	var rows, packedRows []string
	hasDigits := false
	for i, piece := range pieces {
		if i > 0 || strings.TrimSpace(piece) == "" {
			f.endRun()
		}
		f.run.WriteString(piece)
		for word := range strings.FieldsSeq(piece) {
			f.add(cellsOf(word, grid.Cells))
		}
		for word := range strings.FieldsFuncSeq(piece, func(r rune) bool { return !isCell(r) }) {
			f.add(cellsOf(word, grid.Cells))
			if cells := cellsOf(word, 9); cells != "" {
				packedRows = append(packedRows, cells)
			}
		}
		f.add(cellsOf(piece, grid.Cells))
		if cells := rowOf(piece); cells != "" {
			rows = append(rows, cells)
		}
		hasDigits = hasDigits || strings.ContainsFunc(piece, notation.IsDigit)
	}
	// All nine rows may be on the one line.
	f.add(strings.Join(packedRows, ""))
	f.add(strings.Join(rows, ""))
	switch {
	case rows != nil:
		f.rows = f.rows[max(0, len(f.rows)+9-grid.Cells):] + rows[len(rows)-1]
		f.add(f.rows)
	case hasDigits:
		f.rows = ""
	}
}

func (f *finder) endRun() {
	f.add(cellsOf(f.run.String(), grid.Cells))
	f.run.Reset()
}

func (f *finder) add(cells string) {
	if parsed, ok := notation.ParsePlain(cells); ok {
		f.grids = append(f.grids, parsed.Grid)
	}
}

// rowOf returns the nine cells of text, which may follow the row's number, or "".
func rowOf(text string) string {
	if cells := cellsOf(text, 9); cells != "" {
		return cells
	}
	if number := rowNumber.FindString(text); number != "" {
		return cellsOf(text[len(number):], 9)
	}
	return ""
}

func isCell(r rune) bool { return notation.IsDigit(r) || r == '.' || r == '_' || r == '?' }

// cellsOf returns the cells of text if it has just so many, and otherwise "". They
// are its digits, or else its digits and blanks.
func cellsOf(text string, n int) string {
	if len(text) < n {
		return ""
	}
	cells := strings.Map(func(r rune) rune {
		switch {
		case notation.IsDigit(r):
			return r
		case isCell(r):
			return '.'
		}
		return -1
	}, text)
	for _, reading := range [...]string{strings.ReplaceAll(cells, ".", ""), cells, strings.TrimSuffix(cells, ".")} {
		if len(reading) == n && (n < grid.Cells || strings.ContainsFunc(reading, notation.IsGiven)) {
			return reading
		}
	}
	return ""
}
