package puzzle_test

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// Rules that no puzzle of Solo has.
var oddPuzzles = []string{
	".Shape~6x6.NoBoxes.Jigsaw~001122001122001122334455334455334455.~R1C2_3~R4C4_1",
	".Shape~4x4.Diagonal~1.~R1C2_3~R2C2_1",
	".Shape~4x4.AllDifferent~R1C1~R2C3~R3C4~R4C4.AllDifferent~R1C2~R1C3~R2C1~R4C1.~R1C2_3",
	".Shape~6x6.AntiKnight.Cage~0~R1C1~R5C6.~R1C2_5",
	".Shape~9x9.Windoku.Cage~9~R1C1~R5C6.Cage~12~R1C1~R1C2~R9C9.~R1C2_5",
}

func someOfEveryRule(t testing.TB) []string {
	var texts []string
	for _, row := range testenv.Lines(t, "testdata/solo.tsv")[1:] {
		texts = append(texts, strings.Split(row, "\t")[3])
	}
	return append(texts, oddPuzzles...)
}

func parse(t testing.TB, text string) puzzle.Puzzle {
	t.Helper()
	p, err := puzzle.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Ids are stored, so they may never change.
func TestIDsStayAsTheyAre(t *testing.T) {
	digest := sha256.New()
	for _, text := range someOfEveryRule(t) {
		fmt.Fprintln(digest, parse(t, text).ID())
	}
	if got := fmt.Sprintf("%.8x", digest.Sum(nil)); got != "41a11e8e96ec1db3" {
		t.Errorf("got digest %s", got)
	}
}

func TestThereAre71497PuzzlesOf4x4(t *testing.T) {
	rules := puzzle.Plain(4)
	s, _ := solver.New(solver.Fastest)
	var grids []puzzle.Grid
	for solution, err := range s.PuzzleSolutions(t.Context(), puzzle.Puzzle{Rules: rules}, nil) {
		if err != nil {
			t.Fatal(err)
		}
		grids = append(grids, solution)
	}
	ids := map[grid.ID]bool{}
	for _, solution := range grids {
		if !strings.HasPrefix(rules.Format(&solution), "1234") {
			continue // It is one of the others, relabelled.
		}
		// A set of clues gives one solution if it has a cell where each rival differs.
		var isAmbiguous [1 << 16]bool
		for _, rival := range grids {
			same := 0
			for c := range 16 {
				if rival[c] == solution[c] {
					same |= 1 << c
				}
			}
			for clues := same; clues > 0 && rival != solution; clues = (clues - 1) & same {
				isAmbiguous[clues] = true
			}
		}
		for clues := 1; clues < 1<<16-1; clues++ {
			if isAmbiguous[clues] {
				continue
			}
			p := puzzle.Puzzle{Rules: rules}
			for c := range 16 {
				p.Givens[c] = solution[c] * puzzle.Digit(clues>>c&1)
			}
			ids[p.ID()] = true
		}
	}
	if len(ids) != 71497 {
		t.Errorf("got %d", len(ids))
	}
}

func TestShufflesUseAllThatTheRulesAllow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for text, want := range map[string]int{
		".Shape~4x4.~R1C2_1":             8 * 4, // places, and labels
		".Shape~6x6.~R1C2_1":             4 * 6, // wide boxes do not stand on end
		oddPuzzles[0][:62] + ".~R1C2_1":  4 * 6, // nor do tall ones lie down
		".Shape~4x4.Cage~3~R1C1~R1C2":    8,     // sums keep the labels
		".Shape~4x4.Cage~0~R1C1~R2C3":    8,
		".Shape~4x4.Diagonal~1.~R1C2_1":  8 * 4,
		".Shape~4x4.Diagonal~1.~R1C1_1":  4 * 4, // a corner that is off the diagonal stays so
		".Shape~4x4.AntiKnight.~R2C2_1":  4 * 4,
		".Shape~9x9.Windoku.Cage~1~R1C2": 8,
	} {
		p, seen := parse(t, text), map[string]bool{}
		for range 500 {
			shuffled, _ := p.Shuffled(puzzle.Grid{}, random)
			if again := parse(t, shuffled.Notation(nil)); again.String() != shuffled.String() || again.ID() != p.ID() {
				t.Fatalf("%s is no equivalent of %s", shuffled, p)
			}
			seen[shuffled.String()] = true
		}
		if len(seen) != want {
			t.Errorf("%s has %d equivalents, want %d", text, len(seen), want)
		}
	}
}

func FuzzParse(f *testing.F) {
	texts := someOfEveryRule(f)
	for i := 0; i < len(texts); i += 30 {
		f.Add(texts[i])
	}
	for _, text := range append(oddPuzzles, ".Shape~4x4.Jigsaw~0001011122232333.~R1C1_1_2") {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, marks, err := puzzle.ParseMarked(text)
		if err != nil {
			return
		}
		written := p.Notation(marks)
		again, marksAgain, err := puzzle.ParseMarked(written)
		if err != nil || again.Notation(marksAgain) != written || again.Kind() != p.Kind() {
			t.Fatalf("%s does not read back: %v", written, err)
		}
		if kind, err := puzzle.ParseKind(p.Kind().String()); err != nil || kind != p.Kind() {
			t.Fatalf("kind %v does not read back: %v", p.Kind(), err)
		}
		s, _ := solver.New(solver.Fastest)
		s.Budget = 300
		o, _ := s.SolvePuzzle(t.Context(), p, nil, 1)
		shuffled, solution := p.Shuffled(o.Solution, rand.New(rand.NewPCG(1, uint64(len(text)))))
		if o.Count > 0 && (!shuffled.SolvedBy(&solution) || shuffled.ID() != p.ID()) {
			t.Fatalf("%s is no equivalent of %s, or %s does not solve it", shuffled, p, p.Rules.Format(&solution))
		}
	})
}
