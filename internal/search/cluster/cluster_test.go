package cluster

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/testutil"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/search/searchtest"
	"example.com/ninefold/internal/search/shard"
	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/internal/teach"
	"example.com/ninefold/pipeline"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

func TestTwoRunsShareWorkersAndLeaveNothing(t *testing.T) {
	t.Parallel()
	s, registry := startServer(t), prometheus.NewRegistry()
	first, second := newPath(t), newPath(t)
	runs := []*process{s.generate(first, testPlan, pipeline.Options{}), s.generate(second, testPlan, pipeline.Options{})}
	for _, run := range runs {
		run.log.await(t, "waiting for workers")
	}
	metrics := newWorkerMetrics(registry, 2)
	for range 2 {
		s.worker(func(w *Worker) { w.metrics = metrics })
	}
	wantLocalCorpus(t, runs[0], first)
	wantLocalCorpus(t, runs[1], second)
	s.wantNothingLeft()
	problems, err := testutil.GatherAndLint(registry)
	if err != nil || len(problems) > 0 || testutil.ToFloat64(metrics.puzzles) < 280 {
		t.Error(problems, err, testutil.ToFloat64(metrics.puzzles))
	}
}

func TestWithNoWorkerTheQueueIsBoundedAndTheTimeLimitHolds(t *testing.T) {
	t.Parallel()
	s, huge := startServer(t), pipeline.Plan{Quotas: []pipeline.Quota{{Count: 1e9, Band: "easy,hard"}}}
	run := s.generate(newPath(t), huge, pipeline.Options{})
	run.log.await(t, "waiting for workers")
	eventually(t, "shards are queued", func() bool { return s.messages(shardStream) >= 4 })
	time.Sleep(5 * s.timing.poll)
	if n := s.messages(shardStream); n != 4 {
		t.Errorf("%d shards are queued", n)
	}
	run.stop()
	if err := run.wait(); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	run = s.generate(newPath(t), huge, pipeline.Options{TimeLimit: 300 * time.Millisecond})
	if err := run.wait(); !errors.Is(err, pipeline.ErrShort) {
		t.Errorf("got %v", err)
	}
	s.wantNothingLeft()
}

func TestAWorkerDies(t *testing.T) {
	t.Parallel()
	s, path := startServer(t), newPath(t)
	worker, holding, _ := s.stuckWorker()
	run := s.generate(path, testPlan, pipeline.Options{})
	<-holding
	worker.kill()
	run.log.await(t, "waiting for workers")
	s.worker()
	wantLocalCorpus(t, run, path)
}

func TestWorkersThatAreStoppedUseUpNoTries(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	s.timing.ackWait = time.Hour // The shard must not wait for its worker to be missed.
	run := s.generate(newPath(t), pipeline.Plan{Quotas: []pipeline.Quota{{Count: 1}}}, pipeline.Options{})
	for range maxAttempts + 2 {
		holding := make(chan struct{}, shard.MaxInFlight)
		worker := s.worker(hooked(func(ctx context.Context, _ shard.Shard, _ shard.Func) (*shard.Result, error) {
			holding <- struct{}{}
			<-ctx.Done()
			return nil, ctx.Err()
		}))
		eventually(t, "the worker holds the shard", func() bool { return len(holding) > 0 })
		worker.stop()
		_ = worker.wait()
	}
	s.worker()
	storetest.Must(t, run.wait())
}

// On server 2.9, a purge of one run's shards makes the workers skip another's.
func TestARunThatEndsLeavesOthersTheirShards(t *testing.T) {
	t.Parallel()
	s, path := startServer(t), newPath(t)
	run := s.generate(path, testPlan, pipeline.Options{})
	run.log.await(t, "waiting for workers")
	eventually(t, "shards are queued", func() bool { return s.messages(shardStream) > 0 })
	var purges atomic.Int64
	spy := s.connect().nc
	must(spy.Subscribe("$JS.API.STREAM.PURGE.>", func(*nats.Msg) { purges.Add(1) }))
	storetest.Must(t, spy.Flush())

	brief := s.generate(newPath(t), easyPlan, pipeline.Options{TimeLimit: 300 * time.Millisecond})
	if err := brief.wait(); !errors.Is(err, pipeline.ErrShort) {
		t.Errorf("the brief run gave %v", err)
	}
	s.worker()
	wantLocalCorpus(t, run, path)
	if purges.Load() > 0 {
		t.Error("a stream was purged")
	}
}

