package puzzlefile

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/solver/puzzle"
)

func TestAGameKeepsThePlayersWork(t *testing.T) {
	for file, want := range map[string]struct {
		placed puzzle.Cell
		digit  puzzle.Digit
		noted  bool
	}{
		"plus-line.txt": {1, 4, true}, "sudocue.sdx": {4, 8, true}, "sudoku-coach-played.txt": {0, 6, true},
		"sudokuwiki-s9b.txt": {2, 5, true}, "opensudoku-saved.opensudoku": {6, 5, true},
		"libresudoku-backup.json": {4, 1, false},
	} {
		record := mustParse(t, readFile(t, "testdata/formats/"+file))
		start, digits, notes := record.Game()
		if start.Givens[want.placed] != 0 || digits[want.placed] != want.digit || (notes != nil) != want.noted {
			t.Errorf("%s: givens %v, digits %s, notes %v", file, start, start.Rules.Format(&digits), notes != nil)
		}
	}
}

func TestOnlyThePuzzleIsTaken(t *testing.T) {
	const numbers = "[#,#,#,#,#,#,#,#,#]"
	flat := func(p string) string { return strings.ReplaceAll(matrix(p, numbers, "0"), "\n", "") }
	checkExamples(t,
		gives("a prompt", `{"input":[{"content":"Solve this: `+flat(p2)+`"}],"ideal":"`+flat(s2)+`"}`, p2),
		gives("a chat", fmt.Sprintf(`{"messages":[{"content":"Be brief."},{"content":%q},{"content":"%s"}]}`,
			"Solve:\n"+packed(p2), s2), p2),
		gives("a solution alone", `{"input":"Solve it","ideal":"`+s2+`"}`, "0 no-puzzles"),
		gives("an explanation", lines("Puzzle "+p2, "It takes 3 steps.")+packed(p2)+lines("1. So r1c2 is 6.")+
			packed("86"+p2[2:])+lines("Another:")+packed(p1), p2, p1),
		gives("techniques", `{"puzzle":"`+p2+`","techniques":{"skyscraper":1,"cage":2}}`, p2),
		gives("its own names", lines("id,start,final", "1,"+p2+","+s2, "2,lost,"+s2, "3,"+p3+","+s3), p2, "3 bad-value", p3),
		gives("two columns of puzzles", lines("a,b", p1+","+p2, p1+","+p2),
			"2 ambiguous: several columns hold puzzles (a, b)"),
	)
}

func TestAStrayBracketCostsOnlyItsLine(t *testing.T) {
	object := `{"puzzle":"` + p2 + `"}`
	for _, stray := range []string{"{", "solve({", "[", "(", "[[", "x = [1, 2,", `{"a": [`} {
		for _, rest := range []string{lines(p2, p3), lines(zeros(p2), zeros(p3)), packed(p2) + packed(p3),
			lines(rowsOf(p2, spacedRow, "0")...) + "\n" + packed(p3), lines(object, strings.Replace(object, p2, p3, 1))} {
			text := lines(p1, stray) + rest
			got := slices.DeleteFunc(read(t, text), func(record string) bool { return strings.Contains(record, " ") })
			expect(t, text, got, p1, p2, p3)
		}
	}
}

func TestOtherEncodingsAreNamed(t *testing.T) {
	const refusal = "0 unsupported-format: no puzzles found: this is binary data, UTF-32, or UTF-16 without"
	checkExamples(t, gives("in a note", lines("# caf\xe9", p1+" caf\xe9"), p1))
	for _, e := range []func(string) string{
		encoder(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)), encoder(
			unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)),
		encoder(utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)),
	} {
		expect(t, "wide text", read(t, e(lines(p1))), refusal)
	}
	for _, text := range []string{lines("puzzle,by", p1+",Ren\xe9"),
		"\n" + `{"puzzle":"` + p1 + "\",\"by\":\"Ren\xe9\"}"} {
		expect(t, text, read(t, text), p1)
		expect(t, text, outline(scanAll(t, strings.NewReader(text), &Input{KeepColumns: true})), `2 encoding: column "by"`)
	}
}

func TestColumnsSurviveTheirFormat(t *testing.T) {
	columnsOf := func(text string) []Column {
		return scanAll(t, strings.NewReader(text), &Input{KeepColumns: true})[0].Columns
	}
	for _, note := range []string{"=hi", "'=hi", "-5", "'tis", `"a", b`, `'"a"`, " @x"} {
		for _, format := range []records.Format{records.CSV, records.TSV, records.JSONL} {
			var text strings.Builder
			out := records.NewEncoder(format, "puzzle", "note")
			out.Header()
			out.String(p1).String(note).End()
			if err := out.Flush(&text); err != nil || columnsOf(text.String())[0].Value != note {
				t.Errorf("%q comes back from %s as %q", note, &text, columnsOf(text.String()))
			}
		}
	}
	want := []Column{{Name: "n", Value: "4"}, {Name: "by", Value: "Kim"}}
	if got := columnsOf(lines("puzzle, n, by", p1+", 4, Kim")); !reflect.DeepEqual(got, want) {
		t.Errorf("with a space after each comma: %q", got)
	}
}

