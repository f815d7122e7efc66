package score

import (
	"strconv"
	"strings"
	"unicode"

	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/internal/support/lazy"
	"example.com/ninefold/solver/puzzle"
)

// How good an answer a grid is, from the worst.
const (
	noAnswer = iota
	unrelatedGrid
	partialGrid
	fullGrid
)

// findGrid returns the grid that a text gives as its answer to a puzzle: the last
// full one that keeps most of the clues, or else the last partial one that does, or
// else the last of any kind. Its moves count as a grid that comes first. The puzzle
// itself is no answer.
//
// The solution plays no part in the choice, so a list of guesses gains nothing.
func findGrid(text string, p puzzle.Puzzle) (best puzzle.Grid, found bool) {
	text = lineEnds().ReplaceAllString(form.Normalize(text), "\n")
	text = floatDigit().ReplaceAllString(markup().ReplaceAllString(text, " "), "$1")
	best = afterMoves(text, p)
	bestMerit := meritOf(&best, p)
	for _, g := range gridsIn(text, p.Rules) {
		if merit := meritOf(&g, p); merit >= max(bestMerit, unrelatedGrid) {
			best, bestMerit = g, merit
		}
	}
	if bestMerit == noAnswer {
		return puzzle.Grid{}, false
	}
	return best, true
}

func meritOf(g *puzzle.Grid, p puzzle.Puzzle) int {
	kept := 0
	for c, clue := range p.Givens {
		if clue != 0 && g[c] == clue {
			kept++
		}
	}
	switch {
	case *g == p.Givens:
		return noAnswer
	case 4*kept < 3*p.Clues(): // such as the columns, listed as a check
		return unrelatedGrid
	case p.Rules.Filled(g) < len(p.Rules.Cells()):
		return partialGrid
	}
	return fullGrid
}

// afterMoves returns the puzzle with each move of a text played, such as "r3c6: 5".
// A later move in a cell takes back an earlier one.
func afterMoves(text string, p puzzle.Puzzle) puzzle.Grid {
	g, side := p.Givens, p.Rules.Side()
	for _, m := range move().FindAllStringSubmatch(text, -1) {
		row, _ := strconv.Atoi(m[1])
		column, _ := strconv.Atoi(m[2])
		if digit := numberOf(m[3]); min(row, column, digit) >= 1 && max(row, column, digit) <= side {
			g[p.Rules.At(row-1, column-1)] = puzzle.Digit(digit)
		}
	}
	return g
}

// numberOf reads a digit in decimal or as a letter from A. A blank is 0, and other text -1.
func numberOf(word string) int {
	base := 10
	if len(word) == 1 {
		base = puzzle.MaxSide + 1
	}
	n, err := strconv.ParseUint(word, base, 8)
	switch {
	case word == "." || word == "_" || word == "?":
		return 0
	case err != nil:
		return -1
	}
	return int(n)
}

var (
	// lineEnds are those that were left escaped, and those of LaTeX and HTML.
	lineEnds = lazy.Regexp(`\r|\\+n|\\\\|<br ?/?>|</tr>`)
	// markup may stand between the cells of a row: LaTeX commands, HTML tags and NumPy's types.
	markup = lazy.Regexp(`\\[a-zA-Z]+|</?[a-zA-Z][^<>]*>|\bnp\.\w+`)
	// talk parts one run of cells from the next: a word with its digits, or a colon.
	talk = lazy.Regexp(`\d{0,2}\pL+\d{0,2}\b|\pL+|[:=]`)
	// floatDigit is a digit as NumPy prints it.
	floatDigit = lazy.Regexp(`\b(\d|\d{16})\.0\b`)
	// move is a cell and the digit that goes in it.
	move = lazy.Regexp(`\b[rR](\d\d?) ?[cC](\d\d?)["'*)\x60\s]*(?::=?|=>?|->|→|\bis\b)["'*\x60\s]*(\d\d?|[A-G])\b`)
	// rowNumber is that of a numbered list, or of a table's first column.
	rowNumber = lazy.Regexp(`^\W*\d\W`)
)

