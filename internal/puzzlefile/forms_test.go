package puzzlefile

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

type example struct {
	name, input string
	want        []string
}

func gives(name, input string, want ...string) example { return example{name, input, want} }

func checkExamples(t *testing.T, examples ...example) {
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			expect(t, e.input, read(t, e.input), e.want...)
			if !t.Failed() {
				expect(t, "with CRLF", read(t, lineEnds("\r\n")(e.input)), e.want...)
			}
		})
	}
}

func withBlank(puzzle, blank string) string { return strings.ReplaceAll(puzzle, ".", blank) }
func spread(puzzle, between string) string  { return strings.Join(strings.Split(puzzle, ""), between) }

func TestEveryBlankTakesEveryNote(t *testing.T) {
	for _, blank := range allBlanks {
		for _, note := range []string{
			"", " ", "  ED=7.2/1.2/1.2", "\t3.4", ";3,4", ",easy,12", ":1:" + s3, " 1 " + s3, " # 2 of 4", " 12 34",
		} {
			input := lines(withBlank(p3, blank)+note, withBlank(p3, blank)+note)
			expect(t, input, read(t, input), p3, p3)
		}
	}
}

func TestOneLine(t *testing.T) {
	const hash = "0d0fc67b76bf69ff3e0a21a242a76e69"
	checkExamples(t,
		gives("indented", lines("   "+p1, "\t"+p2), p1, p2),
		gives("quoted", lines(`"`+p1+`"`, "'"+zeros(p2), `="`+zeros(p3)+`"`), p1, p2, p3),
		gives("labelled", lines("1. "+p1, "2) "+p2, "easy: "+p3), p1, p2, p3),
		gives("numbers above", lines("1", p1, "2", p2), p1, p2),
		gives("counted", lines("2", p1, p2), p1, p2),
		gives("miscounted", lines("3", p1, p2), p1, p2, "1 count-mismatch: header says 3 puzzles, file holds 2"),
		gives("ids",
			lines(hash+" "+p1, hash+hash+","+p2, strings.Repeat("1", 32)+","+p3, "123456789e75 "+zeros(p4)+"  1.2"),
			p1, p2, p3, p4),
		gives("spread", lines(spread(zeros(p1), " "), spread(p2, ","), withBlank(spread(p3, ";"), ""),
			strings.Join(rowsOf(p4, "#########", "0"), "/")), p1, p2, p3, p4),
		gives("solution below", lines(p2, s2, p3, s3, s2), p2, p3, s2),
		gives("solution first", lines(s2+","+p2), p2),
		gives("full grids", lines(s2, s2, s3+" 1 "+s3), s2, s2, s3),
		gives("empty puzzle", lines(p1, strings.Repeat(".", 81), strings.Repeat("-", 81), p2),
			p1, strings.Repeat(".", 81), p2),
		gives("headings", lines("Easy", p1, "", "Hard:", p2, "Total: 2"), p1, p2),
		gives("in a post", lines("Try this one: "+p1+" (took 12 minutes)", "Thanks!"), p1),
		gives("in tags", lines("[code]"+p1+"[/code]", "`"+p2+"`", "> "+p3), p1, p2, p3),
		gives("qqwing remarks", lines(p2, s2, "", "1. Round: 1 - Mark given (Row: 1 - Column: 1 - Value: 8)",
			"There are 20 solutions to the puzzle.",
			"Time: 0.6 milliseconds", "Number of Givens: 29",
			p3, "Puzzle has no solution.", "2 puzzles generated in 0.006 seconds."), p2, p3),

		gives("garbage", lines(p1, "not a puzzle", "12345", p2, "oops"),
			p1, "2 stray-text", "3 length: 5 cells", p2, "5 stray-text"),
		gives("garbage under a title", lines("Title", p1, "oops", "oops", p2), p1, "3 stray-text", "4 stray-text", p2),
		gives("wrapped", lines(p1[:40], p1[40:], p2), "1 length: 40 cells", "2 length: 41 cells", p2),
		gives("joined", lines(p1+p2), "1 length: 162 cells"),
		gives("two on a line", lines(p1+" "+p2), p1, "1 stray-text: a second puzzle"),
		gives("short and indented", lines(" "+p1[:80], p1[:80]+" "), "1 length: 80 cells", "2 length: 80 cells"),
		gives("short with its solution", lines(p2[:80]+","+s2, p2[:30]+","+s2), "1 length: 80 cells", "2 length: 30 cells"),
		gives("trimmed", lines(strings.TrimSpace(withBlank(p4, " "))), "1 length: 77 cells"),
		gives("wrong solution", lines(p2+":1:"+s3), "1 solution-mismatch"),
		gives("comma for a cell", lines(p2[:22]+","+p2[23:]), "1 bad-character: character ',' at position 23"),
		gives("space for a cell", lines(p2[:22]+" "+p2[23:]), "1 bad-character: character ' ' at position 23"),
		gives("letter among spaces", lines(withBlank(p2[:22]+"O"+p2[23:], " ")), "1 bad-character: character 'O'"),
		gives("wide character", lines(p2[:22]+"é"+p2[23:]), "1 bad-character: character 'é' at position 23"),
		gives("escape", lines(p2[:22]+"\x1b"+p2[23:]), `1 bad-character: character '\x1b'`),
		gives("unknown blank", lines(withBlank(p2, "@")), "1 bad-character: character '@' at position 2"),
		gives("decimal comma", lines("7,0E+80;7,3E+80"), "1 scientific-notation"),
		gives("short pencil marks", lines(strings.Repeat("123456789", 81)[1:]), "1 length: 728 characters"),
		gives("mark out of place", lines("2"+strings.Repeat("123456789", 81)[1:]), "1 bad-character"),
	)
}

