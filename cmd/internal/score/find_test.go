package score

import (
	"fmt"
	"strings"
	"testing"

	"example.com/ninefold/solver/puzzle"
)

const (
	givens   = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	solution = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
)

// rows lays out a grid with a format for each row, which gets its number and its
// cells with a separator between them.
func rows(cells, format, separator string) string {
	var text strings.Builder
	for r := range 9 {
		row := strings.Join(strings.Split(cells[9*r:9*r+9], ""), separator)
		text.WriteString(strings.NewReplacer("#", fmt.Sprint(r+1), "@", row).Replace(format))
	}
	return text.String()
}

func transposed(cells string) string {
	out := []byte(cells)
	for c := range out {
		out[c] = cells[c%9*9+c/9]
	}
	return string(out)
}

func found(t testing.TB, text string) string {
	p, err := puzzle.Parse(givens)
	if err != nil {
		t.Fatal(err)
	}
	if g, ok := findGrid(text, p); ok {
		return p.Rules.Format(&g)
	}
	return ""
}

func TestTheGridIsFoundInAnyLayout(t *testing.T) {
	plain := rows(solution, "@\n", " ")
	for _, layout := range []string{
		solution,
		"**" + solution + "**.",
		"<answer>" + solution + "</answer>",
		"Answer" + solution,
		rows(solution, "[np.int64(@)],\n", "), np.int64("),
		"solution 1 " + solution + " (81 digits)",
		`{"confidence": 0.9, "grid": "` + solution + `"}`,
		plain,
		"```\n" + plain[:54] + "------+------+------\n" + plain[54:108] + "\n" + plain[108:] + "```",
		rows(solution, "@ ", ""),
		rows(solution, `@\n`, ""),
		rows(solution, `@\\n`, " "),
		rows(solution, "Row #: @ ", " "),
		rows(solution, "@ ", "") + "100% sure",
		rows(solution, "@.0\n", ".0 "),
		givens + "," + solution,
		rows(solution, "Row #: @.\n", ", "),
		rows(solution, "- R#: [@] (valid)\n", ","),
		rows(solution, "#. @\n", " "),
		"[" + rows(solution, "[@], ", ", ") + "]",
		"[\n" + rows(solution, " [\n  @\n ],\n", ",\n  ") + "]",
		"| | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n|---|---|\n" + rows(solution, "| **#** | @ |\n", " | "),
		`\boxed{\begin{array}{ccc|ccc|ccc}` + rows(solution, `\mathbf{@} \\ \hline `, " & ") + `\end{array}}`,
		"<table>" + rows(solution, "<tr><td>@</td></tr>", "</td><td>") + "</table>",
		rows(solution, "│ @ │\r\n", " │ "),
	} {
		for _, text := range []string{
			layout,
			"Sure! This 9x9 puzzle is " + givens + ". In step 1, r1c3 = 4.\n\nHere it is:\n" + layout + "\n\nAll 27 hold 1-9.",
			rows(givens, "@\n", " ") + "\n" + layout,
			layout + "\nCheck:\n" + rows(transposed(solution), "Column #: @\n", " ") + "Clues: " + givens,
		} {
			if got := found(t, text); got != solution {
				t.Errorf("found %q in:\n%s", got, text)
			}
		}
	}
}

func TestOnlyTheLastAnswerCounts(t *testing.T) {
	wrong := solution[:2] + "1" + solution[3:]
	partial := solution[:40] + givens[40:]
	for text, want := range map[string]string{
		solution + " No, wait: " + wrong:                          wrong,
		wrong + "\n" + solution:                                   solution,
		rows(solution, "@\n", "") + "\n" + rows(wrong, "@\n", ""): wrong,
		givens + " I got as far as " + partial + ".":              partial,
		rows(partial, "@\n", " "):                                 partial,
		"":                                                        "",
		"I cannot solve " + givens:                                "",
		solution[:80]:                                             "",
		solution + "1":                                            "",
		rows(solution, "@\n", " ")[:144]:                          "",
	} {
		if got := found(t, text); got != want {
			t.Errorf("found %q, want %q, in:\n%s", got, want, text)
		}
	}
}

func FuzzFindGrid(f *testing.F) {
	f.Add(rows(solution, "Row #: @.\n", ", ") + givens)
	f.Fuzz(func(t *testing.T, text string) {
		// Whatever comes before it, a last answer is found.
		if got := found(t, text+">\nThe answer is: "+solution); got != solution {
			t.Errorf("found %q", got)
		}
	})
}

func TestLargeGridsAreFound(t *testing.T) {
	const line, full = "" +
		".G...D.12..8.C..B.......1..9.A48.C.24....3...E..6.9...CB....2.D...7..2A.6...D..E.E..3......1..6B.5.." +
		"EFD..9.G38...3.FB..9.D2C.4....8.574.B..2F.3...259.1..A7D..E.91..6......F..5.G..7...8.5E..2...4.1...." +
		"D7...G.F..G...B....6E.8.7BD.F..4.......5..5.C..DF.4...7.",
		"5GE4AD9126B87CF3BDF37E521GC96A48AC12486F53D7GEB96798G3CBAEF425D1497G82A56F3BD1CE2EAD34GC78519F6B15CB" +
			"EFD649AG3827836FB179ED2C54GADA8C574EB162F93G3F259C1G8A7D4BE691BE6A23C4GF875DG647DBF895E3A21CC43126EA" +
			"D785BG9FF2GA15B73C96ED847BD6F984G21EC3A5E859CG3DFB4A1672"
	p, _ := puzzle.Parse(line)
	var letters, decimals string
	for c := range full {
		end := map[bool]string{true: "\n", false: " "}[c%16 == 15]
		letters += full[c:c+1] + end
		decimals += fmt.Sprint(numberOf(full[c:c+1])) + end
	}
	for _, text := range []string{full, "A fine one: " + full + ".", letters, "Here it is:\n" + decimals + "\nDone."} {
		if g, ok := findGrid(line+"\n\n"+text, p); !ok || p.Rules.Format(&g) != full {
			t.Errorf("found %s in:\n%s", p.Rules.Format(&g), text)
		}
	}
}
