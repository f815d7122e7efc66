package words

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/solver/puzzle"
)

// A Namer writes cells, houses and digits as they are called under some rules.
type Namer struct{ rules *puzzle.Rules }

// NamerOf returns the namer of some rules.
func NamerOf(r *puzzle.Rules) Namer { return Namer{rules: r} }

// name returns the name of a cell, house or digit, and anything else as it is.
func (n Namer) name(item any) any {
	switch item := item.(type) {
	case puzzle.Cell:
		return n.rules.CellName(item)
	case puzzle.House:
		return n.rules.HouseName(item)
	case puzzle.Digit:
		return symbol(item)
	}
	return item
}

func symbol(d puzzle.Digit) string { return string(puzzle.Symbol(d)) }

// Sprintf is [fmt.Sprintf] in which %v names a cell, house or digit. In a jigsaw, the
// boxes of the format become regions.
func (n Namer) Sprintf(format string, args ...any) string {
	return fmt.Sprintf(catalog.InTermsOf(n.rules.Kind(), format), catalog.Map(args, n.name)...)
}

// names returns those of a set of digits, or of a list of cells, houses, digits, numbers
// or phrases.
func (n Namer) names(items any) []string {
	switch items := items.(type) {
	case []puzzle.Cell:
		return catalog.Map(items, n.rules.CellName)
	case []puzzle.House:
		return catalog.Map(items, n.rules.HouseName)
	case []puzzle.Digit:
		return catalog.Map(items, symbol)
	case puzzle.DigitSet:
		return catalog.Map(list(items), symbol)
	case []int:
		return catalog.Map(items, strconv.Itoa)
	}
	return items.([]string)
}

func (n Namer) join(items any, word string) string { return series(n.names(items), word) }

// And writes a list, or a set of digits: "r1c1, r1c2 and r1c3".
func (n Namer) And(items any) string { return n.join(items, " and ") }

// Or writes a list, or a set of digits: "1, 2 or 3".
func (n Namer) Or(items any) string { return n.join(items, " or ") }

// Bond says how a cell sees a peer: "shares row 4 with r4c1", or "is a knight's move
// from r2c3".
func (n Namer) Bond(c, peer puzzle.Cell) string {
	if place, ok := strings.CutPrefix(n.rules.Bond(c, peer), "in "); ok {
		return n.Sprintf("shares %s with %v", place, peer)
	}
	return n.Sprintf("is a knight's move from %v", peer)
}

// Article returns "a" or "an", as a digit or a number is spoken.
func Article(name string) string {
	if slices.Contains([]string{"A", "E", "F", "11", "18"}, name) || name[0] == '8' {
		return "an"
	}
	return "a"
}

// series joins phrases with commas, and the last two with a word.
func series(phrases []string, word string) string {
	last := len(phrases) - 1
	if last < 1 {
		return strings.Join(phrases, "")
	}
	return strings.Join(phrases[:last], ", ") + word + phrases[last]
}

func list(digits puzzle.DigitSet) []puzzle.Digit { return slices.Collect(digits.All()) }

// clauses joins phrases that may have an "and" of their own.
func clauses(phrases []string) string {
	if len(phrases) > 2 && strings.Contains(strings.Join(phrases, ""), ",") {
		return strings.Join(phrases[:len(phrases)-1], "; ") + "; and " + phrases[len(phrases)-1]
	}
	return series(phrases, ", and ")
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
	return strconv.Itoa(n)
}

// Capital returns a text as it starts a sentence.
func Capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// kind returns "box", "region", "row" or "column".
func (t *teller) kind(h puzzle.House) string {
	word, _, _ := strings.Cut(t.p.HouseName(h), " ")
	return word
}

// houses names houses, kind by kind: "rows 2 and 7", or "row 2 and box 5".
func (t *teller) houses(all []puzzle.House) string {
	var phrases []string
	var left board.Houses
	for _, h := range all {
		left |= 1 << h
	}
	for _, kind := range [...]board.Houses{t.p.Rows, t.p.Columns, t.p.Boxes} {
		numbers := catalog.Map((left & kind).List(), func(h puzzle.House) int { return int(h-kind.First()) + 1 })
		if word := t.kind(kind.First()); len(numbers) > 0 {
			phrases = append(phrases, plural(len(numbers), word, strings.Replace(word+"s", "xs", "xes", 1))+" "+t.And(numbers))
		}
		left &^= kind
	}
	phrases = append(phrases, t.names(left.List())...)
	if len(phrases) == len(all) {
		return t.And(phrases)
	}
	return clauses(phrases)
}

// claim says that a candidate is true or false: "r1c2 is not 5".
func (t *teller) claim(x catalog.Candidate, holds bool) string {
	if holds {
		return t.p.CellName(x.Cell) + " is " + symbol(x.Digit)
	}
	return t.p.CellName(x.Cell) + " is not " + symbol(x.Digit)
}

// A group is some digits in each of some cells.
type group struct {
	cells  []puzzle.Cell
	digits puzzle.DigitSet
}

