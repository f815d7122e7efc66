package bench

import (
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/solver/grid"
)

const (
	testPuzzle   = "..6.42.51..56.....91...5...79.8342.....29...........8..4.3.............26.7..1..4"
	testSolution = "876942351425613897913785426791834265568297143234156789142369578359478612687521934"
)

// In outputs, P is the puzzle, Z is it with zeros, S is its solution, and O is
// all zeros.
var expand = strings.NewReplacer(
	"<P>", testPuzzle, "<Z>", strings.ReplaceAll(testPuzzle, ".", "0"), "<S>", testSolution, "<O>", strings.Repeat("0", grid.Cells),
).Replace

var outputs = []struct {
	text    string
	answers int
	solved  bool
	claim   claim
}{
	{"<S>", 1, true, claimsNothing},
	{"\uFEFF<S>\r\n\r\n", 1, true, claimsNothing},
	{"solving...\nThe answer is <S>. (0.2 ms)\n1 puzzles had no solution\nno solution: 0\n12\n", 1, true, claimsNothing},
	{"<P>,<S>", 1, true, claimsNothing},
	{"<Z> <S> 17", 1, true, claimsNothing},
	{"<S> <P>", 1, true, claimsNothing},
	{"<P> 0.25 <S>", 1, true, claimsNothing},
	{"<P>\n<S>\n", 1, true, claimsNothing},
	{"1\n<P>,<S>\n", 1, true, claimsNothing},
	{"<S> unique=false", 1, true, claimsNothing},
	{"<P> 1 <S>", 1, true, claimsOne},
	{"<P>:1:<S>", 1, true, claimsOne},
	{"1 <S>", 1, true, claimsOne},
	{"1\n", 1, false, claimsOne},
	{"<S> unique", 1, true, claimsUnique},
	{"<S>\nThe solution to the puzzle is unique.", 1, true, claimsUnique},
	{"<P>\t2\t", 1, false, claimsMany},
	{"<P> 2+", 1, false, claimsMany},
	{"<Z>:6670903752021072936960:", 1, false, claimsMany},
	{"2 <S>", 1, true, claimsMany},
	{"MANY <S>", 1, true, claimsMany},
	{"<S> (multiple solutions)", 1, true, claimsMany},
	{"<S>\nThere are 872 solutions to the puzzle.", 1, true, claimsMany},
	{"many guesses=4", 1, false, claimsMany},
	{"0", 1, false, claimsNone},
	{"<P> 0", 1, false, claimsNone},
	{"<P>: No solution (3 ms)", 1, false, claimsNone},
	{"<P>,<P>", 1, false, claimsNone},
	{"<P>,<O>", 1, false, claimsNone},
	{"Puzzle is not possible.", 1, false, claimsNone},
	{"Puzzle has no solution.\nThere are no solutions to the puzzle.", 1, false, claimsNone},
	{"<P>", 0, false, claimsNothing},
	{"<S>1", 0, false, claimsNothing},
	{"<S><S>", 0, false, claimsNothing},
	{"", 0, false, claimsNothing},
}

func TestParseOutput(t *testing.T) {
	puzzle, _ := grid.Parse(testPuzzle)
	for _, test := range outputs {
		answers := parseOutput([]byte(expand(test.text)), []grid.Grid{puzzle}).answers
		if len(answers) != test.answers {
			t.Errorf("%q: %d answers, want %d", test.text, len(answers), test.answers)
			continue
		}
		for _, a := range answers {
			if solved := a.hasGrid && a.grid.Solves(puzzle); solved != test.solved || a.claim != test.claim || a.stray {
				t.Errorf("%q: solved %v with claim %d, want %v with %d", test.text, solved, a.claim, test.solved, test.claim)
			}
		}
	}
}

func TestAnswersOutOfOrderAreWrong(t *testing.T) {
	set := smallSet(t, "many", ambiguous)
	b, err := set.batch(t.Context(), 1, firstRound, 2)
	if err != nil {
		t.Fatal(err)
	}
	text := b.puzzles[1].String() + " 2\n" + b.puzzles[0].String() + " 2\n"
	v := judge(outcome{status: OK, transcript: parseOutput([]byte(text), b.puzzles)}, b, standard{mode: Unique})
	if v.status != Wrong || v.at != 0 || !strings.Contains(v.reason, "out of order") {
		t.Errorf("got %s at %d: %s", v.status, v.at, v.reason)
	}
}

// Whatever a program prints, it passes only if the solution is in there.
func FuzzParseOutput(f *testing.F) {
	for _, test := range outputs {
		f.Add(expand(test.text))
	}
	puzzle, _ := grid.Parse(testPuzzle)
	b := batch{puzzles: []grid.Grid{puzzle}, counts: []int8{1}}
	f.Fuzz(func(t *testing.T, text string) {
		v := judge(outcome{status: OK, transcript: parseOutput([]byte(text), b.puzzles)}, b, standard{mode: Unique})
		if v.status == OK && !strings.Contains(text, testSolution) {
			t.Errorf("%q passed", text)
		}
	})
}

func TestSplitCommand(t *testing.T) {
	for command, want := range map[string][]string{
		"  a  -b\tc,d ":          {"a", "-b", "c,d"},
		`'my solver' "a 'b'" ''`: {"my solver", "a 'b'", ""},
		`a\ b --x="1 \"2\""`:     {"a b", `--x=1 "2"`},
		`C:\bin\s.exe $HOME *`:   {`C:\bin\s.exe`, "$HOME", "*"},
		`sh -c 'a | b' '>'`:      {"sh", "-c", "a | b", ">"},
		"":                       nil,
		"'' a":                   nil,
		"a 'b":                   nil,
		"a | b":                  nil,
		"a <{in}":                nil,
		"a 2>/dev/null":          nil,
	} {
		if got, err := splitCommand(command); !slices.Equal(got, want) || (err == nil) != (want != nil) {
			t.Errorf("%q: got %q, %v", command, got, err)
		}
	}
}

func FuzzSplitCommand(f *testing.F) {
	f.Add(`a\ b "c" 'd`)
	f.Fuzz(func(t *testing.T, command string) {
		if words, err := splitCommand(command); err == nil && words[0] == "" {
			t.Errorf("%q has no program", command)
		}
	})
}
