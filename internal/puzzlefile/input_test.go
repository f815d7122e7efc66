package puzzlefile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/solver/grid"
)

func TestBatchesKeepOrderAndPlaces(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("a", []byte(lines(p1, p1, p1, p1, "# note", p1[1:], p2)), 0o600); err != nil {
		t.Fatal(err)
	}
	var log strings.Builder
	in := Input{Files: []string{"a", "missing", "-"}, Stdin: strings.NewReader(packed(p3)), Stderr: &log}
	err := in.Batches(t.Context(), 3, func(b *Batch) error {
		fmt.Fprintln(&log, b.File, b.Lines)
		b.Grids, b.Lines = nil, nil
		return nil
	})
	expect(t, "the log", strings.Split(strings.TrimSpace(log.String()), "\n"),
		"a [1 2 3]", "a [4]", "a:6: 80 cells found", "a [7]", "missing: ", "stdin [1]")
	if err != nil || in.Faults() != 2 {
		t.Errorf("error %v and %d faults, want none and 2", err, in.Faults())
	}
}

func TestAnErrorEndsTheWalk(t *testing.T) {
	enough, calls := errors.New("enough"), 0
	in := Input{Stdin: repeat("", p1+"\n", -1, "")}
	err := in.Batches(t.Context(), 1, func(*Batch) error {
		calls++
		return enough
	})
	if !errors.Is(err, enough) || calls != 1 {
		t.Errorf("error %v after %d calls", err, calls)
	}
}

// Each text is sent only when the one before has been answered.
func TestSlowInputIsAnsweredAtOnce(t *testing.T) {
	texts := []string{p1 + "\n", p2 + "\r", packed(p3), lines(drawings[16].draw(p4, " ")...), `{"puzzle":"` + p1 + "\"}\n"}
	r, w := io.Pipe()
	var got []string
	sent := 0
	in := Input{Stdin: r, Idle: func() error {
		switch {
		case len(got) < sent:
		case sent == len(texts):
			return w.Close()
		default:
			go func(text string) { _, _ = io.WriteString(w, text) }(texts[sent])
			sent++
		}
		return nil
	}}
	err := in.Batches(t.Context(), 1000, func(b *Batch) error {
		got = append(got, b.Grids[0].String())
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	expect(t, "slow input", got, p1, p2, p3, p4, p1)
}

func TestWrittenFilesAreReadBack(t *testing.T) {
	one, _ := grid.Parse(p1)
	other, _ := grid.Parse(p3)
	for format, pairs := range map[Format]int{Line: 3, Grid: 3, Numbered: heldInMemory / 180} {
		var text strings.Builder
		w := NewWriter(&text, format)
		for range pairs {
			w.AddClassic([]grid.Grid{one, other})
			if err := w.Flush(); err != nil {
				t.Fatal(err)
			}
		}
		if err := w.Finish(); err != nil || format == Numbered && w.overflow == nil {
			t.Fatalf("%v: error %v, temporary file %v", format, err, w.overflow)
		}
		w.Close()
		got := outline(scanAll(t, strings.NewReader(text.String()), &Input{Format: format}))
		expect(t, format.String(), got, slices.Repeat([]string{p1, p3}, pairs)...)
	}
}