// byCell groups the cells that have the same digits among the candidates.
func byCell(all []catalog.Candidate) (groups []group) {
	for _, c := range cellsOf(all) {
		digits := digitsOf(catalog.Filter(all, func(x catalog.Candidate) bool { return x.Cell == c }))
		if i := slices.IndexFunc(groups, func(g group) bool { return g.digits == digits }); i >= 0 {
			groups[i].cells = append(groups[i].cells, c)
		} else {
			groups = append(groups, group{cells: []puzzle.Cell{c}, digits: digits})
		}
	}
	return groups
}

// listed names candidates: with the word "from", "3 and 7 from r1c2, and 5 from r4c4".
func (t *teller) listed(all []catalog.Candidate, word string) string {
	phrase := func(g group) string { return t.And(g.digits) + " " + word + " " + t.And(g.cells) }
	return clauses(catalog.Map(byCell(all), phrase))
}

// digits lists the candidates of one cell: "3 or 7".
func (t *teller) digits(c puzzle.Cell) string {
	t.cited.Add(t.p.AllDigits, puzzle.Only(c))
	return t.Or(t.p.Candidates[c])
}

// options lists the candidates of cells: "r1c2 and r1c5 can only be 3 or 7".
func (t *teller) options(cells ...puzzle.Cell) string {
	t.cited.Add(t.p.AllDigits, puzzle.SetOf(cells...))
	groups := byCell(t.p.Among(cells, t.p.AllDigits))
	return clauses(catalog.Map(groups, func(g group) string { return t.And(g.cells) + " can only be " + t.Or(g.digits) }))
}

// places lists where digits fit: "the only places for 5 in row 1 are r1c2 and r1c5".
func (t *teller) places(h puzzle.House, digits puzzle.DigitSet) string {
	return t.placesAmong(t.p.HouseCells(h), t.p.HouseName(h), digits)
}

// placesAmong is places for any cells that have a name.
func (t *teller) placesAmong(all []puzzle.Cell, name string, digits puzzle.DigitSet) string {
	t.cited.Add(digits, puzzle.SetOf(all...))
	cells := t.p.Having(all, digits)
	return t.Sprintf("the only %s for %s in %s %s %s",
		plural(len(cells), "place", "places"), t.And(digits), name, plural(len(cells), "is", "are"), t.And(cells))
}

// placesIn returns the cells of a house that have any of the digits.
func (t *teller) placesIn(h puzzle.House, digits puzzle.DigitSet) []puzzle.Cell {
	return t.p.Having(t.p.HouseCells(h), digits)
}

// sight says that cells see others: "r1c2 sees both r1c5 and r3c3".
func (t *teller) sight(cells, others []puzzle.Cell) string {
	all := [...]string{1: "", 2: "both ", 3: "all of "}[min(len(others), 3)]
	var means []string
	for _, c := range cells {
		for _, other := range catalog.Filter(others, func(other puzzle.Cell) bool { return t.shared(c, other) == 0 }) {
			if strings.HasPrefix(t.p.Bond(c, other), "in ") {
				means = append(means, "cages")
			} else {
				means = append(means, "knight's moves")
			}
		}
	}
	text := t.And(cells) + plural(len(cells), " sees ", " each see ") + all + t.And(others)
	if means != nil {
		slices.Sort(means)
		text += " (counting " + t.And(slices.Compact(means)) + ")"
	}
	return text
}

// sees returns the test whether a cell sees c.
func (t *teller) sees(c puzzle.Cell) func(puzzle.Cell) bool { return t.p.Peers(c).Has }

// rulesOut reports whether x is false if a node is true.
func (t *teller) rulesOut(n catalog.Node, x catalog.Candidate) bool {
	return every(n.Candidates(), func(y catalog.Candidate) bool { return t.p.Clash(x, y) })
}

// inAny reports whether the cell is in any of the houses.
func (t *teller) inAny(c puzzle.Cell, houses ...puzzle.House) bool {
	return slices.ContainsFunc(houses, t.p.HousesOf(c).Has)
}

// shared returns the houses that hold all the cells.
func (t *teller) shared(cells ...puzzle.Cell) board.Houses { return t.p.Shared(puzzle.SetOf(cells...)) }

func at(c puzzle.Cell, d puzzle.Digit) catalog.Candidate { return catalog.Candidate{Cell: c, Digit: d} }

// cellsOf returns the cells of the candidates, each once, in their order.
func cellsOf(list []catalog.Candidate) (cells []puzzle.Cell) {
	for _, x := range list {
		if !slices.Contains(cells, x.Cell) {
			cells = append(cells, x.Cell)
		}
	}
	return cells
}

func digitsOf(list []catalog.Candidate) (digits puzzle.DigitSet) {
	for _, x := range list {
		digits |= x.Digit.Set()
	}
	return digits
}

// except returns the cells that are not among the others.
func except(cells []puzzle.Cell, others ...puzzle.Cell) []puzzle.Cell {
	return catalog.Filter(cells, func(c puzzle.Cell) bool { return !slices.Contains(others, c) })
}

func every[T any](list []T, test func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !test(item) })
}
