package puzzlefile

import (
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/solver/puzzle"
)

// tableOf returns the rows of a TSV file, without its header.
func tableOf(t testing.TB, path string) (table [][]string) {
	for _, line := range testenv.Lines(t, path)[1:] {
		table = append(table, strings.Split(line, "\t"))
	}
	return table
}

// soloGames has a kind, a level, a game id, its line and its solution in each row.
func soloGames(t testing.TB) [][]string {
	return tableOf(t, filepath.Join(testenv.Root(t), "solver/puzzle/testdata/solo.tsv"))
}

func mustParse(t testing.TB, text string) Record {
	t.Helper()
	record, err := Parse(text)
	if err != nil {
		t.Fatalf("%.300s: %v", text, err)
	}
	return record
}

func linkTo(p puzzle.Puzzle) string { return form.Link(FPuzzles(p, nil, "")) }

func checkEveryForm(t *testing.T, line, solution string) {
	t.Helper()
	p := mustParse(t, line).Puzzle
	full, _ := p.Rules.ParseGrid(solution)
	line = p.String()
	for _, text := range []string{
		line, p.Notation(nil) + " # a note", line + " 1 " +
			solution, lines(line, solution), linkTo(p), string(FPuzzles(p, &full, "Kim’s 🧩")),
		lines("id,kind,puzzle,solution", fmt.Sprint("1,", p.Kind(), ",", line, ",", solution)),
		fmt.Sprintf(`{"puzzle":%q,"kind":"%v"}`, line, p.Kind()),
	} {
		if got := read(t, text); len(got) != 1 || got[0] != line {
			t.Fatalf("%.400s gives\n%.400q, not\n%.400s", text, got, line)
		}
	}
}

func TestSolosGames(t *testing.T) {
	for i, game := range soloGames(t) {
		if got := mustParse(t, game[2]).Puzzle.String(); got != game[3] {
			t.Fatalf("%s gives %s", game[2], got)
		}
		if i%10 == 0 {
			checkEveryForm(t, game[3], game[4])
		}
	}
}

func TestPublishedPuzzles(t *testing.T) {
	for _, row := range tableOf(t, testenv.Shared(t, "variants/published.tsv")) {
		checkEveryForm(t, row[3], row[4])
	}
	for _, row := range tableOf(t, testenv.Shared(t, "variants/other-rules.tsv")) {
		_, err := Parse(row[2])
		for name := range strings.FieldsSeq(row[1]) {
			if err == nil || !strings.Contains(err.Error(), name) {
				t.Errorf("%.80s: error %v does not name %s", row[2], err, name)
			}
		}
	}
	checkLinks(t, testenv.Shared(t, "variants/links.tsv"))
}

func TestLinksOfEveryKind(t *testing.T) { checkLinks(t, "testdata/links.tsv") }

func checkLinks(t *testing.T, path string) {
	for _, row := range tableOf(t, path) {
		link, solution := row[1], row[2]
		address, code, _ := strings.Cut(link, "N4I")
		for _, text := range []string{link, "See <" + link + ">, thanks", strings.ReplaceAll(link, "+", " "),
			address + "N4I" + url.QueryEscape(strings.ReplaceAll(code, "%2B", "+"))} {
			records := scanAll(t, strings.NewReader(text), &Input{})
			r := records[0]
			if solution == "refused" && r.Fault != nil && r.Fault.Cause == form.UnsupportedRule && len(records) == 1 {
				continue
			}
			if len(records) != 1 || r.Fault != nil {
				t.Fatalf("%.200s gives %.300q", text, outline(records))
			}
			if full, err := r.Puzzle.Rules.ParseGrid(solution); err != nil || !r.Puzzle.SolvedBy(&full) {
				t.Fatalf("%.200s gives %v, which %s does not solve", text, r.Puzzle, solution)
			}
		}
	}
}

// drawn lays out a puzzle of any size, with a separator between cells and perhaps a bar between stacks.
func drawn(line string, symbols []string, between, bar string) (rows []string) {
	p, _ := puzzle.Parse(line)
	side := p.Rules.Side()
	_, stack := puzzle.BoxSize(side)
	for row := range slices.Chunk(p.Givens[:side*side], side) {
		var text string
		for c, digit := range row {
			switch {
			case c > 0 && c%stack == 0 && bar != "":
				text += bar
			case c > 0:
				text += between
			}
			text += symbols[digit]
		}
		rows = append(rows, text)
	}
	return rows
}

