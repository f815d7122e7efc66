package shard

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/ninefold/internal/engine/lanes"
	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/internal/search/searchtest"
	"example.com/ninefold/internal/teach"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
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

func allOrdered(quotas []order.Quota) (orders []order.Order) {
	for _, quota := range quotas {
		orders = append(orders, searchtest.Order(quota))
	}
	return orders
}

// firstOrders are of the kinds that generator version 1 was first released with.
var firstOrders = allOrdered([]order.Quota{
	{}, {Band: "easy"}, {Band: "medium"}, {Band: "hard"}, {Band: "expert"}, {Band: "extreme"},
	{Rating: "1.0"}, {Rating: "1.5-2.0"}, {Technique: "xy-wing"}, {Band: "easy", Clues: "28-30"},
	{Technique: "naked-quad"}, {Clues: "17-20", Symmetry: "none"}, // these climb
	{Symmetry: "random"}, {Band: "easy", Minimal: true, Symmetry: "none"}, {Symmetry: "rotate90"},
})

// laterOrders are of the other kinds. The last three depend on the catalogue too.
var laterOrders = allOrdered([]order.Quota{
	{Effort: "200-250"}, {Band: "medium", Effort: "-260"}, {Symmetry: "anti-diagonal"},
	{Pattern: "heart"}, {Pattern: "diamond", Band: "hard"}, {Pattern: "heart", Minimal: true},
	{From: order.FromRandom, Rating: "8.8+"}, {Pattern: "cross", Rating: "8.8+"},
	{Needs: "skyscraper"}, {Needs: "x-wing", Besides: "singles"}, {Technique: "w-wing"},
})

var someOrders = slices.Concat(firstOrders, laterOrders)

// Stored seeds and ledgers depend on these puzzles, climbed ones included. If
// they must change, raise dig.Version.
func TestVersionPinsTheShards(t *testing.T) {
	compute, veryHard := New(), searchtest.Order(order.Quota{Rating: "8.8+"})
	for want, orders := range map[string][]order.Order{
		"generator 2, rater 1: 987fcd0820ac3a97": slices.Concat(firstOrders, []order.Order{veryHard}),
		"generator 2, rater 1: 1340d754abe12940": laterOrders,
	} {
		digest := sha256.New()
		for _, o := range orders {
			for number := range uint64(3) {
				for _, p := range computed(t, compute, Shard{Seed: 1, Order: o, Number: number}).Puzzles {
					fmt.Fprintln(digest, *p.Puzzle.Givens.Classic())
				}
			}
		}
		got := fmt.Sprintf("generator %d, rater %d: %.8x", dig.Version, rating.Version, digest.Sum(nil))
		if got != want {
			t.Errorf("got %s; want %s", got, want)
		}
	}
}

func TestShardsTileTheStream(t *testing.T) {
	for _, o := range someOrders {
		var next uint64
		for number := range uint64(60) {
			first, n := Shard{Order: o, Number: number}.Candidates()
			if first != next || n < 1 || n > MostPuzzles {
				t.Fatalf("%v: shard %d has %d candidates from %d, want them from %d", o, number, n, first, next)
			}
			next += uint64(n)
		}
	}
}

func TestPuzzlesMeetTheirOrder(t *testing.T) {
	compute := New()
	for _, o := range someOrders {
		s := Shard{Seed: 1, Order: o, Number: 3}
		result := computed(t, compute, s)
		for len(result.Puzzles) == 0 {
			s.Number++
			if s.Number > 20 {
				t.Fatalf("%v has no puzzles", o)
			}
			result = computed(t, compute, s)
		}
		for _, p := range result.Puzzles {
			searchtest.Check(t, o, &p)
			checkFinish(t, o, &p)
		}
		if err := s.Verify(t.Context(), newSolver(t), result); err != nil {
			t.Errorf("%v: %v", s, err)
		}
	}
}

