package form

import (
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"example.com/ninefold/internal/support/testenv"
)

// The links were packed by lz-string itself.
func TestPackingEqualsLZStrings(t *testing.T) {
	if got := lzPack(`{"size":4}`); got != "N4IgzglgXgpiBcAWAvkA" {
		t.Errorf("got %s", got)
	}
	for _, row := range testenv.Lines(t, filepath.Join("..", "testdata", "links.tsv"))[1:] {
		_, code, _ := strings.Cut(unescape(strings.Split(row, "\t")[1]), "N4I")
		text, fault := lzUnpack("N4I" + code)
		if fault != nil || lzPack(text) != "N4I"+code {
			t.Errorf("%.40s does not come back: %v", code, fault)
		}
	}
}

func FuzzLZString(f *testing.F) {
	for _, seed := range []string{"", "a", "aaaaaaa", "Kim’s 🧩", "N4IgzglgXgpiBcAWAvkA"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = lzUnpack(text) // It must not panic.
		if got, fault := lzUnpack(lzPack(text)); utf8.ValidString(text) && (got != text || fault != nil) {
			t.Errorf("%q comes back as %q, %v", text, got, fault)
		}
	})
}

// Whatever a line or the JSON of an app holds, a puzzle that is found has a text that reads back.
func FuzzForms(f *testing.F) {
	cells := "8" + strings.Repeat("0", 80)
	for _, seed := range []string{
		"2x2k:p,_a__a__a_aaa__ba,6_4a9a5b6a7_3d", "6j:e4a1b3c3_2_1b2_6_4c6b4a4e,b_c_aa__a___a__aa_bd_aakbc",
		".Shape~6x6.Cage~3~R1C1~R1C2.~R2C2_1_2", "3x3:d:k:" + strings.Repeat("7:", 81), "X9B" + strings.Repeat("ep", 81),
		"killer.htm?bd=" + cells + "," + cells + cells, "jigsaw?bd=" + cells + "&jigmap=" + cells, "+" + cells + ":111 222",
		`{"size":4,"grid":[[{"value":1,"region":2}]],"killercage":[{"cells":["R1C1"],"value":"3"}]}`,
		`{"gridSize":4,"userCellCandidates":"2-4","givenConstraints":[{"type":"cage","segments":[{"cells":[1,2]}]}]}`,
		"version: 1\n" + strings.Repeat("0|1,2,|1|", 81), "1...............  AABBAABBCCDDCCDD",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		line := Normalize(text)
		for _, found := range append(Find(line, false), FPuzzles([]byte(text)), Coach([]byte(text)), OpenSudoku(text)) {
			if found.Fault != nil {
				continue
			}
			again := Find(found.Puzzle.Notation(nil), true)
			if len(again) != 1 || again[0].Fault != nil || again[0].Puzzle.String() != found.Puzzle.String() {
				t.Errorf("%q gives %v, which reads as %v", text, found.Puzzle, again)
			}
		}
	})
}