func TestGridsOfEverySize(t *testing.T) {
	dots, decimals := strings.Split(".123456789ABCDEFG", ""), strings.Fields("0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16")
	seen := map[string]int{}
	for _, game := range soloGames(t) {
		line := game[3]
		seen[game[0]]++
		if puzzle.IsNotation(line) || seen[game[0]] > 12 {
			continue
		}
		framed := drawn(line, dots, " ", " | ")
		band, _ := puzzle.BoxSize(len(framed))
		frame := "+---+---+\n"
		for rows := range slices.Chunk(framed, band) {
			frame += "| " + strings.Join(rows, " |\n| ") + " |\n+---+---+\n"
		}
		texts := []string{
			frame, lines(framed...), lines(drawn(line, dots, "", "")...), lines(drawn(line, dots, "", "|")...),
			lines(drawn(line, decimals, " ", "")...), lines(drawn(line, decimals, ",", "")...),
			lines(drawn(line, append([]string{""}, decimals[1:]...), ";", "")...),
			"|" + strings.Join(drawn(line, append([]string{" "}, dots[1:]...), "|", ""), "|\n|") + "|\n",
			"[[" + strings.Join(drawn(line, decimals, ", ", ""), "],\n[") + "]]\n",
			`["` + strings.Join(drawn(line, dots, "", ""), `","`) + "\"]\n",
			"[" + strings.Join(drawn(line, decimals, ",", ""), ",") + "]\n",
			zeros(line) + "\n",
		}
		if len(framed) == 16 {
			for _, symbols := range []string{".0123456789ABCDEF", ".ABCDEFGHIJKLMNOP", "-123456789abcdefg"} {
				rows := drawn(line, strings.Split(symbols, ""), "", "")
				texts = append(texts, lines(rows...), lines(strings.Join(rows, "")),
					lines(drawn(line, strings.Split(symbols, ""), " ", "")...))
			}
		}
		for _, text := range texts {
			expect(t, text, read(t, text), line)
			expect(t, "twice: "+text, read(t, "Two puzzles\n\n"+text+"\n"+text), line, line)
			if t.Failed() {
				return
			}
		}
	}
}

const (
	small, smallSolution = ".....2.41.3.....", "4123321414322341"
	six                  = ".65...3......34.2..2.43......4...26."
	diagonal             = ".Shape~9x9.Diagonal~-1.Diagonal~1.~R1C1_8"
	jigsaw               = ".Shape~9x9.NoBoxes.Jigsaw~" + regionsFromZero + ".~R1C1_8"
)

// lone has one given, which clashes under no rule.
var lone = "8" + strings.Repeat(".", 80)

func TestSmallLines(t *testing.T) {
	hex := strings.Repeat("0123456789ABCDEF", 16)
	checkExamples(t,
		gives("alone", lines(small, six, small), small, six, small),
		gives("after 9x9", lines(p1, small, six, p2), p1, "2 length: 16 cells found, 81", "3 length: 36 cells found, 81", p2),
		gives("before 9x9", lines(small, "", six, p2), "1 length: 16 cells", "3 length: 36 cells", p2),
		gives("with its shape", lines(p1, ".Shape~4x4.~R2C2_2"), p1, ".....2.........."),
		gives("with its kind", lines("kind,puzzle", "classic,"+p1, "4x4,"+small), p1, small),
		gives("with its solution", lines(p1, small+" 1 "+smallSolution), p1, small),
		gives("a damaged one", lines(small, small[:15]+"7", small[1:], small), small, "2 length", "3 length", small),
		gives("tall boxes",
			lines("1 . | . . | . .", ". . | 1 . | . .", ". . | . . | . .", ". 2 | . . | . .", ". . | . . | . .",
				". . | . . | . 3"), ".Shape~6x6.NoBoxes.Jigsaw~001122001122001122334455"),
		gives("a row of 16 that could be one", lines("1..............2", "5.6.............", ".7..8...........",
			"...9..A.........")+strings.Repeat("................\n", 12), "1..............25.6"),
		gives("a lost row", lines("1..4", ".4.2", "2.4."), "1 row-count: 3 rows found, 4 needed"),
		gives("0 in doubt", hex, "1 ambiguous: cannot tell whether 0"),
		gives("25x25", strings.Repeat("1.3.5.7.9.B.D.F.H.J.L.N.P", 25), "1 unsupported-size: looks like 25x25"),
	)
}

