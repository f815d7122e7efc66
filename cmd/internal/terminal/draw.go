// Package terminal is for a person at a keyboard: it draws grids, and holds the
// dialogue of the interactive solver.
package terminal

import (
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"example.com/ninefold/internal/support/printable"
	"example.com/ninefold/solver/puzzle"
)

// Is reports whether stream, a reader or a writer, is a terminal.
func Is(stream any) bool {
	file, ok := printable.File(stream)
	return ok && term.IsTerminal(int(file.Fd()))
}

// A style is the characters of a drawing.
type style struct {
	// top, middle and bottom are the left, inner and right joints of a border.
	top, middle, bottom [3]string
	dash, bar           string
	// given and found go before a digit, and reset after it.
	given, found, reset string
}

// styleFor draws in ASCII, unless w is a terminal that is known to do more.
func styleFor(w io.Writer) style {
	joints := [3]string{"+", "+", "+"}
	s := style{top: joints, middle: joints, bottom: joints, dash: "-", bar: "|"}
	if kind := os.Getenv("TERM"); !Is(w) || kind == "" || kind == "dumb" {
		return s
	}
	if speaksUTF8() {
		s = style{
			top:    [3]string{"┌", "┬", "┐"},
			middle: [3]string{"├", "┼", "┤"},
			bottom: [3]string{"└", "┴", "┘"},
			dash:   "─",
			bar:    "│",
		}
	}
	if os.Getenv("NO_COLOR") == "" {
		s.given, s.found, s.reset = "\x1b[1m", "\x1b[36m", "\x1b[0m"
	}
	return s
}

func speaksUTF8() bool {
	for _, name := range []string{"LC_ALL", "LC_CTYPE", "LANG"} {
		if locale := strings.ToLower(os.Getenv(name)); locale != "" {
			return strings.Contains(locale, "utf-8") || strings.Contains(locale, "utf8")
		}
	}
	return false
}

// Draw writes a puzzle as a framed grid, with its blanks filled from solution,
// which may be empty. Only boxes are drawn, and no other rule. On a terminal the
// givens are bold and the rest is in colour, unless NO_COLOR is set.
func Draw(w io.Writer, p puzzle.Puzzle, solution *puzzle.Grid) error {
	_, err := io.WriteString(w, styleFor(w).draw(p, solution))
	return err
}

func (s style) draw(p puzzle.Puzzle, solution *puzzle.Grid) string {
	rules, side := p.Rules, p.Rules.Side()
	height, width := side, side
	if !p.Kind().Has(puzzle.Jigsaw) {
		corner := rules.HouseCells(0)[side-1]
		height, width = rules.Row(corner)+1, rules.Column(corner)+1
	}
	border := func(joints [3]string) string {
		stacks := slices.Repeat([]string{strings.Repeat(s.dash, 2*width+1)}, side/width)
		return joints[0] + strings.Join(stacks, joints[1]) + joints[2] + "\n"
	}
	var text strings.Builder
	text.WriteString(border(s.top))
	for _, c := range rules.Cells() {
		row, column := rules.Row(c), rules.Column(c)
		if column == 0 && row > 0 && row%height == 0 {
			text.WriteString(border(s.middle))
		}
		if column%width == 0 {
			text.WriteString(s.bar + " ")
		}
		text.WriteString(s.cell(p.Givens[c], solution[c]) + " ")
		if column == side-1 {
			text.WriteString(s.bar + "\n")
		}
	}
	return text.String() + border(s.bottom)
}

func (s style) cell(given, found puzzle.Digit) string {
	switch {
	case given != 0:
		return s.given + string(puzzle.Symbol(given)) + s.reset
	case found != 0:
		return s.found + string(puzzle.Symbol(found)) + s.reset
	}
	return "."
}
