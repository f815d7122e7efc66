package notation

import (
	"regexp"
	"strings"

	"example.com/ninefold/solver/grid"
)

// A line of a HoDoKu library is
//
//	:code:digits:cells:removed:eliminations:placements:extra
//
// In cells, +5 is a digit that the player has placed. Removed lists candidates
// as digit, row and column: 436 is the 4 in r3c6. The other fields describe a
// step, and are no part of the position.
var hodokuLine = regexp.MustCompile(`(?:^|[\s"',;]):[\w-]*:[^:\s]*:([^:\s]{40,})(?::([^:]*))?`)

// FindHoDoKu reads the position of a HoDoKu library line, if text holds one.
func FindHoDoKu(text string) (Finding, bool) {
	if strings.Count(text, ":") < 3 {
		return Finding{}, false
	}
	match := hodokuLine.FindStringSubmatch(text)
	if match == nil {
		return Finding{}, false
	}
	return parseHoDoKu(match[1], strings.Fields(match[2])), true
}

func parseHoDoKu(cells string, removed []string) Finding {
	digits := strings.ReplaceAll(cells, "+", "")
	if len(digits) != grid.Cells || !isASCII([]byte(digits)) {
		return WrongLength(len([]rune(digits)))
	}
	f := ParseCells(digits, IsCell)
	f.StandsAlone = true
	if f.Fault != nil || digits == cells && len(removed) == 0 {
		return f
	}

	givens, c := f.Grid, 0
	for i := range len(cells) {
		switch {
		case cells[i] != '+':
			c++
		case i+1 < len(cells) && IsGiven(rune(cells[i+1])):
			givens[c] = 0
		default:
			return Faulty(BadCharacter, "the + at position %d of the cells is not before a digit", i+1)
		}
	}

	var marks [grid.Cells]grid.DigitSet
	for c := range marks {
		marks[c] = grid.AllDigits
	}
	for _, candidate := range removed {
		if len(candidate) != 3 || !Every(candidate, IsGiven) {
			return Faulty(BadValue,
				"the removed candidate %s is not a digit, a row and a column, such as 436", Excerpt(candidate))
		}
		row, column := int(candidate[1]-'1'), int(candidate[2]-'1')
		marks[9*row+column] &^= DigitOf(rune(candidate[0])).Set()
	}
	f.setMarks(&marks, givens)
	return f
}
