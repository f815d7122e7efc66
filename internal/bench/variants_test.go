package bench

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/puzzle"
)

// beVariantMock answers in one of some ways, the last two of them wrong.
func beVariantMock(way string) {
	s, _ := solver.New(solver.Fastest)
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		p, _ := puzzle.Parse(lines.Text())
		if way == "drops-rules" {
			p.Rules = puzzle.Plain(p.Rules.Side())
		}
		o, _ := s.SolvePuzzle(context.Background(), p, nil, 2)
		if solution := strings.ToLower(p.Rules.Format(&o.Solution)); way == "echoes" {
			fmt.Printf("%s,%d,%s\n", lines.Text(), o.Count, solution)
		} else {
			fmt.Println(solution)
		}
	}
}

// variantSet returns two puzzles of each kind.
func variantSet(t *testing.T, kinds ...string) *Set {
	t.Helper()
	set, taken := &Set{Name: "variants"}, map[string]int{}
	for _, row := range testenv.Lines(t, filepath.Join(testenv.Root(t), "solver/puzzle/testdata/solo.tsv"))[1:] {
		for field := range strings.SplitSeq(row, "\t") {
			p, err := puzzle.Parse(field)
			if err != nil || p.CheckNotFull() != nil {
				continue
			}
			if kind := p.Kind().String(); slices.Contains(kinds, kind) && taken[kind] < 2 {
				taken[kind]++
				set.puzzles = append(set.puzzles, &source{puzzle: p})
			}
		}
	}
	if len(taken) != len(kinds) {
		t.Fatalf("of %v, found %v", kinds, taken)
	}
	return set
}

func TestEveryKindIsCheckedUnderItsRules(t *testing.T) {
	set := variantSet(t, "4x4", "6x6", "16x16", "jigsaw", "diagonal", "killer")
	results := run(t, Config{Mode: Auto}, set, mock(t, "variant", "echoes"),
		builtin(t, General, os.Args[0], mockFlag, "serve"), builtin(t, solver.Portable))
	if r := results.Rankings[0]; results.Err() != nil || r.Mode != Unique || names(r) != "general variant" {
		t.Errorf("%s ranks %s, with %v", r.Mode, names(r), results.Err())
	}

	for _, test := range []struct{ way, kind, reason string }{
		{way: "drops-rules", kind: "killer", reason: "breaks a rule"},
		{way: "drops-rules", kind: "diagonal", reason: "breaks a rule"},
		{way: "skips-proof", kind: "killer", reason: "takes the puzzle for unique"},
		{way: "skips-proof", kind: "16x16", reason: "takes the puzzle for unique"},
	} {
		results := run(t, Config{Mode: Unique}, variantSet(t, test.kind), mock(t, "variant", test.way))
		if f := results.Rankings[0].Rows[0].Failure; f == nil || !strings.Contains(f.Reason, test.reason) {
			t.Errorf("%s on %s: got %+v", test.way, test.kind, f)
		}
	}
}
