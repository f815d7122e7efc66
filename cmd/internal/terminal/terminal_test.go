package terminal

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/solver/puzzle"
)

const (
	givens     = "8....37.93.4...1..9.1.2...3..346.......5....7..579....4.7.5...25.9...6..2....79.5"
	solution   = "862143759354879126971625483793462518648531297125798364417956832539284671286317945"
	unsolvable = "1...62.....49..7...2.5...8.4...9.13.6..7.5..4.82.3...7.5...1.4...9..63.....25...."
	ambiguous  = "....5..1...39...67......2.5.6.4....8.5..62....9.3....1......1.2..15...73..9.3..5."
)

func mustParse(t *testing.T, text string) puzzle.Puzzle {
	t.Helper()
	g, err := puzzle.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestADrawingIsReadBack(t *testing.T) {
	for want, filled := range map[string]puzzle.Puzzle{givens: {}, solution: mustParse(t, solution)} {
		var drawing strings.Builder
		if err := Draw(&drawing, mustParse(t, givens), &filled.Givens); err != nil {
			t.Fatal(err)
		}
		records, err := puzzlefile.ReadText(t.Context(), strings.NewReader(drawing.String()), 2)
		if err != nil || len(records) != 1 || records[0].Puzzle.String() != want ||
			strings.Contains(drawing.String(), "\x1b") {
			t.Errorf("read %v, %v from:\n%s", records, err, &drawing)
		}
	}
}

func TestGivensStandOut(t *testing.T) {
	drawing := style{bar: "|", given: "<", found: "(", reset: ">"}.draw(mustParse(t, givens),
		new(mustParse(t, solution).Givens))
	if want := "| <8> (6> (2> | (1> (4> <3> | <7> (5> <9> |"; !strings.Contains(drawing, want) {
		t.Errorf("no row %q in:\n%s", want, drawing)
	}
}

func files(puzzles ...string) *puzzlefile.Input {
	return &puzzlefile.Input{Stdin: strings.NewReader(strings.Join(puzzles, "\n")), Stderr: io.Discard}
}

func TestDialogue(t *testing.T) {
	const ask, again, row = "Puzzle number (0-4): ", "Solve another? (yes/no): ", "| 8 6 2 | 1 4 3 | 7 5 9 |"
	for answers, want := range map[string][]string{
		"":                              {ask},
		"quit\n0\n":                     {ask},
		"0":                             {ask, row, again},
		"00 \r\nNO\r\n0\n":              {ask, row, again},
		"0\nmaybe\nYeS\n0\nn\n0\n":      {ask, row, again, "yes or no", again, ask, row, again},
		"5\n-1\n99999999999999999999\n": {ask, "out of range", ask, "out of range", ask, "out of range", ask},
		"one\n\n1.5\n":                  {ask, "not a number", ask, "not a number", ask, "not a number", ask},
		"1\ny\n2\n":                     {ask, "unsolvable", again, ask, "more than one solution", again},
		"3\ny\n4\n":                     {ask, "could not be read: 80 cells", again, ask, "digit 8 twice in row 1", again},
	} {
		var out strings.Builder
		input := files(givens, unsolvable, ambiguous, givens[1:], "88"+givens[2:])
		err := Interact(t.Context(), input, strings.NewReader(answers), &out)
		rest, found := out.String(), true
		for i := 0; found && i < len(want); i++ {
			_, rest, found = strings.Cut(rest, want[i])
		}
		if err != nil || !found || rest != "\n" {
			t.Errorf("answers %q: error %v, want %q in:\n%s", answers, err, want, &out)
		}
	}
}

// A canceller cancels when the first question is put.
type canceller context.CancelFunc

func (c canceller) Write(p []byte) (int, error) {
	c()
	return len(p), nil
}

func TestCancelEndsAQuestion(t *testing.T) {
	silent, w := io.Pipe()
	defer w.Close()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if err := Interact(ctx, files(givens), silent, canceller(cancel)); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v", err)
	}
}
