package puzzlefile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/ninefold/internal/puzzlefile/guess"
	"example.com/ninefold/internal/puzzlefile/notation"
	"example.com/ninefold/solver/grid"
)

// The names of a column or a key, in any case.
var (
	// puzzleNames has the likeliest first.
	puzzleNames = []string{
		"puzzle", "quizzes", "quiz", "question", "puzzles", "questions", "problem", "sudoku", "grid", "board",
	}
	solutionNames = []string{"solution", "solutions", "answer", "answers", "solved"}
)

func foldName(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// puzzleRank returns the place of a name among puzzleNames, or -1.
func puzzleRank(name string) int { return slices.Index(puzzleNames, foldName(name)) }

func namesSolution(name string) bool { return slices.Contains(solutionNames, foldName(name)) }

func noColumn(wanted string, names []string) error {
	return fmt.Errorf("no column is named %s: the columns are %s", wanted, notation.Printable(strings.Join(names, ", ")))
}

// A layout is what the names of a table's columns say about them.
type layout struct {
	names     []string
	puzzles   []int // the columns that may hold the puzzle, likeliest first
	solutions []int
	// spread is set if the puzzle has a column for each cell, from firstCell on.
	spread    bool
	firstCell int
}

func newLayout(names []string) layout {
	l := layout{names: names}
	for i, name := range names {
		switch {
		case !l.spread && numberCells(names[i:]):
			l.spread, l.firstCell = true, i
		case puzzleRank(name) >= 0:
			l.puzzles = append(l.puzzles, i)
		case namesSolution(name):
			l.solutions = append(l.solutions, i)
		}
	}
	if l.spread {
		l.puzzles = nil // such a column numbers the puzzles
	}
	slices.SortStableFunc(l.puzzles, func(a, b int) int { return puzzleRank(names[a]) - puzzleRank(names[b]) })
	return l
}

// numberCells reports whether the first 81 names count the cells, from 0 or from
// 1: straight through as in "cell_80", or by row and column as in "r9c9" or "I9".
func numberCells(names []string) bool {
	if len(names) < grid.Cells {
		return false
	}
	if lettersRows(names) {
		return true
	}
	first, next := numberIn(names[0]), numberIn(names[9])
	perRow := next - first
	if first != 0 && first != 1 && first != 11 || perRow != 9 && perRow != 10 {
		return false
	}
	for c, name := range names[:grid.Cells] {
		if numberIn(name) != first+c/9*perRow+c%9 {
			return false
		}
	}
	return true
}

// lettersRows reports whether the first 81 names run from A1 to I9.
func lettersRows(names []string) bool {
	for c, name := range names[:grid.Cells] {
		if foldName(name) != string([]rune{'a' + rune(c/9), '1' + rune(c%9)}) {
			return false
		}
	}
	return true
}

// numberIn returns the number that the digits of a name make, or -1. What pandas
// calls a column that has no name has none.
func numberIn(name string) int {
	digits := strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !notation.IsDigit(r) }), "")
	n, err := strconv.Atoi(digits)
	if err != nil || isUnnamed(name) {
		return -1
	}
	return n
}

// isUnnamed knows the column in which pandas writes its index.
func isUnnamed(name string) bool {
	return strings.TrimSpace(name) == "" || strings.HasPrefix(name, "Unnamed: ") || name == "__index_level_0__"
}

func (l *layout) hasPuzzle() bool { return l.spread || len(l.puzzles) > 0 }

func (l *layout) isCell(column int) bool {
	return l.spread && l.firstCell <= column && column < l.firstCell+grid.Cells
}

func (l *layout) mayHoldPuzzle(column int) bool {
	return l.isCell(column) || slices.Contains(l.puzzles, column)
}

// puzzleIn returns the column in which a record has something like a puzzle.
func (l *layout) puzzleIn(fields []string) (column int, f notation.Finding, ok bool) {
	if l.spread {
		return l.firstCell, l.spreadPuzzle(fields), len(fields) > grid.Cells/2
	}
	for _, column := range l.puzzles {
		if column < len(fields) {
			if f, ok := guess.FindField(fields[column]); ok {
				return column, f, true
			}
		}
	}
	return 0, notation.Finding{}, false
}

func (l *layout) spreadPuzzle(fields []string) notation.Finding {
	if len(fields) != len(l.names) {
		return notation.Faulty(notation.Length, "%d fields found, and the header has %d", len(fields), len(l.names))
	}
	var values [grid.Cells]string
	for c := range values {
		values[c] = notation.CellText(fields[l.firstCell+c])
	}
	f, _ := notation.ParseValues(&values)
	return f
}

// otherColumns returns the named fields of a record but its puzzle and solution.
func (l *layout) otherColumns(fields []string, puzzle int) (columns []Column) {
	for i, value := range fields[:min(len(fields), len(l.names))] {
		if i != puzzle && !l.isCell(i) && !slices.Contains(l.solutions, i) && !isUnnamed(l.names[i]) {
			columns = append(columns, Column{Name: strings.TrimSpace(l.names[i]), Value: value})
		}
	}
	return columns
}
