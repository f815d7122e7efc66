package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/testutil"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/search/shard"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
)

const fiveBands = "easy,medium,hard,expert,extreme"

// hopeless is an order that is not refused, and that no search meets.
var hopeless = Quota{Count: 1, Clues: "60", Minimal: true}

func planOf(quotas ...Quota) Plan { return Plan{Quotas: quotas} }

func seeded(seed uint64) Options { return Options{Seed: &seed, Workers: 2} }

func newPath(t testing.TB) string { return filepath.Join(t.TempDir(), "corpus.db") }

func mustRun(t testing.TB, path string, plan Plan, options Options) Summary {
	t.Helper()
	summary, err := Run(t.Context(), path, plan, options)
	storetest.Must(t, err)
	return summary
}

func puzzlesOf(t testing.TB, path string) []schema.Row {
	t.Helper()
	corpus, err := store.Open(t.Context(), path)
	storetest.Must(t, err)
	defer corpus.Close()
	storetest.Must(t, corpus.CheckIntegrity(t.Context()))
	return storetest.All(t, corpus, store.Everything())
}

// rowsOf returns a corpus's rows in the order of adding.
func rowsOf(t testing.TB, path string) (rows []string) {
	t.Helper()
	for _, p := range puzzlesOf(t, path) {
		rows = append(rows, fmt.Sprint(p.ID, *p.Puzzle.Givens.Classic(), *p.Solution.Classic(), p.Symmetry, p.Rating))
	}
	return rows
}

func sameRows(t testing.TB, got, want string) {
	t.Helper()
	a, b := slices.Sorted(slices.Values(rowsOf(t, got))), slices.Sorted(slices.Values(rowsOf(t, want)))
	if len(b) == 0 || !slices.Equal(a, b) {
		t.Errorf("the corpus has other puzzles than it should: %d for %d", len(a), len(b))
	}
}

// hooked returns a pool that calls before ahead of each shard.
func hooked(workers int, before func(context.Context, shard.Shard)) shard.Pool {
	return shard.Local(workers, func() shard.Func {
		return shard.Guard(func() shard.Func {
			compute := shard.New()
			return func(ctx context.Context, s shard.Shard) (*shard.Result, error) {
				before(ctx, s)
				return compute(ctx, s)
			}
		})
	})
}

func TestCountsAreExact(t *testing.T) {
	path := newPath(t)
	summary := mustRun(t, path, planOf(Quota{Count: 103, Band: fiveBands}, Quota{Count: 9, Band: "hard"}), Options{})
	var got [rating.Extreme + 1]int
	for _, p := range puzzlesOf(t, path) {
		got[p.Rating.Band()]++
	}
	want := [rating.Extreme + 1]int{21, 21, 30, 20, 20}
	if got != want || summary.Bands[rating.Hard] != 30 || len(summary.Quotas) != 5 {
		t.Errorf("got %v and %+v, want %v", got, summary, want)
	}
	if seed := storetest.Query(t, path, "SELECT seed FROM runs WHERE outcome = 'done'"); seed != fmt.Sprint(summary.Seed) {
		t.Errorf("recorded seed %s, drew %d", seed, summary.Seed)
	}
}

func TestWorkersChangeNeitherPuzzlesNorTheirOrder(t *testing.T) {
	var want []string
	for _, workers := range []int{1, 2, 9} {
		path, options := newPath(t), seeded(1<<64-1)
		options.commitInterval = time.Hour // so that no result goes out of turn, however busy the machine
		options.Pool = hooked(workers, func(context.Context, shard.Shard) { time.Sleep(rand.N(3 * time.Millisecond)) })
		mustRun(t, path, planOf(Quota{Count: 300, Band: fiveBands}, Quota{Count: 50, Symmetry: "random"},
			Quota{Count: 40, Rating: "3+"}, Quota{Count: 20, Technique: "xy-wing"}), options)
		if got := rowsOf(t, path); want == nil {
			want = got
		} else if !slices.Equal(got, want) {
			t.Errorf("%d workers give other rows than one", workers)
		}
	}
}

func TestASeedUsedAgainGoesOn(t *testing.T) {
	whole, pieces := newPath(t), newPath(t)
	mustRun(t, whole, planOf(Quota{Count: 120, Band: "easy,hard"}), seeded(3))
	for _, count := range []int{1, 1, 30, 28} {
		// A quota is known by what it asks for, not by its place or its spelling.
		plan := planOf(Quota{Count: count, Rating: "2.6-4.4"}, Quota{Count: count, Band: "easy"})
		summary := mustRun(t, pieces, plan, seeded(3))
		if y := summary.Quotas[0]; y.Made != count || y.Repeats != 0 {
			t.Errorf("%+v: want %d and no repeats", y, count)
		}
	}
	sameRows(t, pieces, whole)
}

