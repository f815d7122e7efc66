package bench

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/ninefold/internal/engine/gridtext"
	"example.com/ninefold/solver/grid"
)

// An answer is what a solver said about one puzzle.
type answer struct {
	claim
	grid    grid.Grid
	hasGrid bool
	stray   bool // the line repeats a puzzle, but not the one whose turn it is
	// leading is set if the claim is a number in front of the solution, where some
	// programs put a line number or a time instead.
	leading bool
	guesses int    // -1 if unknown
	flaw    string // of an answer that is wrong whatever the puzzle
	span           // of its lines
}

// A span is a part of a transcript's text.
type span struct{ start, end int }

// A transcript is what a solver said in one run.
type transcript struct {
	text    []byte // nil for a solver that runs in process
	answers []answer
	silence string // a likely reason why answers are missing, if one was seen
}

// qqwing --count-solutions prints these after the answer that they are about.
var afterthought = regexp.MustCompile(
	`^(?:There are (no|\d+) solutions to the puzzle|The solution to the puzzle is unique)\.$`)

// parseOutput finds the answers in what a program printed. docs/bench.md gives
// the rules.
func parseOutput(text []byte, puzzles []grid.Grid) transcript {
	start := len(text) - len(bytes.TrimPrefix(text, []byte("\uFEFF")))
	// A first line that gives the number of puzzles is a header, unless it is
	// needed as the first puzzle's count.
	first, rest, _ := bytes.Cut(text[start:], []byte("\n"))
	if string(bytes.TrimSpace(first)) == strconv.Itoa(len(puzzles)) {
		if t := parseFrom(text, len(text)-len(rest), puzzles); len(t.answers) >= len(puzzles) {
			return t
		}
	}
	return parseFrom(text, start, puzzles)
}

// A parser fills a transcript, line by line.
type parser struct {
	transcript
	puzzles []grid.Grid
	block   block
}

func parseFrom(text []byte, start int, puzzles []grid.Grid) transcript {
	p := &parser{transcript: transcript{text: text, answers: make([]answer, 0, len(puzzles))}, puzzles: puzzles}
	for line := range bytes.Lines(text[start:]) {
		p.readLine(bytes.TrimSuffix(line, []byte("\n")), span{start: start, end: start + len(line)})
		start += len(line)
		if len(p.answers) > len(puzzles) {
			break // One too many is enough to fail.
		}
	}
	p.endBlock()
	return p.transcript
}

// puzzle returns the puzzle whose turn it is, or nil if all have been answered.
func (p *parser) puzzle() *grid.Grid {
	if len(p.answers) < len(p.puzzles) {
		return &p.puzzles[len(p.answers)]
	}
	return nil
}

func (p *parser) readLine(line []byte, at span) {
	if first, last := findGrids(line); first >= 0 {
		p.endBlock()
		p.gridLine(line, first, last, at)
		return
	}
	if !p.block.add(line, at) {
		p.endBlock()
		p.proseLine(bytes.Trim(line, separators), at)
	} else if len(p.block.cells) == grid.Cells {
		p.endBlock()
	}
}

// endBlock reads the rows that have been gathered, if any.
func (p *parser) endBlock() {
	cells, at := p.block.cells, p.block.span
	p.block.cells = cells[:0]
	switch rows := len(cells) / rowLength; {
	case len(cells) == grid.Cells:
		p.gridLine(cells, 0, 0, at)
	case rows == 1: // It may be a large count.
		p.proseLine(bytes.Trim(p.text[at.start:at.end], separators+"\n"), at)
	case rows > 1:
		p.answers = append(p.answers, answer{flaw: fmt.Sprintf("prints a grid of only %d rows", rows), span: at})
	}
}

const rowLength = 9

// A block gathers a grid that is printed a row a line.
type block struct {
	cells []byte
	span
}