func TestARuleIsNeverDropped(t *testing.T) {
	object := func(members string) string { return `{"puzzle":"` + lone + `",` + members + `}` }
	const wiki, refused = "https://www.sudokuwiki.org/", "1 unsupported-rule"
	colours := strings.Repeat("121212121212121212", 5)[:81]
	sums := "08" + strings.Repeat("00", 80)
	checkExamples(t,
		gives("no cages", object(`"cages":[],"diagonal":false,"variant":"Classic","type":"easy","thermos":null`), lone),
		gives("variant", object(`"variant":"diagonal"`), diagonal),
		gives("nested", object(`"meta":{"variant":"Sudoku X"}`), diagonal),
		gives("flags", object(`"constraints":{"diagonal":true,"antiking":false}`), diagonal),
		gives("around", `{"puzzles":["`+lone+`"],"is_diagonal":true}`, diagonal),
		gives("anti-knight", object(`"antiknight":true`), ".Shape~9x9.AntiKnight"),
		gives("regions", object(`"regions":[`+spread(regionsFromZero, ",")+`]`), jigsaw),
		gives("unknown", object(`"variant":"chaos"`), refused+": the rule chaos"),
		gives("thermometers", object(`"thermos":[[1,2]]`), refused+": the rule thermos"),
		gives("named only", object(`"type":"Killer9x9"`), refused+": the rule killer"),
		gives("usual words", object(`"rules":"Normal sudoku rules apply."`), lone),
		gives("other words", object(`"rules":"Normal sudoku rules apply. Digits on a line are prime."`), refused),
		gives("a row and more", object(`"rules":"Neighbouring digits in a row may not sum to 10."`), refused),
		gives("a prompt", `{"input":"Solve this diagonal Sudoku: `+lone+`"}`, refused+": the rule diagonal"),
		gives("a list of rules", object(`"constraints":[{"type":"thermo","cells":[1,2]}]`), refused+": the rule thermo"),
		gives("a map by another name", lines("puzzle,layout", lone+","+regions), jigsaw),
		gives("a flattened key", lines("puzzle,meta.variant", lone+",thermo"), "2 unsupported-rule: the rule thermo"),
		gives("a game beside its start", `{"board":"`+p1+`","initial":"`+lone+`"}`, lone),
		gives("counts", lines("puzzle,dots,odd", lone+",49,12"), lone),
		gives("columns", lines("puzzle,Variant,regions", lone+",diagonal,", lone+",,"+regions, lone+",thermo,", lone+",,"),
			diagonal, jigsaw, "4 unsupported-rule: the rule thermo", lone),
		gives("from pandas", `{"columns":["puzzle","variant"],"data":[["`+lone+`","x"],["`+lone+`",null]]}`, diagonal, lone),
		gives("by column", `{"puzzle":{"0":"`+lone+`"},"variant":{"0":"classic","1":"diagonal"}}`, refused),
		gives("whole columns", `{"puzzle":{"0":"`+lone+`","1":"`+lone+`"},"variant":{"0":null,"1":"x"}}`, lone, diagonal),
		gives("a list in a field", lines("puzzle,extra", lone+`,"[{'type':'thermo'}]"`), "2 unsupported-rule"),
		gives("at the head", lines(`{"variant":"x"}`, `{"puzzle":"`+lone+`"}`), diagonal),
		gives("JSON in a field", lines("puzzle,extra", lone+`,"{""variant"":""x""}"`), diagonal),
		gives("X link", wiki+"SudokuX.aspx?bd="+zeros(lone), diagonal),
		gives("X9B", "X9B08"+strings.Repeat("ep", 80), diagonal),
		gives("windoku link", wiki+"Windoku.aspx?bd="+zeros(lone), ".Shape~9x9.Windoku"),
		gives("jigsaw link", wiki+"jigsaw.aspx?shape=33&bd="+zeros(lone)+"&jigmap="+regionsFromZero, jigsaw),
		gives("numbered shape", wiki+"jigsaw.aspx?shape=3&bd="+zeros(lone), refused+": the jigsaw"),
		gives("killer link", wiki+"killersudoku.htm?bd="+colours+","+sums, ".Shape~9x9.Cage~8~R1C1.Cage~0~R1C2"),
		gives("a link beside the cells", lone+" "+wiki+"SudokuX.aspx?bd="+zeros(lone), diagonal),
		gives("jigsaw lines", lines(lone+" "+regions, lone+regions, lone, regions, zeros(lone), regionsFromZero, p1),
			jigsaw, jigsaw, jigsaw, jigsaw, p1),
		gives("a map in rows", packed(lone)+packed(regions)+"\n"+packed(lone)+"\n"+packed(regionsFromZero), jigsaw, jigsaw),
		gives("a region too large", lines(lone+" B"+regions[1:]), "1 bad-value: the region at r1c1 has 10 cells"),
		gives("killer code", "3x3::k:769:769:"+strings.Repeat("7:", 79), ".Shape~9x9.Cage~3~R1C1~R1C2"),
		gives("a sum out of reach", "3x3::k:513:513:"+strings.Repeat("7:", 79), "1 bad-value: the sum of the 2 cage at r1c1"),
		gives("a short link", "https://sudokupad.app/a1b2c3", "1 unsupported-format: a short link"),
		gives("a link cut off", linkTo(mustParse(t, p1).Puzzle)[:200], "1 truncated"),
		gives("a link that swells", form.Link([]byte(`{"size":"`+strings.Repeat("9", form.MaxUnpacked+9))), "1 limit"),
		gives("off the grid", `{"size":4,"grid":[`+strings.Repeat(`[{},{},{},{}],`, 4)+`],"killercage":[{"cells":["R5C1"]}]}`,
			`1 bad-value: cell "R5C1" is off`),
	)
}

