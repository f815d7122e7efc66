package export

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// A record is a row as a user's program would declare it.
type record struct {
	ID       string  `json:"id" parquet:"id"`
	Puzzle   string  `json:"puzzle" parquet:"puzzle"`
	Solution string  `json:"solution" parquet:"solution"`
	Clues    int32   `json:"clues" parquet:"clues"`
	Symmetry string  `json:"symmetry" parquet:"symmetry"`
	ER       float64 `json:"er" parquet:"er"`
	Exact    bool    `json:"er_exact" parquet:"er_exact"`
	Effort   int32   `json:"effort" parquet:"effort"`
	Run      int64   `json:"run" parquet:"run"`
	Source   string  `json:"source" parquet:"source"`
	Simple   *string `json:"simple_technique" parquet:"simple_technique,optional"`
	Family   string  `json:"family" parquet:"family"`
	Variant  int32   `json:"variant" parquet:"variant"`
	Steps    []struct {
		Rating       float64  `json:"rating" parquet:"rating"`
		Technique    string   `json:"technique" parquet:"technique"`
		Placement    string   `json:"placement" parquet:"placement"`
		Eliminations []string `json:"eliminations" parquet:"eliminations,list"`
		Board        string   `json:"board" parquet:"board"`
		Candidates   string   `json:"candidates" parquet:"candidates"`
		Sentences    []string `json:"sentences" parquet:"sentences,list"`
	} `json:"steps" parquet:"steps,list"`
}

func readJSONL(t *testing.T, path string) (rows []record) {
	t.Helper()
	for line := range bytes.Lines(read(t, path)) {
		var r record
		must(t, json.Unmarshal(line, &r))
		rows = append(rows, r)
	}
	return rows
}

func TestFormatsHoldTheSameValues(t *testing.T) {
	puzzles := storetest.Synthetic(2, 1)
	s, p := imported(t, puzzles), puzzles[0]
	values := []any{p.ID, p.Puzzle, p.Solution.Classic(), p.Puzzle.Clues(), p.Rating.Effort, rating.Version}

	// The columns of format version 1 come first, as they were.
	for name, want := range map[string]string{
		"a.txt": p.Puzzle.String() + "\n",
		"a.CSV": fmt.Sprintf("\n%s,%s,%s,%d,none,3.2,1.2,1.2,true,hard,x-wing,%d,%d,1,", values...) +
			"\"'=HYPERLINK(\"\"x\"\"),\n;+1\"," + `"{""hidden-single"":51,""naked-single"":1,""x-wing"":1}",`,
		"a.jsonl": fmt.Sprintf(`{"id":%q,"puzzle":%q,"solution":%q,"clues":%d,"symmetry":"none","er":3.2,"ep":1.2,`+
			`"ed":1.2,"er_exact":true,"band":"hard","technique":"x-wing","effort":%d,"rater_version":%d,"run":1,"source":%q,`+
			`"techniques":{"hidden-single":51,"naked-single":1,"x-wing":1},`, append(values, hostileSource)...),
	} {
		if got := string(read(t, write(t, s, name, Options{}))); !strings.Contains(got, want) {
			t.Errorf("%s:\ngot  %s\nwant %s", name, got, want)
		}
	}
	rows, err := parquet.ReadFile[record](write(t, s, "a.parquet", Options{}))
	if want := readJSONL(t, write(t, s, "a.jsonl", Options{})); err != nil || asJSON(rows) != asJSON(want) {
		t.Errorf("Parquet: got %s, %v; want %s", asJSON(rows), err, asJSON(want))
	}
}

// asJSON spells a value out, with no difference between a nil and an empty list.
func asJSON(value any) string {
	text, _ := json.Marshal(value)
	return strings.ReplaceAll(string(text), "[]", "null")
}

func TestAVersion1CorpusExportsAsItDid(t *testing.T) {
	corpus := storetest.Fixture(t, "v1.db")
	before := read(t, corpus)
	s := storetest.Open(t, corpus)
	table := func(path string) (types []string, rows []map[string]any) {
		data := read(t, path)
		file, err := parquet.OpenFile(bytes.NewReader(data), int64(len(data)))
		must(t, err)
		for _, field := range file.Schema().Fields() {
			types = append(types, field.Name()+" "+parquet.NewSchema("", parquet.Group{"": field}).String())
		}
		all, err := parquet.Read[any](bytes.NewReader(data), int64(len(data)))
		must(t, err)
		for _, row := range all {
			rows = append(rows, row.(map[string]any))
		}
		return types, rows
	}
	oldTypes, oldRows := table(filepath.Join(testenv.Root(t), "corpus", "testdata", "v1.parquet"))
	types, rows := table(write(t, s, "a.parquet", Options{}))
	if !slices.Equal(types[:len(oldTypes)], oldTypes) || len(rows) != len(oldRows) || len(rows) == 0 {
		t.Fatalf("got %d rows of %v, want %d of %v", len(rows), types, len(oldRows), oldTypes)
	}
	for i, row := range rows {
		for name, want := range oldRows[i] {
			if !reflect.DeepEqual(row[name], want) {
				t.Errorf("row %d: %s is %v, and was %v", i, name, row[name], want)
			}
		}
		if row["simple_technique"] != nil || row["simple_techniques"] != nil || row["family"] != row["id"] {
			t.Errorf("row %d has a simple path or a family: %v", i, row)
		}
	}
	header, _, _ := bytes.Cut(read(t, write(t, s, "a.csv", Options{Steps: true, Filter: limit(1)})), []byte("\n"))
	const released = "id,puzzle,solution,clues,symmetry,er,ep,ed,er_exact,band,technique,effort,rater_version,run," +
		"source,techniques,steps,"
	if !bytes.HasPrefix(header, []byte(released)) || !bytes.Equal(read(t, corpus), before) {
		t.Errorf("the header is %s, or the corpus has changed", header)
	}
}