func TestLargeCollections(t *testing.T) {
	const n = 4000
	list := strings.Repeat(`"`+lone+`",`, n)
	for text, want := range map[string][]string{
		`{"solutions":[` + strings.Repeat(`"`+s2+`",`, n) + `],"variant":"x","puzzles":[` + list +
			`]}`: slices.Repeat([]string{diagonal}, n),
		`{"puzzles":[` + list + `],"variant":"diagonal"}`:          slices.Repeat([]string{diagonal}, n),
		`{"puzzles":[` + list + `],"meta":{"variant":"diagonal"}}`: slices.Repeat([]string{diagonal}, n),
		`[` + list + list + "\n null]":                             append(slices.Repeat([]string{lone}, 2*n), "2 bad-value"),
	} {
		got := read(t, text)
		expect(t, text[:20], []string{fmt.Sprint(len(got)), got[0], got[len(got)-1]}, fmt.Sprint(len(want)), want[0],
			want[len(want)-1])
	}
}

func numPy(descr, order, shape string, data []byte) string {
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }\n", descr, order, shape)
	return "\x93NUMPY\x01\x00" + string(binary.LittleEndian.AppendUint16(nil, uint16(len(header)))) + header + string(data)
}

func TestNumPy(t *testing.T) {
	var wide, floats, byColumn []byte
	for c := range zeros(p1) {
		wide = binary.BigEndian.AppendUint64(wide, uint64(zeros(p1)[c]-'0'))
		floats = binary.LittleEndian.AppendUint32(floats, math.Float32bits(float32(zeros(p1)[c]-'0')))
		byColumn = append(byColumn, zeros(p1)[c]-'0', zeros(p2)[c]-'0')
	}
	for text, want := range map[string][]string{
		readFile(t, "testdata/packed/numpy.npy"):    testenv.Lines(t, "testdata/packed/numpy.expected"),
		numPy(">i8", "False", "9, 9", wide):         {p1},
		numPy("<f4", "False", "81,", floats):        {p1},
		numPy("|u1", "True", "2, 81", byColumn):     {p1, p2},
		numPy("|S81", "False", "2,", []byte(p1+p2)): {p1, p2},
		numPy(">i8", "False", "2, 81", wide):        {p1, "0 truncated"},
		numPy("|i1", "False", "3, 80", wide):        {"0 unsupported-size: the array has the shape (3, 80)"},
		numPy("|O", "False", "3,", wide):            {"0 unsupported-format"},
	} {
		expect(t, text[:70], read(t, text), want...)
	}
}

func workbook(t *testing.T, shared string, sheets ...string) string {
	var list, relations string
	var parts []string
	for i, sheet := range sheets {
		list += fmt.Sprintf(`<sheet name="S%d" r:id="r%[1]d"/>`, i)
		relations += fmt.Sprintf(`<Relationship Id="r%d" Target="worksheets/%[1]d.xml"/>`, i)
		parts = append(parts, fmt.Sprintf("xl/worksheets/%d.xml", i), "<sheetData>"+sheet+"</sheetData>")
	}
	return zipped(t, append(parts, "xl/workbook.xml", "<sheets>"+list+"</sheets>", "xl/_rels/workbook.xml.rels",
		"<all>"+relations+"</all>", "xl/sharedStrings.xml", "<sst>"+shared+"</sst>")...)
}

func TestWorkbooks(t *testing.T) {
	expect(t, "the fixture", read(t, readFile(t, "testdata/packed/workbook.xlsx")),
		testenv.Lines(t, "testdata/packed/workbook.expected")...)
	book := workbook(t, "<si><t>puzzle</t></si><si><r><t>"+p1[:9]+"</t></r><r><t>"+p1[9:]+"</t></r></si>",
		`<row r="1"><c r="A1" t="inlineStr"><is><t>Notes</t></is></c></row>`,
		`<row r="2"><c r="B2" t="s"><v>0</v></c></row><row r="3"><c r="A3"><v>1</v></c><c r="B3" t="s"><v>1</v></c></row>`+
			`<row r="5"><c r="B5"><v>`+zeros(p2)+`</v></c></row>`)
	expect(t, "a table", read(t, book), p1, "5 scientific-notation")
	expect(t, "far cells", read(t, workbook(t, "", `<row r="1000000"><c r="XFD1000000"><v>1</v></c></row>`)), "0 limit")
}

func TestGridsOfTypesettersAndModellers(t *testing.T) {
	var latex, miniZinc []string
	for row := range slices.Chunk(strings.Split(p1, ""), 9) {
		latex = append(latex, "|"+strings.ReplaceAll(strings.Join(row, "|"), ".", " ")+"|.")
		miniZinc = append(miniZinc, zeros(strings.Join(row, ", ")))
	}
	checkExamples(t,
		gives("LaTeX", "\\begin{sudoku}\n"+lines(latex...)+"\\end{sudoku}\n", p1),
		gives("MiniZinc", "start = [|\n"+strings.Join(miniZinc, " |\n")+" |];\n", p1),
		gives("MiniZinc, with bars in front", "start = [| "+strings.Join(miniZinc, "\n | ")+" |];\n", p1),
	)
}
