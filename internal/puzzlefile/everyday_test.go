package puzzlefile

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/solver/grid"
)

const spacedRow = "# # # # # # # # #"

func TestABlankThatMayBeDamageStandsAlone(t *testing.T) {
	commas := strings.ReplaceAll(spacedRow, " ", ",")
	checkExamples(t,
		gives("question marks", lines(withBlank(p1, "?"), withBlank(p3, "?")+" easy"), p1, p3),
		gives("question marks in a grid", lines(rowsOf(p3, "# # # | # # # | # # #", "?")...), p3),
		gives("one question mark", lines(p1[:1]+"?"+p1[2:]), "1 bad-character: character '?' at position 2"),
		gives("one in a grid", packed(p1[:10]+"?"+p1[11:]), "2 bad-character: character '?' at r2c2"),
		gives("a line of them", lines(p1, strings.Repeat("?", 81), p2), p1, p2),
		gives("minus one", lines(rowsOf(p1, spacedRow, "-1")...), p1),
		gives("minus one in a sheet", lines(rowsOf(p3, commas, "-1.0")...), p3),
		gives("minus one on a line", lines(withBlank(spread(p4, ","), "-1")), p4),
		gives("minus one in C", "{{"+strings.Join(rowsOf(p4, commas, "-1"), "},\n{")+"}};", p4),
		gives("digits from 0 to 8", lines(rowsOf("0"+p1[1:], spacedRow, "-1")...), "1 bad-value: value -1 at r1c2"),
	)
}

func TestMatrices(t *testing.T) {
	rows := rowsOf(p1, spacedRow, "0")
	uneven := slices.Clone(rows)
	uneven[1], uneven[2] = rows[1][2:], rows[2]+" 0"
	checkExamples(t,
		gives("on a line", "B = ["+strings.Join(rows, "; ")+"];", p1),
		gives("commas", "B=["+strings.ReplaceAll(strings.Join(rows, ";"), " ", ",")+";]", p1),
		gives("no semicolons", "B = [\n"+lines(rows...)+"]", p1),
		gives("comments", "% easy\nB = [ % by rows\n"+strings.Join(rows, "; % row\n")+"];", p1),
		gives("NaN", "B = ["+strings.Join(rowsOf(p4, spacedRow, "NaN"), ";\n")+"];", p4),
		gives("continued", "B = [ ...\n"+strings.Join(rows, ";...\n")+"];", p1),
		gives("continued at once", "B = ["+strings.Join(rows, "; ...\n")+"];", p1),
		gives("at the prompt", ">> B(:,:,2) = ["+strings.Join(rows, ";\n")+"];", p1),
		gives("in a call", "B{1} = solve(uint8(["+strings.Join(rows, ";\n")+"]));", p1),
		gives("as displayed", "B =\n\n"+lines(rowsOf(p3, spacedRow, "NaN")...), p3),
		gives("question marks", "["+strings.Join(rowsOf(p3, spacedRow, "?"), "; ")+"]", p3),
		gives("PyTorch", "tensor([["+strings.Join(rows, "],\n[")+"]])", p1),
		gives("Go", "b := [9][9]int{\n{"+strings.Join(rowsOf(p3, spacedRow, "-1"), "},\n{")+"},\n}", p3),
		gives("in a column", lines("id,puzzle", `1,"[[`+strings.Join(rows, "], [")+`]]"`), p1),
		gives("OCaml", "[["+strings.ReplaceAll(strings.Join(rows, "];\n["), " ", ";")+"]]", p1),
		gives("a cell in the wrong row", "["+strings.Join(uneven, ";\n")+"]", "2 row-length: row 2 has 8 cells"),
		gives("a row lost", "["+strings.Join(rows[1:], ";\n")+"]", "1 row-count: 8 rows"),
	)
}

func cellNames(name func(c int) string) string {
	var names []string
	for c := range grid.Cells {
		names = append(names, name(c))
	}
	return strings.Join(names, ",")
}