func TestShardsThatTheServerSkipsAreSentAgain(t *testing.T) {
	t.Parallel()
	s, path := startServer(t), newPath(t)
	run := s.generate(path, testPlan, pipeline.Options{})
	run.log.await(t, "waiting for workers")
	eventually(t, "shards are queued", func() bool { return s.messages(shardStream) > 0 })

	// A collector of an earlier release ends its run so.
	js := s.connect().js
	must(js.Publish(t.Context(), shardPrefix+"other", nil))
	storetest.Must(t, must(js.Stream(t.Context(), shardStream)).Purge(t.Context(),
		jetstream.WithPurgeSubject(shardPrefix+"other")))
	s.worker()
	wantLocalCorpus(t, run, path)
}

func TestASlowShardIsNotTakenForADeadOne(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	s.timing.ackWait = 3 * time.Second
	var attempts atomic.Int64
	for range 2 {
		s.worker(hooked(func(ctx context.Context, sh shard.Shard, compute shard.Func) (*shard.Result, error) {
			attempts.Add(1)
			sleep(ctx, s.timing.ackWait*3/2)
			return compute(ctx, sh)
		}))
	}
	err := s.generate(newPath(t), pipeline.Plan{Quotas: []pipeline.Quota{{Count: 1}}}, pipeline.Options{}).wait()
	if err != nil || attempts.Load() != 1 {
		t.Errorf("%d attempts, %v", attempts.Load(), err)
	}
}

func TestAResultThatComesTwiceCountsOnce(t *testing.T) {
	t.Parallel()
	s, path := startServer(t), newPath(t)
	echo := s.connect().nc
	var copies atomic.Int64
	_, err := echo.Subscribe(resultPrefix+"*", func(msg *nats.Msg) {
		if msg.Header.Get(workerHeader) != "echo" {
			msg.Header.Set(workerHeader, "echo")
			copies.Add(1)
			_ = echo.PublishMsg(&nats.Msg{Subject: msg.Subject, Header: msg.Header, Data: msg.Data})
		}
	})
	storetest.Must(t, errors.Join(err, echo.Flush()))
	s.worker()
	wantLocalCorpus(t, s.generate(path, testPlan, pipeline.Options{}), path)
	if copies.Load() == 0 {
		t.Error("no result was copied")
	}
}

var easyPlan = pipeline.Plan{Quotas: []pipeline.Quota{{Count: 20, Band: "easy"}}}

func wantFailure(t *testing.T, run *process, words string) {
	t.Helper()
	err := run.wait()
	const start = `seed 8, quota "easy", shard 0 failed: `
	if err == nil || !strings.HasPrefix(err.Error(), start) || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want %q", err, words)
	}
}

func TestAShardThatKeepsFailingFailsTheRun(t *testing.T) {
	t.Parallel()
	for want, spoil := range map[string]func(*shard.Result){
		"at attempt 5: panic: broken": func(*shard.Result) { panic("broken") },
		"its solution is wrong":       func(r *shard.Result) { r.Puzzles[0].Solution = r.Puzzles[1].Solution },
		"more than one solution":      func(r *shard.Result) { *r.Puzzles[0].Puzzle.Givens.Classic() = grid.Grid{} },
		"accounts for":                func(r *shard.Result) { r.Tallies[0].Found = r.Tallies[0].Found[1:] },
		"unknown technique":           func(r *shard.Result) { r.Puzzles[0].Rating.Technique = 99 },
	} {
		s, path := startServer(t), newPath(t)
		s.worker(hooked(func(ctx context.Context, s shard.Shard, compute shard.Func) (*shard.Result, error) {
			result, err := compute(ctx, s)
			spoil(result)
			return result, err
		}))
		wantFailure(t, s.generate(path, easyPlan, pipeline.Options{}), want)
		if rows := storetest.Query(t, path, "SELECT count(*) FROM puzzles"); rows != "0" {
			t.Errorf("stored %s puzzles of an unsound result", rows)
		}
		s.wantNothingLeft()
	}
}

func TestAShardThatKillsItsWorkersFailsTheRun(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	run := s.generate(newPath(t), easyPlan, pipeline.Options{})
	for range maxAttempts + 1 {
		s.worker(func(w *Worker) {
			hooked(func(context.Context, shard.Shard, shard.Func) (*shard.Result, error) {
				w.conn.Close()
				return nil, errors.New("dead")
			})(w)
		})
	}
	wantFailure(t, run, "none finished it")
}

func TestAResultTooLargeForTheServerFailsTheRun(t *testing.T) {
	t.Parallel()
	s := startServer(t, "max_payload: 4096")
	s.worker()
	wantFailure(t, s.generate(newPath(t), easyPlan, pipeline.Options{}), "max_payload")
}

