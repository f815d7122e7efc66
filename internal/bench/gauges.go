package bench

import "github.com/prometheus/client_golang/prometheus"

// Gauges shows rankings as Prometheus metrics, labelled by solver, set and
// mode. They are all gauges, because most runs are seen only after they end.
type Gauges struct {
	failed  *prometheus.GaugeVec
	figures []*prometheus.GaugeVec // one for each of figureGauges
}

type figureGauge struct {
	name, help string
	value      func(*Row) *float64 // nil if the row has no such figure
}

var figureGauges = []figureGauge{
	{
		name: "puzzles_per_second", help: "The median speed, by CPU time.",
		value: func(row *Row) *float64 { return &row.PerSecond },
	},
	{
		name: "wall_puzzles_per_second", help: "The median speed, by wall time.",
		value: func(row *Row) *float64 { return &row.WallPerSecond },
	},
	{
		name: "steady_speed", help: "Puzzles in the time of one run of the reference, which takes the machine's drift out.",
		value: func(row *Row) *float64 { return new(median(row.steadySpeeds())) },
	},
	{
		name: "interval_ratio", help: "The width of the speed's 95% interval, over the median.",
		value: func(row *Row) *float64 { return new((row.High - row.Low) / row.PerSecond) },
	},
	{
		name: "best_ratio", help: "How many times slower than the best solver.",
		value: func(row *Row) *float64 { return &row.Ratio },
	},
	{
		name: "guesses_per_puzzle", help: "The mean number of guesses.",
		value: func(row *Row) *float64 { return row.Guesses },
	},
	{
		name: "latency_p50_seconds", help: "The median time for one puzzle alone.",
		value: func(row *Row) *float64 { return row.LatencyP50 },
	},
	{
		name: "latency_p99_seconds", help: "The 99th percentile of the time for one puzzle alone.",
		value: func(row *Row) *float64 { return row.LatencyP99 },
	},
	{
		name: "startup_seconds", help: "The time of a whole process on one easy puzzle.",
		value: func(row *Row) *float64 { return row.StartUp },
	},
	{
		name: "baseline_ratio", help: "The speed over the baseline's.",
		value: ofBaseline(func(c *Change) float64 { return c.Ratio }),
	},
	{
		name: "baseline_slower", help: "1 if significantly slower than the baseline, past the threshold, else 0.",
		value: ofBaseline(func(c *Change) float64 { return oneIf(c.Slower) }),
	},
}

// NewGauges registers the metrics.
func NewGauges(registry prometheus.Registerer) *Gauges {
	register := func(name, help string, moreLabels ...string) *prometheus.GaugeVec {
		options := prometheus.GaugeOpts{Name: "sudoku_bench_" + name, Help: help}
		vector := prometheus.NewGaugeVec(options, append([]string{"solver", "set", "mode"}, moreLabels...))
		registry.MustRegister(vector)
		return vector
	}
	g := &Gauges{failed: register("solver_failed", "1 if the solver got no rank for this reason, else 0.", "reason")}
	for _, figure := range figureGauges {
		g.figures = append(g.figures, register(figure.name, figure.help))
	}
	return g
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
		for i, figure := range figureGauges {
			if value := figure.value(row); value != nil {
				g.figures[i].WithLabelValues(row.Solver, r.Set, string(r.Mode)).Set(*value)
			}
		}
	}
}