// add takes a line that is a row, or a whole grid with marks between its cells,
// or that only draws a border. It reports whether the line was any of those.
func (b *block) add(line []byte, at span) bool {
	const borders = " \t\r,;:|!+-=*[]()'\""
	before := len(b.cells)
	cells := b.cells
	for _, r := range string(line) {
		switch {
		case '0' <= r && r <= '9' || r == '.':
			cells = append(cells, byte(r))
		case !strings.ContainsRune(borders, r) && !isBoxDrawing(r):
			return false
		}
	}
	switch added := cells[before:]; {
	case len(bytes.Trim(added, ".")) == 0 && len(added) != rowLength: // A border may have dots at its corners.
		return true
	case len(added) != rowLength && (len(added) != grid.Cells || before > 0):
		return false
	case before == 0:
		b.start = at.start
	}
	b.cells, b.end = cells, at.end
	return true
}

func isBoxDrawing(r rune) bool { return '\u2500' <= r && r <= '\u257F' }

// findGrids returns where the first grid on the line starts, and where the last
// run of exactly 81 digits does, or the last grid if there is no such run. A
// grid is such a run, or one of exactly 81 digits and dots. Both are -1 if there
// is none.
func findGrids(line []byte) (first, last int) {
	first, last = -1, -1
	lastDotted, digits, cells := -1, 0, 0
	for i := 0; i <= len(line); i++ {
		if i < len(line) && isDigit(line[i]) {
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
		digits = 0
		if dot {
			cells++
		} else {
			cells = 0
		}
	}
	if last < 0 {
		last = lastDotted
	}
	return first, last
}

// gridLine reads a line with one grid or more.
func (p *parser) gridLine(line []byte, first, last int, at span) {
	a, puzzle := answer{guesses: guessesOn(line), span: at}, p.puzzle()
	var echo grid.Grid
	gridtext.Decode(&echo, (*[grid.Cells]byte)(line[first:]))
	gridtext.Decode(&a.grid, (*[grid.Cells]byte)(line[last:]))
	a.hasGrid = puzzle == nil || a.grid != *puzzle || puzzle.Clues() == grid.Cells

	// A number after a solution may be anything. After the puzzle it is a count.
	if first < last || slices.Contains(echo[:], 0) {
		a.claim = leadingClaim(bytes.TrimLeft(line[first+grid.Cells:], separators))
		a.stray = a.kind != claimsNothing && puzzle != nil && echo != *puzzle
	}
	if a.kind == claimsNothing {
		a.claim = wordClaim(verdictFirst, bytes.TrimLeft(line[last+grid.Cells:], separators))
	}
	if a.kind == claimsNothing && first == last && a.hasGrid {
		front := bytes.Trim(line[:first], separators)
		a.claim = wholeClaim(front)
		a.leading = a.kind != claimsNothing && len(leadingDigits(front)) > 0
	}
	if a.kind == claimsNothing && first < last && (!a.hasGrid || a.grid == grid.Grid{}) {
		a.kind, a.hasGrid = claimsNone, false // In the solution's place is the puzzle, or zeros.
	}
	if !a.hasGrid && a.kind == claimsNothing {
		p.silence = "it only repeats the puzzle"
		return
	}
	p.answers = append(p.answers, a)
}

func (p *parser) proseLine(line []byte, at span) {
	if match := afterthought.FindSubmatch(line); match != nil && len(p.answers) > 0 {
		last := &p.answers[len(p.answers)-1]
		last.end = at.end
		switch count := match[1]; string(count) {
		case "":
			last.claim = claim{kind: claimsUnique, count: 1}
		case "no":
			last.claim = countClaim(0)
		default:
			last.claim = leadingClaim(count)
		}
		return
	}
	verdict, _, _ := bytes.Cut(line, guessesKey)
	if c := wholeClaim(bytes.TrimRight(verdict, separators)); c.kind != claimsNothing && p.puzzle() != nil {
		p.answers = append(p.answers, answer{claim: c, guesses: guessesOn(line), span: at})
	}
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