// The orders differ in their words, and yet take the same puzzles.
func TestOverlappingQuotasTakeTurns(t *testing.T) {
	plan := planOf(Quota{Count: 1500, Band: "medium"}, Quota{Count: 100, Band: "medium", Effort: "300+", Patience: 2000})
	var want string
	for _, workers := range []int{1, 7} {
		path, options := newPath(t), seeded(5)
		options.commitInterval = time.Millisecond // so that results are taken out of turn
		options.Pool = hooked(workers, func(context.Context, shard.Shard) { time.Sleep(rand.N(3 * time.Millisecond)) })
		summary := mustRun(t, path, plan, options)
		if repeats := summary.Quotas[0].Repeats + summary.Quotas[1].Repeats; repeats > 0 {
			t.Errorf("%d puzzles of the one are counted as repeats of the other", repeats)
		}
		want = cmp.Or(want, path)
		sameRows(t, path, want)
	}
}

func TestVariantsGoThroughTheSameLedger(t *testing.T) {
	whole, pieces, registry := newPath(t), newPath(t), prometheus.NewRegistry()
	quota := Quota{Count: 40, Kind: "6x6+killer,diagonal", Band: "easy,medium"}
	summary := mustRun(t, whole, planOf(quota), Options{Seed: new(uint64(1)), Workers: 1})
	killer := summary.Quotas[0].Kind
	if summary.Variants[killer][rating.Medium] != 10 || summary.Bands[rating.Medium] != 0 {
		t.Errorf("got %+v", summary)
	}
	for i, count := range []int{12, 28} {
		options := Options{Seed: new(uint64(1)), Workers: 5}
		if i == 1 {
			options.Metrics = registry
		}
		quota.Count = count
		mustRun(t, pieces, planOf(quota), options)
	}
	sameRows(t, pieces, whole)
	wantMetrics(t, registry, `sudoku_corpus_puzzles{band="easy"} 0`,
		`sudoku_variants_generated_total{band="easy",kind="diagonal"} 7`,
		`sudoku_run_variants{band="easy",kind="diagonal"} 7`, `sudoku_corpus_variants{band="easy",kind="diagonal"} 10`)
}

// Only 43 puzzles of this size are minimal under a half turn.
func TestAKindThatRunsOutIsShort(t *testing.T) {
	plan := planOf(Quota{Count: 100, Kind: "4x4", Symmetry: "rotate180", Minimal: true})
	summary, err := Run(t.Context(), newPath(t), plan, seeded(1))
	if y := summary.Quotas[0]; !errors.Is(err, ErrShort) || y.Made != 43 || !y.GivenUp {
		t.Errorf("got %+v, %v", y, err)
	}
}

func TestACrashIsNoShortQuota(t *testing.T) {
	registry, options := prometheus.NewRegistry(), seeded(1)
	options.Metrics, options.Pool = registry, hooked(1, func(context.Context, shard.Shard) { panic("broken") })
	if _, err := Run(t.Context(), newPath(t), planOf(Quota{Count: 1}), options); err == nil || errors.Is(err, ErrShort) {
		t.Errorf("got %v", err)
	}
	wantMetrics(t, registry, "sudoku_run_quotas_short 0", `sudoku_quota_made{quota="any"} 0`)
}

func TestEquivalentPuzzlesAreRepeats(t *testing.T) {
	plan, first := planOf(Quota{Count: 40, Band: "medium"}), newPath(t)
	mustRun(t, first, plan, seeded(4))
	disguised := puzzlesOf(t, first)
	relabel := func(g *grid.Grid) {
		for cell, digit := range g {
			g[cell] = (10 - digit) % 10
		}
	}
	for i := range disguised {
		p := &disguised[i]
		relabel(p.Puzzle.Givens.Classic())
		relabel(p.Solution.Classic())
		p.ID = p.Puzzle.ID()
	}
	path, registry, options := storetest.Create(t, disguised), prometheus.NewRegistry(), seeded(4)
	options.Metrics = registry
	summary := mustRun(t, path, plan, options)
	if y := summary.Quotas[0]; y.Made != 40 || y.Repeats != 40 || len(puzzlesOf(t, path)) != 80 {
		t.Errorf("got %+v", y)
	}
	wantMetrics(t, registry, "sudoku_repeats_total 40",
		`sudoku_corpus_puzzles{band="medium"} 80`, `sudoku_run_puzzles{band="medium"} 40`)
}