// checkFinish checks what a shard adds to the search: the ID, the tags and a newspaper's clues.
func checkFinish(t *testing.T, o order.Order, p *teach.Graded) {
	t.Helper()
	tags, err := new(paths.Solver).Tags(t.Context(), *p.Puzzle.Givens.Classic(), *p.Solution.Classic())
	if err != nil || p.Tags != tags || p.CatalogVersion != catalog.Version || p.ID != p.Puzzle.ID() {
		t.Fatalf("%v: %+v has the tags %+v, %v", o, p, tags, err)
	}
	if clues := p.Puzzle.Clues(); p.Rating.Band() == rating.Easy && o.WantsNewspaperClues() {
		if clues < 36 || clues > 45 && o.Max > rating.MinScore {
			t.Fatalf("%v: %v has %d clues", o, *p.Puzzle.Givens.Classic(), clues)
		}
	}
}

func TestAShardIsAPureFunction(t *testing.T) {
	used := New()
	for _, o := range someOrders {
		s := Shard{Seed: 1 << 63, Order: o, Number: 1}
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
	for _, o := range someOrders {
		for seed := range uint64(2) {
			s := Shard{Seed: seed, Order: o}
			for _, p := range computed(t, compute, s).Puzzles {
				if other, ok := seen[p.ID]; ok {
					t.Fatalf("%v is in both %v and %v", *p.Puzzle.Givens.Classic(), s, other)
				}
				seen[p.ID] = s
			}
		}
	}
}

func TestComputeCanBeStopped(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := New()(ctx, Shard{Order: order.Any()}); !errors.Is(err, context.Canceled) {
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
	text := fmt.Sprint(err)
	if !strings.Contains(text, "panic: broken") || !strings.Contains(text, "compute_test.go") || starts != 2 {
		t.Errorf("got %v after %d starts", err, starts)
	}
}

func TestVerifyFindsWhatIsWrong(t *testing.T) {
	s := Shard{Seed: 1, Order: searchtest.Order(order.Quota{Band: "hard", Clues: "20-30"}), Number: 2}
	compute := New()
	for _, c := range []struct {
		want  string
		spoil func(*Result, *teach.Graded)
	}{
		{want: "accounts for", spoil: func(r *Result, _ *teach.Graded) { r.Puzzles = r.Puzzles[1:] }},
		{want: "out of range", spoil: func(r *Result, _ *teach.Graded) { r.Work = 0 }},
		{want: "out of range", spoil: func(r *Result, _ *teach.Graded) { r.Time[Rating] = -1 }},
		{want: "out of range", spoil: func(r *Result, _ *teach.Graded) {
			r.Rejects[order.TooEasy]++
			r.Rejects[order.ClimbFailed]--
		}},
		{want: "solution is wrong", spoil: func(r *Result, p *teach.Graded) { p.Solution = r.Puzzles[1].Solution }},
		{want: "81 clues", spoil: func(_ *Result, p *teach.Graded) { p.Puzzle.Givens = p.Solution }},
		{want: "symmetry", spoil: func(_ *Result, p *teach.Graded) { p.Symmetry = grid.NoSymmetry }},
		{want: "contradicts", spoil: func(_ *Result, p *teach.Graded) { p.Rating.EP = p.Rating.ER + 1 }},
		{want: "contradicts", spoil: func(_ *Result, p *teach.Graded) { p.Rating.Technique = 200 }},
		{want: "tags", spoil: func(_ *Result, p *teach.Graded) { p.Tags.Hardest = 200 }},
		{want: "too_hard", spoil: func(_ *Result, p *teach.Graded) { p.Rating.ER = 45 }},
		{want: "more than one solution", spoil: func(_ *Result, p *teach.Graded) {
			*p.Puzzle.Givens.Classic() = grid.Grid{}
			copy(p.Puzzle.Givens[27:54], p.Solution[27:54])
		}},
	} {
		result := computed(t, compute, s)
		c.spoil(result, &result.Puzzles[0])
		if err := s.Verify(t.Context(), newSolver(t), result); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
