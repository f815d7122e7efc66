package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/benchcmd"
	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/cmd/internal/terminal"
	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/publish/export"
	"example.com/ninefold/internal/publish/print"
	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/search/cluster"
	"example.com/ninefold/internal/search/spec"
	"example.com/ninefold/internal/storage/output"
	"example.com/ninefold/internal/storage/sqlitefile"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/metrics"
	"example.com/ninefold/internal/support/progress"
	"example.com/ninefold/pipeline"
)

// generateJob holds the flags of generate.
type generateJob struct {
	quota                 order.Quota       // of the flags, once it is read
	words                 map[string]string // the text of its order, by key
	options               pipeline.Options
	metrics               metrics.Options
	nats                  cluster.Options
	plan, corpus, parquet string
	seed                  uint64
	exclude               []string
	planInputs            []string // the files that the plan names
	unrated, force        bool
}

func generateCommand() *cli.Command {
	job := &generateJob{quota: order.Quota{Count: 100}, words: map[string]string{}}
	return &cli.Command{
		Name:        "generate",
		Usage:       "add new, rated puzzles to a corpus",
		Description: generateDescription(),
		Flags:       job.flags(),
		Action: func(c *cli.Context) error {
			if c.IsSet("seed") {
				job.options.Seed = &job.seed
			}
			run := job.fillCorpus
			if job.unrated {
				run = job.printUnrated
			}
			err := run(c)
			if errors.Is(err, pipeline.ErrShort) {
				return cmdline.Exit(cmdline.StatusShort, err)
			}
			return err
		},
	}
}

// fillCorpus starts the metrics first, so that they report every failure.
func (j *generateJob) fillCorpus(c *cli.Context) (err error) {
	exporter, err := metrics.Start("generate", j.metrics, c.App.ErrWriter)
	if err != nil {
		return err
	}
	defer func() { exporter.Finish(err == nil) }()
	j.options.Log, j.options.Metrics = c.App.ErrWriter, exporter.Registry

	quotas, err := j.readQuotas(c)
	if err != nil {
		return err
	}
	if err := j.checkParquet(); err != nil {
		return err
	}
	if j.nats.URL != "" {
		if err := j.nats.Check(); err != nil {
			return cmdline.Usage(err)
		}
		conn, err := cluster.Connect(c.Context, j.nats, "generate")
		if err != nil {
			return err
		}
		defer conn.Close()
		j.options.Pool = conn.Pool()
	}
	return j.run(c, quotas)
}

// checkParquet refuses, before the work, a --parquet that cannot or may not be written.
func (j *generateJob) checkParquet() error {
	switch {
	case j.parquet == "":
		return nil
	case j.parquet == export.Stdout:
		return cmdline.Usagef("--parquet needs a file, since the summary goes to stdout")
	case output.SameFile(j.parquet, j.corpus):
		return fmt.Errorf("%s is the corpus itself: give --parquet another name", j.parquet)
	}
	options := j.parquetOptions()
	return cmp.Or(cmdline.Usage(export.Check(j.parquet, options)), export.CheckTargets(j.corpus, j.parquet, options))
}

// parquetOptions spare the files that the run may read.
func (j *generateJob) parquetOptions() export.Options {
	files := slices.Concat([]string{j.corpus, j.plan, j.words["pattern"]}, j.planInputs, puzzlefile.Paths(j.exclude...))
	if j.quota.Order.HasStarts() {
		files = append(files, puzzlefile.Paths(j.quota.Order.From)...)
	}
	return export.Options{Format: export.Parquet, Inputs: files, Force: j.force}
}

