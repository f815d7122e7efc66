package form

import (
	"strings"

	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// A line of a HoDoKu library is
//
//	:code:digits:cells:removed:eliminations:placements:extra
//
// In cells, +5 is a digit that the player has placed. Removed lists candidates
// as digit, row and column: 436 is the 4 in r3c6. The other fields describe a
// step, and are no part of the position. Other programs write cells:removed alone.
func readHoDoKu(word, rest string) (Finding, bool) {
	const shortest = 40
	line, isLibrary := word+rest, strings.HasPrefix(word, ":")
	fields := append(strings.SplitN(cutAny(line, "\t\","), ":", 6), "", "", "", "")
	if isLibrary {
		fields = fields[3:]
	}
	cells, removed := cutAny(fields[0], " "), strings.Fields(fields[1])
	digits := strings.ReplaceAll(cells, "+", "")
	// Without a +, one number after the colon is a count of solutions, and words are a note.
	listsRemoved := len(removed) > 1 && len(strings.Join(removed, "")) == 3*len(removed) &&
		Every(fields[1], OneOf("123456789 "))
	isPosition := Every(digits, IsCell) && strings.ContainsFunc(cells, IsDigit) && (digits != cells || listsRemoved)
	if len(cells) < shortest || !isLibrary && !isPosition {
		return Finding{}, false
	}
	f := Exact(digits)
	f.Certain = true
	switch {
	case f.Fault != nil, digits == cells && len(removed) == 0:
		return f, true
	case len(digits) != grid.Cells:
		return WrongLength(len(digits)), true
	}

	g, c := game{givens: f.Puzzle.Givens, digits: f.Puzzle.Givens}, 0
	for i := range len(cells) {
		switch {
		case cells[i] != '+':
			c++
		case i+1 < len(cells) && IsGiven(rune(cells[i+1])):
			g.givens[c] = 0
		default:
			return Faulty(BadCharacter, "the + at position %d of the cells is not before a digit", i+1), true
		}
	}
	f = g.position(puzzle.Classic)
	if f.Marks == nil && f.IsOpen() {
		g.notes = allCandidates(&f.Puzzle)
		f = g.position(puzzle.Classic)
	}
	for _, candidate := range removed {
		if len(candidate) != 3 || !Every(candidate, IsGiven) {
			return Faulty(BadValue,
				"the removed candidate %s is not a digit, a row and a column, such as 436", Excerpt(candidate)), true
		}
		if f.Marks != nil {
			f.Marks.Candidates[9*(candidate[1]-'1')+candidate[2]-'1'] &^= puzzle.Digit(candidate[0] - '0').Set()
			g.notes = f.Marks.Candidates
		}
	}
	return f, true
}

// allCandidates returns what the digits leave to each empty cell.
func allCandidates(p *puzzle.Puzzle) (all puzzle.Candidates) {
	for _, c := range p.Rules.Cells() {
		all[c] = p.Rules.Candidates(&p.Givens, c)
	}
	return all
}

// Narrows reports whether the marks rule out any digit that the digits allow.
func (m *Marks) Narrows(p *puzzle.Puzzle) bool { return m != nil && m.Candidates != allCandidates(p) }
