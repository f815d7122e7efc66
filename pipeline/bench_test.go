package pipeline

import (
	"io"
	"testing"

	"github.com/prometheus/client_golang/prometheus"

	"example.com/ninefold/internal/storage/store/storetest"
)

// BenchmarkTwoWorkers makes 30,000 puzzles of the five bands on one worker and then on two.
func BenchmarkTwoWorkers(b *testing.B) {
	const count = 30_000
	var seconds [3]float64
	for b.Loop() {
		for workers := 1; workers <= 2; workers++ {
			options := Options{Seed: new(uint64(1)), Workers: workers}
			summary := mustRun(b, newPath(b), planOf(Quota{Count: count, Band: fiveBands}), options)
			seconds[workers] += summary.Elapsed.Seconds()
		}
	}
	b.ReportMetric(count*float64(b.N)/seconds[1], "puzzles/s/1")
	b.ReportMetric(count*float64(b.N)/seconds[2], "puzzles/s/2")
	b.ReportMetric(seconds[1]/seconds[2], "times")
}

// BenchmarkStages gives each stage's share of the time of the nightly plan.
func BenchmarkStages(b *testing.B) {
	stages, total := map[string]float64{}, 0.0
	for b.Loop() {
		registry := prometheus.NewRegistry()
		mustRun(b, newPath(b), nightlyPlan(b), Options{Seed: new(uint64(1)), Workers: 1, Metrics: registry})
		families, err := registry.Gather()
		storetest.Must(b, err)
		for _, family := range families {
			for _, metric := range family.GetMetric() {
				if family.GetName() == "sudoku_stage_seconds_total" {
					stages[metric.GetLabel()[0].GetValue()] += metric.GetCounter().GetValue()
					total += metric.GetCounter().GetValue()
				}
			}
		}
	}
	for stage, seconds := range stages {
		b.ReportMetric(100*seconds/total, "%-"+stage)
	}
}

func BenchmarkUnrated(b *testing.B) {
	const count = 50_000
	for b.Loop() {
		storetest.Must(b, Unrated(b.Context(), io.Discard, Quota{Count: count, Symmetry: "none"}, Options{Workers: 1}))
	}
	b.ReportMetric(count*float64(b.N)/b.Elapsed().Seconds(), "puzzles/s")
}
