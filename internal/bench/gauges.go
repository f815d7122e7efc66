package bench

import "example.com/ninefold/internal/support/metrics"

// Show sets a ranking's metrics, and may be called again for the same one. They
// are all gauges, because most runs are seen only after they end.
func (r *Ranking) Show(exporter *metrics.Exporter) {
	for _, row := range r.Rows {
		labels := []string{"solver", row.Solver, "set", r.Set, "mode", string(r.Mode)}
		for _, reason := range []Status{Wrong, Crashed, TimedOut} {
			exporter.Set("solver_failed", "1 if the solver got no rank for this reason, else 0.",
				metrics.OneIf(row.Status == reason), append(labels, "reason", string(reason))...)
		}
		if row.Status != OK {
			continue
		}
		set := func(name, help string, value *float64) {
			if value != nil {
				exporter.Set(name, help, *value, labels...)
			}
		}
		set("puzzles_per_second", "The median speed, by CPU time.", &row.PerSecond)
		set("wall_puzzles_per_second", "The median speed, by wall time.", &row.WallPerSecond)
		set("steady_speed", "Puzzles in the time of one run of the reference, which takes the machine's drift out.",
			new(median(row.steadySpeeds())))
		set("interval_ratio", "The width of the speed's 95% interval, over the median.",
			new((row.High-row.Low)/row.PerSecond))
		set("best_ratio", "How many times slower than the best solver.", &row.Ratio)
		set("guesses_per_puzzle", "The mean number of guesses.", row.Guesses)
		set("latency_p50_seconds", "The median time for one puzzle alone.", row.LatencyP50)
		set("latency_p99_seconds", "The 99th percentile of the time for one puzzle alone.", row.LatencyP99)
		set("startup_seconds", "The time of a whole process on one easy puzzle.", row.StartUp)
		if c := row.Baseline; c != nil {
			set("baseline_ratio", "The speed over the baseline's.", &c.Ratio)
			set("baseline_slower", "1 if significantly slower than the baseline, past the threshold, else 0.",
				new(metrics.OneIf(c.Slower)))
		}
	}
}
