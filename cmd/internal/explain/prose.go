package explain

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

const (
	pageWidth = 80
	margin    = "    " // of the lines under a step's heading

	bracketsLegend = " Where a grid shows candidates, the digits already placed are in brackets."
)

// prose writes the steps for a person. Unless it is brief, each technique has its
// lesson where it first appears. Along a path, the grid is drawn before each step
// that is harder than a hidden single, with its candidates if they matter.
func (l *listing) prose(out *bytes.Buffer, brief bool) {
	fmt.Fprintf(out, "Puzzle %v\n", l.start.Puzzle())
	wrap(out, "", "", cmp.Or(l.summary, "It is "+l.shortfall+"."))
	opensWithMarks := l.marked || !l.isPath
	if !brief {
		if l.start.Rules != puzzle.Classic {
			wrap(out, "", "", strings.Join(words.Rules(l.start.Rules), " "))
		}
		wrap(out, "", "", words.Legend(l.start.Rules)+bracketsLegend)
		drawLayout(out, &l.start)
		if opensWithMarks {
			drawCandidates(out, &l.start)
		} else {
			drawDigits(out, &l.start)
		}
	}
	// shown is the grid that was drawn last, unless candidates were.
	shown, taught := l.start.Grid, map[string]bool{}
	end := l.each(func(number int, p *catalog.Position, s *catalog.Step) {
		switch {
		case brief, number == 1 && opensWithMarks, !l.isPath:
		case needsMarks(s):
			drawCandidates(out, p)
			shown = puzzle.Grid{}
		case s.Technique != catalog.HiddenSingle && (p.Grid != shown || opensWithMarks):
			drawDigits(out, p)
			shown = p.Grid
		}
		a := words.Plain(p, s)
		writeHeading(out, number, p, s, &a)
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
		fmt.Fprintf(out, "\nSolution %v\n", end.Format(&end.Grid))
	default:
		fmt.Fprintf(out, "\nNot solved. The path stops at %v\n", end.Format(&end.Grid))
	}
	if !brief {
		drawDigits(out, &end)
	}
}

// needsMarks reports whether a step is found among the candidates, and not by
// looking at the digits.
func needsMarks(s *catalog.Step) bool {
	if s.Score != 0 {
		return s.Score.Band() > rating.Medium
	}
	return s.Technique.Band() > rating.Medium
}

func writeHeading(out *bytes.Buffer, number int, p *catalog.Position, s *catalog.Step, a *words.Account) {
	name := a.Name
	if s.Score != 0 {
		name += fmt.Sprintf(" (%v)", s.Score)
	}
	placement, eliminations := s.Moves(p.Rules)
	out.WriteByte('\n')
	wrap(out, "", margin, fmt.Sprintf("%d. %s: %s", number, name, placement+strings.Join(eliminations, " ")))
}

func writeArgument(out *bytes.Buffer, s *catalog.Step, a *words.Account) {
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