func wantMetrics(t *testing.T, registry *prometheus.Registry, lines ...string) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "metrics.prom")
	storetest.Must(t, prometheus.WriteToTextfile(file, registry))
	got := testenv.Lines(t, file)
	for _, line := range lines {
		if !slices.Contains(got, line) {
			t.Errorf("no %q among\n%s", line, strings.Join(got, "\n"))
		}
	}
	if problems, err := testutil.GatherAndLint(registry); err != nil || len(problems) > 0 {
		t.Error(problems, err)
	}
}

func TestAHopelessQuotaIsGivenUp(t *testing.T) {
	impatient := hopeless
	impatient.Patience = 900
	var work []int64
	for _, workers := range []int{1, 5} {
		path, registry := newPath(t), prometheus.NewRegistry()
		options := Options{Seed: new(uint64(5)), Workers: workers, Metrics: registry}
		summary, err := Run(t.Context(), path, planOf(impatient, Quota{Count: 30, Band: "hard"}), options)
		if !errors.Is(err, ErrShort) || !strings.Contains(err.Error(), `"any, 60 clues, minimal" has 0 of 1`) {
			t.Fatalf("got %v", err)
		}
		givenUp := summary.Quotas[0].GivenUp && strings.HasSuffix(summary.String(), "units of work; given up")
		if !givenUp || len(puzzlesOf(t, path)) != 30 {
			t.Errorf("got %+v", summary)
		}
		work = append(work, summary.Quotas[0].Work)
		wantMetrics(t, registry, "sudoku_run_quotas_short 1",
			`sudoku_quota_wanted{quota="hard"} 30`, `sudoku_quota_made{quota="hard"} 30`,
			`sudoku_quota_made{quota="any, 60 clues, minimal"} 0`, `sudoku_puzzles_generated_total{band="hard"} 30`,
			`sudoku_puzzle_rating_bucket{le="2.5"} 0`, `sudoku_puzzle_rating_bucket{le="4.4"} 30`, "sudoku_shards_in_flight 0")
	}
	if work[0] != work[1] || work[0] < 900 {
		t.Errorf("gave up after %v units of work", work)
	}
}

func TestATimeLimitEndsTheRunAndKeepsItsPuzzles(t *testing.T) {
	path, plan, options := newPath(t), planOf(Quota{Count: 200, Band: "easy"}), seeded(6)
	options.TimeLimit = 500 * time.Millisecond
	options.Pool = hooked(1, func(ctx context.Context, s shard.Shard) {
		if s.Number > 0 {
			<-ctx.Done()
		}
	})
	summary, err := Run(t.Context(), path, plan, options)
	if y := summary.Quotas[0]; !errors.Is(err, ErrShort) || y.GivenUp || y.Made != len(puzzlesOf(t, path)) {
		t.Fatalf("got %+v, %v", summary, err)
	}
	mustRun(t, path, Plan{}, Options{Resume: true})
	unbroken := newPath(t)
	mustRun(t, unbroken, plan, seeded(6))
	sameRows(t, path, unbroken)
}

// The slow quota comes first, and is either endless or stuck on one shard.
func TestASlowQuotaDoesNotStarveTheRest(t *testing.T) {
	for _, stuck := range []bool{false, true} {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		path, options, workers := newPath(t), seeded(7), 1
		if stuck {
			workers = 2
		}
		options.commitInterval = 10 * time.Millisecond
		options.Pool = hooked(workers, func(ctx context.Context, s shard.Shard) {
			if stuck && s.Orders[0].Minimal && s.Number == 0 {
				<-ctx.Done()
			}
		})
		go cancelAt(ctx, cancel, path, 400)
		summary, err := Run(ctx, path, planOf(hopeless, Quota{Count: 400, Band: "medium"}), options)
		if !errors.Is(err, context.Canceled) || summary.Quotas[0].GivenUp || summary.Quotas[1].Made != 400 {
			t.Errorf("got %+v, %v", summary, err)
		}
		cancel()
	}
}

// Every climb here takes for ever, and there are more of them than workers.
func TestLongClimbsLeaveRoomForOtherQuotas(t *testing.T) {
	for _, workers := range []int{1, 3} {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		path, options := newPath(t), seeded(7)
		options.commitInterval = 10 * time.Millisecond
		options.Pool = hooked(workers, func(ctx context.Context, s shard.Shard) {
			if s.Orders[0].MinER > 100 {
				<-ctx.Done()
			}
		})
		go cancelAt(ctx, cancel, path, 50)
		summary, err := Run(ctx, path, planOf(Quota{Count: 100, Rating: "11.5+"}, Quota{Count: 50, Band: "hard"}), options)
		if !errors.Is(err, context.Canceled) || summary.Quotas[1].Made != 50 {
			t.Errorf("%d workers: got %+v, %v", workers, summary, err)
		}
		cancel()
	}
}