func TestLinks(t *testing.T) {
	one, two := "https://a.example/play/?d=3&s="+zeros(p1), "http://b.example/sudoku.htm?t=1798156800&bd="+zeros(p2)
	checkExamples(t,
		gives("in prose", lines("See "+one+".", "It took 25 minutes", "or ("+two+"&x=1), thanks"), p1, p2),
		gives("two on a line", lines(one+" and "+two), p1, p2),
		gives("markup", lines("[url="+one+"]"+one+"[/url]", `<a href="`+two+`&amp;d=1">here</a>`), p1, p2),
		gives("other names", lines("a.example/?solution="+s2+"&p="+p2, "https://a.example/#"+p3), p2, p3),
		gives("a session too", lines("https://a.example/?s="+strings.Repeat("ab", 20)+"&bd="+p1), p1),
		gives("a note", lines(p3+" from "+one), p3),
		gives("no puzzle in it", lines("https://a.example/t/123456?s=9", packed(p1)), p1),
		gives("a rule and no puzzle", lines("https://a.example/?variant=killer", packed(p1)), p1),
		gives("cut short", lines(one[:len(one)-1], two), "1 length: 80 cells", p2),
	)
}

func TestTables(t *testing.T) {
	checkExamples(t,
		gives("any order and case", lines("ID;SOLUTION;Rating;PUZZLE", "1;"+s2+";1,5;"+p2), p2),
		gives("unnamed index", lines(",quizzes,solutions", "0,"+zeros(p2)+","+s2), p2),
		gives("index without a heading",
			lines(`"quizzes","solutions"`, `"1","`+zeros(p2)+`","`+s2+`"`, `"2","`+zeros(p3)+`","`+s3+`"`), p2, p3),
		gives("no header", lines("1,"+p2+","+s2+",29,0.0"), p2),
		gives("other grids beside", lines("minlex\tpuzzle", p1+"\t"+p2), p2),
		gives("puzzle is a number", lines("puzzle,grid", "1,"+p1, "2,"+p2), p1, p2),
		gives("space blanks", lines("id,puzzle", "1,"+withBlank(p3, " ")), p3),
		gives("for spreadsheets", lines("puzzle,solution", p2+",'"+s2, `"=""`+zeros(p3)+`""",`+s3), p2, p3),
		gives("ruined solutions", lines("puzzle,solution", p2+",8.6E+80"), p2),
		gives("markdown", lines("| id | puzzle |", "|---|---|", "| 1 | "+p1+" |"), p1),
		gives("spacers and totals", lines("sep=,", "id,puzzle", "1,"+p1, ",", "", "id,puzzle", "2,"+p2, "Total,2"), p1, p2),
		gives("line ends in fields",
			lines("note,puzzle,more", `"two`, `lines, ""quoted""",`+p1+`,"and`, `# more"`, "x,"+p2+",y"), p1, p2),
		gives("line end in the first field", lines("note,puzzle", `"two`, `lines",`+p1), p1),
		gives("summed", lines("puzzle,solution", p2+","+s2, "Total,1"+s2), p2),
		gives("grid in a field", lines("id,puzzle", `1,"`+strings.TrimSpace(packed(p1))+`"`), p1),
		gives("bracket in a field", lines("tags,puzzle", `['a'],`+p1, `{},`+p2), p1, p2),
		gives("title like a header", lines("Sudoku, easy", "Set by Kim, 2026", packed(p1)), p1),

		gives("empty column", lines("puzzle,solution", ","+s2, "n/a,"+s2, "#NUM!,"+s2, p3+","+s3),
			"2 length", "3 bad-value", "4 bad-value", p3),
		gives("bad first record", lines("name,puzzle", "one,lost", "two,"+p1), "2 bad-value", p1),
		gives("stray quote", lines("puzzle,note", p1+`,"oops`, p2+",fine", p3+`,"fine"`), p1, p2, p3),
		gives("solution breaks the rules", lines("puzzle,solution", p2+","+s2[:1]+"8"+s2[2:]), "2 solution-mismatch"),
		gives("clash beats mismatch", lines("puzzle,solution", "88"+p2[2:]+","+s2), "2 duplicate"),
		gives("one column", lines("Puzzle", p1, "oops"), p1, "3 stray-text"),
		gives("header alone", lines("puzzle,solution"), "0 no-puzzles"),
	)
}

