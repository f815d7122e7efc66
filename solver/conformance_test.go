package solver

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/ninefold/internal/engine/lanes"
	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/solver/grid"
)

const (
	aPuzzle   = "..6.42.51..56.....91...5...79.8342.....29...........8..4.3.............26.7..1..4"
	aFullGrid = "652483917978162435314975628825736149791824563436519872269348751547291386183657294"
)

// sets are the public benchmark sets, and each one's count at a limit of 2.
var sets = []struct {
	name  string
	count int
}{
	{"kaggle", 1}, {"minimal", 1}, {"17-clue", 1}, {"top1465", 1},
	{"hardest-11plus", 1}, {"hardest-1106", 1}, {"many-solutions", 2},
}

// A contender is an engine, and how many puzzles of each set it has time for.
type contender struct {
	name   string
	solver *Solver
	sample int
}

// contenders returns every engine, and every kernel of the vector engine.
func contenders(t testing.TB) []contender {
	all := []contender{
		{"backtracking", mustNew(t, Backtracking), 3},
		{"dancing-links", mustNew(t, DancingLinks), 100},
		{"portable", mustNew(t, Portable), 2000},
	}
	for _, kernel := range lanes.Kernels()[1:] {
		all = append(all, contender{kernel.String(), &Solver{engine: newLaneEngine(kernel)}, 50000})
	}
	return all
}

