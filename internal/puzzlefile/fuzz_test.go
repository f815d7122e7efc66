package puzzlefile

import (
	"encoding/json"
	"flag"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/solver/grid"
)

func fuzzSeeds(t testing.TB) (seeds []string) {
	paths, _ := filepath.Glob("testdata/formats/*.*")
	bad, _ := filepath.Glob("testdata/formats/bad/*.*")
	for _, path := range append(paths, bad...) {
		if filepath.Ext(path) != ".expected" {
			seeds = append(seeds, readFile(t, path))
		}
	}
	for _, l := range drawings {
		seeds = append(seeds, lines(l.draw(p1, l.blanks[0])...))
	}
	for _, stream := range streams {
		seeds = append(seeds, stream.head+stream.text+stream.text+stream.tail)
	}
	matrix := strings.Join(rowsOf(p1, spacedRow, "-1"), "; ...\n")
	return append(seeds, gzipped(p1), ragged(p1)+"id,puzzle\n\"a\nb\","+p2,
		">> B(:,:,1) = int8(["+matrix+"]);", lines("0,"+spread(p1, ","), "p1,"+spread(p2, ",")),
		readFile(t, "testdata/packed/numpy.npy"), lines(lone, regions), lines(small, six),
		lines("puzzle,variant,regions", lone+",x,"+regions), string(FPuzzles(mustParse(t, jigsaw).Puzzle, nil, "")),
		lines("#D Sudoku X", lone, "cages = [(3, [(0,1),(0,2)]), {'sum': 7, 'cells': ['r9c9']}]"),
		`{"puzzle":{"0":"`+lone+`"},"meta":{"0":"{'cages':[[3,[0,1]]]}"}}`, "https://a.example/?variant=x&s="+lone,
		"3x3:1z2z3_4_5_6_7_8_9t", ":0000:x:+"+p1+":812 912:::")
}

// Whatever a table of answers holds, it gives a row or a fault.
func FuzzAnswers(f *testing.F) {
	f.Add(lines("id,puzzle,answer", "1,"+p2+`,"So:`, s2+`"`, "2,"+p3+`,"open`, "", "3,"+p3))
	f.Add(lines(`{"puzzle":"`+p2+`","answer":NaN}`, "", `{"puzzle":"`+p2+`","answer":[1,2]}`))
	f.Add(lines("[", `{"question":"`+p2+`",`, `"answer":"\"`+s2+`"}]`))
	f.Fuzz(func(t *testing.T, table string) {
		for _, r := range scanAll(t, strings.NewReader(table), &Input{Answers: "answer"}) {
			if r.Fault == nil && (len(r.Columns) == 0 || form.Fold(r.Columns[0].Name) != "answer") {
				t.Fatalf("a row without its answer: %+v", r.Columns)
			}
		}
	})
}

// Whatever a literal is, what comes of it is JSON.
func FuzzLiteral(f *testing.F) {
	for _, seed := range []string{
		`{a: 'b\'', "c\u12": [1 2; 3 4], d: None, e: True, f: g(01, -1.0)} // x`, "((1;2),{}\n{3}]", "[[{}, {a:1} x\n[",
		"[[1 {} 2; :",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if text == "" || !isOpener(text[0]) {
			return
		}
		l := literal{in: newBuffer(strings.NewReader(text))}
		if got, fault := l.next(); !json.Valid([]byte(got)) && (got != "" || fault == nil) {
			t.Fatalf("%q gives %q, %v", text, got, fault)
		}
	})
}

func FuzzWorkbook(f *testing.F) {
	f.Add("<si><t>"+p1+"</t></si>", `<row r="2"><c r="B2" t="s"><v>0</v></c><c t="inlineStr"><is><t>a</t></is></c></row>`)
	f.Fuzz(func(t *testing.T, shared, sheet string) {
		if len(read(t, workbook(t, shared, sheet))) == 0 {
			t.Fatal("neither a puzzle nor a fault")
		}
	})
}

func FuzzScanner(f *testing.F) {
	for _, seed := range fuzzSeeds(f) {
		f.Add(seed, uint8(Auto))
	}
	f.Fuzz(func(t *testing.T, input string, format uint8) { checkScan(t, input, Format(format)%Parquet) })
}

// TestMutatedFixtures is a quick fuzz run that needs no flag.
func TestMutatedFixtures(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	seeds := fuzzSeeds(t)
	for range *mutations {
		text := seeds[random.IntN(len(seeds))]
		for range 1 + random.IntN(6) {
			other := seeds[random.IntN(len(seeds))] + " \t\r\n,;|:![](){}<>\"'`#=?&\\\xff\x00"
			at, from := random.IntN(len(text)+1), len(other)-random.IntN(min(len(other), 1<<random.IntN(11)))-1
			cut, pasted := random.IntN(1<<random.IntN(8)), random.IntN(1<<random.IntN(8))
			text = text[:at] + other[from:min(from+pasted, len(other))] + text[min(at+cut, len(text)):]
		}
		checkScan(t, text, Format(random.IntN(2)*random.IntN(int(Parquet))))
	}
}