// gridsIn returns every grid of a text, in order. A grid is exactly its number of
// cells in a word, between two pieces of talk, or in rows. So one that has a cell too
// many or too few is no grid.
func gridsIn(text string, rules *puzzle.Rules) []puzzle.Grid {
	f := finder{rules: rules, side: rules.Side(), cells: len(rules.Cells())}
	for line := range strings.Lines(text) {
		if f.side > 9 {
			line = f.packLarge(line)
		} else {
			line = talk().ReplaceAllString(line, "\x00")
		}
		f.readLine(strings.Split(line, "\x00"))
	}
	f.endRun()
	return f.grids
}

// A finder gathers grids line by line.
type finder struct {
	rules       *puzzle.Rules
	side, cells int
	grids       []puzzle.Grid
	// run is the text since the last talk or empty line.
	run strings.Builder
	// rows are the cells of the last lines that were each a row.
	rows string
}

// packLarge writes the cells of a line of a grid above 9x9 as single characters, and
// its talk as zero bytes.
func (f *finder) packLarge(line string) string {
	var packed strings.Builder
	line = strings.NewReplacer(":", " talk ", "=", " talk ").Replace(line)
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return !isCell(r) && !unicode.IsLetter(r) }) {
		if len(word) > 1 && len(word)%2 == 1 || len(word) == 2 && word[1] == '.' {
			word = strings.TrimSuffix(word, ".") // the end of a sentence
		}
		switch n := numberOf(word); {
		case len(word) <= 2 && n >= 0 && n <= f.side:
			word = string(puzzle.Symbol(puzzle.Digit(n)))
		case !form.Every(word, isCell):
			word = "\x00"
		}
		packed.WriteString(word + " ")
	}
	if packed.Len() == 0 && strings.TrimSpace(line) != "" {
		return "-" // a border, which is no empty line
	}
	return packed.String()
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
			f.add(cellsOf(word, f.cells))
		}
		for word := range strings.FieldsFuncSeq(piece, func(r rune) bool { return !isCell(r) }) {
			f.add(cellsOf(word, f.cells))
			if cells := cellsOf(word, f.side); cells != "" {
				packedRows = append(packedRows, cells)
			}
		}
		f.add(cellsOf(piece, f.cells))
		if cells := f.rowOf(piece); cells != "" {
			rows = append(rows, cells)
		}
		hasDigits = hasDigits || strings.ContainsFunc(piece, form.IsDigit)
	}
	// All the rows may be on the one line.
	f.add(strings.Join(packedRows, ""))
	f.add(strings.Join(rows, ""))
	switch {
	case rows != nil:
		f.rows = f.rows[max(0, len(f.rows)+f.side-f.cells):] + rows[len(rows)-1]
		f.add(f.rows)
	case hasDigits:
		f.rows = ""
	}
}

func (f *finder) endRun() {
	f.add(cellsOf(f.run.String(), f.cells))
	f.run.Reset()
}

func (f *finder) add(cells string) {
	if len(cells) != f.cells || strings.Trim(cells, ".0") == "" {
		return
	}
	if g, err := f.rules.ParseGrid(cells); err == nil {
		f.grids = append(f.grids, g)
	}
}

// rowOf returns the cells of one row in text, which may follow the row's number, or "".
func (f *finder) rowOf(text string) string {
	if cells := cellsOf(text, f.side); cells != "" {
		return cells
	}
	if number := rowNumber().FindString(text); number != "" {
		return cellsOf(text[len(number):], f.side)
	}
	return ""
}

func isDigit(r rune) bool { return form.IsDigit(r) || 'A' <= r && r <= 'G' }

func isCell(r rune) bool { return isDigit(r) || r == '.' || r == '_' || r == '?' }

// cellsOf returns the cells of text if it has just so many, and otherwise "". They
// are its digits, or else its digits and blanks.
func cellsOf(text string, n int) string {
	if len(text) < n {
		return ""
	}
	cells := strings.Map(func(r rune) rune {
		switch {
		case isDigit(r):
			return r
		case isCell(r):
			return '.'
		}
		return -1
	}, text)
	for _, reading := range [...]string{strings.ReplaceAll(cells, ".", ""), cells, strings.TrimSuffix(cells, ".")} {
		if len(reading) == n {
			return reading
		}
	}
	return ""
}
