package bench

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"

	"example.com/ninefold/internal/engine/gridtext"
	"example.com/ninefold/solver/grid"
)

// A claim is what an answer says of the number of solutions.
type claim uint8

const (
	claimsNothing claim = iota
	claimsNone
	claimsOne // a count of 1, which a search that stops at the first solution also prints
	claimsUnique
	claimsMany
)

func claimOf(count int) claim { return [...]claim{claimsNone, claimsOne, claimsMany}[min(count, 2)] }

// An answer is what a solver said about one puzzle.
type answer struct {
	grid    grid.Grid
	hasGrid bool
	claim   claim
	stray   bool // the line repeats a puzzle, but not the one whose turn it is
	guesses int  // -1 if unknown
	// leading is set if the claim is a number in front of the solution, where some
	// programs put a line number or a time instead.
	leading bool
}

// A transcript is what a solver said in one run.
type transcript struct {
	answers []answer
	silence string // a likely reason why answers are missing, if one was seen
}

const (
	verdictWords = `(?:puzzle (?:has|is) )?(?:(none|no solutions?|unsolvable|not solvable|impossible|not possible|invalid)` +
		`|((?:many|multiple)(?: solutions)?|not unique|ambiguous)|(unique))`
	separators = " \t\r,:;|\"'"
)

var (
	// A line without a grid must be nothing but the verdict, or a summary such as
	// "no solution: 0 puzzles" would pass for an answer.
	verdictAlone = regexp.MustCompile(`(?i)^` + verdictWords + `[.!]?(?:,0)?$`)
	verdictFirst = regexp.MustCompile(`(?i)^\(?` + verdictWords + `(?:$|[^\w=:])`)
	// qqwing --count-solutions prints these after the line that they are about.
	afterthought = regexp.MustCompile(`^(?:There are (no|\d+) solutions to the puzzle|The solution to the puzzle is unique)\.$`)
)

// parseOutput finds the answers in what a program printed. docs/bench.md gives
// the rules.
func parseOutput(text []byte, puzzles []grid.Grid) transcript {
	text = bytes.TrimPrefix(text, []byte("\uFEFF"))
	// A first line that gives the number of puzzles is a header, unless it is
	// needed as the first puzzle's count.
	if first, rest, _ := bytes.Cut(text, []byte("\n")); string(bytes.TrimSpace(first)) == strconv.Itoa(len(puzzles)) {
		if t := parseLines(rest, puzzles); len(t.answers) >= len(puzzles) {
			return t
		}
	}
	return parseLines(text, puzzles)
}

func parseLines(text []byte, puzzles []grid.Grid) transcript {
	t := transcript{answers: make([]answer, 0, len(puzzles))}
	for line := range bytes.Lines(text) {
		var puzzle *grid.Grid
		if len(t.answers) < len(puzzles) {
			puzzle = &puzzles[len(t.answers)]
		}
		line = bytes.TrimSuffix(line, []byte("\n"))
		if first, last := findGrids(line); first >= 0 {
			t.gridLine(line, first, last, puzzle)
		} else {
			t.proseLine(bytes.Trim(line, separators), puzzle)
		}
		if len(t.answers) > len(puzzles) {
			break // One too many is enough to fail.
		}
	}
	return t
}

// findGrids returns where the first grid on the line starts, and where the last
// run of exactly 81 digits does, or the last grid if there is no such run. A
// grid is such a run, or one of exactly 81 digits and dots. Both are -1 if there
// is none.
func findGrids(line []byte) (first, last int) {
	first, last = -1, -1
	lastDotted, digits, cells := -1, 0, 0
	for i := 0; i <= len(line); i++ {
		if i < len(line) && line[i]-'0' <= 9 {
			digits, cells = digits+1, cells+1
			continue
		}
		dot := i < len(line) && line[i] == '.'
		if digits == grid.Cells {
			last = i - grid.Cells
		} else if cells == grid.Cells && !dot {
			lastDotted = i - grid.Cells
		}
		if first < 0 {
			first = max(last, lastDotted)
		}
		if digits, cells = 0, cells+1; !dot {
			cells = 0
		}
	}
	if last < 0 {
		last = lastDotted
	}
	return first, last
}

