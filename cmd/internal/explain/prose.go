package explain

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/ninefold/internal/teach/catalog"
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

// prose writes the steps for a person. Unless it is brief, each technique has its
// lesson where it first appears. Along a path, the grid is drawn before each step
// that is harder than a hidden single, with its candidates if they matter.
func (l *listing) prose(out *bytes.Buffer, brief bool) {
	fmt.Fprintf(out, "Puzzle %v\n", l.start.Grid)
	wrap(out, "", "", l.summary)
	opensWithMarks := l.marked || !l.isPath
	if !brief {
		wrap(out, "", "", legend)
		if opensWithMarks {
			drawCandidates(out, &l.start)
		} else {
			drawDigits(out, &l.start.Grid)
		}
	}
	taught := map[string]bool{}
	end := l.each(func(number int, p *catalog.Position, s *catalog.Step) {
		switch {
		case brief, number == 1 && opensWithMarks, !l.isPath:
		case needsMarks(s):
			drawCandidates(out, p)
		case s.Technique != catalog.HiddenSingle && number > 1:
			drawDigits(out, &p.Grid)
		}
		a := catalog.Words(p, s)
		writeHeading(out, number, s, &a)
		if !brief && !taught[a.Lesson] {
			taught[a.Lesson] = true
			wrap(out, margin+"| ", margin+"| ", a.Lesson)
		}
		writeArgument(out, s, &a)
	})
	switch {
	case !l.isPath:
		return
	case l.shortfall == "":
		fmt.Fprintf(out, "\nSolution %v\n", end.Grid)
	default:
		fmt.Fprintf(out, "\nNot solved. The path stops at %v\n", end.Grid)
	}
	if !brief {
		drawDigits(out, &end.Grid)
	}
}

// needsMarks reports whether a step is found among the candidates, and not by
// looking at the digits.
func needsMarks(s *catalog.Step) bool {
	if s.Score != 0 {
		return s.Score.Band() > rating.Medium
	}
	return !s.Technique.Single()
}

func writeHeading(out *bytes.Buffer, number int, s *catalog.Step, a *catalog.Account) {
	name := a.Name
	if s.Score != 0 {
		name += fmt.Sprintf(" (%v)", s.Score)
	}
	placement, eliminations := s.Moves()
	out.WriteByte('\n')
	wrap(out, "", margin, fmt.Sprintf("%d. %s: %s", number, name, placement+strings.Join(eliminations, " ")))
}

func writeArgument(out *bytes.Buffer, s *catalog.Step, a *catalog.Account) {
	lines := slices.Concat(a.Why, a.Then)
	if !needsMarks(s) {
		wrap(out, margin, margin, strings.Join(lines, " "))
		return
	}
	for _, line := range lines {
		indent := margin + line[:len(line)-len(strings.TrimLeft(line, " "))]
		wrap(out, indent, indent+margin, line)
	}
	if a.Eureka != "" {
		wrap(out, margin, margin+margin, "Eureka: "+a.Eureka)
	}
}

// wrap writes text to the width of the page, with one prefix for its first line
// and another for the rest.
func wrap(out *bytes.Buffer, first, rest, text string) {
	text = strings.TrimSpace(text)
	for prefix := first; ; prefix = rest {
		line := firstLine(text, pageWidth-len(prefix))
		out.WriteString(prefix)
		out.WriteString(line)
		out.WriteByte('\n')
		text = strings.TrimLeft(text[len(line):], " ")
		if text == "" {
			return
		}
	}
}

// firstLine returns the words at the start of text that fit a width, and at least one.
func firstLine(text string, width int) string {
	if len(text) <= width {
		return text
	}
	if end := strings.LastIndexByte(text[:max(width+1, 0)], ' '); end > 0 {
		return text[:end]
	}
	word, _, _ := strings.Cut(text, " ")
	return word
}

func drawDigits(out *bytes.Buffer, g *grid.Grid) {
	draw(out, strings.Split(g.String(), ""))
}

// drawCandidates puts the digits in brackets, to tell them from candidates.
func drawCandidates(out *bytes.Buffer, p *catalog.Position) {
	bracketed := [...]string{"", "[1]", "[2]", "[3]", "[4]", "[5]", "[6]", "[7]", "[8]", "[9]"}
	var texts [grid.Cells]string
	for c, d := range p.Grid {
		texts[c] = cmp.Or(bracketed[d], marksText(p.Candidates[c]))
	}
	draw(out, texts[:])
}

// draw frames the text of each cell, and numbers the rows and columns.
func draw(out *bytes.Buffer, texts []string) {
	var widths [9]int
	for c, text := range texts {
		widths[c%9] = max(widths[c%9], len(text))
	}
	row := func(label string, bar, pad byte, cells []string) {
		line := append(append(out.AvailableBuffer(), margin...), label...)
		for i, width := range widths {
			if i%3 == 0 {
				line = append(line, bar, pad)
			}
			line = append(line, cells[i]...)
			for range width - len(cells[i]) + 1 {
				line = append(line, pad)
			}
		}
		out.Write(bytes.TrimRight(append(line, bar), " "))
		out.WriteByte('\n')
	}
	numbers := strings.Split("123456789", "")
	var rule [9]string
	out.WriteByte('\n')
	row(" c ", ' ', ' ', numbers)
	for r, number := range numbers {
		if r%3 == 0 {
			row("   ", '+', '-', rule[:])
		}
		row("r"+number+" ", '|', ' ', texts[9*r:])
	}
	row("   ", '+', '-', rule[:])
}
