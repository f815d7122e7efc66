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
	"example.com/ninefold/internal/search/spec"
	"example.com/ninefold/internal/teach"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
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

func shardOf(o order.Order, seed, number uint64) Shard {
	return Shard{Seed: seed, Orders: []order.Order{o}, Number: number}
}

func newSolver(t testing.TB) *solver.Solver {
	t.Helper()
	s, err := solver.New(solver.Fastest)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func allOrdered(quotas []string) (orders []order.Order) {
	for _, quota := range quotas {
		orders = append(orders, searchtest.Order(quota))
	}
	return orders
}

var someOrders = allOrdered([]string{
	"", "band=easy", "band=medium", "band=hard", "band=expert", "band=extreme",
	"rating=1.0", "rating=1.5-2.0", "technique=xy-wing", "band=easy clues=28-30",
	"technique=naked-quad", "clues=17-20 symmetry=none", // these climb
	"symmetry=random", "band=easy minimal=true symmetry=none", "symmetry=rotate90",
	"effort=200-250", "band=medium effort=-260", "symmetry=anti-diagonal",
	"pattern=heart", "pattern=diamond band=hard", "pattern=heart minimal=true",
	"from=random rating=8.8+", "pattern=cross rating=8.8+",
	"needs=skyscraper", "needs=x-wing besides=singles", "technique=w-wing",
	"rating=7.4+", "rating=8.8+", "hardest=pointing..naked-pair", "hardest=x-wing..w-wing", "technique=x-wing,w-wing",
})

// Stored seeds and ledgers depend on these puzzles, climbed ones included. If
// they must change, raise dig.Version.
func TestVersionPinsTheShards(t *testing.T) {
	const want = "generator 2, rater 1: ec321326db88cb4b"
	compute, digest := New(), sha256.New()
	for _, o := range someOrders {
		for number := range uint64(3) {
			for _, p := range computed(t, compute, shardOf(o, 1, number)).Puzzles {
				fmt.Fprintln(digest, p.Puzzle)
			}
		}
	}
	if got := fmt.Sprintf("generator %d, rater %d: %.8x", dig.Version, rating.Version, digest.Sum(nil)); got != want {
		t.Errorf("got %s; want %s", got, want)
	}
}

func TestShardsTileTheStream(t *testing.T) {
	for _, o := range someOrders {
		var next uint64
		for number := range uint64(60) {
			first, n := shardOf(o, 0, number).Candidates()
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
		s := shardOf(o, 1, 3)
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
	tags, err := new(paths.Solver).Tags(t.Context(), p.Puzzle, &p.Solution)
	if err != nil || p.Tags != tags || p.CatalogVersion != catalog.Version || p.ID != p.Puzzle.ID() {
		t.Fatalf("%v: %+v has the tags %+v, %v", o, p, tags, err)
	}
	if clues := p.Puzzle.Clues(); p.Rating.Band() == rating.Easy && spec.WantsNewspaperClues(&o) {
		if clues < 36 || clues > 45 && o.MaxER > rating.MinScore {
			t.Fatalf("%v: %v has %d clues", o, *p.Puzzle.Givens.Classic(), clues)
		}
	}
}

func TestAShardIsAPureFunction(t *testing.T) {
	used := New()
	for _, o := range someOrders {
		s := shardOf(o, 1<<63, 1)
		want := computed(t, used, s)
		for _, kernel := range lanes.Kernels() {
			if got := computed(t, newWorker(dig.NewOn(kernel)).compute, s); !reflect.DeepEqual(got, want) {
				t.Errorf("%v differs on a fresh worker with the %v kernel", s, kernel)
			}
		}
	}
}

func TestSourcesAndSeedsDoNotShareSolutions(t *testing.T) {
	compute, seen := New(), map[puzzle.Grid]Shard{}
	for _, o := range someOrders {
		for seed := range uint64(2) {
			s := shardOf(o, seed, 0)
			for _, p := range computed(t, compute, s).Puzzles {
				if other, ok := seen[p.Solution]; ok && other.streamSeed() != s.streamSeed() {
					t.Fatalf("%v is in both %v and %v", p.Puzzle, s, other)
				}
				seen[p.Solution] = s
			}
		}
	}
}

func TestAnOrderFindsTheSameInCompanyAsAlone(t *testing.T) {
	compute := New()
	together := Shard{Seed: 1, Number: 5, Orders: allOrdered([]string{
		"band=medium", "rating=7.4+", "band=medium effort=500-550", "rating=3.0-4.0", "band=expert", "rating=7.0-7.3",
		"technique=xy-wing", "band=extreme",
	})}
	shared := computed(t, compute, together)
	for i, o := range together.Orders {
		alone := computed(t, compute, shardOf(o, 1, 5))
		var found []teach.Graded
		for _, index := range shared.Tallies[i].Found {
			found = append(found, shared.Puzzles[index])
		}
		if len(found) == 0 || !slices.Equal(found, alone.Puzzles) || shared.Tallies[i].Work != alone.Tallies[0].Work {
			t.Errorf("%v has %+v in company, and %+v alone", o, shared.Tallies[i], alone.Tallies[0])
		}
	}
}

func TestComputeCanBeStopped(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := New()(ctx, shardOf(someOrders[0], 0, 0)); !errors.Is(err, context.Canceled) {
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
	s := shardOf(searchtest.Order("band=hard clues=20-30"), 1, 2)
	compute := New()
	for _, c := range []struct {
		want  string
		spoil func(*Result, *teach.Graded)
	}{
		{want: "accounts for", spoil: func(r *Result, _ *teach.Graded) { r.Tallies[0].Found = nil }},
		{want: "answers 0 quotas", spoil: func(r *Result, _ *teach.Graded) { r.Tallies = nil }},
		{want: "out of range", spoil: func(r *Result, _ *teach.Graded) { r.Puzzles = r.Puzzles[1:] }},
		{want: "out of range", spoil: func(r *Result, _ *teach.Graded) { r.Tallies[0].Work = 0 }},
		{want: "out of range", spoil: func(r *Result, _ *teach.Graded) { r.Time[Rating] = -1 }},
		{want: "out of range", spoil: func(r *Result, _ *teach.Graded) {
			r.Tallies[0].Rejects[order.TooEasy]++
			r.Tallies[0].Rejects[order.ClimbFailed]--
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
