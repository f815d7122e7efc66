package catalog

import (
	"fmt"
	"slices"
	"strings"

	"example.com/ninefold/internal/engine/cellset"
	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/solver/grid"
)

func join[T any](items []T, word string) string {
	text := make([]byte, 0, 128)
	for i, item := range items {
		switch {
		case i == 0:
		case i == len(items)-1:
			text = append(text, word...)
		default:
			text = append(text, ", "...)
		}
		text = fmt.Append(text, item)
	}
	return string(text)
}

func and[T any](items []T) string { return join(items, " and ") }
func or[T any](items []T) string  { return join(items, " or ") }

func list(digits grid.DigitSet) []grid.Digit { return slices.Collect(digits.All()) }

// clauses joins phrases that may have an "and" of their own.
func clauses(phrases []string) string {
	if len(phrases) > 2 && strings.Contains(strings.Join(phrases, ""), ",") {
		return strings.Join(phrases[:len(phrases)-1], "; ") + "; and " + phrases[len(phrases)-1]
	}
	return join(phrases, ", and ")
}

// plural picks the form of a word that goes with n things.
func plural(n int, one, more string) string {
	if n == 1 {
		return one
	}
	return more
}

// both is the word for all of n things.
func both(n int) string {
	if n == 2 {
		return "both"
	}
	return "all " + count(n)
}

var numberWords = strings.Fields("no one two three four five six seven eight nine ten")

// count spells a small number out, so that it is not taken for a digit.
func count(n int) string {
	if n < len(numberWords) {
		return numberWords[n]
	}
	return fmt.Sprint(n)
}

func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// kind returns "box", "row" or "column".
func kind(h grid.House) string { return [...]string{"box", "row", "column"}[h/9] }

// houses names houses, kind by kind: "rows 2 and 7", or "row 2 and box 5".
func houses(all []grid.House) string {
	var phrases []string
	for _, first := range []grid.House{grid.FirstRow, grid.FirstColumn, grid.FirstBox} {
		var numbers []int
		for h := first; h < first+9; h++ {
			if slices.Contains(all, h) {
				numbers = append(numbers, int(h-first)+1)
			}
		}
		if len(numbers) > 0 {
			several := [...]string{"boxes", "rows", "columns"}[first/9]
			phrases = append(phrases, plural(len(numbers), kind(first), several)+" "+and(numbers))
		}
	}
	if len(phrases) == len(all) {
		return and(phrases)
	}
	return clauses(phrases)
}

// claim says that a candidate is true or false: "r1c2 is not 5".
func claim(x Candidate, holds bool) string {
	if holds {
		return fmt.Sprintf("%v is %d", x.Cell, x.Digit)
	}
	return fmt.Sprintf("%v is not %d", x.Cell, x.Digit)
}

// A group is some digits in each of some cells.
type group struct {
	cells  []grid.Cell
	digits grid.DigitSet
}

// byCell groups the cells that have the same digits among the candidates.
func byCell(all []Candidate) (groups []group) {
	for _, c := range cellsOf(all) {
		digits := digitsOf(filter(all, func(x Candidate) bool { return x.Cell == c }))
		if i := slices.IndexFunc(groups, func(g group) bool { return g.digits == digits }); i >= 0 {
			groups[i].cells = append(groups[i].cells, c)
		} else {
			groups = append(groups, group{cells: []grid.Cell{c}, digits: digits})
		}
	}
	return groups
}

// listed names candidates: with the word "from", "3 and 7 from r1c2, and 5 from r4c4".
func listed(all []Candidate, word string) string {
	var phrases []string
	for _, g := range byCell(all) {
		phrases = append(phrases, and(list(g.digits))+" "+word+" "+and(g.cells))
	}
	return clauses(phrases)
}

// digits lists the candidates of one cell: "3 or 7".
func (t *teller) digits(c grid.Cell) string {
	t.cited.Add(grid.AllDigits, cellset.Only(c))
	return or(list(t.p.Candidates[c]))
}

// options lists the candidates of cells: "r1c2 and r1c5 can only be 3 or 7".
func (t *teller) options(cells ...grid.Cell) string {
	var phrases []string
	for _, g := range byCell(t.p.among(cells, grid.AllDigits)) {
		phrases = append(phrases, and(g.cells)+" can only be "+or(list(g.digits)))
	}
	t.cited.Add(grid.AllDigits, cellset.Of(cells...))
	return clauses(phrases)
}

// places lists where digits fit: "the only places for 5 in row 1 are r1c2 and r1c5".
func (t *teller) places(h grid.House, digits grid.DigitSet) string {
	t.cited.Add(digits, board.House(h))
	cells := t.p.places(h, digits)
	return fmt.Sprintf("the only %s for %s in %v %s %s",
		plural(len(cells), "place", "places"), and(list(digits)), h, plural(len(cells), "is", "are"), and(cells))
}

// sight says that cells see others: "r1c2 sees both r1c5 and r3c3".
func sight(cells, others []grid.Cell) string {
	all := [...]string{1: "", 2: "both ", 3: "all of "}[min(len(others), 3)]
	return and(cells) + plural(len(cells), " sees ", " each see ") + all + and(others)
}
