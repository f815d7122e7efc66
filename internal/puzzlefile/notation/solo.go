package notation

import (
	"regexp"
	"strconv"
	"strings"

	"example.com/ninefold/solver/grid"
)

// A game id of Simon Tatham's Solo is its parameters, a colon and its clues, as
// in 3x3:9f4a5b2b7d3_5d8. The parameters are the size of a box, and a letter for
// each variant rule. Among the clues, a to z stand for 1 to 26 blanks, and an
// underscore parts two numbers. With # for the colon, a random seed follows.
var soloID = regexp.MustCompile(
	`(?:^|[\s"',;#(])(?:(\d{1,2})x(\d{1,2})|\d{1,2}j)([a-z0-9]{0,8})(:|%3[Aa]|#|%23)([0-9a-z_]{10,})`)

// FindSolo reads the puzzle of a game id of Solo, if text holds one.
func FindSolo(text string) (Finding, bool) {
	if !strings.ContainsAny(text, ":#") || !strings.ContainsAny(text, "xj") {
		return Finding{}, false
	}
	match := soloID.FindStringSubmatch(text)
	if match == nil {
		return Finding{}, false
	}
	width, _ := strconv.Atoi(match[1]) // both are 0 for a jigsaw
	height, _ := strconv.Atoi(match[2])
	variant, isSeed, clues := match[3], match[4] == "#" || match[4] == "%23", match[5]
	switch {
	case Every(clues, IsCell) && len(clues) > grid.Cells/2:
		return Finding{}, false // ordinary cells under a label such as "9x9:"
	case isSeed:
		return Faulty(UnsupportedFormat, "this is a random seed of Solo: copy the id from its Game ID menu"), true
	case width == 0 || strings.ContainsAny(variant, "xjk"):
		return Faulty(UnsupportedFormat, "this game of Solo has jigsaw, killer or X rules; only classic is read"), true
	case width != 3 || height != 3:
		return Faulty(UnsupportedSize, "this game of Solo has boxes of %dx%d; only 3x3 is read", width, height), true
	}
	return parseSoloClues(clues), true
}

func parseSoloClues(clues string) (f Finding) {
	cells := 0
	for i, r := range clues {
		switch {
		case r == '_':
		case !IsDigit(r):
			cells += int(r-'a') + 1
		case r == '0' || i > 0 && IsDigit(rune(clues[i-1])):
			return Faulty(BadValue, "the clue at position %d of the game id is not a digit from 1 to 9", i+1)
		default:
			if cells < grid.Cells {
				f.Grid[cells] = DigitOf(r)
			}
			cells++
		}
	}
	if cells != grid.Cells {
		return WrongLength(cells)
	}
	f.StandsAlone = true
	return f
}
