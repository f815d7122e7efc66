package explain

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

const (
	pageWidth = 80
	margin    = "    " // of the lines under a step's heading

	legend = "Cell r4c7 is in row 4 and column 7, and boxes count from 1 in reading order. " +
		"Two cells see each other if they share a row, column or box. " +
		"Where a grid shows candidates, the digits already placed are in brackets."
)

// prose writes the path for a person. Unless it is brief, each technique has
// its lesson where it first appears, and the grid is drawn before each step
// that is harder than a hidden single, with its candidates if they matter.
func (w *path) prose(out *bytes.Buffer, brief bool) {
	fmt.Fprintf(out, "Puzzle %v\n", w.puzzle)
	wrap(out, "", "", w.summary())
	if !brief {
		wrap(out, "", "", legend)
		drawDigits(out, &w.puzzle)
	}
	taught := map[string]bool{}
	end := w.each(func(number int, p *rating.Position, s *rating.Step) {
		a, needsMarks := words.Tell(p, s), s.Score.Band() > rating.Medium
		switch {
		case brief:
		case needsMarks:
			drawCandidates(out, p)
		case s.Technique != rating.HiddenSingle && number > 1:
			drawDigits(out, &p.Grid)
		}
		placement, eliminations := words.Moves(s)
		out.WriteByte('\n')
		wrap(out, "", margin, fmt.Sprintf("%d. %s (%v): %s", number, a.Name, s.Score, placement+strings.Join(eliminations, " ")))
		if !brief && !taught[a.Lesson] {
			taught[a.Lesson] = true
			wrap(out, margin+"| ", margin+"| ", a.Lesson)
		}
		lines := slices.Concat(a.Why, a.Then)
		if !needsMarks {
			wrap(out, margin, margin, strings.Join(lines, " "))
			return
		}
		for _, line := range lines {
			indent := margin + line[:len(line)-len(strings.TrimLeft(line, " "))]
			wrap(out, indent, indent+margin, line)
		}
	})
	if w.shortfall() == "" {
		fmt.Fprintf(out, "\nSolution %v\n", end.Grid)
	} else {
		fmt.Fprintf(out, "\nNot solved. The path stops at %v\n", end.Grid)
	}
	if !brief {
		drawDigits(out, &end.Grid)
	}
}

func (w *path) summary() string {
	if note := w.shortfall(); note != "" {
		return "It is " + note + "."
	}
	hardest := slices.IndexFunc(w.steps, func(s rating.Step) bool { return s.Score == w.rating.ER })
	return fmt.Sprintf("It is rated %v (%v), and takes %s. The hardest is step %d (%v).",
		w.rating.ER, w.rating.Band(), humanize.Plural(len(w.steps), "step"), hardest+1, w.rating.Technique)
}

// wrap writes text to the width of the page, with one prefix for its first line
// and another for the rest.
func wrap(out *bytes.Buffer, first, rest, text string) {
	line := first
	for i, word := range strings.Fields(text) {
		switch {
		case i == 0:
			line += word
		case len(line)+1+len(word) > pageWidth:
			out.WriteString(line + "\n")
			line = rest + word
		default:
			line += " " + word
		}
	}
	out.WriteString(line + "\n")
}

func drawDigits(out *bytes.Buffer, g *grid.Grid) {
	draw(out, strings.Split(g.String(), ""))
}

// drawCandidates puts the digits in brackets, to tell them from candidates.
func drawCandidates(out *bytes.Buffer, p *rating.Position) {
	texts := each(p.Candidates[:], run)
	for c, d := range p.Grid {
		if d != 0 {
			texts[c] = fmt.Sprintf("[%d]", d)
		}
	}
	draw(out, texts)
}

// draw frames the text of each cell, and numbers the rows and columns.
func draw(out *bytes.Buffer, texts []string) {
	var widths [9]int
	for c, text := range texts {
		widths[c%9] = max(widths[c%9], len(text))
	}
	row := func(label, bar, pad string, text func(column int) string) {
		line := margin + label
		for i, width := range widths {
			if i%3 == 0 {
				line += bar + pad
			}
			line += text(i) + strings.Repeat(pad, width-len(text(i))+1)
		}
		out.WriteString(strings.TrimRight(line+bar, " ") + "\n")
	}
	rule := func() { row("   ", "+", "-", func(int) string { return "" }) }
	out.WriteByte('\n')
	row(" c ", " ", " ", func(i int) string { return fmt.Sprint(i + 1) })
	for r := range 9 {
		if r%3 == 0 {
			rule()
		}
		row(fmt.Sprintf("r%d ", r+1), "|", " ", func(i int) string { return texts[9*r+i] })
	}
	rule()
}