func sheet(puzzle string) []string { return rowsOf(puzzle, "#,#,#,#,#,#,#,#,#", "") }

func mapLines(rows []string, change func(i int, row string) string) string {
	rows = slices.Clone(rows)
	for i := range rows {
		rows[i] = change(i, rows[i])
	}
	return lines(rows...)
}

func ragged(puzzle string) string {
	return mapLines(sheet(puzzle), func(_ int, row string) string { return strings.TrimRight(row, ",") })
}

func TestSheets(t *testing.T) {
	floats := func(p, cell, separator string) string {
		return lines(rowsOf(zeros(p), strings.Repeat(cell+separator, 8)+cell, "")...)
	}
	const spacer = ",,,,,,,,\n"
	var (
		loneCell    = "4........" + p3[9:72] + "........."
		emptyColumn = strings.Join(rowsOf(p2, "########", "."), ".") + "."
		firstEmpty  = "........." + p2[9:]
	)
	checkExamples(t,
		gives("dropped fields", ragged(p1)+"\n"+ragged(p2), p1, p2),
		gives("dropped first row", ragged(p3), p3),
		gives("dropped to one cell and none", ragged(loneCell), loneCell),
		gives("dropped but for the empty row", strings.Replace(ragged(p1), "\n\n", "\n"+spacer, 1), p1),
		gives("dropped column", lines(rowsOf(emptyColumn, "#,#,#,#,#,#,#,#", "")...), emptyColumn),
		gives("spacers", spacer+lines(sheet(p1)...)+spacer+lines(sheet(p2)...)+strings.Repeat(spacer, 20), p1, p2),
		gives("a stray spacer", lines(sheet(p2)[:2]...)+spacer+lines(sheet(p2)[2:]...), p2),
		gives("margin", mapLines(sheet(p2), func(_ int, row string) string { return ",," + row }), p2),
		gives("column numbers", lines("0,1,2,3,4,5,6,7,8")+lines(sheet(p1)...), p1),
		gives("labels",
			lines(",A,B,C,D,E,F,G,H,I")+mapLines(sheet(p1), func(i int, row string) string { return fmt.Sprint(i+1, ",", row) }),
			p1),
		gives("data frame", lines(",0,1,2,3,4,5,6,7,8")+mapLines(rowsOf(zeros(p1), "#.0,#.0,#.0,#.0,#.0,#.0,#.0,#.0,#.0", ""),
			func(i int, row string) string { return fmt.Sprint(i, ",", row) }), p1),
		gives("exponents", floats(p2, "#E+00", ","), p2),
		gives("NumPy's savetxt", floats(p1, "#.000000000000000000e+00", " "), p1),
		gives("spaced floats", floats(p1, "#.0", " ")+floats(p2, "#.", " "), p1, p2),
		gives("an exponent that makes no digit", strings.Replace(floats(p2, "#E+00", ","), "E+00", "E+01", 1), "1 bad-value"),
		gives("boxes tell the empty row", lines(sheet(firstEmpty)...)+spacer, firstEmpty),

		gives("either row may be the empty one", spacer+"1,,,,,,,,\n"+strings.Repeat(spacer, 9), "1 ambiguous"),
		gives("lost field", strings.Replace(lines(sheet(p2)...), "3,,4,", "3,4,", 1), "2 row-length: row 2 has 8 cells"),
		gives("lost zero", strings.Replace(lines(sheet(zeros(p2))...), "3,0,4,", "3,4,", 1),
			"2 row-length: row 2 has 8 cells"),
		gives("ten", strings.Replace(lines(sheet(p2)...), "3,,4,", "3,10,4,", 1), "2 bad-value: value 10 at r2c2"),
		gives("twelve is no pencil mark", strings.Replace(lines(sheet(p2)...), "3,,4,", "3,12,4,", 1),
			"2 bad-value: value 12"),
		gives("eight rows", lines(sheet(p2)[:8]...)+"\n", "1 row-count: 8 rows"),
	)
}

