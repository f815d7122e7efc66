package puzzlefile

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
)

// Puzzles for the tables. The first has an empty middle row, and the third an
// empty first row; the fourth starts with blanks.
const (
	p1 = "9.46..3.7.7...345.31......9.2.9.8..6.........7..3.4.9.5......64.824...3.4.1..97.5"
	p2 = "8....37.93.4...1..9.1.2...3..346.......5....7..579....4.7.5...25.9...6..2....79.5"
	s2 = "862143759354879126971625483793462518648531297125798364417956832539284671286317945"
	p3 = "..........39...71.5.17.96.2..73.29..2.5.6.3.16...1...7..........6.498.7....176..."
	s3 = "726841593839625714541739682417382956285967341693514827178253469362498175954176238"
	p4 = "..8..5......84.1...3..12..56.31.8.4..94...21..5.4.76.91..37..5...7.61......2..7.."

	// Maps of a jigsaw's regions.
	regions         = "AAABBBCCCAAABBBCCCAAABBBCCCDDDEEEFFFDDDEEEFFFDDGEEEFFFDGGHHHIIIGGGHHHIIIGGGHHHIII"
	regionsFromZero = "000111222000111222000111222333444555333444555336444555366777888666777888666777888"
)

func scanAll(t testing.TB, r io.Reader, in *Input) (records []Record) {
	t.Helper()
	in.Stdin, in.Stderr, in.Variants = r, io.Discard, true
	err := in.Records(t.Context(), func(r *Record) error {
		records = append(records, *r)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return records
}

// outline gives each record as its puzzle, or as "line cause: text".
func outline(records []Record) (lines []string) {
	for _, r := range records {
		if r.Fault == nil {
			lines = append(lines, r.Puzzle.String())
		} else {
			lines = append(lines, fmt.Sprintf("%d %s: %s", r.Line, r.Fault.Cause, r.Fault.Text))
		}
	}
	return lines
}

func read(t testing.TB, text string) []string {
	t.Helper()
	return outline(scanAll(t, strings.NewReader(text), &Input{}))
}

// expect wants each record's outline to start with the text given for it.
func expect(t testing.TB, input string, got []string, want ...string) {
	t.Helper()
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("input:\n%.1500s\ngot:\n  %.1500s\nwant:\n  %.1500s",
			input, strings.Join(got, "\n  "), strings.Join(want, "\n  "))
	}
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = io.WriteString(w, text)
	w.Close()
	return packed.String()
}

func zeros(puzzle string) string { return strings.ReplaceAll(puzzle, ".", "0") }

func lines(lines ...string) string { return strings.Join(lines, "\n") + "\n" }

// rowsOf lays out a puzzle's rows by a pattern with a # for each cell.
func rowsOf(puzzle, pattern, blank string) (rows []string) {
	for r := range 9 {
		text := pattern
		for _, cell := range strings.Split(puzzle[9*r:9*r+9], "") {
			text = strings.Replace(text, "#", strings.Replace(cell, ".", blank, 1), 1)
		}
		rows = append(rows, text)
	}
	return rows
}

func packed(puzzle string) string { return lines(rowsOf(puzzle, "#########", ".")...) }
