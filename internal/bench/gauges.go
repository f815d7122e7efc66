package bench

import "github.com/prometheus/client_golang/prometheus"

// Gauges shows rankings as Prometheus metrics, labelled by solver, set and
// mode. They are all gauges, because most runs are seen only after they end.
type Gauges struct {
	failed  *prometheus.GaugeVec
	figures []figureGauge
}

type figureGauge struct {
	vector *prometheus.GaugeVec
	value  func(*Row) *float64 // nil if the row has no such figure
}

// NewGauges registers the metrics.
func NewGauges(registry prometheus.Registerer) *Gauges {
	vector := func(name, help string, more ...string) *prometheus.GaugeVec {
		v := prometheus.NewGaugeVec(prometheus.GaugeOpts{Name: "sudoku_bench_" + name, Help: help}, append([]string{"solver", "set", "mode"}, more...))
		registry.MustRegister(v)
		return v
	}
	return &Gauges{
		failed: vector("solver_failed", "1 if the solver got no rank for this reason, else 0.", "reason"),
		figures: []figureGauge{
			{vector("puzzles_per_second", "The median speed."), func(row *Row) *float64 { return &row.PerSecond }},
			{vector("interval_ratio", "The width of the speed's 95% interval, over the median."), func(row *Row) *float64 { return new((row.High - row.Low) / row.PerSecond) }},
			{vector("best_ratio", "How many times slower than the best solver."), func(row *Row) *float64 { return &row.Ratio }},
			{vector("guesses_per_puzzle", "The mean number of guesses."), func(row *Row) *float64 { return row.Guesses }},
			{vector("latency_p50_seconds", "The median time for one puzzle alone."), func(row *Row) *float64 { return row.LatencyP50 }},
			{vector("latency_p99_seconds", "The 99th percentile of the time for one puzzle alone."), func(row *Row) *float64 { return row.LatencyP99 }},
			{vector("startup_seconds", "The time of a whole process on one easy puzzle."), func(row *Row) *float64 { return row.StartUp }},
			{vector("baseline_ratio", "The speed over the baseline's."), ofBaseline(func(c *Change) float64 { return c.Ratio })},
			{vector("baseline_slower", "1 if significantly slower than the baseline, past the threshold, else 0."), ofBaseline(func(c *Change) float64 { return oneIf(c.Slower) })},
		},
	}
}

func ofBaseline(value func(*Change) float64) func(*Row) *float64 {
	return func(row *Row) *float64 {
		if row.Baseline == nil {
			return nil
		}
		return new(value(row.Baseline))
	}
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

// Set shows a ranking. It may be called again for the same one.
func (g *Gauges) Set(r *Ranking) {
	for _, row := range r.Rows {
		for _, reason := range []Status{Wrong, Crashed, TimedOut} {
			g.failed.WithLabelValues(row.Solver, r.Set, string(r.Mode), string(reason)).Set(oneIf(row.Status == reason))
		}
		if row.Status != OK {
			continue
		}
		for _, figure := range g.figures {
			if value := figure.value(row); value != nil {
				figure.vector.WithLabelValues(row.Solver, r.Set, string(r.Mode)).Set(*value)
			}
		}
	}
}