func TestGrids(t *testing.T) {
	dashes := rowsOf(p1, "#########", "-")
	rule := []string{"---------"}
	rows := rowsOf(p2, "#########", ".")
	sparse := "........." + "1........" + ".2......." +
		"..3......" + "...4....." + "....5...." +
		".....6..." + "......7.." + ".......8."
	wideMarks := rowsOf(s2, strings.Repeat("        # ", 9), "")
	wideMarks[0] = fmt.Sprintf(strings.Repeat("%9d ", 9), 8, 12, 34, 56, 79, 13, 24, 57, 69)
	checkExamples(t,
		gives("dashes for blanks and borders", lines(slices.Concat(dashes[:3], rule, dashes[3:6], rule, dashes[6:])...), p1),
		gives("double spaced", strings.ReplaceAll(packed(p1)+packed(p2), "\n", "\n\n"), p1, p2),
		gives("stray empty line", lines(rows[:4]...)+"\n"+lines(rows[4:]...), p2),
		gives("tags on the rows", "[code]"+strings.TrimSpace(packed(p1))+"[/code]", p1),
		gives("fenced", lines("Is r4c7 a 5? I spent 25 minutes.", "```text")+packed(p1)+lines("```", "-- ", "Kim, 2026"), p1),
		gives("coordinates", lines("    1 2 3   4 5 6   7 8 9", "  +-------+-------+-------+")+
			mapLines(rowsOf(p1, " | # # # | # # # | # # # |", "."),
				func(i int, row string) string { return fmt.Sprint(i+1, row) }), p1),
		gives("labelled rows",
			mapLines(rows, func(i int, row string) string { return fmt.Sprintf("Row %d: %s", i+1, row) }), p2),
		gives("notes on rows", strings.Replace(packed(p2), "\n", " ED=7.2\n", 2), p2),
		gives("trimmed margins", mapLines(rowsOf(p2, " # # # | # # # | # # #", " "),
			func(_ int, row string) string { return strings.TrimSpace(row) }), p2),
		gives("markdown",
			lines("|A|B|C|D|E|F|G|H|I|", "|-|-|-|-|-|-|-|-|-|")+lines(rowsOf(p1, "|#|#|#|#|#|#|#|#|#|", "")...), p1),
		gives("Windows-1252 dots", lines(rowsOf(p2, "#\xa0#\xa0#\xa0#\xa0#\xa0#\xa0#\xa0#\xa0#", "\xb7")[0]), "1 encoding"),
		gives("dates as titles", lines("2026-12-25")+packed(p1)+lines("1.12.2026", "25 12 2026")+packed(p2), p1, p2),
		gives("numbers as titles", lines("1")+packed(p1)+lines("2")+packed(p2), p1, p2),
		gives("with solutions", packed(p2)+packed(s2)+packed(p3)+"\n"+packed(s3), p2, p3),
		gives("saved state",
			lines("[Puzzle]")+packed(p2)+lines("[State]")+packed("86"+p2[2:])+lines("[Puzzle]")+packed(p1), p2, p1),
		gives("empty first rows", strings.Repeat(lines(rowsOf(sparse, "#########", "-")...), 30),
			slices.Repeat([]string{sparse}, 30)...),
		gives("wide pencil marks", lines(wideMarks...), s2[:1]+"........"+s2[9:]),
		gives("indented spaces", lines(rowsOf(p1, "    #########  ", " ")...), p1),
		gives("spaces in triples", lines(rowsOf(p3, "### ### ###", " ")...), p3),
		gives("mixed forms", packed(p1)+lines(p2, `["`+p3+`"]`)+packed(p4), p1, p2, p3, p4),

		gives("eight rows, then nine", lines(rows[:8]...)+"\n"+packed(p1), "1 row-count: 8 rows", p1),
		gives("eight rows, then ten", lines(rows[:8]...)+"\n"+packed(p1)+lines(rows[0]),
			"1 row-count: 8 rows", "10 row-count: 10 rows"),
		gives("margin or empty column",
			lines(rowsOf(strings.Join(rowsOf(p2, "########", "."), ".")+".", "  #########", " ")...), "1 ambiguous"),
		gives("lost band", lines(rows[:6]...)+"\n"+packed(p1), "1 row-count: 6 rows", p1),
		gives("underlined", lines(rows[:8]...)+lines(rule...), "1 row-count: 8 rows"),
		gives("cut off", packed(p1)+packed(p4)+lines(rows[:7]...), p1, p4, "19 row-count: 7 rows"),
		gives("cut off in a row", packed(p1)+p2[:4], p1, "10 truncated: the file ends after 4 cells"),
		gives("cut off in the last row", packed(p1)[:84], "9 row-length"),
		gives("long row", strings.Replace(packed(p2), "3.4", "3..4", 1)+packed(p1), "2 row-length: row 2 has 10 cells", p1),
		gives("short first row", zeros(packed(p2))[1:], "1 row-length: row 1 has 8 cells"),
		gives("space for a dot",
			strings.Replace(packed(s2), "354", "3 4", 1)+"\n"+strings.Replace(packed(p2), "3.4", "3 4", 1),
			s2[:10]+".", "12 row-length"),
		gives("a solution's row cut short", packed(p2)+strings.Replace(lines(rowsOf(s2, " # # # | # # # | # # #", "")...),
			" 6\n", "\n", 1), p2, "11 row-length: row 2 has 8 cells"),
		gives("letter", strings.Replace(packed(p2), "3.4", "3O4", 1), "2 bad-character: character 'O' at r2c2"),
		gives("unknown blank", packed(p1)+"\n"+withBlank(packed(p2), "@"), p1, "11 bad-character: character '@'"),
		gives("clash", packed("88"+p2[2:]), "1 duplicate: digit 8 twice in row 1"),
		gives("4x4", lines("1..4", ".4.2", "2.4.", "4..1"), "1..4.4.22.4.4..1"),
	)
}

