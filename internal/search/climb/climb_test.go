package climb

import (
	"context"
	"errors"
	"testing"

	"example.com/ninefold/internal/engine/lanes"
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

var halfTurn = dig.Spec{Symmetry: grid.Rotate180}

// rare are the benchmark's orders, under the default symmetry.
var rare = []namedOrder{
	{"jellyfish", Order{halfTurn, rating.MinScore, rating.MaxScore, rating.Jellyfish}},
	{"hidden-quad", Order{halfTurn, rating.MinScore, rating.MaxScore, rating.HiddenQuad}},
	{"rating-9.0", Order{Spec: halfTurn, Min: 90, Max: rating.MaxScore}},
	{"21-clues", Order{Spec: dig.Spec{Symmetry: grid.Rotate180, MinClues: 17, MaxClues: 21}, Max: rating.MaxScore}},
}

type namedOrder struct {
	name string
	Order
}

func newClimber() *Climber { return New(dig.New(), rating.New()) }

func firstFound(t *testing.T, c *Climber, order Order) (Result, uint64) {
	t.Helper()
	for number := range uint64(500) {
		result, err := c.Climb(t.Context(), order, 1, number)
		if err != nil {
			t.Fatal(err)
		}
		if result.Found {
			return result, number
		}
	}
	t.Fatal("500 climbs found nothing")
	return Result{}, 0
}

func TestClimbsMeetTheirOrders(t *testing.T) {
	for _, order := range append([]namedOrder{
		{"rating-5.2", Order{Min: 52, Max: 52}},
		{"minimal-naked-quad", Order{dig.Spec{Minimal: true}, 45, 69, rating.NakedQuad}},
		{"hard-20-clues", Order{Spec: dig.Spec{MinClues: 20, MaxClues: 20, Minimal: true}, Min: 26, Max: 44}},
		{"any-symmetry", Order{Spec: dig.Spec{RandomSymmetry: true, MinClues: 17, MaxClues: 22}, Max: rating.MaxScore}},
	}, rare...) {
		t.Run(order.name, func(t *testing.T) {
			if !order.Helps() {
				t.Error("climbing is said not to help")
			}
			got, number := firstFound(t, newClimber(), order.Order)
			checkResult(t, order.Order, got)

			fresh := New(dig.NewOn(lanes.Portable), rating.New())
			fresh.solver, _ = solver.New(solver.DancingLinks)
			if again, err := fresh.Climb(t.Context(), order.Order, 1, number); err != nil || again != got {
				t.Errorf("with other engines the climb gave %+v, %v; want %+v", again, err, got)
			}
		})
	}
}

func checkResult(t *testing.T, order Order, got Result) {
	t.Helper()
	r, err := rating.New().Rate(t.Context(), got.Puzzle, rating.Options{})
	if err != nil || r != got.Rating || !got.Solution.Solves(got.Puzzle) {
		t.Fatalf("%+v rates %+v, %v", got, r, err)
	}
	if r.ER < order.Min || r.ER > order.Max || order.Technique != rating.Unknown && r.Counts[order.Technique] == 0 {
		t.Errorf("%v rates %+v", got.Puzzle, r)
	}
	spec, clues := order.Spec, got.Puzzle.Clues()
	if spec.MaxClues > 0 && (clues < spec.MinClues || clues > spec.MaxClues) {
		t.Errorf("%v has %d clues", got.Puzzle, clues)
	}
	if !got.Puzzle.HasSymmetry(got.Symmetry) || !spec.RandomSymmetry && got.Symmetry != spec.Symmetry {
		t.Errorf("%v is said to have symmetry %v", got.Puzzle, got.Symmetry)
	}
	for _, orbit := range dig.Orbits(got.Symmetry) {
		fewer := got.Puzzle
		blank(&fewer, orbit.Cells())
		if _, err := solver.Unique(fewer); spec.Minimal && fewer != got.Puzzle && err == nil {
			t.Errorf("%v is not minimal", got.Puzzle)
		}
	}
}

func TestHopelessClimbsEnd(t *testing.T) {
	for _, order := range []Order{
		{dig.Spec{MinClues: 79, MaxClues: 80}, 10, rating.MaxScore, rating.Jellyfish},
		{dig.Spec{MinClues: 17, MaxClues: 17, Symmetry: grid.Rotate90}, 10, rating.MaxScore, rating.Unknown},
		{dig.Spec{MinClues: 60, MaxClues: 60, Minimal: true}, 10, rating.MaxScore, rating.Unknown},
	} {
		if got, err := newClimber().Climb(t.Context(), order, 1, 0); err != nil || got.Found || got.Work > 2*order.MostWork() {
			t.Errorf("%+v: %+v, %v", order, got, err)
		}
	}
}

func TestAClimbCanBeStopped(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := newClimber().Climb(ctx, rare[0].Order, 1, 0); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
}

// BenchmarkRare sets climbing against random search. Random search finds so few
// that it needs -benchtime 30s or more.
func BenchmarkRare(b *testing.B) {
	for _, order := range rare {
		b.Run(order.name+"/climb", func(b *testing.B) {
			c, found := newClimber(), 0
			for number := uint64(0); b.Loop(); number++ {
				result, err := c.Climb(b.Context(), order.Order, 1, number)
				if err != nil {
					b.Fatal(err)
				}
				if result.Found {
					found++
				}
			}
			b.ReportMetric(float64(found)/b.Elapsed().Seconds(), "puzzles/s")
			b.ReportMetric(float64(found), "found")
		})
		b.Run(order.name+"/random", func(b *testing.B) {
			generator, rater, batch, found := dig.New(), rating.New(), make([]dig.Candidate, 512), 0
			for first := uint64(0); b.Loop(); first += uint64(len(batch)) {
				if err := generator.Make(b.Context(), order.Spec, 1, first, batch); err != nil {
					b.Fatal(err)
				}
				for _, c := range batch {
					if !c.Fits {
						continue
					}
					if r, err := rater.Rate(b.Context(), c.Puzzle, rating.Options{Solution: c.Solution}); err == nil && order.metBy(&r) {
						found++
					}
				}
			}
			b.ReportMetric(float64(found)/b.Elapsed().Seconds(), "puzzles/s")
			b.ReportMetric(float64(found), "found")
			b.ReportMetric(float64(b.N*len(batch)), "candidates")
		})
	}
}
