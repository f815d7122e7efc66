package storetest

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/solver/puzzle"
)

// Variants returns perKind true rows of each of some kinds, or of all sixteen that
// package puzzle has test puzzles of.
func Variants(t testing.TB, perKind int, kinds ...string) []schema.Row {
	t.Helper()
	var rows []schema.Row
	simple, taken := new(paths.Solver), map[string]int{}
	for _, line := range testenv.Lines(t, filepath.Join(testenv.Root(t), "solver", "puzzle", "testdata", "solo.tsv"))[1:] {
		fields := strings.Split(line, "\t")
		kind, text, solution := fields[0], fields[3], fields[4]
		taken[kind]++
		if taken[kind] > perKind || len(kinds) > 0 && !slices.Contains(kinds, kind) {
			continue
		}
		var (
			p   schema.Row
			err error
		)
		p.Puzzle, err = puzzle.Parse(text)
		Must(t, err)
		p.Solution, err = p.Puzzle.Rules.ParseGrid(solution)
		Must(t, err)
		Must(t, p.Tag(t.Context(), simple))
		p.ID, p.Symmetry = p.Puzzle.ID(), p.Puzzle.Symmetry()
		rows = append(rows, p)
	}
	return rows
}
