package hint_test

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/internal/teach/hint"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/internal/teach/teachtest"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

var thorough = flag.Bool("thorough", false, "use every puzzle, not a sample")

const example = "...........21...6.74..6.31..94..1......4..2...1...3.5.1...7563...5......43......."

// sample returns a few puzzles of each ER.
func sample(t testing.TB, each int) []teachtest.Puzzle {
	seen := map[rating.Score]int{}
	return slices.DeleteFunc(teachtest.Ladder(t), func(z teachtest.Puzzle) bool {
		seen[z.ER]++
		return seen[z.ER] > each && !*thorough
	})
}

func start(z *teachtest.Puzzle) hint.Request {
	return hint.Request{Puzzle: z.Puzzle, Solution: z.Solution, Board: z.Givens}
}

func next(t testing.TB, r *hint.Request) hint.Hint {
	t.Helper()
	h, err := hint.Next(t.Context(), *r)
	if err != nil {
		t.Fatalf("%v: %v", r.Board, err)
	}
	return h
}

func moveOf(h *hint.Hint) catalog.Step {
	s := catalog.Step{Technique: h.Technique}
	if x := h.Last().Placement; x != nil {
		s.Placement = *x
	}
	s.Eliminations = h.Last().Eliminations
	return s
}

// obey makes the move of a hint, which must be a new one and right.
func obey(t testing.TB, r *hint.Request, h *hint.Hint) {
	t.Helper()
	last := h.Last()
	if (last.Placement == nil) == (len(last.Eliminations) == 0) {
		t.Fatalf("%v: the hint has no move, or two: %+v", r.Board, last)
	}
	if x := last.Placement; x != nil {
		if r.Board[x.Cell] != 0 || r.Solution[x.Cell] != x.Digit {
			t.Fatalf("%v: the hint places %+v", r.Board, x)
		}
		r.Board[x.Cell] = x.Digit
	}
	for _, x := range last.Eliminations {
		allowed := r.Puzzle.Rules.Candidates(&r.Board, x.Cell)
		if r.Solution[x.Cell] == x.Digit || slices.Contains(r.Shown, x) || !allowed.Has(x.Digit) {
			t.Fatalf("%v: the hint eliminates %+v", r.Board, x)
		}
		r.Shown = append(r.Shown, x)
	}
}

// audit checks a hint against what the player has been shown, and no more.
func audit(t *testing.T, r *hint.Request, h *hint.Hint) {
	t.Helper()
	if h.Kind != hint.Step || len(h.Levels) != 4 {
		t.Fatalf("%v: a hint of kind %s with %d levels", r.Board, h.Kind, len(h.Levels))
	}
	for i, l := range h.Levels {
		if l.Level != i+1 || l.Title == "" || l.Text == "" || i < 3 && (l.Placement != nil || l.Eliminations != nil) {
			t.Fatalf("%v: level %d is %+v", r.Board, i+1, l)
		}
	}
	p := catalog.Start(puzzle.Puzzle{Rules: r.Puzzle.Rules, Givens: r.Board}, &r.Solution)
	p.Givens = r.Puzzle.Givens
	for _, x := range r.Shown {
		p.Remove(x)
	}
	lines := strings.Split(h.Levels[2].Text+"\n"+h.Levels[3].Text, "\n")
	lines = slices.DeleteFunc(lines, func(line string) bool {
		return strings.HasSuffix(line, " a digit.")
	})
	if r.Puzzle.IsClassic() {
		teachtest.Check(t, &p, lines, new(moveOf(h)))
	}
	for _, l := range h.Levels {
		checkFrames(t, l.Text, l.Frames)
	}
}

// checkFrames wants a frame for each line of the text, or none.
func checkFrames(t *testing.T, text string, frames []draw.Frame) {
	t.Helper()
	same := func(line string, frame draw.Frame) bool { return line == frame.Text }
	if frames != nil && !slices.EqualFunc(strings.Split(text, "\n"), frames, same) {
		t.Fatalf("the frames %+v are not those of:\n%s", frames, text)
	}
}

// finish plays by hints alone, and returns the techniques of the hints.
func finish(t *testing.T, r *hint.Request, meddle func()) (used []catalog.Technique) {
	t.Helper()
	for promised := false; r.Board != r.Solution; {
		h := next(t, r)
		audit(t, r, &h)
		if promised && h.Last().Placement == nil {
			t.Fatalf("%v: the last hint promised a digit, and this is a %v", r.Board, h.Technique)
		}
		obey(t, r, &h)
		used = append(used, h.Technique)
		promised = strings.Contains(h.Last().Text, "opens the way")
		if meddle != nil && !promised {
			meddle()
		}
	}
	if h := next(t, r); h.Kind != hint.Solved {
		t.Fatalf("a solved board gets a hint of kind %s", h.Kind)
	}
	return used
}

