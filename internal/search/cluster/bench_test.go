package cluster

import (
	"context"
	"sync"
	"testing"
	"time"

	"example.com/ninefold/internal/search/shard"
	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/pipeline"
)

func timed(b *testing.B, run func() error) float64 {
	b.Helper()
	started := time.Now()
	storetest.Must(b, run())
	return time.Since(started).Seconds()
}

// BenchmarkExtreme holds two workers of one slot against two local ones. The
// server and the collector share their cores.
func BenchmarkExtreme(b *testing.B) {
	const count = 20_000
	plan := pipeline.Plan{Quotas: []pipeline.Quota{{Count: count, Band: "extreme"}}}
	s := startServer(b)
	s.timing = usualTiming
	s.worker()
	s.worker()
	var local, remote float64
	for b.Loop() {
		local += timed(b, func() error {
			_, err := pipeline.Run(b.Context(), newPath(b), plan, pipeline.Options{Seed: new(testSeed), Workers: 2})
			return err
		})
		remote += timed(b, s.generate(newPath(b), plan, pipeline.Options{}).wait)
	}
	b.ReportMetric(count*float64(b.N)/remote, "puzzles/s")
	b.ReportMetric(100*local/remote, "%-of-local")
}

// BenchmarkCollector finds how many workers one collector can feed: the time
// that one worker needs for a run, over the time that the run takes when its
// shards are known already. It is a lower bound, since the server and the
// replaying workers share the collector's cores.
func BenchmarkCollector(b *testing.B) {
	for _, quota := range []pipeline.Quota{
		{Count: 100_000, Band: "easy"}, {Count: 30_000, Band: "medium"}, {Count: 15_000, Band: "hard"},
		{Count: 8000, Band: "expert"}, {Count: 5000, Band: "extreme"},
	} {
		b.Run(quota.Band, func(b *testing.B) {
			s, plan := startServer(b), pipeline.Plan{Quotas: []pipeline.Quota{quota}}
			s.timing = usualTiming
			var known sync.Map
			replay := hooked(func(ctx context.Context, s shard.Shard, compute shard.Func) (*shard.Result, error) {
				if result, ok := known.Load(s.String()); ok {
					return result.(*shard.Result), nil
				}
				result, err := compute(ctx, s)
				if err == nil {
					known.Store(s.String(), result)
				}
				return result, err
			})
			s.worker(replay)
			oneWorker := timed(b, s.generate(newPath(b), plan, pipeline.Options{}).wait)
			s.worker(replay)
			for b.Loop() {
				storetest.Must(b, s.generate(newPath(b), plan, pipeline.Options{}).wait())
			}
			collector := b.Elapsed().Seconds() / float64(b.N)
			b.ReportMetric(float64(quota.Count)/collector, "collector-puzzles/s")
			b.ReportMetric(float64(quota.Count)/oneWorker, "worker-puzzles/s")
			b.ReportMetric(oneWorker/collector, "workers")
		})
	}
}
