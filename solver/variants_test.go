package solver_test

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/puzzle"
)

const soloPuzzles = "puzzle/testdata/solo.tsv"

func parsePuzzle(t testing.TB, text string) puzzle.Puzzle {
	t.Helper()
	p, err := puzzle.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func fastest() *solver.Solver {
	s, _ := solver.New(solver.Fastest)
	return s
}

// checkTable takes a table whose columns 3 and 4 are a puzzle and its solution. It
// puts a classic puzzle among them, since a batch may mix kinds.
func checkTable(t *testing.T, path string) {
	rows := slices.Insert(testenv.Lines(t, path)[1:], 5,
		"\t\t\t..6.42.51..56.....91...5...79.8342.....29...........8..4.3.............26.7..1..4\t")
	var puzzles []puzzle.Puzzle
	for _, row := range rows {
		puzzles = append(puzzles, parsePuzzle(t, strings.Split(row, "\t")[3]))
	}
	outcomes := make([]solver.Outcome, len(puzzles))
	if err := fastest().SolvePuzzles(t.Context(), puzzles, 2, outcomes); err != nil {
		t.Fatal(err)
	}
	for i, o := range outcomes {
		p, want := puzzles[i], strings.Split(rows[i], "\t")[4]
		if err := o.Err(p); err != nil || !p.SolvedBy(&o.Solution) || want != "" && p.Rules.Format(&o.Solution) != want {
			t.Errorf("%s: got %s, %v", p, p.Rules.Format(&o.Solution), err)
		}
	}
}

func TestPuzzlesOfSolo(t *testing.T) { checkTable(t, soloPuzzles) }

func TestPublishedPuzzles(t *testing.T) { checkTable(t, testenv.Shared(t, "variants/published.tsv")) }

// countPlainly tries each candidate of the cell that has fewest, and knows only Rules.Check.
func countPlainly(r *puzzle.Rules, g *puzzle.Grid, marks []puzzle.DigitSet) (count int) {
	if r.Check(g) != nil {
		return 0
	}
	c, digits := -1, puzzle.DigitSet(0)
	for _, blank := range r.Cells() {
		if g[blank] != 0 {
			continue
		}
		if free := marks[blank] & r.Candidates(g, blank); c < 0 || free.Len() < digits.Len() {
			c, digits = int(blank), free
		}
	}
	if c < 0 {
		return 1
	}
	for d := range digits.All() {
		g[c] = d
		count += countPlainly(r, g, marks)
	}
	g[c] = 0
	return count
}

// loosened returns a puzzle with some of a solution's digits, some marks, and
// cages of any cells: some overlap, some have no sum, and a few have a wrong one.
func loosened(p puzzle.Puzzle, solution *puzzle.Grid, random *rand.Rand) (puzzle.Puzzle, []puzzle.DigitSet, error) {
	layout, size := p.Rules.Layout(), len(p.Rules.Cells())
	layout.Cages = slices.DeleteFunc(slices.Clone(layout.Cages), func(puzzle.Cage) bool { return random.IntN(6) == 0 })
	for range max(0, random.IntN(3*layout.Side)-layout.Side) {
		var cage puzzle.Cage
		var digits puzzle.DigitSet
		start := random.IntN(size)
		for range 1 + random.IntN(layout.Side) {
			c := (start + random.IntN(3) + layout.Side*random.IntN(3)) % size
			if d := solution[c]; !digits.Has(d) {
				cage.Cells, cage.Sum, digits = append(cage.Cells, puzzle.Cell(c)), cage.Sum+int(d), digits|d.Set()
			}
		}
		if n := random.IntN(60); n < 6 {
			cage.Sum = 0
		} else if n == 6 {
			cage.Sum++
		}
		layout.Cages = append(layout.Cages, cage)
	}
	p.Givens = *solution
	marks := make([]puzzle.DigitSet, size)
	for _, c := range random.Perm(size)[:min(size, 6*layout.Side-8)] {
		p.Givens[c], marks[c] = 0, puzzle.DigitSet(random.Uint32()|random.Uint32()|random.Uint32())|solution[c].Set()
	}
	var err error
	p.Rules, err = puzzle.New(layout)
	return p, marks, err
}

func TestCountsAgreeWithPlainSearch(t *testing.T) {
	s, random := fastest(), rand.New(rand.NewPCG(1, 2))
	var tally [3]int // of puzzles with no solution, one and several
	for _, row := range testenv.Lines(t, soloPuzzles)[1:] {
		fields := strings.Split(row, "\t")
		whole := parsePuzzle(t, fields[3])
		solution, _ := whole.Rules.ParseGrid(fields[4])
		for range 1 + 60/whole.Rules.Side()/whole.Rules.Side() {
			p, marks, err := loosened(whole, &solution, random)
			if err != nil {
				continue // a wrong sum is out of reach
			}
			want := countPlainly(p.Rules, &p.Givens, marks)
			tally[min(want, 2)]++
			if got, err := s.SolvePuzzle(t.Context(), p, marks, math.MaxInt); err != nil || got.Count != want {
				t.Fatalf("%s with marks %x: got %d, %v, want %d", p, marks, got.Count, err, want)
			}
		}
	}
	if slices.Min(tally[:]) < 30 {
		t.Errorf("too few of some sort among %v", tally)
	}
}

func TestAllSolutionsOfEmptyGrids(t *testing.T) {
	for text, want := range map[string]int{
		".Shape~4x4": 288, ".Shape~4x4.Diagonal~1.Diagonal~-1": 48, ".Shape~4x4.AntiKnight": 24,
		".Shape~6x6.Diagonal~1.Diagonal~-1": 8640,
	} {
		p, seen := parsePuzzle(t, text), map[puzzle.Grid]bool{}
		for solution, err := range fastest().PuzzleSolutions(t.Context(), p, nil) {
			if err != nil || seen[solution] || !p.SolvedBy(&solution) {
				t.Fatalf("%s: got %s, %v", text, p.Rules.Format(&solution), err)
			}
			seen[solution] = true
		}
		if len(seen) != want {
			t.Errorf("%s has %d solutions, want %d", text, len(seen), want)
		}
	}
}

func TestSearchesEnd(t *testing.T) {
	empty, s := parsePuzzle(t, ".Shape~16x16"), fastest()
	s.Budget = 1000
	o, err := s.SolvePuzzle(t.Context(), empty, nil, math.MaxInt)
	if !errors.Is(err, solver.ErrBudget) || !o.GaveUp || o.Guesses != s.Budget {
		t.Errorf("got %v after %d guesses", err, o.Guesses)
	}
	s.Budget = 5
	for _, err := range s.PuzzleSolutions(t.Context(), empty, nil) {
		if !errors.Is(err, solver.ErrBudget) {
			t.Errorf("a list on a budget gave %v", err)
		}
	}
	s.Budget = math.MaxInt
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for _, err = range s.PuzzleSolutions(ctx, empty, nil) {
		cancel()
	}
	if !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled list ended with %v", err)
	}
}

