package form

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"

	"example.com/ninefold/internal/support/lazy"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// packedBoard is SudokuWiki's packed form, whose first letter names the rule.
var packedBoard = lazy.Regexp(`^[A-Z]9B[0-9a-zA-Z]{100,}$`)

// readSudokuWiki reads a link with the parameter bd, or a packed board alone.
func readSudokuWiki(word, _ string) (Finding, bool) {
	address, query, isLink := strings.Cut(strings.ReplaceAll(word, "&amp;", "&"), "?")
	if !isLink {
		address, query = "", address
	}
	values, _ := url.ParseQuery(strings.TrimRight(cutAny(query, "#"), "!:;,"))
	board := cmp.Or(values.Get("bd"), query)
	if len(board) > grid.Cells {
		board = board[:grid.Cells] + strings.TrimRight(board[grid.Cells:], ".") // the end of a sentence
	}
	isPacked := len(board) > grid.Cells && packedBoard().MatchString(board)
	if len(board) < grid.Cells/2 || !isPacked && !values.Has("bd") {
		return Finding{}, false
	}
	page := strings.ToLower(cutAny(address[strings.LastIndexByte(address, '/')+1:], "."))
	isX := strings.Contains(page, "sudokux") || strings.HasPrefix(board, "X9B")
	layout := puzzle.Layout{Side: 9, Diagonal: isX, AntiDiagonal: isX, Windoku: strings.Contains(page, "windoku")}
	layout.Regions = regionsOf(strings.TrimRight(values.Get("jigmap"), "."))
	for _, name := range [...]string{"colour", "kenken", "kendoku", "str8ts", "kakuro", "futoshiki"} {
		if strings.Contains(page, name) {
			return unknownRules(page), true
		}
	}
	switch colours, sums, hasSums := strings.Cut(board, ","); {
	case layout.Regions == nil && (values.Has("shape") || strings.Contains(page, "jigsaw")):
		return Faulty(UnsupportedRule,
			"the jigsaw has a numbered shape, and the link has no jigmap to draw its regions"), true
	case isPacked:
		return readPackedBoard(layout, board, page), true
	case strings.Contains(page, "killer") || hasSums && len(sums) == 2*grid.Cells:
		return readWikiKiller(layout, colours, sums), true
	case len(colours) == 2*grid.Cells:
		return readPairs(layout, colours, 32, readOldCell), true
	default:
		return readUnder(layout, colours), true
	}
}

func readPackedBoard(layout puzzle.Layout, board, page string) Finding {
	isKnown := board[0] == 'S' || board[0] == 'X' || board[0] == 'J' && layout.Regions != nil ||
		board[0] == 'W' && layout.Windoku
	if !isKnown || strings.Contains(page, "killer") {
		name := map[byte]string{'J': "jigsaw", 'W': "windoku", 'L': "killer", 'M': "killer jigsaw"}[board[0]]
		return Faulty(UnsupportedRule, "the rule %s is not read from a board that starts with %s",
			cmp.Or(name, page, "of this puzzle"), board[:3])
	}
	return readPairs(layout, board[len("S9B"):], 36, func(g *game, c, n int) {
		switch {
		case n <= 9:
			g.givens[c] = puzzle.Digit(n)
		case n <= 18:
			g.digits[c] = puzzle.Digit(n - 9)
		default:
			g.notes[c] = puzzle.DigitSet(n - 18)
		}
	})
}

// readOldCell reads twice a mask of candidates, plus 1 for a given.
func readOldCell(g *game, c, n int) {
	g.notes[c] = puzzle.DigitSet(n / 2)
	g.digits[c] = only(g.notes[c])
	if n%2 == 1 {
		g.givens[c] = g.digits[c]
	}
}

// readPairs reads a position with a number of two characters for each cell.
func readPairs(layout puzzle.Layout, text string, base int, set func(g *game, c, n int)) Finding {
	rules, err := puzzle.New(layout)
	if err != nil {
		return failed(err)
	}
	if len(text) != 2*grid.Cells {
		return Faulty(Length, "the packed board has %d characters for its cells, and needs 162", len(text))
	}
	most := map[int]uint64{32: 1023, 36: 18 + 511}[base]
	var g game
	for c := range grid.Cells {
		n, err := strconv.ParseUint(text[2*c:2*c+2], base, 16)
		if err != nil || n > most {
			return Faulty(BadValue, "%q at %v is not a cell of a packed board", text[2*c:2*c+2], grid.Cell(c))
		}
		set(&g, c, int(n))
	}
	return g.position(rules)
}

// readWikiKiller reads 81 colours, of which those that touch and are equal make a
// cage, and two digits of sum for each cell.
func readWikiKiller(layout puzzle.Layout, colours, text string) Finding {
	if len(colours) != grid.Cells || len(text) != 2*grid.Cells || !Every(text, IsDigit) {
		return Faulty(UnsupportedRule, "a killer's link needs 81 colours, a comma, and two digits of sum for each cell")
	}
	sums := make([]int, grid.Cells)
	for c := range sums {
		sums[c] = numberOf(text[2*c : 2*c+2])
	}
	var fault *Fault
	layout.Cages, fault = cagesOf(9, flood(9, func(a, b int) bool { return colours[a] == colours[b] }), sums)
	if fault != nil {
		return Finding{Fault: fault}
	}
	return readUnder(layout, strings.Repeat(".", grid.Cells))
}
