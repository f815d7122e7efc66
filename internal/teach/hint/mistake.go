package hint

import (
	"fmt"
	"slices"
	"strings"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/solver/puzzle"
)

func (r *Request) wrongCells() []puzzle.Cell {
	isWrong := func(c puzzle.Cell) bool { return r.Board[c] != 0 && r.Board[c] != r.Solution[c] }
	return catalog.Filter(r.Puzzle.Rules.Cells(), isWrong)
}

// Lost returns the true candidates that the player has struck out of empty cells.
func (r *Request) Lost() []Candidate {
	var lost []Candidate
	for _, c := range r.Puzzle.Rules.Cells() {
		if r.Board[c] == 0 && r.Struck[c].Has(r.Solution[c]) {
			lost = append(lost, Candidate{Cell: c, Digit: r.Solution[c]})
		}
	}
	return lost
}

// mistakeHint says that there are mistakes, and then where. It never says what
// should stand in the place of a wrong digit.
func (r *Request) mistakeHint(wrong []puzzle.Cell, lost []Candidate) Hint {
	var text []string
	var drawing Drawing
	names := words.NamerOf(r.Puzzle.Rules)
	for _, c := range wrong {
		text = append(text, r.mistakeLine(c))
		drawing.MarkCells(draw.Mistake, c)
	}
	if len(wrong) > 0 {
		text = append(text, "Erase what is wrong, or rewind to before the first mistake.")
	}
	for _, x := range lost {
		line := names.Sprintf("You struck the %v out of %v, but nothing rules it out. Put it back.", x.Digit, x.Cell)
		text = append(text, line)
		drawing.MarkCells(draw.Mistake, x.Cell)
	}
	h := Hint{Kind: Mistake}
	h.add("A mistake", Drawing{}, mistakeCount(len(wrong), len(lost)))
	last := h.add("Where it is", drawing, text...)
	last.Wrong, last.Lost = draw.Numbers(wrong), lost
	return h
}

// mistakeCount says how many digits are wrong and how many candidates lost.
func mistakeCount(wrong, lost int) string {
	var facts []string
	if wrong == 1 {
		facts = append(facts, "one of your digits is wrong")
	} else if wrong > 1 {
		facts = append(facts, fmt.Sprintf("%d of your digits are wrong", wrong))
	}
	if lost == 1 {
		facts = append(facts, "you struck out a candidate that is needed")
	} else if lost > 1 {
		facts = append(facts, fmt.Sprintf("you struck out %d candidates that are needed", lost))
	}
	if wrong+lost == 1 {
		return "There is a mistake on the board: " + facts[0] + ". Can you find it?"
	}
	return "There is more than one mistake on the board: " + strings.Join(facts, " and ") + ". Can you find them?"
}

func (r *Request) mistakeLine(c puzzle.Cell) string {
	rules, d := r.Puzzle.Rules, r.Board[c]
	names := words.NamerOf(rules)
	opening := names.Sprintf("The %v in %v is wrong", d, c)
	if place, other, ok := findPeer(rules, &r.Board, c, d); ok && place != "" {
		return names.Sprintf("%s: %s has another in %v.", opening, place, other)
	} else if ok {
		return names.Sprintf("%s: it %s, which has another.", opening, names.Bond(c, other))
	}
	for _, cage := range rules.Cages() {
		total, full := 0, true
		for _, other := range cage.Cells {
			total, full = total+int(r.Board[other]), full && r.Board[other] != 0
		}
		if slices.Contains(cage.Cells, c) && cage.Sum != 0 && (full && total != cage.Sum || !full && total >= cage.Sum) {
			return names.Sprintf("%s: the digits in %s already add up to %d.", opening, rules.CageName(cage), total)
		}
	}
	return opening + ", although it clashes with nothing yet."
}

// findPeer returns a cell that sees c and holds the digit, and the name of the house or
// cage that they share, if any.
func findPeer(
	rules *puzzle.Rules, board *puzzle.Grid, c puzzle.Cell, d puzzle.Digit,
) (place string, peer puzzle.Cell, ok bool) {
	holders := catalog.Filter(rules.Peers(c).List(), func(other puzzle.Cell) bool { return board[other] == d })
	if holders == nil {
		return "", 0, false
	}
	for h := range rules.Houses() {
		if i := slices.IndexFunc(holders, rules.HouseSet(h).Has); i >= 0 && rules.HouseSet(h).Has(c) {
			return rules.HouseName(h), holders[i], true
		}
	}
	if cage, ok := strings.CutPrefix(rules.Bond(c, holders[0]), "in "); ok {
		place = cage
	}
	return place, holders[0], true
}
