package pipeline

import (
	"os"
	"testing"

	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/internal/support/testenv"
)

// plan-v1.txt has what the first release made of plan-v1.toml.
func TestAPlanOfVersion1IsStillFilled(t *testing.T) {
	file, err := os.Open("testdata/plan-v1.toml")
	storetest.Must(t, err)
	defer file.Close()
	plan, err := ReadPlan(file, file.Name())
	storetest.Must(t, err)
	if got, want := generated(t, plan, 1), testenv.Lines(t, "testdata/plan-v1.txt"); len(got) != len(want) {
		t.Errorf("got %d puzzles, want %d", len(got), len(want))
	}
}