func TestHintsAloneFinishEveryBand(t *testing.T) {
	t.Parallel()
	bands := map[rating.Band]int{}
	for _, z := range sample(t, 1) {
		bands[z.ER.Band()]++
		for _, technique := range finish(t, new(start(&z)), nil) {
			if technique.RatingOnly() || z.ER.Band() <= rating.Medium && !technique.Basic() {
				t.Errorf("%v is %v, and a hint needs %v", z.Puzzle, z.ER.Band(), technique)
			}
		}
	}
	if len(bands) != len(rating.Bands()) {
		t.Errorf("only these bands were played: %v", bands)
	}
}

// The player fills cells that no logic would have reached yet, and erases digits
// that earlier hints rested on.
func TestHintsFinishPartPlayedBoards(t *testing.T) {
	t.Parallel()
	random, unique := rand.New(rand.NewPCG(5, 5)), 0
	for _, z := range sample(t, 4) {
		r := start(&z)
		for range random.IntN(8) {
			c := random.IntN(grid.Cells)
			r.Board[c] = z.Solution[c]
		}
		erasures := 5
		used := finish(t, &r, func() {
			c := random.IntN(grid.Cells)
			if erasures > 0 && random.IntN(4) == 0 {
				r.Board[c], erasures = z.Givens[c], erasures-1
			}
		})
		if slices.ContainsFunc(used, func(t catalog.Technique) bool { return t.Family() == catalog.Uniqueness }) {
			unique++
		}
	}
	if unique < 10 {
		t.Errorf("only %d games used uniqueness", unique)
	}
}

func TestHintsFinishMonsters(t *testing.T) {
	t.Parallel()
	puzzles := teachtest.Read(t, testenv.Shared(t, "rating/extreme.tsv"))
	for i, z := range puzzles {
		if i != 8 && (!*thorough || i%6 != 0) {
			continue
		}
		for r := start(&z); r.Board != r.Solution; {
			h := next(t, &r)
			if h.Kind != hint.Reveal {
				audit(t, &r, &h)
			}
			obey(t, &r, &h)
		}
	}
}

func TestHintsLeaveOutStepsThatLeadNowhere(t *testing.T) {
	t.Parallel()
	var byRater, byHints int
	for _, z := range sample(t, 1) {
		rated, _, err := new(paths.Solver).Rated(t.Context(), z.Start(), 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range rated {
			if !s.Places() {
				byRater++
			}
		}
		for r := start(&z); r.Board != r.Solution; {
			h := next(t, &r)
			obey(t, &r, &h)
			if h.Last().Placement == nil {
				byHints++
			}
		}
	}
	t.Logf("steps that only eliminate: %d by the rater, %d by hints", byRater, byHints)
	if byHints > byRater*8/10 {
		t.Errorf("hints take %d steps that only eliminate, and the rater %d", byHints, byRater)
	}
}

// stuck returns a game whose next hint is an elimination by the technique.
func stuck(t *testing.T, er rating.Score, technique catalog.Technique) (hint.Request, hint.Hint) {
	t.Helper()
	for _, z := range teachtest.Ladder(t) {
		for r := start(&z); z.ER == er && r.Board != r.Solution; {
			h := next(t, &r)
			if h.Technique == technique && h.Last().Placement == nil {
				return r, h
			}
			obey(t, &r, &h)
		}
	}
	t.Fatalf("no puzzle rated %v has a hint of %v", er, technique)
	return hint.Request{}, hint.Hint{}
}

func TestARequestThatIsNoGameIsRefused(t *testing.T) {
	z := teachtest.Parse(t, example)
	for name, spoil := range map[string]func(*hint.Request){
		"no solution":    func(r *hint.Request) { r.Solution = puzzle.Grid{} },
		"an erased clue": func(r *hint.Request) { r.Board[11] = 0 },
		"a changed clue": func(r *hint.Request) { r.Board[11] = 3 },
		"no digit":       func(r *hint.Request) { r.Board[0] = 10 },
	} {
		r := start(&z)
		spoil(&r)
		if h, err := hint.Next(t.Context(), r); err == nil {
			t.Errorf("%s gets the hint %+v", name, h)
		}
	}
}

// beyondTheCatalogue returns a game whose next hint is a forcing chain.
func beyondTheCatalogue(t *testing.T) hint.Request {
	e, err := hint.Invent(t.Context(), catalog.DynamicForcingChains, 1)
	if err != nil {
		t.Fatal(err)
	}
	z := teachtest.Parse(t, e.Puzzle.String())
	r := start(&z)
	r.Board = e.Board
	for c, digits := range e.Candidates[:grid.Cells] {
		for d := range (puzzle.Classic.Candidates(&e.Board, puzzle.Cell(c)) &^ digits).All() {
			r.Shown = append(r.Shown, hint.Candidate{Cell: puzzle.Cell(c), Digit: d})
		}
	}
	return r
}

func TestASpentBudgetRevealsADigit(t *testing.T) {
	r := beyondTheCatalogue(t)
	r.Budget = 1
	reveals := 0
	for r.Board != r.Solution {
		h := next(t, &r)
		if h.Kind == hint.Reveal {
			reveals++
			if !strings.Contains(h.Last().Text, "from the solution") || h.Levels[0].Placement != nil {
				t.Errorf("the reveal is %+v", h)
			}
		} else {
			audit(t, &r, &h)
		}
		obey(t, &r, &h)
	}
	if reveals < 1 || reveals > 2 {
		t.Errorf("%d digits were revealed; one or two should unlock the puzzle", reveals)
	}
}

func TestDeadlineAndCancellation(t *testing.T) {
	r := beyondTheCatalogue(t)
	late, cancel := context.WithDeadline(t.Context(), time.Unix(0, 0))
	defer cancel()
	for {
		h, err := hint.Next(late, r)
		if err != nil || h.Kind == hint.Solved || h.Technique.LastResort() {
			t.Fatalf("past the deadline: a %s hint of %v, and error %v", h.Kind, h.Technique, err)
		}
		if h.Kind == hint.Reveal {
			break
		}
		obey(t, &r, &h)
	}
	simple, want := stuck(t, 32, catalog.XWing)
	if h, err := hint.Next(late, simple); err != nil || !reflect.DeepEqual(h, want) {
		t.Errorf("past the deadline, an X-wing became %+v, with error %v", h, err)
	}
	stopped, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := hint.Next(stopped, r); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: error %v", err)
	}
}

