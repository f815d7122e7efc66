package nightly

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/bench"
	"example.com/ninefold/internal/report"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/atomicfile"
	"example.com/ninefold/internal/support/metrics"
)

// LastVerdict returns the verdict of the last night that filled a corpus, or nil
// if it is not the corpus of a night's folder.
func LastVerdict(corpus string) (*report.Night, error) {
	if filepath.Base(corpus) != corpusFile {
		return nil, nil
	}
	night, err := report.ReadNight(besideCorpus(corpus, verdictFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return night, err
}

// A state is what the night needs to know of its corpus.
type state struct {
	census    store.Census // nil if the corpus cannot be read
	brokenOff *store.Run   // the last run of generate, unless it ended in good order
}

// look takes a corpus that it cannot read for an empty one. If something is
// wrong with the file, the next step says what.
func look(ctx context.Context, path string) (s state) {
	_ = store.Read(ctx, path, func(corpus *store.Store) error {
		census, err := corpus.Census(ctx)
		if err != nil {
			return err
		}
		s = state{census: census}
		runs, err := corpus.Runs(ctx)
		for _, run := range runs {
			if run.Kind == store.Generated {
				s.brokenOff = nil
				if run.Outcome != store.Done && run.Outcome != store.Short {
					s.brokenOff = &run
				}
			}
		}
		return err
	})
	return s
}

func (n *Night) begin() {
	n.verdict = report.Night{
		Format: report.NightFormat, Outcome: report.Running, Started: time.Now().Truncate(time.Millisecond),
		Trouble: []string{}, Kinds: map[string]int{}, Quotas: []report.Quota{},
		Benchmark: report.Verdict{Outcome: report.Skipped, Faults: []string{}},
	}
	for _, name := range steps {
		n.verdict.Steps = append(n.verdict.Steps, report.Step{Name: name, Outcome: report.Skipped})
	}
}

func (n *Night) step(name string) *report.Step { return &n.verdict.Steps[slices.Index(steps, name)] }

func outcomeOf(status int) report.Outcome {
	switch status {
	case 0:
		return report.OK
	case cmdline.StatusShort:
		return report.Short
	case cmdline.StatusInterrupted:
		return report.Interrupted
	}
	return report.Failed
}

func (n *Night) note(name string, start time.Time, o cmdline.Outcome) {
	*n.step(name) = report.Step{
		Name: name, Outcome: outcomeOf(o.Status), ExitStatus: o.Status, Error: o.Message,
		Seconds: float64(time.Since(start).Milliseconds()) / 1000,
	}
}

func (n *Night) noteBenchmark(result any) {
	results, ok := result.(*bench.Results)
	if !ok {
		return
	}
	b := &n.verdict.Benchmark
	b.Solvers, b.Faults = len(results.Solvers), append(b.Faults, results.Faults()...)
	for _, ranking := range results.Rankings {
		for _, row := range ranking.Rows {
			b.Rows++
			if row.Baseline != nil {
				b.Compared++
			}
		}
	}
}

// conclude sums up the steps so far. A failure outweighs a short quota.
func (n *Night) conclude(ctx context.Context) {
	v := &n.verdict
	v.Outcome, v.Ended = report.OK, time.Now().Truncate(time.Millisecond)
	for _, step := range v.Steps {
		if step.ExitStatus != 0 {
			v.ExitStatus = step.ExitStatus
			if v.Outcome != report.Failed {
				v.Outcome = step.Outcome
			}
		}
	}
	if ctx.Err() != nil {
		v.Outcome, v.ExitStatus = report.Interrupted, cmdline.StatusInterrupted
	}
	v.Benchmark.Outcome, v.Trouble = n.step(benchmarkStep).Outcome, v.Troubles()
}

// count notes what the corpus has gained, also after an interrupt.
func (n *Night) count(ctx context.Context) {
	v, after := &n.verdict, look(context.WithoutCancel(ctx), n.path(corpusFile)).census
	v.Puzzles = after.Total()
	for kind := range after {
		if added := after.Of(kind) - n.before.census.Of(kind); added > 0 {
			v.Kinds[kind.String()], v.Added = added, v.Added+added
		}
	}
	n.census = after
}

func (n *Night) writeVerdict() error { return atomicfile.Write(n.path(verdictFile), n.verdict.Write) }

func (n *Night) showMetrics(e *metrics.Exporter) {
	for _, step := range n.verdict.Steps {
		if step.Outcome != report.Skipped {
			e.Set("step_failed", "1 if this step of the last night failed. One that did not run has no series.",
				metrics.OneIf(step.ExitStatus != 0), "step", step.Name)
			e.Set("step_exit_status", "The exit status of this step of the last night.",
				float64(step.ExitStatus), "step", step.Name)
		}
	}
	for _, q := range n.verdict.Stock.Quotas {
		e.Set("stock_puzzles", "Puzzles for this quota that are not on the used list.", float64(q.Left), "quota", q.Name)
		e.Set("stock_wanted", "Puzzles that an export takes for this quota.", float64(q.Wanted), "quota", q.Name)
	}
	for _, d := range n.verdict.Stock.Dailies {
		labels := []string{"kind", d.Kind, "band", d.Band}
		e.Set("daily_stock", "Puzzles that had not been a daily when the last night ended.", float64(d.Left), labels...)
		e.Set("dailies_dealt", "Puzzles that had been a daily by then.", float64(d.Dealt), labels...)
	}
}
