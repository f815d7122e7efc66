package hint_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/hint"
	"example.com/ninefold/internal/teach/teachtest"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// markedGame returns a game in which the player has made three removals by hand.
func markedGame(t *testing.T) hint.Request {
	z := teachtest.Parse(t, "46...97...52.....6....68.....9.7...26..8.5..91...3.6.....28....5.....27...47...98")
	r := start(&z)
	board, err := grid.Parse("468.297.39523.78.6371.6892.83967...26278.5.3914593268779328..6.586.9327.214756398")
	if err != nil {
		t.Fatal(err)
	}
	r.Board = puzzle.GridOf(board)
	for _, x := range []hint.Candidate{{Cell: 34, Digit: 1}, {Cell: 60, Digit: 1}, {Cell: 62, Digit: 4}} {
		r.Struck[x.Cell] |= x.Digit.Set()
	}
	return r
}

func TestStruckCandidatesCountAsGone(t *testing.T) {
	r := markedGame(t)
	for r.Board != r.Solution {
		h := next(t, &r)
		for _, x := range h.Last().Eliminations {
			if r.Struck[x.Cell].Has(x.Digit) {
				t.Fatalf("the hint teaches a removal that is made: %s", h.Last().Text)
			}
		}
		obey(t, &r, &h)
	}
}

func TestAStruckTrueCandidateIsAMistake(t *testing.T) {
	r := markedGame(t)
	lost := hint.Candidate{Cell: 3, Digit: r.Solution[3]}
	r.Struck[lost.Cell] |= lost.Digit.Set()
	r.Struck[2] = grid.AllDigits // a cell that has been filled since
	h := next(t, &r)
	if h.Kind != hint.Mistake || !slices.Equal(h.Last().Lost, []hint.Candidate{lost}) || h.Last().Wrong != nil {
		t.Fatalf("%+v", h)
	}
	if first := h.Levels[0]; strings.Contains(first.Text, "r1c4") || !strings.Contains(h.Last().Text, "r1c4") {
		t.Errorf("the levels are %q and %q", first.Text, h.Last().Text)
	}
}

func TestNonsenseAmongTheShownIsIgnored(t *testing.T) {
	r, want := stuck(t, 26, catalog.Pointing)
	r.Shown = append(r.Shown, hint.Candidate{Cell: 200, Digit: 1}, hint.Candidate{Cell: 1, Digit: 77}, hint.Candidate{})
	for c, d := range r.Solution {
		r.Shown = append(r.Shown, hint.Candidate{Cell: puzzle.Cell(c), Digit: d})
	}
	if got := next(t, &r); !reflect.DeepEqual(got, want) {
		t.Errorf("the hint became %+v", got)
	}
}

func TestAMistakeComesFirst(t *testing.T) {
	z := teachtest.Parse(t, example)
	full := z.Solution
	full[0], full[1] = full[1], full[0]
	with := func(c puzzle.Cell, d grid.Digit) puzzle.Grid {
		board := z.Givens
		board[c] = d
		return board
	}
	for name, test := range map[string]struct {
		board puzzle.Grid
		wrong []int
		text  string
	}{
		"hidden": {board: with(2, 9), wrong: []int{2}, text: "The 9 in r1c3 is wrong, although it clashes with nothing yet."},
		"clash":  {board: with(2, 7), wrong: []int{2}, text: "The 7 in r1c3 is wrong: box 1 has another in r3c1."},
		"full":   {board: full, wrong: []int{0, 1}, text: "in r1c2 is wrong: column 2 has another"},
	} {
		h := next(t, &hint.Request{Puzzle: z.Puzzle, Solution: z.Solution, Board: test.board})
		if h.Kind != hint.Mistake || len(h.Levels) != 2 {
			t.Fatalf("%s: %+v", name, h)
		}
		if first := h.Levels[0]; strings.Contains(first.Text, "r1c") || first.Wrong != nil || first.Drawing.Cells != nil {
			t.Errorf("%s: the first level says where: %+v", name, first)
		}
		last := h.Last()
		if !slices.Equal(last.Wrong, test.wrong) || !strings.Contains(last.Text, test.text) || last.Placement != nil {
			t.Errorf("%s: the last level is %+v", name, last)
		}
	}
}
