package rating_test

import (
	"cmp"
	"compress/gzip"
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// table returns the rows of a TSV file, which may be compressed, without its header.
func table(t testing.TB, path string) (rows [][]string) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var in io.Reader = file
	if strings.HasSuffix(path, ".gz") {
		in, err = gzip.NewReader(file)
		if err != nil {
			t.Fatal(err)
		}
	}
	text, err := io.ReadAll(in)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		rows = append(rows, strings.Split(strings.TrimSuffix(line, "\n"), "\t"))
	}
	if len(rows) < 2 {
		t.Fatalf("%s has no rows", path)
	}
	return rows[1:]
}

func parse(t testing.TB, text string) grid.Grid {
	t.Helper()
	g, err := grid.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

var variantSuffix = regexp.MustCompile(`( \d+)? type \d$`)

// idOf returns the id of the technique that Sudoku Explainer calls by that name.
func idOf(name string) string {
	id := strings.ReplaceAll(strings.ToLower(variantSuffix.ReplaceAllString(name, "")), " ", "-")
	switch {
	case strings.HasSuffix(id, "(+)"):
		return "dynamic-forcing-chains-plus"
	case strings.HasSuffix(id, ")"):
		return "nested-forcing-chains"
	case strings.HasPrefix(id, "dynamic-"):
		return "dynamic-forcing-chains"
	case id == "bidirectional-x-cycle", id == "bidirectional-y-cycle":
		return strings.TrimPrefix(id, "bidirectional-")
	case id == "nishio-forcing-chains":
		return "nishio"
	}
	return id
}

func TestRatingsEqualSudokuExplainer(t *testing.T) {
	rater := rating.New()
	for _, name := range []string{"ladder.tsv", "natural.tsv"} {
		for _, row := range table(t, "testdata/"+name) {
			r, err := rater.Rate(t.Context(), parse(t, row[0]), rating.Options{})
			got := fmt.Sprint(r.ER, r.EP, r.ED, r.Technique, r.Exact, err)
			if want := strings.Join([]string{row[1], row[2], row[3], idOf(row[4]), "true <nil>"}, " "); got != want {
				t.Errorf("%s: %s: got %s, want %s", name, row[0], got, want)
			}
		}
	}
}

// stepRow returns a step as the data has it: rating, technique, placement,
// eliminations and chain_nodes.
func stepRow(s rating.Step) string {
	var placement, length string
	if s.Places() {
		placement = fmt.Sprintf("%v=%d", s.Placement.Cell, s.Placement.Digit)
	}
	var eliminations []string
	for _, e := range s.Eliminations {
		eliminations = append(eliminations, fmt.Sprintf("%v-%d", e.Cell, e.Digit))
	}
	if s.Chain != nil {
		length = fmt.Sprint(s.Chain.Length)
	}
	return fmt.Sprintf("%v|%v|%s|%s|%s", s.Score, s.Technique, placement, strings.Join(eliminations, " "), length)
}

// checkSteps holds each puzzle's path against a file of Sudoku Explainer's steps.
func checkSteps(t *testing.T, path string) {
	t.Helper()
	rater := rating.New()
	for rows := table(t, path); len(rows) > 0; {
		n := 1
		for n < len(rows) && rows[n][0] == rows[0][0] {
			n++
		}
		want := rows[:n]
		rows = rows[n:]
		steps, _, err := rater.Path(t.Context(), parse(t, want[0][0]), rating.Options{})
		if err != nil {
			t.Fatalf("%s: %v", want[0][0], err)
		}
		for i, row := range want {
			if i == len(steps) {
				t.Errorf("%s: the path ends after %d steps of %d", row[0], i, n)
				break
			}
			s := steps[i]
			variantAgrees := s.Variant == 0 || strings.HasSuffix(row[3], fmt.Sprint("type ", s.Variant))
			wantRow := strings.Join([]string{row[2], idOf(row[3]), row[4], row[5], row[6]}, "|")
			if stepRow(s) != wantRow || !variantAgrees {
				t.Errorf("%s: step %d is %s (type %d), want %q", row[0], i+1, stepRow(s), s.Variant, row[2:])
				break
			}
		}
	}
}

func TestStepsEqualSudokuExplainer(t *testing.T) {
	checkSteps(t, "testdata/ladder-steps.tsv.gz")
}

var wholeExtreme = flag.Bool("extreme", false, "rate all of extreme.tsv, which takes half a minute")

// differsFromPublished holds the ER that this rater gives where the published
// one differs, by the puzzle's label. From level 26, Sudoku Explainer's order
// among the eliminations of an inner step is not defined.
var differsFromPublished = map[string]string{"HardestSudokusThread-00257 (eleven)": "11.4"}

func TestPublishedRatingsOfTheHardestPuzzles(t *testing.T) {
	const erColumn, labelColumn = 1, 5
	rows := table(t, testenv.Shared(t, "rating/extreme.tsv"))
	rater := rating.New()
	for i, row := range rows {
		differing := differsFromPublished[row[labelColumn]]
		if inSample := i < 20 || i%8 == 0 || differing != ""; !inSample && !*wholeExtreme {
			continue
		}
		want := cmp.Or(differing, row[erColumn])
		r, err := rater.Rate(t.Context(), parse(t, row[0]), rating.Options{})
		if err != nil || !r.Exact || r.ER.String() != want {
			t.Errorf("%s: got %v, %v; want %s", row[labelColumn], r, err, want)
		}
	}
}

func TestRareRatingsEqualSudokuExplainer(t *testing.T) {
	rater := rating.New()
	for _, row := range table(t, "testdata/rare.tsv") {
		r, err := rater.Rate(t.Context(), parse(t, row[0]), rating.Options{})
		if got, want := fmt.Sprint(r.ER, r.EP, r.ED, err), strings.Join(row[1:], " ")+" <nil>"; got != want {
			t.Errorf("%s: got %s, want %s", row[0], got, want)
		}
	}
}
