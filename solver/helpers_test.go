package solver

import (
	"math"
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

// A set is a file of puzzles of one kind.
type set struct {
	name    string // of the project's own file, in testdata
	outside string // of the public collection of that kind
	count   int    // of each puzzle, at a limit of 2
}

var sets = []set{
	{name: "easy", outside: "kaggle", count: 1},
	{name: "minimal", outside: "minimal", count: 1},
	{name: "few-clues", outside: "17-clue", count: 1},
	{name: "hard", outside: "top1465", count: 1},
	{name: "harder", outside: "hardest-11plus", count: 1},
	{name: "hardest", outside: "hardest-1106", count: 1},
	{name: "many-solutions", outside: "many-solutions", count: 2},
}

// A contender is an engine, and how many puzzles of each set it has time for.
type contender struct {
	name   string
	solver *Solver
	sample int
	most   int // the highest count that it has time for
}

// contenders returns every engine, and every kernel of the vector engine.
func contenders(t testing.TB) []contender {
	all := []contender{
		{name: "backtracking", solver: mustNew(t, Backtracking), sample: 3, most: 1000},
		{name: "dancing-links", solver: mustNew(t, DancingLinks), sample: 100, most: 30_000},
		{name: "portable", solver: mustNew(t, Portable), sample: 2000, most: math.MaxInt},
	}
	for _, kernel := range lanes.Kernels()[1:] {
		all = append(all, contender{name: kernel.String(), solver: onKernel(kernel), sample: 50_000, most: math.MaxInt})
	}
	return all
}

func onKernel(kernel lanes.Kernel) *Solver { return &Solver{engine: newLaneEngine(kernel)} }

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

func readPuzzles(t testing.TB, path string) (puzzles []grid.Grid) {
	for _, line := range testenv.Lines(t, path) {
		puzzles = append(puzzles, parse(t, line))
	}
	return puzzles
}

func ownSet(t testing.TB, name string) []grid.Grid { return readPuzzles(t, "testdata/"+name+".txt") }

func outsideSet(t testing.TB, name string) []grid.Grid {
	return readPuzzles(t, testenv.Shared(t, "solver/"+name+".txt"))
}

type counted struct {
	puzzle grid.Grid
	count  int
}

// readCounts reads lines that start with a puzzle and its count, after any header.
func readCounts(t testing.TB, path string) (rows []counted) {
	for _, line := range testenv.Lines(t, path) {
		fields := strings.FieldsFunc(line, func(r rune) bool { return r == ':' || r == '\t' })
		if fields[0] == "puzzle" {
			continue
		}
		count, err := strconv.Atoi(fields[1])
		if err != nil {
			t.Fatal(err)
		}
		rows = append(rows, counted{puzzle: parse(t, fields[0]), count: count})
	}
	return rows
}

func solveAll(t testing.TB, s *Solver, limit int, puzzles ...grid.Grid) []Result {
	t.Helper()
	results := make([]Result, len(puzzles))
	results[0] = Result{Count: 7, Solution: grid.Grid{1}, Guesses: 9} // left over from an earlier batch
	if err := s.Solve(t.Context(), puzzles, limit, results); err != nil {
		t.Fatal(err)
	}
	return results
}

// expect checks that each puzzle gets count, and a true solution if it has one.
func expect(t *testing.T, s *Solver, limit, count int, puzzles ...grid.Grid) {
	t.Helper()
	for i, result := range solveAll(t, s, limit, puzzles...) {
		if result.Count != count {
			t.Fatalf("%v: count %d at limit %d, want %d", puzzles[i], result.Count, limit, count)
		}
		if count > 0 && !result.Solution.Solves(puzzles[i]) || count == 0 && result.Solution != (grid.Grid{}) {
			t.Fatalf("%v: wrong solution %v", puzzles[i], result.Solution)
		}
	}
}
