package bench

import (
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// A changed digest makes every saved baseline a baseline of other puzzles.
func TestBuiltinSetsAreWhatTheySayAndNeverChange(t *testing.T) {
	for name, want := range map[string]struct {
		count  int
		digest string
	}{
		"easy":           {count: 1, digest: "32bdb9362ae1"},
		"minimal":        {count: 1, digest: "2d37b4c921dc"},
		"hard":           {count: 1, digest: "99f13d03b2bd"},
		"many-solutions": {count: 2, digest: "f12f9c371e5e"},
		"very-hard":      {count: 1, digest: "7e97d26652ad"},
		"low-clue":       {count: 1, digest: "3ba70709d83b"},
		"sparse":         {count: 2, digest: "e9f9bd6e3743"},
		"killer":         {count: 1, digest: "dc4e8274c0d1"},
		"16x16":          {count: 1, digest: "a0d8cde8cca0"},
		"no-solution":    {count: 0, digest: "55018f0112a4"},
	} {
		set, err := BuiltinSet(name)
		if err != nil {
			t.Fatal(err)
		}
		if set.digest() != want.digest {
			t.Errorf("%s has digest %s, want %s", name, set.digest(), want.digest)
		}
		b, err := set.batch(t.Context(), rand.New(rand.NewPCG(1, 1)), len(set.puzzles), Unique)
		if err != nil {
			t.Fatal(err)
		}
		for i, p := range b.sources {
			if p.count != want.count || b.puzzles[i].Check() != nil {
				t.Fatalf("in %s, %v has %d solutions, or a clash", name, b.puzzles[i], p.count)
			}
		}
	}
}

func TestABatchIsSeededEvenAndAllDifferent(t *testing.T) {
	set := markedSet(t)
	draw := func(seed uint64, stream, n int) []puzzle.Puzzle {
		b, err := set.batch(t.Context(), rand.New(rand.NewPCG(seed, uint64(stream))), n, Unique)
		if err != nil {
			t.Fatal(err)
		}
		return b.puzzles
	}
	whole := draw(1, firstRound, 120)
	if !slices.Equal(draw(1, firstRound, 30), whole[:30]) {
		t.Error("a smaller sample is not the first part of the batch")
	}
	lines, classes := map[puzzle.Puzzle]bool{}, map[grid.ID]int{}
	for _, g := range slices.Concat(whole, draw(2, firstRound, 120), draw(1, firstRound+1, 120)) {
		lines[g] = true
		classes[g.ID()]++
	}
	if len(lines) != 360 {
		t.Errorf("only %d of 360 lines differ", len(lines))
	}
	for _, p := range set.puzzles {
		if n := classes[p.puzzle.ID()]; n != 30 {
			t.Errorf("puzzle %d was drawn %d times, want 30", p.line, n)
		}
	}
}

func TestFileSet(t *testing.T) {
	line := markedSet(t).puzzles[0].puzzle.String()
	set, err := FileSet(t.Context(), "-", strings.NewReader("# a comment\n"+line+"\n"), io.Discard)
	if err != nil || len(set.puzzles) != 1 || set.puzzles[0].place() != "stdin:2" {
		t.Errorf("got %+v, %v", set, err)
	}
	var stderr strings.Builder
	_, err = FileSet(t.Context(), "-", strings.NewReader(line+"\n"+line[1:]+"\n"+line+"\n"), &stderr)
	if err == nil || !strings.Contains(stderr.String(), "stdin:2") {
		t.Errorf("a short line gave %v and %q", err, &stderr)
	}
}
