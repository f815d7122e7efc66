package puzzlefile

import (
	"strings"
	"testing"

	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// position returns p2 with a 6 placed in r1c2, and the 1 gone from r1c4.
func position(t *testing.T) (givens, digits grid.Grid, candidates [grid.Cells]grid.DigitSet) {
	givens, err := grid.Parse(p2)
	if err != nil {
		t.Fatal(err)
	}
	digits = givens
	digits[1] = 6
	for c := range grid.Cell(grid.Cells) {
		candidates[c] = digits.Candidates(c)
	}
	candidates[3] = grid.Digit(1).Set()
	return givens, digits, candidates
}

func onlyRecord(t *testing.T, text string) Record {
	t.Helper()
	records := scanAll(t, strings.NewReader(text), &Input{})
	if len(records) != 1 || records[0].Fault != nil || records[0].Marks == nil {
		t.Fatalf("%s gives %v", text, outline(records))
	}
	return records[0]
}

func TestHoDoKuLines(t *testing.T) {
	givens, digits, candidates := position(t)
	cells := "8+6" + p2[2:]
	for _, line := range []string{
		":0000:x:" + cells + ":614 514 414 214:::",
		"aic\tAIC\t:0901-x:35:" + cells + ":514 414 214 :114 :: \tr1c4-1",
	} {
		r := onlyRecord(t, line)
		if *r.Puzzle.Givens.Classic() != digits || r.Marks.Givens != puzzle.GridOf(givens) ||
			[grid.Cells]grid.DigitSet(r.Marks.Candidates[:]) != candidates {
			t.Errorf("%s gives %v, %+v", line, *r.Puzzle.Givens.Classic(), r.Marks)
		}
	}
	checkExamples(t,
		gives("no marks", ":0000:x:"+p2+":::", p2),
		gives("short", ":0000:x:"+cells[1:]+":::", "1 length: 80 cells"),
		gives("a stray plus", ":0000:x:8+"+p2[1:]+":::", "1 bad-character: the + at position 2"),
		gives("bad candidate", ":0000:x:"+cells+":104:::", `1 bad-value: the removed candidate "104"`),
	)
}

func TestAGroupOfOneIsADigitUnlessDigitsHaveBrackets(t *testing.T) {
	_, digits, candidates := position(t)
	var bracketed, bare, slots strings.Builder
	for c, set := range candidates {
		group := ""
		for d := range grid.AllDigits.All() {
			slot := "."
			if set.Has(d) || digits[c] == d {
				slot = string('0' + rune(d))
				group += slot
			}
			slots.WriteString(slot)
		}
		end := " "
		if c%9 == 8 {
			end = "\n"
		}
		bare.WriteString(group + end)
		if digits[c] != 0 {
			group = "[" + group + "]"
		}
		bracketed.WriteString(group + end)
	}
	if r := onlyRecord(t, bracketed.String()); *r.Puzzle.Givens.Classic() != digits ||
		[grid.Cells]grid.DigitSet(r.Marks.Candidates[:]) != candidates {
		t.Errorf("with brackets: %v, %+v", *r.Puzzle.Givens.Classic(), r.Marks)
	}
	for _, text := range []string{bare.String(), slots.String()} {
		r := onlyRecord(t, text)
		if r.Puzzle.Givens.Classic()[3] != 1 || r.Marks.Givens != (puzzle.Grid{}) {
			t.Errorf("%s gives %v", text, *r.Puzzle.Givens.Classic())
		}
		for c := range grid.Cell(grid.Cells) {
			if r.Marks.Candidates[c] != candidates[c]&r.Puzzle.Givens.Classic().Candidates(c) {
				t.Errorf("%s: wrong candidates in %v", text, c)
			}
		}
	}
}