func TestAColumnForEachCell(t *testing.T) {
	one, two := spread(zeros(p1), ","), spread(zeros(p2), ",")
	fromZero := cellNames(func(c int) string { return fmt.Sprint(c) })
	fromOne := cellNames(func(c int) string { return fmt.Sprint("V", c+1) })
	byRow := cellNames(func(c int) string { return grid.Cell(c).String() })
	lettered := cellNames(func(c int) string { return fmt.Sprintf("%c%d", 'A'+c/9, 1+c%9) })
	checkExamples(t,
		gives("no index", lines(fromZero, one, two), p1, p2),
		gives("an index after", lines(fromOne+",id", one+",7", two+",12"), p1, p2),
		gives("saved twice", lines(",Unnamed: 0,"+fromOne, "0,0,"+one), p1),
		gives("by row and column", lines("puzzle,"+byRow, "5,"+withBlank(spread(p4, ","), "")), p4),
		gives("a cell lost", lines(","+fromZero, "0,"+one[2:], "1,"+two), "2 length: 81 fields found", p2),
		gives("no header", lines("9,"+one, "10,"+two, "14,"+one), p1, p2, p1),
		gives("an empty row", lines(fromZero, one, strings.Repeat(",", 80), two), p1, p2),
		gives("lettered rows", lines("id,"+lettered, "3,"+one), p1),
		gives("ids that are no cells", lines("417,"+one, "p2,"+two), p1, p2),
		gives("82 cells", lines("0,"+one, "0,"+two, p3), "1 length: 82 cells", "2 length: 82 cells", p3),
	)
}

func TestSoloGameIDs(t *testing.T) {
	const (
		clues = "9f4a5b2b7d3_5d8b9a2_5_4a1_8b1a4b7_2a1_6_7a8b3d1_2d2b3b9a6f4"
		want  = "9......4.5..2..7....35....8..9.254.18..1.4..72.167.8..3....12....2..3..9.6......4"
	)
	checkExamples(t,
		gives("with a difficulty", "3x3da:"+clues, want),
		gives("in a link", "https://a.example/solo.html#3x3%3A"+clues, want),
		gives("long runs", "3x3:1z2z3_4_5_6_7_8_9t # sparse", "1"+
			strings.Repeat(".", 26)+"2"+strings.Repeat(".", 26)+"3456789"+strings.Repeat(".", 20)),
		gives("cut short", "3x3:"+clues[:len(clues)-1], "1 length: 80 cells"),
		gives("two digits", "3x3:12"+clues, "1 bad-value"),
		gives("X", "3x3x:"+clues, ".Shape~9x9.Diagonal~-1.Diagonal~1.~R1C1_9"),
		gives("jigsaw", "9j:"+clues+",a_b", "1 length: the walls"),
		gives("other size", "2x3:"+clues, "1 bad-value"),
		gives("seed", "3x3db#529619113385357", "1 unsupported-format: this is a random seed"),
		gives("only a label", lines("9x9:"+zeros(p1), "3x3:"+withBlank(p2, "x")), p1, p2),
	)
}

func zipped(t *testing.T, namesAndTexts ...string) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for member := range slices.Chunk(namesAndTexts, 2) {
		w, err := archive.Create(member[0])
		if err != nil {
			t.Fatal(err)
		}
		_, _ = io.WriteString(w, member[1]) // Close reports the error.
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

func TestZip(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	fixture := readFile(t, "testdata/packed/one-file.zip")
	expect(t, "the fixture", read(t, fixture), testenv.Lines(t, "testdata/packed/one-file.expected")...)
	expect(t, "cut off", read(t, fixture[:200]), "0 truncated")
	expect(t, "from a Mac", read(t, zipped(t, "a/", "", "a/b.txt", p1, "__MACOSX/a/._b.txt", "x", "README", "x")), p1)
	expect(t, "one file of any name", read(t, zipped(t, "_README", p1)), p1)
	expect(t, "gzip inside", read(t, zipped(t, "a.gz", gzipped(p1))), p1)
	expect(t, "too deep", read(t, zipped(t, "a", zipped(t, "b", zipped(t, "c", p1)))), "0 unsupported-format")
	expect(t, "two files", read(t, zipped(t, "a", p1, "b", p2)), "0 unsupported-format: the zip archive holds 2")
	expect(t, "a workbook", read(t, zipped(t, "[Content_Types].xml", "")), "0 unsupported-format: no puzzles")
	expect(t, "text only", outline(scanAll(t, strings.NewReader(fixture), &Input{textOnly: true})), "0 unsupported")
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("temporary files are left: %v", left)
	}
}

func TestSwallowedPuzzlesGetAWarning(t *testing.T) {
	for text, want := range map[string]string{
		lines("puzzle,notes", p1+`,"`, p2+`,"`, p3+",x"):     "swallows 1 puzzle,",
		lines("notes,puzzle", `",`+p1, `",`+p2, "x,"+p3):     "swallows 1 puzzle,",
		lines("puzzle,notes", p1+`,"two`, `lines"`, p3+",x"): "",
	} {
		records := scanAll(t, strings.NewReader(text), &Input{})
		if len(records) != 2 || !strings.Contains(records[0].Warning, want) || (records[0].Warning == "") != (want == "") {
			t.Errorf("%s gives %+v", text, records)
		}
	}
}