func TestTheLargestResultFitsInAMessage(t *testing.T) {
	p := teach.Graded{Puzzle: puzzle.Of(grid.Grid{}), Rating: rating.Rating{
		ER: 199, EP: 199, ED: 199, Technique: rating.DynamicForcingChainsPlus, Effort: math.MaxInt32,
	}}
	for technique := range p.Rating.Counts {
		p.Rating.Counts[technique] = 99
	}
	tally := shard.Tally{Found: slices.Repeat([]int{shard.MostPuzzles}, shard.MostPuzzles)}
	body, err := encodeResult(&shard.Result{
		Puzzles: slices.Repeat([]teach.Graded{p}, shard.MostPuzzles),
		Tallies: slices.Repeat([]shard.Tally{tally}, shard.MostOrders),
	})
	if err != nil || len(body) > server.MAX_PAYLOAD_SIZE-4096 {
		t.Errorf("%d bytes, %v", len(body), err)
	}
}

func TestAPassingFaultCostsNothing(t *testing.T) {
	t.Parallel()
	s, path := startServer(t), newPath(t)
	var calls atomic.Int64
	s.worker(hooked(func(ctx context.Context, s shard.Shard, compute shard.Func) (*shard.Result, error) {
		switch calls.Add(1) {
		case 1:
			return nil, errors.New("out of luck")
		case 2:
			return new(shard.Result), nil
		}
		return compute(ctx, s)
	}))
	run := s.generate(path, testPlan, pipeline.Options{})
	wantLocalCorpus(t, run, path)
	run.log.await(t, "warning: dropped worker")
}

func TestAKilledCollectorResumes(t *testing.T) {
	t.Parallel()
	s, path := startServer(t), newPath(t)
	_, holding, release := s.stuckWorker()
	run := s.generate(path, testPlan, pipeline.Options{})
	<-holding
	run.kill()
	if err := run.wait(); err == nil || s.messages(shardStream) == 0 {
		t.Fatalf("the collector left nothing behind, and returned %v", err)
	}
	release()
	wantLocalCorpus(t, s.generate(path, pipeline.Plan{}, pipeline.Options{Resume: true}), path)
	s.wantNothingLeft()
}

func TestTheServerRestarts(t *testing.T)       { restartServer(t, false) }
func TestTheServerComesBackEmpty(t *testing.T) { restartServer(t, true) }

func restartServer(t *testing.T, forgets bool) {
	t.Parallel()
	s, path := startServer(t), newPath(t)
	worker, holding, release := s.stuckWorker()
	run := s.generate(path, testPlan, pipeline.Options{})
	<-holding
	s.stop()
	release()
	run.log.await(t, "lost the NATS server")
	worker.log.await(t, "lost the NATS server")
	if forgets {
		storetest.Must(t, os.RemoveAll(s.store))
	}
	s.start()
	wantLocalCorpus(t, run, path)
}

func TestAWorkerOfAnotherVersionRefuses(t *testing.T) {
	t.Parallel()
	s, path := startServer(t), newPath(t)
	other := shard.VersionOf(0, rating.Version)
	worker := s.worker(func(w *Worker) { w.version = other })
	run := s.generate(path, testPlan, pipeline.Options{})
	run.log.await(t, fmt.Sprintf("refuses this run's shards: it has %s, and the run needs %s", other, shard.Version()))
	worker.log.await(t, fmt.Sprintf("it needs %s, and this worker has %s", shard.Version(), other))
	s.worker()
	wantLocalCorpus(t, run, path)
	if n := strings.Count(run.log.String()+worker.log.String(), "refus"); n != 2 {
		t.Errorf("the refusal was logged %d times", n)
	}
}

func FuzzOnlySoundResultsPass(f *testing.F) {
	s := shard.Shard{Orders: []order.Order{searchtest.Order("band=hard")}}
	result, err := shard.New()(f.Context(), s)
	storetest.Must(f, err)
	body, err := encodeResult(result)
	storetest.Must(f, err)
	f.Add(body)
	with, err := solver.New(solver.Fastest)
	storetest.Must(f, err)
	f.Fuzz(func(t *testing.T, body []byte) {
		result, err := decodeResult(body)
		if err != nil || s.Verify(t.Context(), with, result) != nil {
			return
		}
		for _, i := range result.Tallies[0].Found {
			p := result.Puzzles[i]
			solution, err := solver.Unique(*p.Puzzle.Givens.Classic())
			if err != nil || solution != *p.Solution.Classic() || p.Rating.Band() != rating.Hard {
				t.Fatalf("%+v passed: %v", p, err)
			}
		}
	})
}
