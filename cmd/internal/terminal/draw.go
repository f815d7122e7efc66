// Package terminal is for a person at a keyboard: it draws grids, and holds the
// dialogue of the interactive solver.
package terminal

import (
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"example.com/ninefold/internal/support/printable"
	"example.com/ninefold/solver/grid"
)

// Is reports whether stream, a reader or a writer, is a terminal.
func Is(stream any) bool {
	file, ok := printable.File(stream)
	return ok && term.IsTerminal(int(file.Fd()))
}

// A style is the characters of a drawing.
type style struct {
	top, middle, bottom, bar string
	// given and found go before a digit, and reset after it.
	given, found, reset string
}

// styleFor draws in ASCII, unless w is a terminal that is known to do more.
func styleFor(w io.Writer) style {
	const rule = "+-------+-------+-------+"
	s := style{top: rule, middle: rule, bottom: rule, bar: "|"}
	if kind := os.Getenv("TERM"); !Is(w) || kind == "" || kind == "dumb" {
		return s
	}
	if speaksUTF8() {
		s = style{
			top:    "┌───────┬───────┬───────┐",
			middle: "├───────┼───────┼───────┤",
			bottom: "└───────┴───────┴───────┘",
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
// which may be empty. On a terminal the givens are bold and the rest is in
// colour, unless NO_COLOR is set.
func Draw(w io.Writer, puzzle, solution grid.Grid) error {
	_, err := io.WriteString(w, styleFor(w).draw(puzzle, solution))
	return err
}

func (s style) draw(puzzle, solution grid.Grid) string {
	var text strings.Builder
	text.WriteString(s.top + "\n")
	for c := range grid.Cell(grid.Cells) {
		if c.Column()%3 == 0 {
			text.WriteString(s.bar + " ")
		}
		text.WriteString(s.cell(puzzle[c], solution[c]) + " ")
		if c.Column() == 8 {
			text.WriteString(s.bar + "\n")
			if c.Row() == 2 || c.Row() == 5 {
				text.WriteString(s.middle + "\n")
			}
		}
	}
	return text.String() + s.bottom + "\n"
}

func (s style) cell(given, found grid.Digit) string {
	switch {
	case given != 0:
		return s.given + string('0'+rune(given)) + s.reset
	case found != 0:
		return s.found + string('0'+rune(found)) + s.reset
	}
	return "."
}