func numbered(count int, indexes ...int) string {
	text := fmt.Sprintln(count)
	for _, index := range indexes {
		text += fmt.Sprintln(index) + zeros(packed(p2))
	}
	return text
}

func TestNumbered(t *testing.T) {
	checkExamples(t,
		gives("two digits", numbered(12, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11), slices.Repeat([]string{p2}, 12)...),
		gives("from one", numbered(2, 1, 2), p2, p2),
		gives("spaced out", strings.ReplaceAll(numbered(2, 0, 1), "\n", " \n\n"), p2, p2),
		gives("two files", numbered(2, 0, 1)+numbered(1, 0), p2, p2, p2),
		gives("a full grid", strings.Replace(numbered(1, 0), "1", "2", 1)+"1\n"+packed(s2), p2, s2),
		gives("count of none", numbered(0, 0), p2, "1 count-mismatch: header says 0 puzzles, file holds 1"),
		gives("huge count", numbered(99999999, 0), p2, "1 count-mismatch"),
		gives("huger count", numbered(99999999999, 0), p2, "1 count-mismatch"),
		gives("lost puzzle", numbered(2, 0, 2), p2, "12 index-mismatch: index 2 found, 1 expected", p2),
		gives("lost row", strings.Replace(numbered(2, 0, 1), "304000100\n", "", 1), "3 row-count: 8 rows", p2),
		gives("lost cell", strings.Replace(numbered(2, 0, 1), "304000100", "30400100", 1), "4 row-length: row 2 has 8", p2),
		gives("lost index", strings.Replace(numbered(3, 0, 1, 2), "\n1\n", "\n", 1), p2, p2, p2),
		gives("cut off", strings.TrimSuffix(numbered(2, 0, 1), zeros(packed(p2))), p2, "1 count-mismatch"),
	)
}

