package carve

import (
	"context"
	"errors"
	"strings"
	"testing"

	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

func specOf(t testing.TB, name string) Spec {
	t.Helper()
	kind, err := puzzle.ParseKind(name)
	if err != nil {
		t.Fatal(err)
	}
	spec := Spec{Kind: kind}
	switch {
	case kind.Has(puzzle.Killer):
	case kind.Side() == puzzle.MinSide:
		spec.MinClues, spec.MaxClues = 4, 8
	default:
		spec.Symmetries = []grid.Symmetry{grid.Rotate180}
	}
	return spec
}

// fitting returns n candidates that fit, and checks what all such must have.
func fitting(t *testing.T, spec Spec, n int) (all []Candidate) {
	t.Helper()
	if err := spec.Check(); err != nil {
		t.Fatal(err)
	}
	carver := New()
	for number := uint64(0); len(all) < n; number++ {
		c, err := carver.Make(t.Context(), spec, 7, number)
		if err != nil || number > uint64(30*n) {
			t.Fatalf("%v: %d of %d candidates fit: %v", spec.Kind, len(all), number, err)
		}
		if !c.Fits {
			continue
		}
		p := c.Puzzle
		if solution, err := solver.UniquePuzzle(t.Context(), p); err != nil || solution != c.Solution {
			t.Fatalf("%s: %v", p, err)
		}
		if p.Kind() != spec.Kind || !p.SolvedBy(&c.Solution) || !p.HasSymmetry(c.Symmetry) {
			t.Fatalf("%s is no %v with symmetry %v", p, spec.Kind, c.Symmetry)
		}
		checkShapes(t, c)
		all = append(all, c)
	}
	return all
}

func checkShapes(t *testing.T, c Candidate) {
	t.Helper()
	r := c.Puzzle.Rules
	square := newSquare(r)
	for h := range puzzle.House(r.Side()) {
		if !square.isConnected(r.HouseSet(h)) {
			t.Errorf("%s: %s is in pieces", c.Puzzle, r.HouseName(h))
		}
	}
	cages, caged, alone := map[puzzle.CellSet]bool{}, 0, 0
	for _, cage := range r.Cages() {
		cages[puzzle.SetOf(cage.Cells...)], caged = true, caged+len(cage.Cells)
		if len(cage.Cells) == 1 {
			alone++
		}
	}
	for cage := range cages {
		if !square.isConnected(cage) || !cages[(&Carver{Candidate: c}).image(cage)] {
			t.Errorf("%s: the cage at %s is in pieces, or has no image", c.Puzzle, r.CellName(cage.First()))
		}
	}
	if r.Kind().Has(puzzle.Killer) && (caged != len(r.Cells()) || c.Puzzle.Clues() > 0 || alone > max(2, caged/16)) {
		t.Errorf("%s: %d cells are in cages, and %d alone", c.Puzzle, caged, alone)
	}
}

func TestEveryKind(t *testing.T) {
	for name := range strings.FieldsSeq(`4x4 6x6 8x8 12x12 16x16 jigsaw diagonal windoku anti-knight killer
		4x4+jigsaw 5x5+jigsaw 6x6+jigsaw 7x7+jigsaw 11x11+jigsaw 4x4+killer 6x6+killer 6x6+diagonal 6x6+anti-knight
		diagonal+killer jigsaw+killer jigsaw+diagonal jigsaw+windoku
		6x6+jigsaw+diagonal diagonal+windoku 16x16+windoku`) {
		spec := specOf(t, name)
		all := fitting(t, spec, 1+400/spec.Kind.Side()/spec.Kind.Side())
		// A carver that has made nothing else gives the same.
		last, number := all[len(all)-1], uint64(len(all)-1)
		for again := (Candidate{}); !again.Fits || again.Puzzle.String() != last.Puzzle.String(); number++ {
			if number > uint64(30*len(all)) {
				t.Fatalf("%s: %s was not made again", name, last.Puzzle)
			}
			again, _ = New().Make(t.Context(), spec, 7, number)
		}
	}
}

func TestDefaultsGiveManyDifferentPuzzles(t *testing.T) {
	for name, n := range map[string]int{"4x4": 1200, "4x4+killer": 200, "6x6+jigsaw": 100} {
		ids := map[grid.ID]bool{}
		for _, c := range fitting(t, specOf(t, name), n) {
			ids[c.Puzzle.ID()] = true
		}
		if len(ids) < n*5/6 {
			t.Errorf("%s: %d of %d puzzles differ", name, len(ids), n)
		}
	}
}

func TestCluesAndSymmetries(t *testing.T) {
	for symmetry := range grid.AntiDiagonal + 1 {
		spec := specOf(t, "6x6+jigsaw")
		spec.Spec = dig.Spec{Symmetries: []grid.Symmetry{symmetry}, MinClues: 15, MaxClues: 17}
		for _, c := range fitting(t, spec, 5) {
			if n := c.Puzzle.Clues(); n < 15 || n > 17 || c.Symmetry != symmetry {
				t.Errorf("%s has %d clues and symmetry %v", c.Puzzle, n, c.Symmetry)
			}
		}
		spec = specOf(t, "killer")
		spec.Symmetries = []grid.Symmetry{symmetry}
		fitting(t, spec, 2)
	}
}

func TestMinimal(t *testing.T) {
	for _, logic := range []Logic{Search, Singles} {
		spec := specOf(t, "6x6+diagonal")
		spec.Spec, spec.Logic = dig.Spec{Minimal: true}, logic
		for _, c := range fitting(t, spec, 5) {
			for _, cell := range c.Puzzle.Rules.Cells() {
				less := c.Puzzle
				less.Givens[cell] = 0
				if _, err := solver.UniquePuzzle(t.Context(), less); less != c.Puzzle && err == nil {
					t.Errorf("%s can spare %s", c.Puzzle, less.Rules.CellName(cell))
				}
			}
		}
	}
}

// afterHiddenSingles returns the cells that hidden singles leave open.
func afterHiddenSingles(p puzzle.Puzzle, solution *puzzle.Grid) (open puzzle.CellSet) {
	r := p.Rules
	for before := (puzzle.Grid{}); before != p.Givens; {
		before, open = p.Givens, puzzle.CellSet{}
		for h := range r.Houses() {
			for _, cell := range r.HouseCells(h) {
				places := 0
				for _, other := range r.HouseCells(h) {
					if r.Candidates(&p.Givens, other).Has(solution[cell]) {
						places++
					}
				}
				if places == 1 {
					p.Givens[cell] = solution[cell]
				} else if places > 1 {
					open.Add(cell)
				}
			}
		}
	}
	return open
}

func TestCeilings(t *testing.T) {
	byLogic, byStuck, free := specOf(t, "windoku"), specOf(t, "windoku"), specOf(t, "windoku")
	byLogic.Logic, byStuck.Stuck = HiddenSingles, afterHiddenSingles
	for i, spec := range []Spec{byLogic, byStuck, free} {
		hard := 0
		for _, c := range fitting(t, spec, 5) {
			hard += min(1, afterHiddenSingles(c.Puzzle, &c.Solution).Len())
		}
		if (hard > 0) != (i == 2) {
			t.Errorf("spec %d: %d puzzles need more than hidden singles", i, hard)
		}
	}
	basics := specOf(t, "jigsaw")
	basics.Logic = Basics
	fitting(t, basics, 20)
}

func TestKillersAreCutAnewWhereStuck(t *testing.T) {
	spec := specOf(t, "killer")
	spec.Stuck = func(p puzzle.Puzzle, _ *puzzle.Grid) (open puzzle.CellSet) {
		for _, cage := range p.Rules.Cages() {
			if len(cage.Cells) > 3 {
				open.Add(cage.Cells[0])
			}
		}
		return open
	}
	for _, c := range fitting(t, spec, 3) {
		if spec.Stuck(c.Puzzle, nil).Any() {
			t.Errorf("%s has a large cage", c.Puzzle)
		}
	}
}

func TestEasyKillersOfEverySize(t *testing.T) {
	var path paths.Solver
	for _, name := range []string{"4x4+killer", "killer", "16x16+killer"} {
		spec := specOf(t, name)
		spec.Logic, spec.LargestCage = HiddenSingles, 3
		spec.Stuck = func(p puzzle.Puzzle, solution *puzzle.Grid) (open puzzle.CellSet) {
			if _, within, _ := path.Grade(t.Context(), p, solution, rating.Easy); !within {
				return path.Open()
			}
			return open
		}
		c := fitting(t, spec, 1)[0]
		if spec.Stuck(c.Puzzle, &c.Solution).Any() {
			t.Errorf("%s is not easy", c.Puzzle)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, test := range []struct {
		kind string
		spec dig.Spec
		want string
	}{
		{kind: "extra-regions", want: "only read and solved"},
		{kind: "4x4+diagonal+anti-knight", want: "no grid keeps all its rules"},
		{kind: "killer", spec: dig.Spec{Minimal: true}, want: "a killer has no clues"},
		{kind: "6x6", spec: dig.Spec{MinClues: 7, MaxClues: 7}, want: "fewer than 8"},
		{kind: "4x4", spec: dig.Spec{MinClues: 16, MaxClues: 16}, want: "at most 15"},
		{
			kind: "6x6", spec: dig.Spec{Symmetries: []grid.Symmetry{grid.Rotate180}, MinClues: 13, MaxClues: 13},
			want: "cannot give 13-13",
		},
	} {
		spec := specOf(t, test.kind)
		spec.Spec = test.spec
		if err := spec.Check(); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", test.kind, err, test.want)
		}
	}
}

func TestMakeCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := New().Make(ctx, specOf(t, "16x16+jigsaw+killer"), 1, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
