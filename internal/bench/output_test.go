package bench

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

const (
	testPuzzle   = "..6.42.51..56.....91...5...79.8342.....29...........8..4.3.............26.7..1..4"
	testSolution = "876942351425613897913785426791834265568297143234156789142369578359478612687521934"
)

// In outputs, P is the puzzle, Z is it with zeros, S is its solution, and O is
// all zeros.
var expand = strings.NewReplacer(
	"<P>", testPuzzle, "<Z>", strings.ReplaceAll(testPuzzle, ".", "0"),
	"<S>", testSolution, "<O>", strings.Repeat("0", grid.Cells),
).Replace

var outputs = []struct {
	text    string
	answers int
	solved  bool
	claim   claimKind
}{
	{text: "<S>", answers: 1, solved: true},
	{text: "\uFEFF<S>\r\n\r\n", answers: 1, solved: true},
	{
		text:    "solving...\nThe answer is <S>. (0.2 ms)\n1 puzzles had no solution\nno solution: 0\n12\n",
		answers: 1, solved: true,
	},
	{text: "<P>,<S>", answers: 1, solved: true},
	{text: "<Z> <S> 17", answers: 1, solved: true},
	{text: "<S> <P>", answers: 1, solved: true},
	{text: "<P> 0.25 <S>", answers: 1, solved: true},
	{text: "<P>\n<S>\n", answers: 1, solved: true},
	{text: "1\n<P>,<S>\n", answers: 1, solved: true},
	{text: "<S> unique=false", answers: 1, solved: true},
	{text: "<P> 1 <S>", answers: 1, solved: true, claim: claimsOne},
	{text: "<P>:1:<S>", answers: 1, solved: true, claim: claimsOne},
	{text: "1 <S>", answers: 1, solved: true, claim: claimsOne},
	{text: "1\n", answers: 1, claim: claimsOne},
	{text: "<S> unique", answers: 1, solved: true, claim: claimsUnique},
	{text: "<S>\nThe solution to the puzzle is unique.", answers: 1, solved: true, claim: claimsUnique},
	{text: "<P>\t2\t", answers: 1, claim: claimsMany},
	{text: "<P> 2+", answers: 1, claim: claimsMany},
	{text: "<Z>:6670903752021072936960:", answers: 1, claim: claimsMany},
	{text: "2 <S>", answers: 1, solved: true, claim: claimsMany},
	{text: "MANY <S>", answers: 1, solved: true, claim: claimsMany},
	{text: "<S> (multiple solutions)", answers: 1, solved: true, claim: claimsMany},
	{text: "<S>\nThere are 872 solutions to the puzzle.", answers: 1, solved: true, claim: claimsMany},
	{text: "many guesses=4", answers: 1, claim: claimsMany},
	{text: "0", answers: 1, claim: claimsNone},
	{text: "<P> 0", answers: 1, claim: claimsNone},
	{text: "<P>: No solution (3 ms)", answers: 1, claim: claimsNone},
	{text: "<P>,<P>", answers: 1, claim: claimsNone},
	{text: "<P>,<O>", answers: 1, claim: claimsNone},
	{text: "Puzzle is not possible.", answers: 1, claim: claimsNone},
	{text: "Puzzle has no solution.\nThere are no solutions to the puzzle.", answers: 1, claim: claimsNone},
	{text: "123456789\n", answers: 1, claim: claimsMany},
	{text: "<P>"},
	{text: "<S>1"},
	{text: "<S><S>"},
	{text: ""},
}

func TestParseOutput(t *testing.T) {
	p, _ := puzzle.Parse(testPuzzle)
	for _, test := range outputs {
		answers := parseOutput([]byte(expand(test.text)), []puzzle.Puzzle{p}).answers
		if len(answers) != test.answers {
			t.Errorf("%q: %d answers, want %d", test.text, len(answers), test.answers)
			continue
		}
		for _, a := range answers {
			if solved := a.solves(p); solved != test.solved || a.kind != test.claim || a.stray {
				t.Errorf("%q: solved %v with claim %d, want %v with %d", test.text, solved, a.kind, test.solved, test.claim)
			}
		}
	}
}