func TestCages(t *testing.T) {
	const killer, refused = ".Shape~9x9.Cage~3~R1C2~R1C3.Cage~7~", "1 unsupported-rule: the killer rule under "
	object := func(cages string) string { return `{"puzzle":"` + lone + `","cages":` + cages + `}` }
	const tuples = "[(3, [(0,1),(0,2)]), (7, [(8,8)])]"
	grid := "grid = " + matrix(lone, "[#,#,#,#,#,#,#,#,#]", "0")
	checkExamples(t,
		gives("named", object(`[{"sum":3,"cells":["r1c2","R1C3"]},{"total":"7","cells":["r5c5"]}]`), killer+"R5C5"),
		gives("from 0", object(`[{"sum":3,"cells":[1,2]},{"sum":8,"cells":[0]}]`),
			killer[:10]+".Cage~8~R1C1.Cage~3~R1C2~R1C3"),
		gives("from 1", object(`[{"sum":3,"cells":[2,3]},{"sum":7,"cells":[81]}]`), killer+"R9C9"),
		gives("pairs", object(`[[[[1,2],[1,3]],3],[[[9,8]],7]]`), killer+"R9C8"),
		gives("keyed", object(`[{"sum":3,"cells":[{"row":0,"col":1},{"x":2,"y":0}]},[7,[[8,7]]]]`), killer+"R9C8"),
		gives("in a field", lines("puzzle,cages", lone+`,"`+tuples+`"`), killer+"R9C9"),
		gives("in metadata", lines("puzzle,extra", lone+`,"{'rules': {'cages': `+tuples+`}}"`), killer+"R9C9"),
		gives("after a grid", lines(grid, `variant = "killer"`, "cages = "+tuples, grid), killer+"R9C9", lone),
		gives("before each grid", lines("cages = "+tuples, grid, "cages = []", grid), killer+"R9C9", lone),

		gives("from 0 or 1", object(`[{"sum":3,"cells":[2,3]}]`), refused+`"cages" is not read: cannot tell whether`),
		gives("from 0 and 1", object(`[{"sum":3,"cells":[0,81]}]`), refused),
		gives("off the grid", object(`[{"sum":3,"cells":[0,82]}]`), refused+`"cages" is not read: 82 is no cell`),
		gives("a product", object(`[{"sum":3,"op":"*","cells":[0,1]}]`), refused),
		gives("keyed by cells", lines(grid, "cages = {((0,1),(0,2)): 3}"), refused),
		gives("in words", packed(lone)+lines("Cages:", "3: r1c2 r1c3"), refused+`"Cages"`),
		gives("without a header", lone+`,"{""cages"":[{""sum"":3,""cells"":[2,3]}]}"`, refused),
		gives("in a solver", lines(grid, "cages = [set() for _ in range(9)]", "rules = [row_ok]", "diagonal = False"), lone),
		gives("after two grids", lines(grid, grid, "cages = "+tuples), lone, lone, "19 unsupported-rule: cannot tell which"),
	)
}

