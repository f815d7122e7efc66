package explain_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/csv"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/ninefold/cmd/internal/explain"
	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/internal/teach/teachtest"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// run explains every 60th puzzle of the ladder data.
func run(t *testing.T, format records.Format) (output *bytes.Buffer, puzzles []string) {
	t.Helper()
	for i, z := range slices.Backward(teachtest.Ladder(t)) {
		if i%60 == 0 {
			puzzles = append(puzzles, z.String())
		}
	}
	var stderr bytes.Buffer
	in := &puzzlefile.Input{Stdin: strings.NewReader(strings.Join(puzzles, "\n")), Stderr: &stderr}
	output = new(bytes.Buffer)
	err := explain.Run(t.Context(), in, output, explain.Options{Format: format, Workers: 3})
	if err != nil || stderr.Len() > 0 {
		t.Fatal(err, &stderr)
	}
	return output, puzzles
}

func table(t *testing.T, r io.Reader, comma rune) [][]string {
	t.Helper()
	reader := csv.NewReader(r)
	reader.Comma = comma
	rows, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestTablesEqualTheStepsOfSudokuExplainer(t *testing.T) {
	file, err := os.Open(filepath.Join(testenv.Root(t), "rating", "testdata", "ladder-steps.tsv.gz"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	moves := func(row []string) string { return strings.Join(slices.Concat(row[:3], row[4:6]), "|") }
	byPuzzle := map[string][]string{}
	for _, row := range table(t, unzipped, '\t') {
		byPuzzle[row[0]] = append(byPuzzle[row[0]], moves(row))
	}
	for format, comma := range map[records.Format]rune{records.TSV: '\t', records.CSV: ','} {
		output, puzzles := run(t, format)
		want := slices.Clone(byPuzzle["puzzle"])
		for _, puzzle := range puzzles {
			want = append(want, byPuzzle[puzzle]...)
		}
		rows := table(t, output, comma)
		if len(rows) != len(want) {
			t.Fatalf("%s: %d rows, want %d", format, len(rows), len(want))
		}
		for i, row := range rows {
			if moves(row) != want[i] {
				t.Fatalf("%s: row %d is %s, want %s", format, i, moves(row), want[i])
			}
		}
	}
}

// A line of JSON needs no other: its text is about its own board and candidates.
func TestEachJSONLineStandsAlone(t *testing.T) {
	output, _ := run(t, records.JSONL)
	chains := 0
	for line := range bytes.Lines(output.Bytes()) {
		var r struct {
			Technique  rating.Technique
			Board      grid.Grid
			Candidates [grid.Cells]string
			Text       []string
			Evidence   struct {
				Cells []string
				Chain *struct {
					Branches [][]struct{ Cell, Link string }
				}
			}
		}
		if err := json.Unmarshal(line, &r); err != nil {
			t.Fatal(err)
		}
		p := catalog.Start(puzzle.Of(r.Board), new(puzzle.Grid))
		for c, digits := range r.Candidates {
			p.Candidates[c] = 0
			for _, d := range digits {
				p.Candidates[c] |= grid.Digit(d - '0').Set()
			}
		}
		if _, _, err := teachtest.Proofread(&p, r.Text); err != nil {
			t.Fatalf("%v\n%s", err, line)
		}
		if chain := r.Evidence.Chain; chain != nil && chain.Branches[0][0].Link == "assumed" {
			chains++
		} else if len(r.Evidence.Cells) == 0 {
			t.Fatalf("no evidence in %s", line)
		}
	}
	if chains == 0 {
		t.Error("no step was a chain")
	}
}

func TestProseFitsThePage(t *testing.T) {
	output, puzzles := run(t, records.Text)
	if n := strings.Count(output.String(), "\nSolution "); n != len(puzzles) {
		t.Errorf("%d solutions for %d puzzles", n, len(puzzles))
	}
	for line := range strings.Lines(output.String()) {
		line = strings.TrimSuffix(line, "\n")
		holdsGrid := strings.HasPrefix(line, "Puzzle ") || strings.HasPrefix(line, "Solution ") ||
			strings.ContainsAny(line, "|+")
		if len(line) > 80 && !holdsGrid || strings.HasSuffix(line, " ") || strings.Contains(line, "%!") {
			t.Fatalf("a bad line: %q", line)
		}
	}
}

type jsonStep struct {
	Step         int
	Rating       *float64
	Technique    catalog.Technique
	Placement    string
	Eliminations []string
	Board        grid.Grid
	Candidates   [grid.Cells]string
}

type command func(context.Context, *puzzlefile.Input, io.Writer, explain.Options) error

func output(t *testing.T, run command, input string, options explain.Options) string {
	t.Helper()
	var stdout, stderr strings.Builder
	in := &puzzlefile.Input{Stdin: strings.NewReader(input), Stderr: &stderr}
	if err := run(t.Context(), in, &stdout, options); err != nil || stderr.Len() > 0 {
		t.Fatalf("%v %s, reading:\n%s", err, &stderr, input)
	}
	return stdout.String()
}

func jsonSteps(t *testing.T, run command, input string, options explain.Options) (steps []jsonStep) {
	t.Helper()
	options.Format = records.JSONL
	for line := range strings.Lines(output(t, run, input, options)) {
		var s jsonStep
		if err := json.Unmarshal([]byte(line), &s); err != nil {
			t.Fatal(err)
		}
		steps = append(steps, s)
	}
	return steps
}

var drawnGrid = regexp.MustCompile(`(?m)^ +c .*\n(?: +[+r].*[+|]\n){13}\n(\d+)\. `)

// A grid of candidates that is cut from the text is the position of the step below it.
func TestThePrintedGridIsReadBack(t *testing.T) {
	ladder, grids := teachtest.Ladder(t), 0
	for i := 0; i < len(ladder); i += 150 {
		puzzle := ladder[i].String()
		path := jsonSteps(t, explain.Run, puzzle, explain.Options{})
		text := output(t, explain.Run, puzzle, explain.Options{Format: records.Text})
		for _, match := range drawnGrid.FindAllStringSubmatch(text, 12) {
			if !strings.Contains(match[0], "[") {
				continue
			}
			grids++
			number, _ := strconv.Atoi(match[1])
			drawn := strings.TrimSuffix(match[0], match[1]+". ")
			got, want := jsonSteps(t, explain.Run, drawn, explain.Options{})[0], path[number-1]
			got.Step = want.Step
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("%s starts with\n%+v, want\n%+v", drawn, got, want)
			}
		}
	}
	if grids < 30 {
		t.Errorf("only %d grids were read", grids)
	}
}

func TestEveryPathFillsTheGrid(t *testing.T) {
	ladder := teachtest.Ladder(t)
	for i := len(ladder) - 1; i > 0; i -= 300 {
		z := ladder[i]
		for _, kind := range []paths.Kind{paths.Simple, paths.Short} {
			board := *z.Givens.Classic()
			for _, s := range jsonSteps(t, explain.Run, z.String(), explain.Options{Path: &kind}) {
				if s.Board != board || s.Technique.RatingOnly() || s.Rating != nil && !s.Technique.LastResort() {
					t.Fatalf("%v, %v: %+v", z.Puzzle, kind, s)
				}
				if p := s.Placement; p != "" {
					board[9*(p[1]-'1')+p[3]-'1'] = grid.Digit(p[5] - '0')
				}
			}
			if board != *z.Solution.Classic() {
				t.Errorf("the %v path of %v ends at %v", kind, z.Puzzle, board)
			}
		}
	}
}

func TestStepsFindsWhatHoDoKuTook(t *testing.T) {
	for i, line := range testenv.Lines(t, testenv.Shared(t, "techniques/positions.tsv")) {
		if i%8 != 1 {
			continue
		}
		fields := strings.Split(line, "\t")
		technique, err := catalog.Parse(fields[0])
		if err != nil {
			t.Fatal(err)
		}
		var found []string
		for _, s := range jsonSteps(t, explain.Steps, fields[2], explain.Options{Technique: technique}) {
			found = append(found, s.Eliminations...)
		}
		for want := range strings.FieldsSeq(fields[3]) {
			if !slices.Contains(found, want) {
				t.Errorf("%s: %s is not among %v", line, want, found)
			}
		}
	}
}