// cancelAt waits until so many puzzles are committed.
func cancelAt(ctx context.Context, cancel func(), path string, puzzles int) {
	for ctx.Err() == nil && committed(ctx, path) < puzzles {
		time.Sleep(5 * time.Millisecond)
	}
	cancel()
}

// committed returns how many puzzles another program can see.
func committed(ctx context.Context, path string) int {
	corpus, err := store.Open(ctx, path)
	if err != nil {
		return 0
	}
	defer corpus.Close()
	n, _ := corpus.Count(ctx, store.Filter{})
	return n
}

func TestLittleWorkIsWasted(t *testing.T) {
	for _, count := range []int{5, 2000} {
		var computed atomic.Int64
		path, options := newPath(t), seeded(8)
		options.Pool = hooked(16, func(context.Context, shard.Shard) { computed.Add(1) })
		mustRun(t, path, planOf(Quota{Count: count, Band: "easy,medium"}), options)
		var needed int64
		_, err := fmt.Sscan(storetest.Query(t, path, "SELECT sum(next_shard + (taken > 0)) FROM ledger"), &needed)
		if err != nil || computed.Load() > needed+3 {
			t.Errorf("%d puzzles took %d shards and needed %d, %v", count, computed.Load(), needed, err)
		}
	}
}

func TestAPanicNamesItsShard(t *testing.T) {
	path, plan, options := newPath(t), planOf(Quota{Count: 100, Band: "hard"}), seeded(9)
	options.Pool = hooked(2, func(_ context.Context, s shard.Shard) {
		if s.Number == 2 {
			panic("broken")
		}
	})
	_, err := Run(t.Context(), path, plan, options)
	if err == nil || !strings.HasPrefix(err.Error(), `seed 9, quota "hard", shard 2 failed: panic: broken`) {
		t.Fatalf("got %v", err)
	}
	if outcome := storetest.Query(t, path, "SELECT outcome FROM runs"); outcome != "failed" {
		t.Errorf("the run is recorded as %s", outcome)
	}
	if summary := mustRun(t, path, Plan{}, Options{Resume: true}); summary.Bands[rating.Hard] != 100 {
		t.Errorf("resumed to %+v", summary)
	}
}

func TestUnrated(t *testing.T) {
	var want string
	for _, workers := range []int{1, 3} {
		var out strings.Builder
		options := Options{Seed: new(uint64(1)), Workers: workers}
		storetest.Must(t, Unrated(t.Context(), &out, Quota{Count: 333, Symmetry: "none"}, options))
		if want != "" && out.String() != want {
			t.Errorf("%d workers print other lines than one", workers)
		}
		want = out.String()
	}
	lines := strings.Fields(want)
	if len(slices.Compact(slices.Sorted(slices.Values(lines)))) != 333 || len(want) != 333*82 {
		t.Fatalf("printed %d lines", len(lines))
	}
	for _, line := range lines {
		puzzle, err := grid.Parse(line)
		storetest.Must(t, err)
		_, err = solver.Unique(puzzle)
		storetest.Must(t, err)
		for cell, digit := range puzzle {
			fewer := puzzle
			fewer[cell] = 0
			if _, err := solver.Unique(fewer); digit != 0 && err == nil {
				t.Fatalf("%v is not minimal", puzzle)
			}
		}
	}
	if err := Unrated(t.Context(), io.Discard, Quota{Count: 1, Band: "easy"}, Options{}); err == nil {
		t.Error("took a band")
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestASlowSinkHoldsBackThePool(t *testing.T) {
	var computed atomic.Int64
	options := Options{Pool: shard.Local(4, func() shard.Func {
		return func(context.Context, shard.Shard) (*shard.Result, error) {
			computed.Add(1)
			return &shard.Result{Lines: []byte("\n"), Tallies: []shard.Tally{{Found: []int{0}, Work: 1}}}, nil
		}
	})}
	written, errEnough := int64(0), errors.New("enough")
	err := Unrated(t.Context(), writerFunc(func(p []byte) (int, error) {
		time.Sleep(100 * time.Microsecond)
		written++
		if computed.Load()-written > 110 {
			return 0, fmt.Errorf("%d shards are computed, and %d written", computed.Load(), written)
		}
		if written == 400 {
			return 0, errEnough
		}
		return len(p), nil
	}), Quota{Count: order.MostCount}, options)
	if !errors.Is(err, errEnough) {
		t.Error(err)
	}
}
