package bench

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/ninefold/internal/support/lazy"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// An answer is what a solver said about one puzzle.
type answer struct {
	claim
	cells []puzzle.Digit // of its solution, or nil
	stray bool           // the line repeats a puzzle, but not the one whose turn it is
	// leading is set if the claim is a number in front of the solution, where some
	// programs put a line number or a time instead.
	leading bool
	guesses int    // -1 if unknown
	flaw    string // of an answer that is wrong whatever the puzzle
	span           // of its lines
}

func (a *answer) hasGrid() bool { return a.cells != nil }

func (a *answer) grid() *puzzle.Grid {
	g := new(puzzle.Grid)
	copy(g[:], a.cells)
	return g
}

func (a *answer) solves(p puzzle.Puzzle) bool {
	if len(a.cells) != len(p.Rules.Cells()) {
		return false
	}
	if p.IsClassic() {
		return (*grid.Grid)(a.cells).Solves(*p.Givens.Classic())
	}
	return p.SolvedBy(a.grid())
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
var afterthought = lazy.Regexp(
	`^(?:There are (no|\d+) solutions to the puzzle|The solution to the puzzle is unique)\.$`)

// parseOutput finds the answers in what a program printed. docs/reference/bench.md
// gives the rules.
func parseOutput(text []byte, puzzles []puzzle.Puzzle) transcript {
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
	puzzles []puzzle.Puzzle
	block   block
}

func parseFrom(text []byte, start int, puzzles []puzzle.Puzzle) transcript {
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

// done reports whether all puzzles have been answered.
func (p *parser) done() bool { return len(p.answers) >= len(p.puzzles) }

// due returns the puzzle whose turn it is, or else the last.
func (p *parser) due() *puzzle.Puzzle { return &p.puzzles[min(len(p.answers), len(p.puzzles)-1)] }

func (p *parser) readLine(line []byte, at span) {
	due := p.due()
	if !due.Rules.IsPlain() && bytes.IndexByte(line, '~') >= 0 { // An echo's regions would pass for a grid.
		line = bytes.ReplaceAll(line, []byte(due.String()), []byte(due.Rules.Format(&due.Givens)))
	}
	if first, last := findGrids(line, due.Rules.Side()); first >= 0 {
		p.endBlock()
		p.gridLine(line, first, last, at)
		return
	}
	if due.Rules.Side() != rowLength || !p.block.add(line, at) {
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

// A block gathers a 9x9 grid that is printed a row a line.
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

// digitOf gives the digit that a character stands for, and 0 for any other.
var digitOf = func() (digits [256]puzzle.Digit) {
	for d := puzzle.Digit(1); d <= puzzle.MaxSide; d++ {
		digits[puzzle.Symbol(d)], digits[unicode.ToLower(rune(puzzle.Symbol(d)))] = d, d
	}
	return digits
}()

func decode(text []byte, size int) []puzzle.Digit {
	cells := make([]puzzle.Digit, size)
	for i, c := range text[:size] {
		cells[i] = digitOf[c]
	}
	return cells
}

// findGrids returns where the first grid on the line starts, and where the last
// run of exactly side x side digits does, or the last grid if there is no such
// run. A grid is such a run, or one of as many digits and dots. Past 9x9, letters
// are digits too. Both are -1 if there is none.
func findGrids(line []byte, side int) (first, last int) {
	first, last = -1, -1
	size, lastDotted, digits, cells := side*side, -1, 0, 0
	for i := 0; i <= len(line); i++ {
		if i < len(line) && (isDigit(line[i]) || side > rowLength && digitOf[line[i]] != 0) {
			digits, cells = digits+1, cells+1
			continue
		}
		dot := i < len(line) && line[i] == '.'
		if digits == size {
			last = i - size
		} else if cells == size && !dot {
			lastDotted = i - size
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
	size := len(p.due().Rules.Cells())
	givens, echo := p.due().Givens[:size], decode(line[first:], size)
	a := answer{cells: echo, guesses: guessesOn(line), span: at}
	if first < last {
		a.cells = decode(line[last:], size)
	}
	if !p.done() && slices.Equal(a.cells, givens) && slices.Contains(givens, 0) {
		a.cells = nil
	}

	// A number after a solution may be anything. After the puzzle it is a count.
	if first < last || slices.Contains(echo, 0) {
		a.claim = leadingClaim(bytes.TrimLeft(line[first+size:], separators))
		a.stray = a.kind != claimsNothing && !p.done() && !slices.Equal(echo, givens)
	}
	if a.kind == claimsNothing {
		a.claim = wordClaim(verdictFirst(), bytes.TrimLeft(line[last+size:], separators))
	}
	if a.kind == claimsNothing && first == last && a.hasGrid() {
		front := bytes.Trim(line[:first], separators)
		a.claim = wholeClaim(front)
		a.leading = a.kind != claimsNothing && len(leadingDigits(front)) > 0
	}
	if a.kind == claimsNothing && first < last && (!a.hasGrid() || slices.Max(a.cells) == 0) {
		a.kind, a.cells = claimsNone, nil // In the solution's place is the puzzle, or zeros.
	}
	if !a.hasGrid() && a.kind == claimsNothing {
		p.silence = "it only repeats the puzzle"
		return
	}
	p.answers = append(p.answers, a)
}

func (p *parser) proseLine(line []byte, at span) {
	if match := afterthought().FindSubmatch(line); match != nil && len(p.answers) > 0 {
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
	if c := wholeClaim(bytes.TrimRight(verdict, separators)); c.kind != claimsNothing && !p.done() {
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