// run exports a run that fell short too, but not one that was broken off.
func (j *generateJob) run(c *cli.Context, quotas []order.Quota) error {
	summary, err := pipeline.RunQuotas(c.Context, j.corpus, quotas, j.exclude, j.options)
	cmdline.SetResult(c, summary)
	if len(summary.Quotas) == 0 || errors.Is(err, sqlitefile.ErrReplaced) {
		return err // There is no corpus that the summary would be true of.
	}
	_, summaryErr := fmt.Fprintln(c.App.Writer, summary)
	if err != nil {
		fmt.Fprintf(c.App.ErrWriter, "What was made is kept in %s; generate --resume goes on from there.\n", j.corpus)
		if !errors.Is(err, pipeline.ErrShort) {
			return err
		}
	}
	if j.parquet != "" {
		if err := j.writeParquet(c.Context, &summary, c.App.ErrWriter); err != nil {
			return err
		}
	}
	if summaryErr != nil {
		return fmt.Errorf("the puzzles are in %s, but the summary was not written: %w", j.corpus, summaryErr)
	}
	return err
}

// writeParquet exports the corpus's puzzles of the run's kinds.
func (j *generateJob) writeParquet(ctx context.Context, summary *pipeline.Summary, log io.Writer) error {
	var filter store.Filter
	for _, quota := range summary.Quotas {
		if len(summary.Variants) > 0 && !slices.Contains(filter.Kinds, quota.Kind) {
			filter.Kinds = append(filter.Kinds, quota.Kind)
		}
	}
	corpus, err := store.Open(ctx, j.corpus)
	if err != nil {
		return err
	}
	defer corpus.Close()
	meter := progress.Start(log, 0, "puzzles exported")
	defer meter.Stop()
	options := j.parquetOptions()
	options.Filter, options.Progress = filter, meter.Set
	files, err := export.Write(ctx, corpus, j.parquet, options)
	for _, file := range files {
		fmt.Fprintln(meter, file)
	}
	return err
}

func (j *generateJob) printUnrated(c *cli.Context) error {
	if name := cmdline.FirstTyped(c, ratedFlags...); name != "" {
		return cmdline.Usagef("--unrated only prints puzzles, so it cannot go with --%s", name)
	}
	if err := j.readFlags(); err != nil {
		return err
	}
	// Only someone who watches the puzzles go to a file gets the seed and a bar.
	if terminal.Is(c.App.ErrWriter) && !terminal.Is(c.App.Writer) {
		j.options.Log = c.App.ErrWriter
	}
	return pipeline.UnratedQuota(c.Context, c.App.Writer, j.quota, j.options)
}

// readQuotas returns the quotas of the plan or of the flags. With --resume and
// neither, there are none.
func (j *generateJob) readQuotas(c *cli.Context) ([]order.Quota, error) {
	quotaFlag := cmdline.FirstTyped(c, quotaFlags()...)
	switch {
	case quotaFlag != "" && cmdline.Typed(c, "plan"):
		return nil, cmdline.Usagef("--%s cannot go with --plan: put it in the plan's quotas", quotaFlag)
	case j.options.Resume && quotaFlag == "" && !cmdline.Typed(c, "plan"):
		return nil, nil
	case quotaFlag != "" || j.plan == "":
		err := j.readFlags()
		return []order.Quota{j.quota}, err
	}
	file, err := readPlanFile(c, j.plan, spec.Check)
	if err != nil {
		return nil, err
	}
	// A quota's key that has slipped below one of these tables would be lost.
	err = cmp.Or(file.Book(new(print.Settings).Set), file.Bench(benchcmd.CheckPlanKey))
	j.planInputs = file.Inputs
	return file.Quotas, cmdline.Usage(err)
}

// readFlags reads the words of the flags into the quota.
func (j *generateJob) readFlags() (err error) {
	o, words := &j.quota.Order, maps.Clone(j.words)
	if path := words["pattern"]; path != "" {
		words["pattern"], err = order.LoadPattern(path, path)
	}
	if err == nil {
		err = o.SetAll(words)
	}
	if o.Classic() && !o.SaysHowHard() && !o.HasPattern() && o.From == "" && !j.unrated {
		err = cmp.Or(err, o.Set("band", allBands))
	}
	return cmdline.Usage(cmp.Or(err, j.quota.Check(spec.Check)))
}