func matrix(puzzle, pattern, blank string) string {
	return "[" + strings.Join(rowsOf(puzzle, pattern, blank), ",\n") + "]"
}

func TestJSON(t *testing.T) {
	const numbers = "[#,#,#,#,#,#,#,#,#]"
	m1, m2 := matrix(p1, numbers, "0"), matrix(p2, numbers, "null")
	checkExamples(t,
		gives("strings", `["`+p1+`", "`+zeros(p2)+`",`+"\n"+`"`+withBlank(p3, " ")+`"]`, p1, p2, p3),
		gives("nine strings", `[`+strings.Repeat(`"`+p1+`",`, 9)+`]`, slices.Repeat([]string{p1}, 9)...),
		gives("nine matrices", `[`+strings.Repeat(m1+`,`, 9)+`]`, slices.Repeat([]string{p1}, 9)...),
		gives("characters", matrix(p1, `["#","#","#","#","#","#","#","#","#"]`, "."), p1),
		gives("escapes", matrix(p1, `["#","#","#","#","#","#","#","#","#"]`, `\u00b7`), p1),
		gives("rows as strings", matrix(p1, `"#########"`, "."), p1),
		gives("flat", "["+spread(zeros(p1), ",")+"]", p1),
		gives("Python", lines("import numpy as np", "easy = "+matrix(p1, "(#,#,#,#,#,#,#,#,#), # a row's note\n", "None"),
			"hard: list[list[int]] = np.array("+m2+")"), p1, p2),
		gives("from a web page", "self.board = "+strings.ReplaceAll(m1, ",", ",\u00a0"), p1),
		gives("NumPy", matrix(p1, "[# # # # # # # # #]", "0"), p1),
		gives("Java", "int[][] board = "+strings.NewReplacer("[", "{", "]", "}").Replace(m1)+";", p1),
		gives("lines", lines(`{"solution":"`+s2+`","minlex":"`+p1+`","puzzle":"`+p2+`","steps":[{"grid":"`+p1+`"}]}`,
			`{"puzzle":"`+p3+`","solution":null}`), p2, p3),
		gives("wrapped",
			`{"name":"x","count":2,"puzzles":[{"id":1,"value":`+m2+`,"solution":"`+s2+`"},{"id":2,"value":`+m1+`}]}`, p2, p1),
		gives("not indented", lines(`{"puzzles":[`, `{"puzzle":"`+p2+`"},`, `{"puzzle":"`+p3+`"}`, `]}`), p2, p3),
		gives("by column", `{"puzzle":{"0":"`+p2+`","1":"`+p3+`"},"solution":{"0":"`+s2+`","1":"`+s3+`"}}`, p2, p3),
		gives("records as lists", `[[1,"`+p2+`","`+s2+`","easy"],[2,"`+p3+`","`+s3+`","hard"]]`, p2, p3),
		gives("brackets in prose",
			lines("[12:30] (3 of 4) see [1]", "(1, 2) is a 5", "[1] a note", "[#12] (# of clues)", packed(p1)), p1),

		gives("bad among good", `["oops","`+p1+`","`+p1[1:]+`",null,"`+p2+`"]`,
			"1 bad-value", p1, "1 length: 80", "1 bad-value", p2),
		gives("short row", "["+strings.Replace(m1, "9,0,4,", "9,4,", 1)+","+m2+"]", "1 row-length: row 1 has 8", p2),
		gives("a bracket lost", strings.ReplaceAll(strings.Replace(m1, "[0,8,2", "0,8,2", 1), "\n", ""),
			"1 row-count", "1 row-count"),
		gives("eight rows", "["+strings.Join(rowsOf(p1, numbers, "0")[:8], ",")+"]", "1 row-count: 8 rows"),
		gives("negative", strings.Replace(m1, "[0,7", "[-1,7", 1), "2 bad-value: value -1 at r2c1"),
		gives("4x4", "[[1,0,0,4],[0,4,0,2],[2,0,4,0],[4,0,0,1]]", "1..4.4.22.4.4..1"),
		gives("cut off", "["+m1+","+m2[:50], p1, "10 truncated"),
		gives("wrong bracket", "["+m1+"}\n"+m2, p1, "9 syntax", p2),
		gives("bad lines", lines(`{"puzzle":"`+p1[:30], `{"puzzle":"`+p1+`","er":`, `{"puzzle":"`+p2+`"}`,
			`{"puzzle":null}`, `{"er":1}`, `{"puzzle" 1}`, "oops", `{"puzzle":"`+p3+`"}`),
			"1 truncated", "2 truncated", p2, "4 bad-value", "5 bad-value", "6 stray-text", "7 stray-text", p3),
		gives("wrong solution", `{"puzzle":"`+p2+`","solution":"`+s3+`"}`, "1 solution-mismatch"),
		gives("nothing", `{"puzzles":[]}`, "0 no-puzzles"),
	)
}

