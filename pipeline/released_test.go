package pipeline

import (
	"os"
	"slices"
	"testing"

	"example.com/ninefold/corpus"
	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/internal/support/testenv"
)

// plan-v1.txt has, sorted, what the first release made of plan-v1.toml with seed 1.
func TestAPlanOfVersion1GivesThePuzzlesThatItGave(t *testing.T) {
	file, err := os.Open("testdata/plan-v1.toml")
	storetest.Must(t, err)
	defer file.Close()
	plan, err := ReadPlan(file, file.Name())
	storetest.Must(t, err)
	path := newPath(t)
	mustRun(t, path, plan, Options{Seed: new(uint64(1))})

	made, err := corpus.Open(t.Context(), path)
	storetest.Must(t, err)
	defer made.Close()
	var got []string
	for row, err := range made.Puzzles(t.Context(), corpus.Filter{}) {
		storetest.Must(t, err)
		got = append(got, row.Puzzle.String())
	}
	slices.Sort(got)
	if want := testenv.Lines(t, "testdata/plan-v1.txt"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
