package puzzle

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// MaxText is the most bytes of a puzzle's text. A 16x16 killer takes about 3,000.
const MaxText = 64 << 10

// An UnknownRuleError names the rules of a puzzle that are not supported. Such a
// puzzle is never read without them.
type UnknownRuleError struct{ Names []string }

func (e *UnknownRuleError) Error() string {
	if len(e.Names) == 1 {
		return "the rule " + e.Names[0] + " is not supported"
	}
	return "the rules " + strings.Join(e.Names, ", ") + " are not supported"
}

// Parse reads what [Puzzle.String] and [Puzzle.Notation] write, with '0' too for a
// blank, and letters in either case. It checks the layout, but not the givens:
// [Puzzle.Check] does that. It refuses candidates, which [ParseMarked] reads.
func Parse(text string) (Puzzle, error) {
	p, marks, err := ParseMarked(text)
	if marks != nil {
		return Puzzle{}, errors.New("the text has candidates, so it is a position and no puzzle")
	}
	return p, err
}

// UnmarshalText reads what [Parse] reads.
func (p *Puzzle) UnmarshalText(text []byte) (err error) {
	*p, err = Parse(string(text))
	return err
}

// IsNotation reports whether text looks like [Puzzle.Notation], and not like a
// line of cells.
func IsNotation(text string) bool {
	return strings.HasPrefix(text, ".") && strings.Contains(text, "~")
}

// ParseMarked is [Parse] for text that may give some cells candidates. The marks
// are nil if it gives none. Otherwise a given has none, and a cell of which the
// text says nothing has all.
func ParseMarked(text string) (p Puzzle, marks *Candidates, err error) {
	switch {
	case len(text) > MaxText:
		return Puzzle{}, nil, fmt.Errorf("the text has %d bytes, and the limit is %d", len(text), MaxText)
	case IsNotation(text):
		return parseNotation(text)
	}
	n := utf8.RuneCountInString(text)
	i := slices.IndexFunc(plainSides, func(side int) bool { return side*side == n })
	if i < 0 {
		return Puzzle{}, nil, fmt.Errorf("%d cells found, but a grid has 81, or 16, 36, 64, 144 or 256", n)
	}
	p.Rules = Plain(plainSides[i])
	p.Givens, err = p.Rules.ParseGrid(text)
	if err != nil {
		return Puzzle{}, nil, err
	}
	return p, nil, nil
}

// Plain returns the rules of rows, columns and boxes for a side of 4, 6, 8, 9, 12
// or 16, and nil for any other.
func Plain(side int) *Rules {
	if side == 9 {
		return Classic
	}
	return plainRules()[side]
}

var plainRules = sync.OnceValue(func() map[int]*Rules {
	bySide := map[int]*Rules{}
	for _, side := range plainSides {
		bySide[side], _ = New(Layout{Side: side}) // These sides have boxes.
	}
	return bySide
})

// ParseGrid reads what [Rules.Format] writes. It checks the shape alone.
func (r *Rules) ParseGrid(text string) (g Grid, err error) {
	if n := utf8.RuneCountInString(text); n != len(r.cells) {
		return Grid{}, fmt.Errorf("%d cells found, %d needed", n, len(r.cells))
	}
	for i, symbol := range text {
		value := r.Side() + 1
		switch {
		case symbol == '.':
			value = 0
		case '0' <= symbol && symbol <= '9':
			value = int(symbol - '0')
		case 'a' <= symbol|' ' && symbol|' ' <= 'g':
			value = int(symbol|' '-'a') + 10
		}
		if value > r.Side() {
			return Grid{}, fmt.Errorf("character %q at position %d (%s) is not a digit or a blank",
				symbol, i+1, r.CellName(Cell(i)))
		}
		g[i] = Digit(value)
	}
	return g, nil
}

// A part is one piece of the notation, such as ".Cage~3~R1C1~R1C2".
type part struct {
	name      string
	arguments []string
}

func (p part) isGivens() bool { return p.name == "" || p.name == "Given" }

func (p part) fault(err error) error {
	return fmt.Errorf("%.40s: %w", strings.Join(append([]string{"." + p.name}, p.arguments...), "~"), err)
}

func parseNotation(text string) (Puzzle, *Candidates, error) {
	var parts []part
	for piece := range strings.SplitSeq(text[1:], ".") {
		fields := strings.Split(piece, "~")
		parts = append(parts, part{name: fields[0], arguments: fields[1:]})
	}
	layout, err := readLayout(parts)
	if err != nil {
		return Puzzle{}, nil, err
	}
	rules, err := New(layout)
	if err != nil {
		return Puzzle{}, nil, err
	}
	return readGivens(rules, parts)
}

