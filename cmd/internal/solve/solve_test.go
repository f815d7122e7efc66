package solve

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/internal/search/dig"
)

// sample returns n puzzles, one a line, and their records.
func sample(t *testing.T, n int) (input, want string) {
	candidates := make([]dig.Candidate, n)
	if err := dig.New().Make(t.Context(), dig.Spec{}, 1, 0, candidates); err != nil {
		t.Fatal(err)
	}
	var puzzles, solved strings.Builder
	for _, c := range candidates {
		fmt.Fprintln(&puzzles, c.Puzzle)
		fmt.Fprintln(&solved, c.Puzzle, 1, c.Solution)
	}
	return puzzles.String(), solved.String()
}

func solve(t *testing.T, input string, stdout io.Writer, options Options) (Tally, error) {
	options.Limit, options.Format = 2, records.Text
	return Run(t.Context(), &puzzlefile.Input{Stdin: strings.NewReader(input), Stderr: io.Discard}, stdout, options)
}

func TestRecordsKeepTheOrderOfManyBatches(t *testing.T) {
	input, want := sample(t, 700)
	for _, workers := range []int{1, 4} {
		var got strings.Builder
		tally, err := solve(t, strings.Repeat(input, 20), &got, Options{Workers: workers})
		if err != nil || tally.Err() != nil || got.String() != strings.Repeat(want, 20) {
			t.Errorf("%d workers: %d bytes of output, %v, %v", workers, got.Len(), err, tally.Err())
		}
	}
}

func TestOnlyALonePuzzleIsDrawn(t *testing.T) {
	for _, n := range []int{1, 2, batchSize + 1} {
		input, want := sample(t, n)
		var got strings.Builder
		if _, err := solve(t, input, &got, Options{Workers: 1, Draw: true}); err != nil {
			t.Fatal(err)
		}
		drawn := strings.Contains(got.String(), "+---") && !strings.Contains(got.String(), want)
		if n == 1 && !drawn || n > 1 && got.String() != want {
			t.Errorf("%d puzzles gave:\n%.500s", n, got.String())
		}
	}
}

func TestAFailedWriteEndsTheRun(t *testing.T) {
	input, _ := sample(t, 700)
	reader, writer := io.Pipe()
	reader.Close()
	if _, err := solve(t, strings.Repeat(input, 20), writer, Options{Workers: 2}); !errors.Is(err, io.ErrClosedPipe) {
		t.Fatalf("got %v", err)
	}
}