// checkSteps replays a row's steps, and holds each field to the position.
func checkSteps(t *testing.T, row *record, trace Trace) {
	t.Helper()
	puzzle, err := grid.Parse(row.Puzzle)
	must(t, err)
	board, gone, hardest := puzzle, map[int]bool{}, 0.0
	cell := func(move string) int { return int(move[1]-'1')*9 + int(move[3]-'1') }
	for _, step := range row.Steps {
		if step.Board != board.String() || trace.Sentences == (len(step.Sentences) == 0) {
			t.Fatalf("%s: %+v has the wrong board or sentences", row.ID, step)
		}
		for slot, mark := range step.Candidates {
			c, d := grid.Cell(slot/9), grid.Digit(slot%9+1)
			if want := board[c] == d || board[c] == 0 && board.Candidates(c).Has(d) && !gone[slot]; want != (mark != '.') {
				t.Fatalf("%s: candidate %d of %v is wrong in %s", row.ID, d, c, step.Candidates)
			}
		}
		for _, move := range step.Eliminations {
			slot := 9*cell(move) + int(move[5]-'1')
			if move[4] != '-' || row.Solution[cell(move)] == move[5] || step.Candidates[slot] == '.' {
				t.Errorf("%s: %s is wrong", row.ID, move)
			}
			gone[slot] = true
		}
		if step.Placement != "" {
			board[cell(step.Placement)] = grid.Digit(step.Placement[5] - '0')
		} else if len(step.Eliminations) == 0 {
			t.Errorf("%s: a step does nothing", row.ID)
		}
		hardest = max(hardest, step.Rating)
	}
	if board.String() != row.Solution || !board.Solves(puzzle) || puzzle.ID().String() != row.ID {
		t.Errorf("%s: the steps take %s to %s", row.ID, puzzle, board)
	}
	if trace.Path == paths.Rated && (row.Variant == 0 || !trace.Sentences) && hardest != row.ER {
		t.Errorf("%s: the hardest step is %v, and er is %v", row.ID, hardest, row.ER)
	}
}

func TestStepsOfEveryPathAndVariantLeadToTheSolution(t *testing.T) {
	s := imported(t, storetest.Real(t, 1))
	for _, path := range []paths.Kind{paths.Rated, paths.Simple, paths.Short} {
		for _, sentences := range []bool{false, true} {
			trace := Trace{Path: path, Board: true, Candidates: true, Sentences: sentences}
			o := Options{Steps: true, Trace: trace, Augment: 1}
			rows := readJSONL(t, write(t, s, "a.jsonl", o))
			if len(rows) != 10 {
				t.Fatalf("read %d rows", len(rows))
			}
			for i := range rows {
				checkSteps(t, &rows[i], trace)
			}
			if path != paths.Rated {
				continue
			}
			same, err := parquet.ReadFile[record](write(t, s, "a.parquet", o))
			if err != nil || sentences && asJSON(same) != asJSON(rows) {
				t.Errorf("Parquet has other steps (%v)", err)
			}
			var first record
			must(t, json.Unmarshal([]byte(readCSV(t, write(t, s, "a.csv", o))[0]["steps"]), &first.Steps))
			if asJSON(first.Steps) != asJSON(rows[0].Steps) {
				t.Error("CSV has other steps")
			}
		}
	}
}

func TestVariantsDependOnTheSeedAlone(t *testing.T) {
	s := imported(t, storetest.Real(t, 1))
	lines := func(o Options) []string { return strings.Fields(string(read(t, write(t, s, "a.txt", o)))) }
	few, many, other := lines(Options{Augment: 2}), lines(Options{Augment: 40}), lines(Options{Augment: 2, Seed: 1})
	if !slices.Equal(few[3:6], many[41:44]) || few[0] != other[0] || few[1] == other[1] {
		t.Errorf("got %v, %v and %v", few[:6], many[41:44], other[:2])
	}
	if different := len(slices.Compact(slices.Sorted(slices.Values(many)))); different != 5*41 {
		t.Errorf("%d puzzles differ, want %d", different, 5*41)
	}
}

func TestEquivalentsKeepTheirSymmetry(t *testing.T) {
	e := entry{Row: storetest.Real(t, 1)[0]}
	for symmetry := grid.Rotate180; symmetry <= grid.AntiDiagonal; symmetry++ {
		e.Puzzle.Givens = e.Solution
		for _, c := range []grid.Cell{1, 11, 30, 5} {
			for ; e.Puzzle.Givens[c] != 0; c = symmetry.Image(c) {
				e.Puzzle.Givens[c] = 0
			}
		}
		shapes, count := map[string]bool{}, 0
		for next := range e.equivalents(20, 1) {
			if next.Puzzle.Symmetry() != symmetry || next.Puzzle.ID() != e.Puzzle.ID() || !next.Puzzle.SolvedBy(&next.Solution) {
				t.Errorf("%v: %v is no equivalent of that symmetry", symmetry, next.Puzzle)
			}
			shapes[strings.Map(func(r rune) rune { return min(r, '0') }, next.Puzzle.String())] = true
			count++
		}
		if count != 20 || len(shapes) < 6 {
			t.Errorf("%v: got %d equivalents, of %d shapes", symmetry, count, len(shapes))
		}
	}
}