// TestScraps tries what mutating whole files seldom gives: short inputs, and
// runs of one thing that are as long as a row or a puzzle.
func TestScraps(t *testing.T) {
	scraps := strings.Split(" \t\v\f\r\n\n\n\u0085\u00a0\u2028,;|:![](){}<>\"'`#=?&/\\+.0159*_xXe-a\x00\x1a\xff…│", "")
	scraps = append(scraps,
		p1, s2, p1[:9], packed(p2), "puzzle", "solution", "puzzle,solution\n", `{"puzzle":`, "null", "5.0", "E+80",
		"[code]", "[State]", "<opensudoku>", `<game data="`, "http://h/?s=", "2\n0\n", `\u0020`)
	runs := []int{1, 1, 1, 1, 1, 1, 1, 1, 2, 3, 8, 9, 10, 17, 20, 80, 81}
	random := rand.New(rand.NewPCG(9, 10))
	for range *mutations {
		var text string
		for range 1 + random.IntN(5) {
			var part string
			for range 1 + random.IntN(3) {
				part += scraps[random.IntN(len(scraps))]
			}
			if len(part) < 20 {
				part = strings.Repeat(part, runs[random.IntN(len(runs))])
			}
			text += part
		}
		checkScan(t, text, Format(random.IntN(2)*random.IntN(int(Parquet))))
	}
}

func TestALineOfAnyWhiteSpaceIsEmpty(t *testing.T) {
	for _, space := range []string{"\t\v", "\t\f", "\f\t ", "\t\u2028", "\u0085\t"} {
		input := lines(p1, space, p2) + lines(space) + packed(p4)
		expect(t, input, read(t, input), p1, p2, p4)
	}
}

// A line of blanks can be as long as a puzzle, and yet not be taken for one.
func TestDrawnLinesOfAPuzzlesLength(t *testing.T) {
	rule := strings.Repeat("-", grid.Cells)
	input := lines(p1, rule, p2)
	expect(t, input, outline(scanAll(t, strings.NewReader(input), &Input{Format: Line})), p1, "2 stray-text", p2)

	const blanks = ".0*_xX- "
	for _, size := range []int{grid.Cells - 1, grid.Cells, grid.Cells + 1, 729} {
		for _, blank := range blanks {
			for _, last := range blanks + "9" {
				line := strings.Repeat(string(blank), size-1) + string(last)
				for format := range Parquet {
					for _, before := range []string{"", lines(p1), lines("Some talk", p1), lines("puzzle,solution")} {
						checkScan(t, before+lines(line, p2), format)
					}
				}
			}
		}
	}
}

var mutations = flag.Int("mutations", 5000, "how many inputs TestMutatedFixtures and TestScraps try")

func checkScan(t *testing.T, input string, format Format) {
	defer func() {
		if cause := recover(); cause != nil {
			t.Fatalf("%q as %v: %v", input, format, cause)
		}
	}()
	records := scanAll(t, strings.NewReader(input), &Input{Format: format})
	if len(records) == 0 {
		t.Fatalf("neither a puzzle nor a fault in %q", input)
	}
	for _, r := range records {
		checkRecord(t, &r, input)
	}
}

func checkRecord(t *testing.T, r *Record, input string) {
	switch {
	case r.Fault == nil && (!r.HasGrid || r.Puzzle.Check() != nil || r.Line < 1):
		t.Fatalf("%q gives an unsound puzzle at %v: %v", input, r.Place, r.Puzzle)
	case r.Line > len(input) && !strings.HasPrefix(input, "\x1f\x8b"):
		t.Fatalf("line %d is past the end", r.Line)
	case r.Fault != nil && (len(r.Fault.Text) > 500 || !form.Every(r.Fault.Text, unicode.IsPrint)):
		t.Fatalf("message %q is not fit for a terminal", r.Fault.Text)
	}
}

// Whatever a line holds, the puzzles around it in a list are still read, unless
// a fault says that the rest of the file is lost.
func FuzzLineInAList(f *testing.F) {
	for _, seed := range []string{
		"", "oops", p3[1:], p3 + " note", "puzzle,solution", `"`, "[[", "1,2,3", "[State]", "<opensudoku>",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		got := read(t, lines(p1, line, p2, p4))
		all := lines(got...)
		if got[0] != p1 || !strings.HasSuffix(all, lines(p2, p4)) && !strings.Contains(all, ": ") {
			t.Fatalf("got:\n%s", all)
		}
	})
}
