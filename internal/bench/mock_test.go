package bench

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

// The test binary doubles as every external solver: "TEST --mock NAME [ARG...]".
const mockFlag = "--mock"

func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == mockFlag {
		os.Exit(beMock(os.Args[2], os.Args[3:]))
	}
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0") // or under -race each mock would wait a second
	os.Exit(m.Run())
}

// markedClues is the number of clues of the one puzzle in markedSet that trips
// some mocks. No shuffle changes it.
const markedClues = 50

// A question is one puzzle as a mock sees it.
type question struct {
	index  int
	puzzle grid.Grid
	solver.Result
}

func (q question) marked() bool { return q.puzzle.Clues() == markedClues }

func (q question) first() string {
	if q.Count == 0 {
		return "none"
	}
	return q.Solution.String()
}

func (q question) counted() string {
	if q.Count == 1 {
		return fmt.Sprintf("%v 1 %v", q.puzzle, q.Solution)
	}
	return fmt.Sprintf("%v %d", q.puzzle, q.Count)
}

func when(trip func(q question) string) func(question) string {
	return func(q question) string {
		if q.marked() {
			return trip(q)
		}
		return q.first()
	}
}

var mocks = map[string]func(q question) string{
	"first":     question.first,
	"yawns":     question.first,
	"files":     question.first,
	"counting":  question.counted,
	"complains": question.counted,
	"counts":    func(q question) string { return fmt.Sprint(q.Count) },
	"numbered":  func(q question) string { return fmt.Sprint(q.index+1, " ", q.Solution) },
	"slow": func(q question) string {
		time.Sleep(2 * time.Millisecond)
		return q.first()
	},

	"echo":        func(q question) string { return q.puzzle.String() },
	"echo-zeros":  func(q question) string { return strings.ReplaceAll(q.puzzle.String(), ".", "0") },
	"always-none": func(question) string { return "none" },
	"always-many": func(question) string { return "many" },
	"always-one":  func(q question) string { return fmt.Sprintf("%v 1 %v", q.puzzle, q.Solution) },
	"says-unique": func(q question) string { return q.first() + " unique" },
	"twice":       func(q question) string { return q.first() + "\n" + q.first() },
	"fails":       question.first,
	"skips":       when(func(question) string { return "" }),
	"gives-up":    when(func(q question) string { return q.first()[:80] + "0" }),
	"relabels": when(func(q question) string {
		return strings.NewReplacer("1", "2", "2", "1").Replace(q.first())
	}),
	"stops-at-two": func(q question) string { return fmt.Sprint(min(q.Count, 2)) },
	"crashes":      when(func(question) string { panic("index out of range") }),
	"hangs": when(func(question) string {
		time.Sleep(time.Minute)
		return ""
	}),
}

func beMock(name string, args []string) int {
	in, out := os.Stdin, os.Stdout
	switch name {
	case "serve":
		if Serve(context.Background(), solver.Engine(args[0]), Mode(args[1]), in, out) != nil {
			return 3
		}
		return 0
	case "variant":
		beVariantMock(args[0])
		return 0
	case "floods":
		for line := strings.Repeat("y\n", 1<<16); ; {
			fmt.Print(line)
		}
	case "forks": // It starts a child that keeps touching a file, and stays or leaves.
		_ = exec.Command(os.Args[0], mockFlag, "ticks", args[0]).Start()
		for _, err := os.Stat(args[0]); err != nil || args[1] == "stays"; _, err = os.Stat(args[0]) {
			time.Sleep(10 * time.Millisecond)
		}
		return 0
	case "ticks":
		for range 3000 {
			_ = os.WriteFile(args[0], nil, 0o600)
			time.Sleep(10 * time.Millisecond)
		}
		return 0
	case "yawns": // It is slow to start, and logs each start.
		log, _ := os.OpenFile(args[0], os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
		fmt.Fprintln(log)
		time.Sleep(slowStart)
	case "files":
		in, _ = os.Open(args[0])
		out, _ = os.Create(strings.TrimPrefix(args[1], "--out="))
		fmt.Println("1") // Only the file counts.
	}
	return answerAll(name, in, out)
}

func answerAll(name string, in, out *os.File) (status int) {
	s, _ := solver.New(solver.Fastest)
	buffered, results := bufio.NewWriterSize(out, 1<<20), make([]solver.Result, 1)
	for i, lines := 0, bufio.NewScanner(in); lines.Scan(); i++ {
		puzzle, _ := grid.Parse(lines.Text())
		_ = s.Solve(context.Background(), []grid.Grid{puzzle}, 100, results)
		fmt.Fprintln(buffered, mocks[name](question{index: i, puzzle: puzzle, Result: results[0]}))
		if name == "fails" || name == "complains" && results[0].Count != 1 {
			status = 1
		}
	}
	_ = buffered.Flush() // Not deferred: a crash loses what is buffered.
	return status
}

func mock(t *testing.T, name string, args ...string) *Solver {
	t.Helper()
	s, err := External(fmt.Sprintf("%s='%s' %s %s %s", name, os.Args[0], mockFlag, name, strings.Join(args, " ")))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// smallSet returns the first puzzles of a built-in set.
func smallSet(t *testing.T, name, builtin string) *Set {
	t.Helper()
	set, err := BuiltinSet(builtin)
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range set.puzzles {
		p.origin = name + ":"
	}
	return &Set{Name: name, puzzles: set.puzzles[:12]}
}

// markedSet is unique puzzles, of which the seventh is marked.
func markedSet(t *testing.T) *Set {
	t.Helper()
	set := smallSet(t, "marked", "easy")
	g := set.puzzles[6].puzzle.Givens.Classic()
	solution, err := solver.Unique(*g)
	if err != nil {
		t.Fatal(err)
	}
	for c := 0; g.Clues() < markedClues; c++ {
		g[c] = solution[c]
	}
	return set
}

// run holds a small benchmark, with room for a busy machine.
func run(t *testing.T, config Config, set *Set, solvers ...*Solver) *Results {
	t.Helper()
	config.Sets, config.Solvers = []*Set{set}, solvers
	config.Size, config.Rounds, config.CPU = max(config.Size, 12), MinRounds, AllCPUs
	if config.Timeout == 0 {
		config.Timeout = time.Minute
	}
	results, err := Run(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	return results
}