func roundTrip[T any](t *testing.T, value T) {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	var back T
	if err := json.Unmarshal(text, &back); err != nil || !reflect.DeepEqual(back, value) {
		t.Errorf("%s comes back as %+v, with error %v", text, back, err)
	}
}

func TestValuesSurviveJSON(t *testing.T) {
	r, h := stuck(t, 66, catalog.Skyscraper)
	roundTrip(t, h)
	roundTrip(t, catalog.Map(catalog.All(), catalog.Technique.Lesson))
	e, err := hint.Practice(t.Context(), r.Puzzle, catalog.HiddenSingle)
	if err != nil {
		t.Fatal(err)
	}
	roundTrip(t, e)
	c := slices.Index(r.Board[:], 0)
	r.Board[c] = r.Solution[c]%9 + 1
	roundTrip(t, next(t, &r))
}

func ExampleNext() {
	z, _ := puzzle.Parse(example)
	solution, _ := solver.UniquePuzzle(context.Background(), z)
	h, _ := hint.Next(context.Background(), hint.Request{Puzzle: z, Solution: solution, Board: z.Givens})
	for _, level := range h.Levels {
		first, _, _ := strings.Cut(level.Text, ".")
		fmt.Printf("%d. %s.\n", level.Level, first)
	}
	// Output:
	// 1. Look at box 1.
	// 2. Hidden single.
	// 3. Box 1 still needs its 1.
	// 4. So r1c3 is 1.
}

// BenchmarkNext plays whole games by hints, and reports the time of one hint.
func BenchmarkNext(b *testing.B) {
	puzzles := sample(b, 1)
	for _, band := range rating.Bands() {
		b.Run(band.String(), func(b *testing.B) {
			hints := 0
			for b.Loop() {
				for _, z := range puzzles {
					for r := start(&z); z.ER.Band() == band && r.Board != r.Solution; hints++ {
						obey(b, &r, new(next(b, &r)))
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(hints), "µs/hint")
		})
	}
}

func TestHintsAloneFinishEveryKind(t *testing.T) {
	t.Parallel()
	last := map[puzzle.Kind]teachtest.Puzzle{}
	for _, z := range teachtest.Solo(t) {
		last[z.Kind()] = z
		if *thorough {
			finish(t, new(start(&z)), nil)
		}
	}
	for _, z := range last {
		finish(t, new(start(&z)), nil)
	}
}

func TestAMistakeNamesTheRuleThatItBreaks(t *testing.T) {
	all := teachtest.Solo(t)
	z := all[slices.IndexFunc(all, func(z teachtest.Puzzle) bool { return z.Kind().String() == "killer" })]
	cage := z.Rules.Cages()[slices.IndexFunc(z.Rules.Cages(), func(c puzzle.Cage) bool { return len(c.Cells) == 2 })]
	r := start(&z)
	first, second := cage.Cells[0], cage.Cells[1]
	r.Board[first] = z.Solution[first]
	r.Board[second] = slices.Collect((grid.AllDigits &^ z.Solution[first].Set() &^ z.Solution[second].Set()).All())[0]
	if h := next(t, &r); h.Kind != hint.Mistake || !strings.Contains(h.Last().Text, z.Rules.CageName(cage)) {
		t.Errorf("a wrong sum gets %+v", h)
	}
}