// gridLine reads a line with one grid or more. The puzzle is nil if all have
// been answered.
func (t *transcript) gridLine(line []byte, first, last int, puzzle *grid.Grid) {
	a := answer{guesses: guessesOn(line)}
	var echo grid.Grid
	gridtext.Decode(&echo, (*[grid.Cells]byte)(line[first:]))
	gridtext.Decode(&a.grid, (*[grid.Cells]byte)(line[last:]))
	a.hasGrid = puzzle == nil || a.grid != *puzzle || puzzle.Clues() == grid.Cells

	// A number after a solution may be anything. After the puzzle it is a count.
	if first < last || slices.Contains(echo[:], 0) {
		a.claim = leadingClaim(bytes.TrimLeft(line[first+grid.Cells:], separators))
		a.stray = a.claim != claimsNothing && puzzle != nil && echo != *puzzle
	}
	if a.claim == claimsNothing {
		a.claim = wordClaim(verdictFirst, bytes.TrimLeft(line[last+grid.Cells:], separators))
	}
	if front := bytes.Trim(line[:first], separators); a.claim == claimsNothing && first == last && a.hasGrid {
		a.claim = wholeClaim(front)
		a.leading = a.claim != claimsNothing && len(leadingDigits(front)) > 0
	}
	if a.claim == claimsNothing && first < last && (!a.hasGrid || a.grid == grid.Grid{}) {
		a.claim, a.hasGrid = claimsNone, false // In the solution's place is the puzzle, or zeros.
	}
	if !a.hasGrid && a.claim == claimsNothing {
		t.silence = "it only repeats the puzzle"
		return
	}
	t.answers = append(t.answers, a)
}

func (t *transcript) proseLine(line []byte, puzzle *grid.Grid) {
	if match := afterthought.FindSubmatch(line); match != nil && len(t.answers) > 0 {
		c := claimsUnique
		if string(match[1]) == "no" {
			c = claimsNone
		} else if len(match[1]) > 0 {
			c = leadingClaim(match[1])
		}
		t.answers[len(t.answers)-1].claim = c
		return
	}
	verdict, _, _ := bytes.Cut(line, guessesKey)
	if c := wholeClaim(bytes.TrimRight(verdict, separators)); c != claimsNothing && puzzle != nil {
		t.answers = append(t.answers, answer{claim: c, guesses: guessesOn(line)})
	}
}

// wholeClaim reads text that is a count or a verdict, and nothing else.
func wholeClaim(text []byte) claim {
	if len(leadingDigits(text)) == len(text) {
		return leadingClaim(text)
	}
	return wordClaim(verdictAlone, text)
}

// leadingClaim reads the count or the verdict that text starts with.
func leadingClaim(text []byte) claim {
	const longestCount = 22 // the digits of the number of all grids
	digits := leadingDigits(text)
	rest := text[len(digits):]
	switch {
	case len(digits) == 0:
		return wordClaim(verdictFirst, text)
	case len(digits) > longestCount || len(rest) > 0 && bytes.IndexByte([]byte(separators+"+"), rest[0]) < 0:
		return claimsNothing // a grid, or a time such as 0.3 or 12us
	}
	switch string(bytes.TrimLeft(digits, "0")) {
	case "":
		return claimsNone
	case "1":
		return claimsOne
	}
	return claimsMany
}

func wordClaim(pattern *regexp.Regexp, text []byte) claim {
	if len(text) == 0 || bytes.HasPrefix(text, guessesKey) { // the usual cases, quickly
		return claimsNothing
	}
	switch match := pattern.FindSubmatch(text); {
	case match == nil:
		return claimsNothing
	case len(match[1]) > 0:
		return claimsNone
	case len(match[2]) > 0:
		return claimsMany
	}
	return claimsUnique
}

var guessesKey = []byte("guesses=")

func guessesOn(line []byte) int {
	if _, rest, found := bytes.Cut(line, guessesKey); found {
		if n, err := strconv.Atoi(string(leadingDigits(rest))); err == nil {
			return n
		}
	}
	return -1
}

func leadingDigits(text []byte) []byte {
	n := 0
	for n < len(text) && text[n]-'0' <= 9 {
		n++
	}
	return text[:n]
}
