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

	variants                    *prometheus.CounterVec
	runVariants, corpusVariants *prometheus.GaugeVec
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
	m.candidates = counter("sudoku_candidates_total",
		"Candidates examined, once for each quota that they were offered to. A climb counts as one.").WithLabelValues()
	m.generated = counter("sudoku_puzzles_generated_total", "New classic puzzles that this process has stored.", "band")
	m.repeats = counter("sudoku_repeats_total",
		"Puzzles dropped because the corpus had an equivalent one.").WithLabelValues()
	m.rejects = counter("sudoku_rejects_total", "Candidates that did not meet their quota.", "reason")
	m.stages = counter("sudoku_stage_seconds_total", "Time spent in each stage, summed over workers.", "stage")
	m.inFlight = gauge("sudoku_shards_in_flight", "Shards sent to workers and not yet answered.").WithLabelValues()
	m.runPuzzles = gauge("sudoku_run_puzzles",
		"Classic puzzles that the run has stored, those from before a resume included.", "band")
	m.short = gauge("sudoku_run_quotas_short",
		"Quotas that were not met when the run ended in good order. A run that fails leaves it at 0.").WithLabelValues()
	m.wanted = gauge("sudoku_quota_wanted", "Puzzles that a quota asks for.", "quota")
	m.made = gauge("sudoku_quota_made", "Puzzles that the run has stored for a quota.", "quota")
	m.corpusPuzzles = gauge("sudoku_corpus_puzzles", "Classic puzzles in the corpus.", "band")
	m.variants = counter("sudoku_variants_generated_total",
		"New puzzles of other kinds that this process has stored.", "kind", "band")
	m.runVariants = gauge("sudoku_run_variants",
		"Puzzles of other kinds that the run has stored, those from before a resume included.", "kind", "band")
	m.corpusVariants = gauge("sudoku_corpus_variants", "Puzzles of other kinds in the corpus.", "kind", "band")
	m.corpusBytes = gauge("sudoku_corpus_size_bytes", "Size of the corpus file.").WithLabelValues()
	m.ratings = prometheus.NewHistogram(prometheus.HistogramOpts{
		Name: "sudoku_puzzle_rating", Help: "ER of the new classic puzzles.",
		Buckets: []float64{1.5, 2.5, 3.4, 4.4, 5.6, 6.9, 7.5, 8.5, 9, 10},
	})
	m.all = append(m.all, m.ratings)

	for _, band := range rating.Bands() {
		m.generated.WithLabelValues(band.String())
	}
	m.computed(&shard.Result{Tallies: make([]shard.Tally, 1)})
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
	var rejects [order.Reasons]int
	for i := range result.Tallies {
		m.candidates.Add(float64(len(result.Tallies[i].Found)))
		for reason, n := range result.Tallies[i].Rejects {
			rejects[reason] += n
		}
	}
	for reason := range order.Reasons {
		m.candidates.Add(float64(rejects[reason]))
		m.rejects.WithLabelValues(reason.String()).Add(float64(rejects[reason]))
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
	for shelf, n := range added.puzzles {
		if shelf.kind.IsClassic() {
			m.generated.WithLabelValues(shelf.band.String()).Add(float64(n))
		} else {
			m.variants.WithLabelValues(shelf.kind.String(), shelf.band.String()).Add(float64(n))
		}
	}
	for _, er := range added.ratings {
		m.ratings.Observe(er.Float())
	}
	m.repeats.Add(float64(added.repeats))
}

// show sets the gauges to what is committed.
func (m *metrics) show(t *tally, accounts []*account) {
	showShelves(t.inRun, m.runPuzzles, m.runVariants)
	showShelves(t.inCorpus, m.corpusPuzzles, m.corpusVariants)
	for _, a := range accounts {
		m.wanted.WithLabelValues(a.name).Set(float64(a.quota.Count))
		m.made.WithLabelValues(a.name).Set(float64(a.saved.Delivered))
	}
	m.measureCorpus()
}

func showShelves(counts map[shelf]int, classic, variants *prometheus.GaugeVec) {
	for _, band := range rating.Bands() {
		classic.WithLabelValues(band.String()).Set(float64(counts[shelf{band: band}]))
	}
	for shelf, n := range counts {
		if !shelf.kind.IsClassic() {
			variants.WithLabelValues(shelf.kind.String(), shelf.band.String()).Set(float64(n))
		}
	}
}

// ended counts short quotas only if they are all that went wrong, so that an
// alert can tell them from a crash.
func (m *metrics) ended(summary Summary, err error) {
	m.inFlight.Set(0)
	for _, y := range summary.Quotas {
		if y.Made < y.Wanted && errors.Is(err, ErrShort) {
			m.short.Inc()
		}
	}
	m.measureCorpus()
}

func (m *metrics) measureCorpus() {
	if info, err := os.Stat(m.corpus); err == nil {
		m.corpusBytes.Set(float64(info.Size()))
	}
}