func TestImproperVariants(t *testing.T) {
	for text, want := range map[string]string{
		".Shape~6x6":                         "more than one solution",
		".Shape~6x6.~R1C1_1~R1C6_1":          "no solution: digit 1 twice in row 1",
		".Cage~5~R1C1~R1C2.~R1C1_1~R1C2_2":   "no solution: the digits in the 5 cage at r1c1 add up to 3",
		".Cage~3~R1C1~R1C2.Cage~4~R1C3~R1C4": "no solution",
	} {
		_, err := solver.UniquePuzzle(t.Context(), parsePuzzle(t, text))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

// An early guess in these regions can be wrong, and take very long to show it.
func TestAnEmptyJigsawOf16x16IsFilled(t *testing.T) {
	p := parsePuzzle(t, ".Shape~16x16.NoBoxes.Jigsaw~"+
		"0111111122233333011111012222333301001100442233330000000042222335"+
		"6666774444222535666677444445555566668777774455556668877799445aaa"+
		"6bbb888779555aaabbbb888779999aaabbbbc888899999aabcccc889999ddaaa"+
		"bbccc8ddddddaaeebbcccdddfddeeeeeccccffffffdeeeeecfffffffffddeeee")
	o, err := fastest().SolvePuzzle(t.Context(), p, nil, 2)
	if err != nil || o.Count != 2 || !p.SolvedBy(&o.Solution) {
		t.Errorf("got %d solutions after %d guesses: %v", o.Count, o.Guesses, err)
	}
}

// BenchmarkVariants proves the published sets unique, turned and relabelled.
func BenchmarkVariants(b *testing.B) {
	sets, random := map[string][]puzzle.Puzzle{}, rand.New(rand.NewPCG(1, 2))
	for _, row := range testenv.Lines(b, testenv.Shared(b, "variants/published.tsv"))[1:] {
		fields := strings.Split(row, "\t")
		for range 4 {
			p, _ := parsePuzzle(b, fields[3]).Shuffled(puzzle.Grid{}, random)
			name := cmp.Or(fields[1], fields[0])
			sets[name] = append(sets[name], p)
		}
	}
	for _, name := range []string{"tarek", "16x16", "diagonal", "jigsaw"} {
		b.Run(name, func(b *testing.B) {
			s, outcomes, guesses := fastest(), make([]solver.Outcome, len(sets[name])), 0
			for b.Loop() {
				if err := s.SolvePuzzles(b.Context(), sets[name], 2, outcomes); err != nil {
					b.Fatal(err)
				}
			}
			for _, o := range outcomes {
				guesses += o.Guesses
			}
			b.ReportMetric(float64(b.N*len(outcomes))/b.Elapsed().Seconds(), "puzzles/s")
			b.ReportMetric(float64(guesses)/float64(len(outcomes)), "guesses/puzzle")
		})
	}
}
