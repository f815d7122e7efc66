package teachtest

import (
	"regexp"
	"slices"
	"strings"

	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// A need lists candidates of which at least one is true.
type need func(*rating.Position) []rating.Candidate

func needIn(cells []grid.Cell, digits grid.DigitSet) need {
	return func(p *rating.Position) (options []rating.Candidate) {
		for _, c := range cells {
			for d := range (p.Candidates[c] & digits).All() {
				options = append(options, at(c, d))
			}
		}
		return options
	}
}

// proves reports whether one of the facts must hold, by the stated needs and the
// rule that no two true candidates clash.
func (r *reader) proves(oneOf ...fact) bool {
	var lists [][]rating.Candidate
	for _, f := range oneOf {
		if !f.holds {
			lists = append(lists, []rating.Candidate{f.Candidate})
		}
	}
	denied := func(x rating.Candidate) bool { return slices.Contains(oneOf, fact{x, true}) }
	for _, n := range r.needs {
		lists = append(lists, slices.DeleteFunc(n(&r.known), denied))
	}
	return !satisfiable(lists)
}

// satisfiable reports whether one candidate can be picked from each list with
// no two of them clashing.
func satisfiable(lists [][]rating.Candidate) bool {
	if len(lists) == 0 {
		return true
	}
	for _, x := range slices.MinFunc(lists, func(a, b []rating.Candidate) int { return len(a) - len(b) }) {
		clashes := func(y rating.Candidate) bool { return clash(x, y) }
		var rest [][]rating.Candidate
		for _, list := range lists {
			if slices.Contains(list, x) {
				continue
			}
			if slices.ContainsFunc(list, clashes) {
				list = slices.DeleteFunc(slices.Clone(list), clashes)
			}
			rest = append(rest, list)
		}
		if satisfiable(rest) {
			return true
		}
	}
	return false
}

func at(c grid.Cell, d grid.Digit) rating.Candidate { return rating.Candidate{Cell: c, Digit: d} }

var (
	cellWord  = regexp.MustCompile(`r[1-9]c[1-9]`)
	digitWord = regexp.MustCompile(`\b[1-9]\b`)
)

func cellsIn(text string) (cells []grid.Cell) {
	for _, word := range cellWord.FindAllString(text, -1) {
		cells = append(cells, grid.Cell(9*(word[1]-'1')+word[3]-'1'))
	}
	return cells
}

func digitsIn(text string) (digits []grid.Digit) {
	for _, word := range digitWord.FindAllString(text, -1) {
		digits = append(digits, grid.Digit(word[0]-'0'))
	}
	return digits
}

func setIn(text string) (set grid.DigitSet) {
	for _, d := range digitsIn(text) {
		set |= d.Set()
	}
	return set
}

var houseWord = regexp.MustCompile(`box|row|column|\d`)

// housesIn reads "row 3", "Rows 3 and 5" or "rows 3 and 5, and box 1".
func housesIn(text string) (houses []grid.House) {
	var first grid.House
	for _, word := range houseWord.FindAllString(strings.ToLower(text), -1) {
		switch word {
		case "box":
			first = grid.FirstBox
		case "row":
			first = grid.FirstRow
		case "column":
			first = grid.FirstColumn
		default:
			houses = append(houses, first+grid.House(word[0]-'1'))
		}
	}
	return houses
}

func seesAll(c grid.Cell, others []grid.Cell) bool {
	return !slices.ContainsFunc(others, func(other grid.Cell) bool { return !c.Sees(other) })
}

// factsOf reads a statement about a cell or a group, as a fact about each cell.
func factsOf(text string) (facts []fact) {
	holds := !strings.Contains(text, " not ") && !strings.Contains(text, "none of") && !strings.Contains(text, " nor ")
	for _, c := range cellsIn(text) {
		facts = append(facts, fact{at(c, digitsIn(text)[0]), holds})
	}
	return facts
}

func houseOf(text string) grid.House { return housesIn(text)[0] }

func cellsOf(h grid.House) []grid.Cell {
	cells := h.Cells()
	return cells[:]
}

func inHouse(c grid.Cell, h grid.House) bool { return slices.Contains(cellsOf(h), c) }

func factOf(text string) fact {
	return fact{at(cellsIn(text)[0], digitsIn(text)[0]), !strings.Contains(text, " not ")}
}

var listPart = pattern(`(DIGITS) (?:from|in) (CELLS)`)

// candidatesIn reads "3 and 7 from r1c2, and 5 from r4c4 and r4c5".
func candidatesIn(text string) (list []rating.Candidate) {
	for _, m := range listPart.FindAllStringSubmatch(text, -1) {
		for _, c := range cellsIn(m[2]) {
			for _, d := range digitsIn(m[1]) {
				list = append(list, at(c, d))
			}
		}
	}
	return list
}

// pattern compiles a regular expression with words for the usual parts.
func pattern(text string) *regexp.Regexp {
	return regexp.MustCompile(strings.NewReplacer(
		"CELLS", `r\dc\d(?:(?:, | and | or )r\dc\d)*`,
		"CELL", `r\dc\d`,
		"DIGITS", `\b\d(?:(?:, | and | or | nor )\d)*`,
		"STATE", `(?:r\dc\d is (?:not )?\d|neither r\dc\d nor r\dc\d is \d|`+
			`(?:one|none) of r\dc\d(?:(?:, | and )r\dc\d)* is \d)`,
		"FACT", `r\dc\d is (?:not )?\d`,
		"HOUSES", `(?i:box|row|column)(?:e?s)? \d(?:(?:[,;] |[,;]? and )(?:(?:box|row|column)(?:e?s)? )?\d)*`,
		"HOUSE", `(?i:box|row|column) \d`,
	).Replace(text))
}
