package form

import (
	"slices"
	"strconv"
	"strings"

	"example.com/ninefold/internal/support/lazy"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// A game id of Simon Tatham's Solo is PARAMS:GRID[,REGIONS][,CAGES,SUMS]. The
// parameters are the rows and columns of a box, as in 2x3, or a side and a j for a
// jigsaw; then x for diagonals, k for a killer, and the symmetry and the level.
// With # for the colon, a random seed follows.
var soloID = lazy.Regexp(`(?:^|[#=;])(\d\d?)(?:x(\d\d?)|j)([a-z0-9]{0,8})([:#])([0-9a-z_,]+)`)

func readSolo(word, _ string) (Finding, bool) {
	if !strings.ContainsAny(word, "xj") {
		return Finding{}, false
	}
	match := soloID().FindStringSubmatch(unescape(word))
	if match == nil {
		return Finding{}, false
	}
	rows, _ := strconv.Atoi(match[1])
	columns, _ := strconv.Atoi(match[2])
	options, parts := match[3], append(strings.Split(match[5], ","), "", "", "")
	side, isJigsaw := rows*max(columns, 1), columns <= 1 || strings.Contains(options, "j")
	switch {
	case match[4] == "#" && len(parts[0]) >= 10:
		return Faulty(UnsupportedFormat, "this is a random seed of Solo: copy the id from its Game ID menu"), true
	case match[4] == "#", side < puzzle.MinSide, Every(parts[0], IsCell) && len(parts[0]) > grid.Cells/2,
		side > puzzle.MaxSide && !strings.Contains(parts[0], "_"):
		return Finding{}, false // a label, such as "9x9:"
	case side > puzzle.MaxSide:
		return Faulty(UnsupportedSize, "this game of Solo is %dx%[1]d, and the largest size is 16x16", side), true
	}
	isX := strings.Contains(options, "x")
	layout := puzzle.Layout{Side: side, Diagonal: isX, AntiDiagonal: isX}
	clues, fault := soloNumbers(parts[0], side, side)
	switch {
	case fault != nil:
	case isJigsaw:
		parts = parts[1:]
		layout.Regions, fault = soloGroups(parts[0], side)
	default:
		layout.Regions = puzzle.Boxes(rows, columns)
	}
	// Cages without the k would be a dropped rule, whatever went wrong with the id.
	if fault == nil && (strings.Contains(options, "k") || strings.Contains(parts[1], "_") && parts[2] != "") {
		layout.Cages, fault = soloCages(parts[1], parts[2], side)
	}
	if fault != nil {
		return Finding{Fault: fault}, true
	}
	var cells []byte
	for _, clue := range clues {
		cells = append(cells, puzzle.Symbol(puzzle.Digit(clue)))
	}
	return readUnder(layout, string(cells)), true
}

// soloNumbers reads a number for each cell. The letters a to z are 1 to 26 blanks,
// and an underscore parts two numbers.
func soloNumbers(text string, side, most int) (numbers []int, fault *Fault) {
	for i := 0; i < len(text) && len(numbers) <= puzzle.MaxCells; i++ {
		switch digits := cutAny(text[i:], "_abcdefghijklmnopqrstuvwxyz"); {
		case digits != "":
			n, _ := strconv.Atoi(digits)
			if n < 1 || n > most {
				return nil, Faultf(BadValue, "the number %s of the game id is not from 1 to %d", Excerpt(digits), most)
			}
			numbers, i = append(numbers, n), i+len(digits)-1
		case text[i] != '_':
			numbers = append(numbers, make([]int, text[i]-'a'+1)...)
		}
	}
	if len(numbers) != side*side {
		return nil, Faultf(Length, "%d cells found in the game id, %d needed", len(numbers), side*side)
	}
	return numbers, nil
}

// soloGroups reads the walls between cells: each pair side by side, row by row,
// then each pair one above the other, column by column, then one to end on. An
// underscore is a wall, a to y are 1 to 25 openings and a wall, and z is 25 openings.
func soloGroups(text string, side int) ([]int, *Fault) {
	const longestRun = 25
	pairs := side * (side - 1)
	var open []bool
	for _, r := range text[:min(len(text), 2*pairs+2)] {
		if r >= 'a' {
			open = append(open, slices.Repeat([]bool{true}, min(int(r-'a')+1, longestRun))...)
		}
		if r != 'z' {
			open = append(open, false)
		}
	}
	if len(open) != 2*pairs+1 || strings.ContainsFunc(text, IsDigit) {
		return nil, Faultf(Length, "the walls of the game id's regions or cages are cut off or damaged")
	}
	return flood(side, func(a, b int) bool {
		if b == a+1 {
			return open[a/side*(side-1)+a%side]
		}
		return open[pairs+a%side*(side-1)+a/side]
	}), nil
}

func soloCages(walls, sums string, side int) ([]puzzle.Cage, *Fault) {
	groups, fault := soloGroups(walls, side)
	if fault != nil {
		return nil, fault
	}
	numbers, fault := soloNumbers(sums, side, side*(side+1)/2)
	if fault != nil {
		return nil, fault
	}
	return cagesOf(side, groups, numbers)
}
