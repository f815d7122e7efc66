package rate

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/rating"
)

const givens = "5..........98...4....24.1.51....94.6..541...8.8...3.......5.6...67...5..9.......1"

func TestRecordsAndFaultsKeepTheirOrder(t *testing.T) {
	made := make([]dig.Candidate, 700)
	if err := dig.New().Make(t.Context(), dig.Spec{}, 1, 0, made); err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	var want []string // the start of each line
	rater, improper := rating.New(), 0
	for i, c := range made {
		switch line := c.Puzzle.String(); i % 300 {
		case 50, 52:
			improper++
			fmt.Fprintln(&text, "123"+strings.Repeat(".", 78))
			want = append(want, fmt.Sprintf("stdin:%d: more than one solution", i+1))
		case 51:
			fmt.Fprintln(&text, line[1:])
			want = append(want, fmt.Sprintf("stdin:%d: ", i+1))
		default:
			r, err := rater.Rate(t.Context(), c.Puzzle, rating.Options{})
			if err != nil {
				t.Fatal(err)
			}
			fmt.Fprintln(&text, line)
			want = append(want, fmt.Sprint(line, " ", r.ER, r.EP, r.ED, r.Band(), r.Technique, r.Effort, true))
		}
	}
	for _, workers := range []int{1, 5} {
		var out strings.Builder
		in := &puzzlefile.Input{Stdin: strings.NewReader(text.String()), Stderr: &out}
		refused, err := Run(t.Context(), in, &out, Options{Workers: workers, Format: records.Text})
		got := strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n")
		if err != nil || refused != improper || len(got) != len(want) {
			t.Fatalf("%d workers: %d lines, %d refused, %v; want %d and %d",
				workers, len(got), refused, err, len(want), improper)
		}
		for i := range got {
			if !strings.HasPrefix(got[i], want[i]) {
				t.Fatalf("%d workers: line %d is %q, want %q", workers, i+1, got[i], want[i])
			}
		}
	}
}

func TestAnswersBeforeTheInputEndsAndStopsWhenCancelled(t *testing.T) {
	stdin, typing := io.Pipe()
	screen, stdout := io.Pipe()
	defer typing.Close()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	done := make(chan error)
	go func() {
		_, err := Run(ctx, &puzzlefile.Input{Stdin: stdin, Stderr: io.Discard}, stdout, Options{Format: records.Text})
		done <- err
	}()
	fmt.Fprintln(typing, givens)
	if line, err := bufio.NewReader(screen).ReadString('\n'); err != nil || !strings.HasPrefix(line, givens+" 4.2 ") {
		t.Errorf("got %q, %v", line, err)
	}
	cancel()
	if err := <-done; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want it cancelled", err)
	}
}

func TestAFailedWriteIsAnError(t *testing.T) {
	screen, stdout := io.Pipe()
	screen.Close()
	in := &puzzlefile.Input{Stdin: strings.NewReader(strings.Repeat(givens+"\n", 500)), Stderr: io.Discard}
	if _, err := Run(t.Context(), in, stdout, Options{Format: records.Text}); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v, want the writer's error", err)
	}
}