func TestXML(t *testing.T) {
	game := func(puzzle string) string { return `<game data="` + zeros(puzzle) + `"/>` }
	checkExamples(t,
		gives("one line", "<opensudoku><!-- "+game(p3)+" -->"+game(p1)+"<game\ndata='"+p2+"'></game></opensudoku>", p1, p2),
		gives("comment first",
			lines("<!-- mine -->", "<opensudoku>", "<comment>"+p3+"</comment>", game(p1), "</opensudoku>"), p1),
		gives("Windows-1252", lines(`<?xml version="1.0" encoding="windows-1252"?>`,
			"<opensudoku><name>caf\xe9 & t\xe9</name>", game(p1), "</opensudoku>"), p1),
		gives("entities", "<opensudoku>"+strings.Replace(game(p1), "9", "&#57;", 1)+"</opensudoku>", p1),
		gives("bad games", lines("<opensudoku>", game(p1[:80]), "<game/>",
			`<game data="version: 1&#10;0|-|1|"/>`, game(p2), "</opensudoku>"),
			"2 length", "3 bad-value", "4 length", p2),
		gives("not closed", lines("<opensudoku>", game(p1)), p1, "2 truncated"),
		gives("other root", `<?xml version="1.0"?><html/>`, "1 unsupported-format"),
		gives("text after", lines("<opensudoku>"+game(p1)+"</opensudoku>", p2), p1, "1 stray-text"),
		gives("no expansion",
			`<?xml version="1.0"?><!DOCTYPE x [<!ENTITY e "`+p1+`">]><opensudoku><game data="&e;"/></opensudoku>`,
			"1 length"),
	)
}

func TestFormatOverridesTheGuess(t *testing.T) {
	for _, c := range []struct {
		format Format
		input  string
		want   []string
	}{
		{Line, lines("Title", p1+" "+p2, p2+" "+s3), []string{"1 stray-text", p1, p2}},
		{Line, lines(p1[:9]), []string{"1 length: 9 cells"}},
		{Grid, lines("Try "+p2) + packed(p1), []string{p1}},
		{Grid, lines(p2), []string{"1 row-count"}},
		{Numbered, numbered(1, 0), []string{p2}},
		{Numbered, packed(p1), []string{p1, "1 count-mismatch"}},
		{CSV, lines(sheet(p1)...), []string{p1}},
		{CSV, packed(p1), []string{"0 no-puzzles: no puzzles found in the format csv"}},
		{JSON, lines(p1, `["`+p2+`"]`), []string{"1 syntax", p2}},
		{XML, lines(p1), []string{"1 stray-text"}},
		{Parquet, lines(p1), []string{"0 unreadable"}},
		{SQLite, lines(p1), []string{"0 unreadable"}},
	} {
		records := scanAll(t, strings.NewReader(c.input), &Input{Format: c.format})
		expect(t, c.format.String()+": "+c.input, outline(records), c.want...)
	}
}