func readerOf(name string) func(*Layout, []string) error {
	if name == "Shape" {
		return readShape
	}
	for _, d := range definitions {
		if read := d.parts[name]; read != nil {
			return read
		}
	}
	return nil
}

func readLayout(parts []part) (Layout, error) {
	var unknown []string
	var first, rest []part
	for _, p := range parts {
		switch {
		case p.isGivens():
		case readerOf(p.name) == nil:
			unknown = append(unknown, fmt.Sprintf("%.40s", strings.Trim(strconv.Quote(p.name), `"`)))
		case p.name == "Shape" || p.name == "NoBoxes": // They say how the others are read.
			first = append(first, p)
		default:
			rest = append(rest, p)
		}
	}
	if unknown != nil {
		slices.Sort(unknown)
		unknown = slices.Compact(unknown)
		return Layout{}, &UnknownRuleError{Names: unknown[:min(len(unknown), 20)]}
	}
	l := Layout{Side: 9}
	if len(slices.DeleteFunc(slices.Clone(first), func(p part) bool { return p.name != "Shape" })) > 1 {
		return Layout{}, errors.New("the text has more than one .Shape: is it two puzzles on one line?")
	}
	for _, p := range append(first, rest...) {
		if err := readerOf(p.name)(&l, p.arguments); err != nil {
			return Layout{}, p.fault(err)
		}
	}
	return l, nil
}

func readShape(l *Layout, arguments []string) error {
	side, ok := parseSize(strings.Join(arguments, "~"))
	if !ok {
		return errors.New("need a square, such as 9x9")
	}
	l.Side = side
	return checkSide(side)
}

// parseSize reads a square's size, such as "6x6".
func parseSize(text string) (side int, ok bool) {
	rows, columns, _ := strings.Cut(text, "x")
	side, err := strconv.Atoi(rows)
	return side, err == nil && rows == columns && side > 0
}

// flagPart returns the reader of a part that has no arguments.
func flagPart(set func(*Layout)) func(*Layout, []string) error {
	return func(l *Layout, arguments []string) error {
		if len(arguments) > 0 {
			return errors.New("this rule takes no arguments")
		}
		set(l)
		return nil
	}
}

func readGivens(rules *Rules, parts []part) (Puzzle, *Candidates, error) {
	var marks Candidates
	for _, c := range rules.cells {
		marks[c] = rules.Digits()
	}
	for _, p := range parts {
		if !p.isGivens() {
			continue
		}
		for _, argument := range p.arguments {
			if err := readGiven(rules.Side(), argument, &marks); err != nil {
				return Puzzle{}, nil, err
			}
		}
	}
	p, marked := Puzzle{Rules: rules}, false
	for _, c := range rules.cells {
		if marks[c].Len() != 1 {
			marked = marked || marks[c] != rules.Digits()
			continue
		}
		for d := range marks[c].All() {
			p.Givens[c], marks[c] = d, 0
		}
	}
	if !marked {
		return p, nil, nil
	}
	return p, &marks, nil
}

// readGiven narrows the marks of a cell to the values of "R1C1_5" or "R1C1_1_2".
func readGiven(side int, text string, marks *Candidates) error {
	name, values, _ := strings.Cut(text, "_")
	c, err := parseCell(side, name)
	if err != nil {
		return err
	}
	var digits DigitSet
	for value := range strings.SplitSeq(values, "_") {
		d, err := strconv.Atoi(value)
		if err != nil || d < 1 || d > side {
			return fmt.Errorf("value %.20q at %s is not a digit from 1 to %d", value, name, side)
		}
		digits |= Digit(d).Set()
	}
	marks[c] &= digits
	if marks[c] == 0 {
		return fmt.Errorf("%s is given twice, with different digits", name)
	}
	return nil
}

func parseCells(side int, names []string) (cells []Cell, err error) {
	cells = make([]Cell, len(names))
	for i, name := range names {
		cells[i], err = parseCell(side, name)
		if err != nil {
			return nil, err
		}
	}
	return cells, nil
}

func lineOf(name byte) int { return strings.IndexRune(lineNames, unicode.ToLower(rune(name))) }

// parseCell reads "R1C1" to "RgCg".
func parseCell(side int, name string) (Cell, error) {
	if len(name) != 4 || name[0]|' ' != 'r' || name[2]|' ' != 'c' {
		return 0, fmt.Errorf("%.20q is not a cell such as R1C1", name)
	}
	row, column := lineOf(name[1]), lineOf(name[3])
	if min(row, column) < 0 || max(row, column) >= side {
		return 0, fmt.Errorf("cell %q is off the %dx%[2]d grid", name, side)
	}
	return Cell(row*side + column), nil
}
