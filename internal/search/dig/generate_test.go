package dig

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/engine/lanes"
	"example.com/ninefold/internal/order"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

func candidates(t testing.TB, g *Generator, spec Spec, first uint64, n int) []Candidate {
	t.Helper()
	out := make([]Candidate, n)
	if err := g.Make(t.Context(), spec, 7, first, out); err != nil {
		t.Fatal(err)
	}
	return out
}

func TestPuzzlesAreUniqueSymmetricAndMinimal(t *testing.T) {
	for symmetry := range grid.AntiDiagonal + 1 {
		for _, c := range candidates(t, New(), Spec{Symmetries: []grid.Symmetry{symmetry}}, 0, 150) {
			if solution, err := solver.Unique(c.Puzzle); err != nil || solution != c.Solution {
				t.Fatalf("%v: solution %v, error %v", c.Puzzle, solution, err)
			}
			if !c.Fits || c.Symmetry != symmetry || !c.Puzzle.HasSymmetry(symmetry) {
				t.Fatalf("%+v: want symmetry %v", c, symmetry)
			}
			for _, orbit := range Orbits(symmetry) {
				fewer := c.Puzzle
				for _, cell := range orbit.Cells() {
					fewer[cell] = 0
				}
				if _, err := solver.Unique(fewer); err == nil && fewer != c.Puzzle {
					t.Fatalf("%v: the clues at %v can go", c.Puzzle, orbit.Cells())
				}
			}
		}
	}
}

func TestACandidateDependsOnlyOnItsNumber(t *testing.T) {
	for _, spec := range []Spec{{}, {Symmetries: order.RandomSymmetries, MinClues: 28, MaxClues: 40}} {
		want := candidates(t, NewOn(lanes.Portable), spec, 0, 200)
		for _, kernel := range lanes.Kernels() {
			g := NewOn(kernel)
			got := slices.Concat(candidates(t, g, spec, 0, 1), candidates(t, g, spec, 1, 20), candidates(t, g, spec, 21, 179))
			if !slices.Equal(got, want) {
				t.Errorf("%v makes other puzzles for %+v", kernel, spec)
			}
		}
	}
}

func TestClueRanges(t *testing.T) {
	for _, spec := range []Spec{
		{MinClues: 36, MaxClues: 45, Symmetries: []grid.Symmetry{grid.Rotate180}},
		{MinClues: 30, MaxClues: 30},
		{MinClues: 31, MaxClues: 31, Symmetries: []grid.Symmetry{grid.Rotate180}},
		{MinClues: 37, MaxClues: 37, Symmetries: []grid.Symmetry{grid.Rotate90}},
		{MinClues: 34, MaxClues: 35, Symmetries: order.RandomSymmetries},
		{MinClues: 80, MaxClues: 80, Symmetries: []grid.Symmetry{grid.Rotate90}},
		{MinClues: 22, MaxClues: 24, Minimal: true},
	} {
		fitting := 0
		for _, c := range candidates(t, New(), spec, 0, 200) {
			clues := c.Puzzle.Clues()
			if c.Fits != (spec.MinClues <= clues && clues <= spec.MaxClues) || !c.Puzzle.HasSymmetry(c.Symmetry) {
				t.Fatalf("%+v gave %+v", spec, c)
			}
			if _, err := solver.Unique(c.Puzzle); err != nil {
				t.Fatalf("%v: %v", c.Puzzle, err)
			}
			if c.Fits {
				fitting++
			}
		}
		if fitting < 50 {
			t.Errorf("%+v: only %d of 200 fit", spec, fitting)
		}
	}
}

func TestImpossibleSpecsAreRefused(t *testing.T) {
	for want, spec := range map[string]Spec{
		"fewer than 17": {MinClues: 16, MaxClues: 30},
		"at most 80":    {MinClues: 30, MaxClues: 81},
		"backwards":     {MinClues: 30, MaxClues: 25},
		"in fours":      {MinClues: 26, MaxClues: 27, Symmetries: []grid.Symmetry{grid.Rotate90}},
		"unknown":       {Symmetries: []grid.Symmetry{9}},
	} {
		err := New().Make(t.Context(), spec, 1, 0, make([]Candidate, 1))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", spec, err, want)
		}
	}
}

func TestMakeCanBeStopped(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := New().Make(ctx, Spec{}, 1, 0, make([]Candidate, 100)); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
}

func BenchmarkMake(b *testing.B) {
	for _, kernel := range lanes.Kernels() {
		for _, symmetry := range []grid.Symmetry{grid.NoSymmetry, grid.Rotate180} {
			b.Run(kernel.String()+"/"+symmetry.String(), func(b *testing.B) {
				g, made := NewOn(kernel), 0
				for b.Loop() {
					made += len(candidates(b, g, Spec{Symmetries: []grid.Symmetry{symmetry}}, uint64(made), 512))
				}
				b.ReportMetric(float64(made)/b.Elapsed().Seconds(), "puzzles/s")
			})
		}
	}
}

// Stored seeds depend on these puzzles. If they must change, raise Version.
func TestVersionPinsThePuzzles(t *testing.T) {
	digest := sha256.New()
	for _, spec := range []Spec{
		{}, {Symmetries: order.RandomSymmetries},
		{Symmetries: []grid.Symmetry{grid.Rotate180}, MinClues: 36, MaxClues: 45},
	} {
		for _, c := range candidates(t, New(), spec, 0, 100) {
			fmt.Fprintln(digest, c.Puzzle)
		}
	}
	if got, want := fmt.Sprintf("%d %.8x", Version, digest.Sum(nil)), "2 060cf96d44e9639b"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
