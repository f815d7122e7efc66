package screen

import (
	"testing"

	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

func randomPuzzles(t *testing.T, n int) []dig.Candidate {
	t.Helper()
	made := make([]dig.Candidate, n)
	if err := dig.New().Make(t.Context(), dig.Spec{}, 1, 0, made); err != nil {
		t.Fatal(err)
	}
	return made
}

func TestATrueCandidateIsNeverRefuted(t *testing.T) {
	for _, p := range randomPuzzles(t, 200) {
		opening := newBoard(&p.Puzzle)
		if !opening.follow() {
			t.Fatalf("%v has a contradiction", p.Puzzle)
		}
		for cell, digit := range p.Solution {
			if !opening.survives(int(digit-1), cell/bandCells, 1<<(cell%bandCells)) {
				t.Fatalf("%v: %d in %v is refuted", p.Puzzle, digit, grid.Cell(cell))
			}
		}
	}
}

func TestCountsAgreeWithTheRating(t *testing.T) {
	// The rating's steps up to a naked pair are among the screen's, but for this one.
	const unlike = rating.DirectHiddenTriplet
	nakedPair, _ := rating.NakedPair.Range()
	xWing, _ := rating.XWing.Range()
	rater := rating.New()
	for _, p := range randomPuzzles(t, 500) {
		r, err := rater.Rate(t.Context(), p.Puzzle, rating.Options{Solution: p.Solution})
		if err != nil {
			t.Fatal(err)
		}
		s := Trial(&p.Puzzle, &p.Solution, 0)
		switch {
		case s.Last != 0, s.First > s.Tried,
			r.ER <= nakedPair && r.Counts[unlike] == 0 && s.Tried != 0,
			r.ER > xWing+10 && s.Tried == 0:
			t.Errorf("%v rates %v, and has %+v", p.Puzzle, r.ER, s)
		case Trial(&p.Puzzle, &p.Solution, s.First) != s, Trial(&p.Puzzle, &p.Solution, s.First+1) != Survivors{}:
			t.Errorf("%v: the early stop is not just below %d", p.Puzzle, s.First)
		}
	}
}

func solved(t *testing.T, text string) (puzzle, solution grid.Grid) {
	t.Helper()
	puzzle, err := grid.Parse(text)
	if err == nil {
		solution, err = solver.Unique(puzzle)
	}
	if err != nil {
		t.Fatal(err)
	}
	return puzzle, solution
}

func TestTrialAndErrorFailsOnAPuzzleRatedAboveTen(t *testing.T) {
	puzzle, solution := solved(t, "9..7.........8.7....7.65.8.4....3.2...86..5..........4.2..1..3...65..9..........1")
	if s := Trial(&puzzle, &solution, 0); s.Last < 100 || s.Last > s.First {
		t.Errorf("got %+v", s)
	}
}

func TestHousesWithTwo(t *testing.T) {
	random := dig.NewStream(1, 1)
	for range 2000 {
		var cells [3]uint32
		for band := range cells {
			word := random.Uint64()
			cells[band] = uint32(word&(word>>32)) & wholeBand
		}
		var want uint32
		for house := range houseCells {
			if count(common(&cells, &houseCells[house])) == 2 {
				want |= 1 << house
			}
		}
		if got := housesWithTwo(&cells); got != want {
			t.Fatalf("%o: got %b, want %b", cells, got, want)
		}
	}
}