// asRows lays out each row of a grid by a template of its three parts.
func asRows(cells, template string) string {
	return regexp.MustCompile(`(...)(...)(...)`).ReplaceAllString(cells, template)
}

func judgeText(text string, puzzles int) (verdict, []string) {
	p, _ := puzzle.Parse(testPuzzle)
	b := batch{puzzles: slices.Repeat([]puzzle.Puzzle{p}, puzzles), sources: slices.Repeat([]*source{{count: 1}}, puzzles)}
	v := judge(outcome{status: OK, transcript: parseOutput([]byte(text), b.puzzles)}, b, standard{mode: Unique})
	return v, v.excerpt(v.offending)
}

func TestGridsOfNineLines(t *testing.T) {
	compact := asRows(testSolution, "$0\n")
	commas := strings.Join(strings.Split(testSolution, ""), ", ")
	for name, text := range map[string]string{
		"compact":          compact,
		"with a gap":       asRows(testSolution, "$0\r\n") + "\r\n",
		"after the puzzle": "Puzzle 1:\n" + asRows(testPuzzle, "$0\n") + compact + "Time: 3 ms\n",
		"with borders":     asRows(testSolution, "+---+---+---+\n| $1 | $2 | $3 |\n"),
		"with corners":     ".---.---.---.\n" + asRows(testSolution, "│$1│$2│$3│\n") + "└───┴───┘\n",
		"as lists":         asRows(testSolution, " [$1 $2 $3],\n"),
		"as one list":      "[" + commas + "]\n",
	} {
		if v, shown := judgeText(text+text, 2); v.status != OK {
			t.Errorf("%s: %s: %q", name, v.reason, shown)
		}
	}
}

func TestAVerdictShowsWhatWasPrinted(t *testing.T) {
	compact := asRows(testSolution, "$0\n")
	for _, test := range []struct{ text, reason, shown string }{
		{text: "hello\n<S>\n 17 \nbye", reason: "many solutions", shown: "17"},
		{text: "<S>\nout of\x1bmemory\n\nsorry", reason: "answered 1 of 2", shown: "out of memory\nsorry"},
		{text: "<S>\n<S>\nand <S>", reason: "more answers", shown: "and <S>"},
		{text: compact + compact[:80] + "done", reason: "only 8 rows", shown: compact[:79]},
		{text: compact + "\n" + compact[:88] + "3\n", reason: "changes the given", shown: compact[:88] + "3"},
		{text: strings.Repeat("y\n", 99), reason: "answered 0 of 2", shown: strings.Repeat("y\n", 14) + "..."},
	} {
		v, shown := judgeText(expand(test.text), 2)
		if !strings.Contains(v.reason, test.reason) || strings.Join(shown, "\n") != expand(test.shown) {
			t.Errorf("%q: %s: %q", test.text, v.reason, shown)
		}
	}
}

func TestAnswersOutOfOrderAreWrong(t *testing.T) {
	set := smallSet(t, "many", "many-solutions")
	b, err := set.batch(t.Context(), rand.New(rand.NewPCG(1, 0)), 2, Unique)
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
	f.Add(asRows(testSolution, "$1 $2 $3\n"))
	notDigits := regexp.MustCompile(`\D`)
	p, _ := puzzle.Parse(testPuzzle)
	b := batch{puzzles: []puzzle.Puzzle{p}, sources: []*source{{count: 1}}}
	f.Fuzz(func(t *testing.T, text string) {
		v := judge(outcome{status: OK, transcript: parseOutput([]byte(text), b.puzzles)}, b, standard{mode: Unique})
		if v.status == OK && !strings.Contains(notDigits.ReplaceAllString(text, ""), testSolution) {
			t.Errorf("%q passed", text)
		}
		if lines := v.excerpt(v.offending); strings.ContainsAny(strings.Join(lines, ""), "\n\x1b") {
			t.Errorf("%q is shown as %q", text, lines)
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
