package cluster

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"example.com/ninefold/internal/search/shard"
)

type workerMetrics struct {
	busy                prometheus.Gauge
	candidates, puzzles prometheus.Counter
	shards, stages      *prometheus.CounterVec
}

// newWorkerMetrics registers nothing with a nil registerer.
func newWorkerMetrics(registerer prometheus.Registerer, slots int) *workerMetrics {
	with := promauto.With(registerer)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return with.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	gauge := func(name, help string) prometheus.Gauge {
		return with.NewGauge(prometheus.GaugeOpts{Name: name, Help: help})
	}
	gauge("sudoku_worker_slots", "Shards that the worker can compute at once.").Set(float64(slots))
	m := &workerMetrics{
		busy: gauge("sudoku_worker_busy_slots", "Shards that the worker holds."),
		candidates: counter("sudoku_worker_candidates_total",
			"Candidates examined. A climb counts as one.").WithLabelValues(),
		puzzles: counter("sudoku_worker_puzzles_total", "Candidates that met their quota.").WithLabelValues(),
		shards: counter("sudoku_worker_shards_total",
			"Shards taken, by what became of them. One that is dropped goes back in the queue.", "outcome"),
		stages: counter("sudoku_worker_stage_seconds_total", "Time spent in each stage, summed over slots.", "stage"),
	}
	for _, outcome := range []string{done, failed, refused, dropped} {
		m.shards.WithLabelValues(outcome)
	}
	for stage := range shard.Stages {
		m.stages.WithLabelValues(stage.String())
	}
	return m
}

func (m *workerMetrics) computed(s shard.Shard, result *shard.Result) {
	_, candidates := s.Candidates()
	m.candidates.Add(float64(candidates))
	m.puzzles.Add(float64(len(result.Puzzles)))
	for stage := range shard.Stages {
		m.stages.WithLabelValues(stage.String()).Add(result.Time[stage].Seconds())
	}
}
