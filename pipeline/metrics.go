package pipeline

import (
	"errors"
	"os"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/search/shard"
	"example.com/ninefold/rating"
)

// metrics shows a run to Prometheus. A puzzle counts once it is committed.
type metrics struct {
	corpus string // its path

	all                                     []prometheus.Collector
	candidates, repeats                     prometheus.Counter
	generated, rejects, stages              *prometheus.CounterVec
	ratings                                 prometheus.Histogram
	inFlight, short, corpusBytes            prometheus.Gauge
	runPuzzles, corpusPuzzles, wanted, made *prometheus.GaugeVec
}

func newMetrics(corpus string) *metrics {
	m := &metrics{corpus: corpus}
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		vector := prometheus.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
		m.all = append(m.all, vector)
		return vector
	}
	gauge := func(name, help string, labels ...string) *prometheus.GaugeVec {
		vector := prometheus.NewGaugeVec(prometheus.GaugeOpts{Name: name, Help: help}, labels)
		m.all = append(m.all, vector)
		return vector
	}
	m.candidates = counter("sudoku_candidates_total", "Candidates examined. A climb counts as one.").WithLabelValues()
	m.generated = counter("sudoku_puzzles_generated_total", "New puzzles that this process has stored.", "band")
	m.repeats = counter("sudoku_repeats_total",
		"Puzzles dropped because the corpus had an equivalent one.").WithLabelValues()
	m.rejects = counter("sudoku_rejects_total", "Candidates that did not meet their quota.", "reason")
	m.stages = counter("sudoku_stage_seconds_total", "Time spent in each stage, summed over workers.", "stage")
	m.inFlight = gauge("sudoku_shards_in_flight", "Shards sent to workers and not yet answered.").WithLabelValues()
	m.runPuzzles = gauge("sudoku_run_puzzles",
		"Puzzles that the run has stored, those from before a resume included.", "band")
	m.short = gauge("sudoku_run_quotas_short", "Quotas that were not met when the run ended.").WithLabelValues()
	m.wanted = gauge("sudoku_quota_wanted", "Puzzles that a quota asks for.", "quota")
	m.made = gauge("sudoku_quota_made", "Puzzles that the run has stored for a quota.", "quota")
	m.corpusPuzzles = gauge("sudoku_corpus_puzzles", "Puzzles in the corpus.", "band")
	m.corpusBytes = gauge("sudoku_corpus_size_bytes", "Size of the corpus file.").WithLabelValues()
	m.ratings = prometheus.NewHistogram(prometheus.HistogramOpts{
		Name: "sudoku_puzzle_rating", Help: "ER of the new puzzles.",
		Buckets: []float64{1.5, 2.5, 3.4, 4.4, 5.6, 6.9, 7.5, 8.5, 9, 10},
	})
	m.all = append(m.all, m.ratings)

	for _, band := range rating.Bands() {
		m.generated.WithLabelValues(band.String())
	}
	m.computed(new(shard.Result))
	m.storing(time.Now())
	return m
}

// register does nothing for a nil registerer.
func (m *metrics) register(registerer prometheus.Registerer) (err error) {
	if registerer != nil {
		for _, collector := range m.all {
			err = errors.Join(err, registerer.Register(collector))
		}
	}
	return err
}

func (m *metrics) computed(result *shard.Result) {
	m.candidates.Add(float64(len(result.Puzzles)))
	for reason := range order.Reasons {
		m.candidates.Add(float64(result.Rejects[reason]))
		m.rejects.WithLabelValues(reason.String()).Add(float64(result.Rejects[reason]))
	}
	for stage := range shard.Stages {
		m.stages.WithLabelValues(stage.String()).Add(result.Time[stage].Seconds())
	}
}

func (m *metrics) storing(since time.Time) {
	m.stages.WithLabelValues("store").Add(time.Since(since).Seconds())
}

// stored counts what a commit has added.
func (m *metrics) stored(added change) {
	for _, er := range added.ratings {
		m.generated.WithLabelValues(er.Band().String()).Inc()
		m.ratings.Observe(er.Float())
	}
	m.repeats.Add(float64(added.repeats))
}

// show sets the gauges to what is committed.
func (m *metrics) show(t *tally, streams []*stream) {
	for _, band := range rating.Bands() {
		m.runPuzzles.WithLabelValues(band.String()).Set(float64(t.inRun[band]))
		m.corpusPuzzles.WithLabelValues(band.String()).Set(float64(t.inCorpus[band]))
	}
	for _, s := range streams {
		m.wanted.WithLabelValues(s.name).Set(float64(s.quota.Count))
		m.made.WithLabelValues(s.name).Set(float64(s.saved.Delivered))
	}
	m.measureCorpus()
}

func (m *metrics) ended(streams []*stream) {
	m.inFlight.Set(0)
	for _, s := range streams {
		if s.saved.Delivered < s.quota.Count {
			m.short.Inc()
		}
	}
}

func (m *metrics) measureCorpus() {
	if info, err := os.Stat(m.corpus); err == nil {
		m.corpusBytes.Set(float64(info.Size()))
	}
}
