package puzzle_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// checkRows takes a table whose columns 0, 3 and 4 are the kind, the puzzle and its solution.
func checkRows(t *testing.T, path string) {
	random := rand.New(rand.NewPCG(1, 2))
	for i, row := range testenv.Lines(t, path)[1:] {
		fields := strings.Split(row, "\t")
		p, err := puzzle.Parse(fields[3])
		if err != nil {
			t.Fatalf("row %d: %v", i+2, err)
		}
		kind, err := puzzle.ParseKind(fields[0])
		if err != nil || kind != p.Kind() || kind.String() != fields[0] {
			t.Errorf("row %d: kind %v, want %s (%v)", i+2, p.Kind(), fields[0], err)
		}
		solution, err := p.Rules.ParseGrid(fields[4])
		if err != nil || !p.SolvedBy(&solution) {
			t.Errorf("row %d: the solution does not fit: %v, %v", i+2, err, p.Rules.Check(&solution))
		}
		for _, text := range []string{p.String(), p.Notation(nil)} {
			if again, err := puzzle.Parse(text); err != nil || again.String() != p.String() {
				t.Errorf("row %d: %s does not read back: %v", i+2, text, err)
			}
		}
		if len(p.Rules.Cages()) == 0 && p.String() != fields[3] {
			t.Errorf("row %d is written %s", i+2, p)
		}
		shuffled, solution := p.Shuffled(solution, random)
		if shuffled.ID() != p.ID() || shuffled.Kind() != kind || !shuffled.SolvedBy(&solution) {
			t.Errorf("row %d: the shuffle %s is no equivalent", i+2, shuffled)
		}
	}
}

func TestPuzzlesOfSolo(t *testing.T) { checkRows(t, "testdata/solo.tsv") }

func TestPublishedPuzzles(t *testing.T) { checkRows(t, testenv.Shared(t, "variants/published.tsv")) }

func TestOtherRulesAreRefusedByName(t *testing.T) {
	for _, row := range testenv.Lines(t, testenv.Shared(t, "variants/other-rules.tsv"))[1:] {
		fields := strings.Split(row, "\t")
		_, err := puzzle.Parse(fields[2])
		for name := range strings.FieldsSeq(fields[1]) {
			if err == nil || !strings.Contains(err.Error(), name) {
				t.Errorf("%.60s: got %v, want the name %s", fields[2], err, name)
			}
		}
	}
}

func TestFaultsNameTheirPlace(t *testing.T) {
	for text, want := range map[string]string{
		".Cage~2~R1C1~R1C2":                              "the 2 cage at r1c1 is out of reach",
		".Shape~4x4.Cage~3~R1C1~R1C5":                    `"R1C5" is off the 4x4 grid`,
		".Cage~3~R1C1~R1C1":                              "r1c1 is listed twice",
		".Shape~4x4.NoBoxes.Jigsaw~0001001122332233":     "the region at r1c1 has 5 cells",
		".Shape~6x6.Windoku":                             "windoku needs a side of 9 or 16",
		".Shape~5x5":                                     "needs jigsaw regions",
		".Shape~25x25":                                   "the side must be 4 to 16",
		".Shape~4x4.~R1C1_5":                             "at R1C1 is not a digit from 1 to 4",
		".Shape~9x9.AntiKnight.~R3C3_1~R4C5_1":           "1 twice a knight's move apart (r3c3 and r4c5)",
		".Shape~9x9.Diagonal~-1.~R1C1_1~R9C9_1":          "1 twice in the main diagonal",
		".Shape~9x9.Cage~5~R1C1~R1C2.~R1C1_1~R1C2_2":     "the 5 cage at r1c1 add up to 3",
		".Shape~16x16.Cage~0~R1C1~RgCg.~R1C1_16~RgCg_16": "G twice in the cage at r1c1 (r1c1 and r16c16)",
	} {
		p, err := puzzle.Parse(text)
		if err == nil {
			err = p.Check()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestClassicRulesAreThoseOfPackageGrid(t *testing.T) {
	for h := range grid.House(grid.Houses) {
		want := h.Cells()
		same := func(a puzzle.Cell, b grid.Cell) bool { return a == puzzle.Cell(b) }
		if !slices.EqualFunc(puzzle.Classic.HouseCells(puzzle.House(h)), want[:], same) ||
			puzzle.Classic.HouseName(puzzle.House(h)) != h.String() {
			t.Errorf("%v differs", h)
		}
	}
	if p, err := puzzle.Parse(".Shape~9x9.~R1C1_1"); err != nil || !p.IsClassic() {
		t.Errorf("got %v, %v", p, err)
	}
}