func mustNew(t testing.TB, engine Engine) *Solver {
	t.Helper()
	s, err := New(engine)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func parse(t testing.TB, text string) grid.Grid {
	t.Helper()
	g, err := grid.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func readSet(t testing.TB, name string) (puzzles []grid.Grid) {
	for _, line := range testenv.Lines(t, testenv.Shared(t, "solver/"+name+".txt")) {
		puzzles = append(puzzles, parse(t, line))
	}
	return puzzles
}

// expect checks that each puzzle gets count, and a true solution if it has one.
func expect(t *testing.T, s *Solver, limit, count int, puzzles ...grid.Grid) {
	t.Helper()
	results := make([]Result, len(puzzles))
	results[0] = Result{Count: 7, Solution: grid.Grid{1}} // left over from an earlier batch
	if err := s.Solve(t.Context(), puzzles, limit, results); err != nil {
		t.Fatal(err)
	}
	for i, result := range results {
		if result.Count != count {
			t.Fatalf("%v: count %d at limit %d, want %d", puzzles[i], result.Count, limit, count)
		}
		if count > 0 && !result.Solution.Solves(puzzles[i]) || count == 0 && result.Solution != (grid.Grid{}) {
			t.Fatalf("%v: wrong solution %v", puzzles[i], result.Solution)
		}
	}
}

func TestConformance(t *testing.T) {
	blank := strings.Repeat(".", grid.Cells)
	cases := []struct {
		name, puzzle string
		limit, count int
	}{
		{"proper", aPuzzle, 2, 1},
		{"first solution", aPuzzle, 1, 1},
		{"empty grid", blank, 2, 2},
		{"empty grid to a high limit", blank, 1000, 1000},
		{"full grid", aFullGrid, 2, 1},
		{"full grid with two cells swapped", "56" + aFullGrid[2:], 2, 0},
		{"clash in a row", "1.......1" + blank[9:], 2, 0},
		{"clash in a column", "1" + blank[:71] + "1........", 2, 0},
		{"clash in a box", "1.........1" + blank[11:], 2, 0},
		{"a cell with no candidate", "12345678.........9" + blank[18:], 2, 0},
		{"a wrong clue that clashes with nothing", "3" + aPuzzle[1:], 2, 0},
	}
	for _, c := range contenders(t) {
		t.Run(c.name, func(t *testing.T) {
			for _, test := range cases {
				t.Run(test.name, func(t *testing.T) { expect(t, c.solver, test.limit, test.count, parse(t, test.puzzle)) })
			}
			t.Run("values that are no digit", func(t *testing.T) { expect(t, c.solver, 2, 0, grid.Grid{10}, grid.Grid{80: 255}) })
			t.Run("counts", func(t *testing.T) {
				for _, line := range testenv.Lines(t, testenv.Shared(t, "solver/counts.txt")) {
					fields := strings.Split(line, ":")
					count, _ := strconv.Atoi(fields[1])
					expect(t, c.solver, 100000, count, parse(t, fields[0]))
				}
			})
			t.Run("awkward", func(t *testing.T) {
				for _, line := range testenv.Lines(t, testenv.Shared(t, "solver/awkward.tsv"))[1:] {
					fields := strings.Split(line, "\t")
					count, _ := strconv.Atoi(fields[1])
					puzzle := []grid.Grid{parse(t, fields[0])}
					// Some of these keep plain backtracking busy for longer than anyone
					// will wait. There it must give way when told to, and claim nothing.
					ctx := &testenv.Fuse{Context: t.Context(), Left: 5000}
					if c.name == "backtracking" && c.solver.Solve(ctx, puzzle, 2, make([]Result, 1)) != nil {
						t.Logf("stopped on %v", puzzle[0])
						continue
					}
					expect(t, c.solver, 2, count, puzzle...)
				}
			})
			for _, set := range sets {
				t.Run(set.name, func(t *testing.T) {
					puzzles := readSet(t, set.name)
					puzzles = puzzles[:min(c.sample, len(puzzles))]
					if c.name == "backtracking" { // sets in minlex form put their blanks first, its worst case
						for i := range puzzles {
							slices.Reverse(puzzles[i][:])
						}
					}
					expect(t, c.solver, 2, set.count, puzzles...)
				})
			}
		})
	}
}

// Dancing links shares no code with the lane engines, so it is their referee.
func TestEnginesAgreeOnRandomGrids(t *testing.T) {
	const limit = 20
	random := rand.New(rand.NewPCG(3, 4))
	puzzles := make([]grid.Grid, 3000)
	for i := range puzzles {
		puzzles[i] = parse(t, aFullGrid).Shuffled(random)
		for _, cell := range random.Perm(grid.Cells)[:35+random.IntN(22)] {
			puzzles[i][cell] = 0
		}
		if cell := grid.Cell(random.IntN(grid.Cells)); i%2 == 0 {
			for digit := range puzzles[i].Candidates(cell).All() {
				puzzles[i][cell] = digit
			}
		}
	}
	want := make([]Result, len(puzzles))
	if err := mustNew(t, DancingLinks).Solve(t.Context(), puzzles, limit, want); err != nil {
		t.Fatal(err)
	}
	byCount := map[int][]grid.Grid{}
	for i, result := range want {
		byCount[result.Count] = append(byCount[result.Count], puzzles[i])
	}
	for _, count := range []int{0, 1, 2, limit} {
		if len(byCount[count]) < 50 {
			t.Fatalf("only %d grids have %d solutions", len(byCount[count]), count)
		}
	}
	for _, c := range contenders(t) {
		t.Run(c.name, func(t *testing.T) {
			for count, puzzles := range byCount {
				expect(t, c.solver, limit, count, puzzles[:min(c.sample, len(puzzles))]...)
			}
		})
	}
}

func TestEveryEngineCanBeStopped(t *testing.T) {
	for _, c := range contenders(t) {
		t.Run(c.name, func(t *testing.T) {
			err := c.solver.Solve(&testenv.Fuse{Context: t.Context(), Left: 2}, make([]grid.Grid, 1), 1<<30, make([]Result, 1))
			if !errors.Is(err, context.Canceled) {
				t.Fatalf("got %v, want the context's error", err)
			}
			expect(t, c.solver, 2, 1, parse(t, aPuzzle))
		})
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, set := range sets {
		for _, c := range contenders(b)[2:] {
			b.Run(set.name+"/"+c.name, func(b *testing.B) {
				puzzles := readSet(b, set.name)
				random := rand.New(rand.NewPCG(5, 6))
				batch, results := make([]grid.Grid, 2048), make([]Result, 2048)
				for i := range batch {
					batch[i] = puzzles[random.IntN(len(puzzles))].Shuffled(random)
				}
				for b.Loop() {
					if err := c.solver.Solve(b.Context(), batch, 2, results); err != nil {
						b.Fatal(err)
					}
				}
				guesses := 0
				for _, result := range results {
					guesses += result.Guesses
				}
				b.ReportMetric(float64(b.N*len(batch))/b.Elapsed().Seconds(), "puzzles/s")
				b.ReportMetric(float64(guesses)/float64(len(batch)), "guesses/puzzle")
			})
		}
	}
}
