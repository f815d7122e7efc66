package shard

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"example.com/ninefold/internal/engine/lanes"
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

// computed returns a result without its times.
func computed(t testing.TB, compute Func, s Shard) *Result {
	t.Helper()
	result, err := compute(t.Context(), s)
	if err != nil {
		t.Fatalf("%v: %v", s, err)
	}
	result.Time = [Stages]time.Duration{}
	return result
}

func newSolver(t testing.TB) *solver.Solver {
	t.Helper()
	s, err := solver.New(solver.Fastest)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

var someOrders = []Order{
	anyOrder, rated(10, 15), rated(17, 25), rated(26, 44), rated(45, 69), rated(70, 200),
	rated(10, 10), rated(15, 20), anyOrder.using(rating.XYWing), rated(10, 15).withClues(28, 30),
	anyOrder.using(rating.NakedQuad), {Min: 10, Max: 200, MinClues: 17, MaxClues: 20}, // these climb
	{Min: 10, Max: 200, RandomSymmetry: true},
	{Min: 10, Max: 15, Minimal: true},
	{Min: 10, Max: 200, Symmetry: grid.Rotate90},
}

// Stored seeds and ledgers depend on these puzzles, climbed ones included. If
// they must change, raise dig.Version.
func TestVersionPinsTheShards(t *testing.T) {
	digest, compute := sha256.New(), New()
	for _, order := range append(someOrders, rated(88, 200)) {
		for number := range uint64(3) {
			for _, p := range computed(t, compute, Shard{Seed: 1, Order: order, Number: number}).Puzzles {
				fmt.Fprintln(digest, p.Puzzle)
			}
		}
	}
	if got, want := fmt.Sprintf("%s: %.8x", Version(), digest.Sum(nil)), "generator 1, rater 1: 987fcd0820ac3a97"; got != want {
		t.Errorf("got %s; want %s", got, want)
	}
}

func TestShardsTileTheStream(t *testing.T) {
	for _, order := range someOrders {
		var next uint64
		for number := range uint64(60) {
			first, n := Shard{Order: order, Number: number}.Candidates()
			if first != next || n < 1 || n > MostPuzzles {
				t.Fatalf("%v: shard %d has %d candidates from %d, want them from %d", order, number, n, first, next)
			}
			next += uint64(n)
		}
	}
}

func TestPuzzlesMeetTheirOrder(t *testing.T) {
	compute, rater := New(), rating.New()
	for _, order := range someOrders {
		s := Shard{Seed: 1, Order: order, Number: 3}
		result := computed(t, compute, s)
		for len(result.Puzzles) == 0 {
			if s.Number++; s.Number > 20 {
				t.Fatalf("%v has no puzzles", order)
			}
			result = computed(t, compute, s)
		}
		for _, p := range result.Puzzles {
			want, err := rater.Rate(t.Context(), p.Puzzle, rating.Options{})
			if err != nil || p.Rating != want || want.ER < order.Min || want.ER > order.Max ||
				order.Technique != rating.Unknown && want.Counts[order.Technique] == 0 || p.ID != p.Puzzle.ID() {
				t.Fatalf("%v: %+v is rated %+v, %v", s, p, want, err)
			}
			generous := want.Band() == rating.Easy && order.MaxClues == 0 && !order.Minimal
			if clues := p.Puzzle.Clues(); generous && (clues < 36 || clues > 45 && order.Max > 10) || order.Minimal && clues > 30 {
				t.Fatalf("%v: %v has %d clues", s, p.Puzzle, clues)
			}
		}
		if err := s.Verify(t.Context(), newSolver(t), result); err != nil {
			t.Errorf("%v: %v", s, err)
		}
	}
}

func TestAShardIsAPureFunction(t *testing.T) {
	used := New()
	for _, order := range someOrders {
		s := Shard{Seed: 1 << 63, Order: order, Number: 1}
		want := computed(t, used, s)
		for _, kernel := range lanes.Kernels() {
			if got := computed(t, newWorker(dig.NewOn(kernel)).compute, s); !reflect.DeepEqual(got, want) {
				t.Errorf("%v differs on a fresh worker with the %v kernel", s, kernel)
			}
		}
	}
}

func TestOrdersAndSeedsDoNotSharePuzzles(t *testing.T) {
	compute, seen := New(), map[grid.ID]Shard{}
	for _, order := range someOrders {
		for seed := range uint64(2) {
			s := Shard{Seed: seed, Order: order}
			for _, p := range computed(t, compute, s).Puzzles {
				if other, ok := seen[p.ID]; ok {
					t.Fatalf("%v is in both %v and %v", p.Puzzle, s, other)
				}
				seen[p.ID] = s
			}
		}
	}
}

func TestComputeCanBeStopped(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := New()(ctx, Shard{Order: anyOrder}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestGuardStartsAfreshAfterAPanic(t *testing.T) {
	starts := 0
	compute := Guard(func() Func {
		starts++
		return func(context.Context, Shard) (*Result, error) { panic("broken") }
	})
	_, err := compute(t.Context(), Shard{})
	if err == nil || !strings.Contains(err.Error(), "panic: broken") || !strings.Contains(err.Error(), "compute_test.go") || starts != 2 {
		t.Errorf("got %v after %d starts", err, starts)
	}
}

func TestVerifyFindsWhatIsWrong(t *testing.T) {
	s := Shard{Seed: 1, Order: rated(26, 44).withClues(20, 30), Number: 2}
	compute := New()
	for _, c := range []struct {
		want  string
		spoil func(*Result, *schema.Puzzle)
	}{
		{"accounts for", func(r *Result, _ *schema.Puzzle) { r.Puzzles = r.Puzzles[1:] }},
		{"out of range", func(r *Result, _ *schema.Puzzle) { r.Work = 0 }},
		{"out of range", func(r *Result, _ *schema.Puzzle) { r.Time[Rating] = -1 }},
		{"out of range", func(r *Result, _ *schema.Puzzle) { r.Rejects[TooEasy]++; r.Rejects[ClimbFailed]-- }},
		{"solution is wrong", func(r *Result, p *schema.Puzzle) { p.Solution = r.Puzzles[1].Solution }},
		{"81 clues", func(_ *Result, p *schema.Puzzle) { p.Puzzle = p.Solution }},
		{"symmetry", func(_ *Result, p *schema.Puzzle) { p.Symmetry = grid.NoSymmetry }},
		{"contradicts", func(_ *Result, p *schema.Puzzle) { p.Rating.EP = p.Rating.ER + 1 }},
		{"contradicts", func(_ *Result, p *schema.Puzzle) { p.Rating.Technique = 200 }},
		{"too_hard", func(_ *Result, p *schema.Puzzle) { p.Rating.ER = 45 }},
		{"more than one solution", func(_ *Result, p *schema.Puzzle) {
			p.Puzzle = grid.Grid{}
			copy(p.Puzzle[27:54], p.Solution[27:54])
		}},
	} {
		result := computed(t, compute, s)
		c.spoil(result, &result.Puzzles[0])
		if err := s.Verify(t.Context(), newSolver(t), result); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

// BenchmarkShard gives one worker's rate in each band.
func BenchmarkShard(b *testing.B) {
	for _, band := range rating.Bands() {
		b.Run(band.String(), func(b *testing.B) {
			compute, s := New(), Shard{Order: rated(band.Range()), Number: 40}
			var puzzles, work int64
			for ; b.Loop(); s.Number++ {
				result := computed(b, compute, s)
				puzzles += int64(len(result.Puzzles))
				work += result.Work
			}
			b.ReportMetric(float64(puzzles)/b.Elapsed().Seconds(), "puzzles/s")
			b.ReportMetric(float64(work)/b.Elapsed().Seconds(), "work/s")
		})
	}
}