func TestATitleNamesTheKind(t *testing.T) {
	for title, want := range map[string]string{
		"#D Sudoku X": diagonal, "X-Sudoku no. 12": diagonal, "# Today's diagonal sudoku (hard)": diagonal,
		"// variant: diagonal": diagonal, "diagonal = True": diagonal, "#C Windoku": ".Shape~9x9.Windoku",
		"Anti-knight Sudoku": ".Shape~9x9.AntiKnight", "#D Killer Sudoku": "2 unsupported-rule: the rule killer",
		"# Sudoku X with thermos": "2 unsupported-rule: the rule thermos", "# Sudoku X\n# Classic sudoku": lone,

		"#D Sudoku with diagonal symmetry": lone, "# Sudoku X-Wing practice": lone, "#L Killer": lone, "# X-wing": lone,
		"#S Killer Sudoku Online": lone, "I like killer sudoku, but try this:": lone, "Sudoku 9 x 9": lone,
		"# A killer of a sudoku": lone, "Symmetry: diagonal": lone, "Rules: see below": lone, "# diagonal": lone,
		"# Classic sudoku, no diagonals": lone,
	} {
		expect(t, title, read(t, lines(title)+packed(lone)), want)
		expect(t, title, read(t, lines(title, lone)), want)
	}
	checkExamples(t,
		gives("a list", lines("# Sudoku X", lone, lone, lone), diagonal, diagonal, diagonal),
		gives("with its map", lines("Jigsaw Sudoku", lone, regions), jigsaw),
		gives("a caption", packed(lone)+"Sudoku X", diagonal),
		gives("a header", lines("sudoku,diagonal", lone+",false", lone+",true"), lone, diagonal),
		gives("a note", lines(lone+" # Sudoku X", lone), diagonal, lone),
		gives("a key", `{"title":"Sudoku X","puzzle":"`+lone+`"}`, diagonal),
		gives("XML", `<opensudoku><name>Sudoku X</name><game data="`+zeros(lone)+`"/></opensudoku>`, diagonal),
	)
}

func TestAColumnForEachCellOfAnySize(t *testing.T) {
	header := func(cells int) string { return strings.Join(strings.Split(cellNames(strconv.Itoa), ",")[:cells], ",") }
	checkExamples(t,
		gives("4x4", lines(","+header(16), "0,"+spread(zeros(small), ",")), small),
		gives("6x6", lines(header(36), spread(zeros(six), ","), spread(zeros(six), ",")), six, six),
		gives("a list in a field", lines("id,x", `1,"`+spread(zeros(small), ",")+`"`), small),
		gives("one 16x16 grid", lines(header(16), "16"+strings.Repeat(",0", 15))+
			strings.Repeat(lines("0"+strings.Repeat(",0", 15)), 15), "G"+strings.Repeat(".", 255)),
	)
}

func TestWrittenListsOfMixedSizesAreReadBack(t *testing.T) {
	for _, list := range [][]string{
		{small, six}, {small, diagonal, p1, six}, {p1, small}, append(slices.Repeat([]string{small}, mostHeld+1), p1, six),
		append(slices.Repeat([]string{small}, mostHeld), p1), append(slices.Repeat([]string{small}, mostHeld-1), p1),
	} {
		var text strings.Builder
		w := NewWriter(&text, Line)
		for _, line := range list {
			if err := w.Add(mustParse(t, line).Puzzle, nil); err != nil {
				t.Fatal(err)
			}
		}
		if err := w.Finish(); err != nil {
			t.Fatal(err)
		}
		expect(t, text.String(), read(t, text.String()), list...)
	}
}