func TestRunsOfEqualLinesKeepTheLineNumbers(t *testing.T) {
	const run = 20_000
	for _, line := range []string{"\n", "\r\n", "\r", " \n", "\t\r\n", "# note\n", ",,,,,,,,\n"} {
		input := p1 + "\n" + strings.Repeat(line, run) + p2[1:] + "\n"
		expect(t, line, read(t, input), p1, fmt.Sprintf("%d length: 80 cells", run+2))
	}
	mixed := p1 + "\n" + strings.Repeat("\n \r\n\t\r", run) + p2[1:] + "\n"
	// Where one copy meets the next, a CR and an LF make one line end.
	expect(t, "mixed white space", read(t, mixed), p1, fmt.Sprintf("%d length: 80 cells", 2*run+3))
	if got := read(t, strings.Repeat(p1+" again\n", 1000)); len(got) != 1000 {
		t.Errorf("%d of 1000 equal puzzles were read", len(got))
	}
}

func TestOtherColumnsAreKeptAsWritten(t *testing.T) {
	const source = "Kim’s – “best” 🧩"
	want := []Column{{Name: "Source", Value: source}, {Name: "rating", Value: "4.20"}}
	for _, text := range []string{
		lines(",Source,question,answer,rating", "0,"+source+","+p2+","+s2+",4.20"),
		lines("Source\tpuzzle\trating", `"`+source+"\"\t"+p2+"\t4.20"),
		lines("Source,"+cellNames(func(c int) string { return fmt.Sprint(c) })+",rating", source+","+spread(p2, ",")+",4.20"),
		`{"Source":"Kim’s – “best” \ud83e\udde9","puzzle":"` + p2 + `","solution":"` + s2 + `","rating":4.20}`,
	} {
		records := scanAll(t, strings.NewReader(text), &Input{KeepColumns: true})
		if len(records) != 1 || records[0].Puzzle.String() != p2 || !reflect.DeepEqual(records[0].Columns, want) {
			t.Errorf("%s gives %+v", text, records)
		}
	}
}

func writeFiles(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestFoldersAndArguments(t *testing.T) {
	writeFiles(t, map[string]string{
		"set/README.md": "About", "set/a.manifest.json": "{}", "set/.git/b": "x",
		"set/data/test.csv.gz": gzipped(p1), "set/data/train.txt": lines("", p2), "empty/.keep": "",
		"set/days/index.csv": lines("n,file,puzzle", "1,a.json,"+p4), "set/days/a.json": `["` + p4 + `"]`,
	})
	var got strings.Builder
	slots := strings.Repeat("123456789", grid.Cells)
	in := Input{Files: []string{"set", p3, slots, p4[1:], "empty", "missing.txt", p4[1:] + ".txt"}, Stderr: &got}
	err := in.Batches(t.Context(), 1, func(b *Batch) error {
		_, err := fmt.Fprintln(&got, filepath.ToSlash(b.Place(0).String()), b.Grids[0])
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	expect(t, "", strings.Split(got.String(), "\n"),
		"set/data/test.csv.gz:1 "+p1, "set/data/train.txt:2 "+p2, "set/days/index.csv:2 "+p4,
		"argument 2:1 "+p3,
		"argument 3:1: pencil marks are dropped", "argument 3:1 .....", "argument 4:1: 80 cells found",
		"empty: the folder has no data files", "missing.txt: ", p4[1:]+".txt: ", "")
}

func TestAPlaceStaysOnOneLine(t *testing.T) {
	if got, want := (Place{File: "a\n\x1b[2Jb", Line: 3}).String(), `a\n\x1b[2Jb:3`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWholeFilesFailAtTheFirstFault(t *testing.T) {
	writeFiles(t, map[string]string{
		"good": lines(p1, p2, p1), "empty": "", "bad": lines(p1, p2[1:]), "prose": "nothing here",
		"dittos": lines("puzzle,notes", p1+`,"`, p2+`,"`),
	})
	puzzles, err := ReadPuzzles(t.Context(), nil, "good", "empty")
	if err != nil || fmt.Sprint(puzzles) != fmt.Sprint([]string{p1, p2, p1}) {
		t.Fatal(puzzles, err)
	}
	for name, want := range map[string]string{"bad": "bad:2: 80 cells", "prose": "prose: no", "dittos": "dittos:2: warn"} {
		_, err := ReadPuzzles(t.Context(), nil, "good", name)
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
	if _, err := ReadPuzzles(t.Context(), nil, "missing"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: %v", err)
	}
}
