package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/cmd/internal/terminal"
	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/publish/export"
	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/search/climb"
	"example.com/ninefold/internal/search/cluster"
	"example.com/ninefold/internal/storage/output"
	"example.com/ninefold/internal/storage/sqlitefile"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/internal/support/metrics"
	"example.com/ninefold/internal/support/progress"
	"example.com/ninefold/pipeline"
)

// generateJob holds the flags of generate.
type generateJob struct {
	quota                 order.Quota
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
	job := &generateJob{quota: order.Quota{Count: 100}}
	return &cli.Command{
		Name:        "generate",
		Usage:       "add new, rated puzzles to a corpus",
		Description: generateDescription(),
		Flags:       job.flags(),
		Before:      cmdline.NoArguments,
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
	if err := j.metrics.Check(); err != nil {
		return cmdline.Exit(cmdline.StatusUsage, err)
	}
	exporter, err := metrics.Start("generate", j.metrics, c.App.ErrWriter)
	if err != nil {
		return err
	}
	defer func() { exporter.Finish(err == nil) }()
	j.options.Log, j.options.Metrics = c.App.ErrWriter, exporter.Registry

	plan, err := j.readPlan(c)
	if err != nil {
		return err
	}
	plan.Exclude = j.exclude
	if err := j.checkParquet(); err != nil {
		return err
	}
	if j.nats.URL != "" {
		if err := j.nats.Check(); err != nil {
			return cmdline.Exit(cmdline.StatusUsage, err)
		}
		conn, err := cluster.Connect(c.Context, j.nats, "generate")
		if err != nil {
			return err
		}
		defer conn.Close()
		j.options.Pool = conn.Pool()
	}
	suggestGrowing(c.App.ErrWriter, plan)
	return j.runPlan(c, plan)
}

// checkParquet refuses, before the work, a --parquet that would destroy something.
func (j *generateJob) checkParquet() error {
	switch {
	case j.parquet == "":
		return nil
	case j.parquet == export.Stdout:
		return cmdline.Usagef("--parquet needs a file, since the summary goes to stdout")
	case output.SameFile(j.parquet, j.corpus):
		return fmt.Errorf("%s is the corpus itself: give --parquet another name", j.parquet)
	}
	return output.Guard{Inputs: j.inputs(), Force: j.force}.Check(j.parquet, output.Plain)
}

// inputs returns the files that the run may read.
func (j *generateJob) inputs() []string {
	files := slices.Concat([]string{j.corpus, j.plan, j.quota.Pattern}, j.planInputs, puzzlefile.Paths(j.exclude...))
	if j.quota.From != order.FromRandom {
		files = append(files, puzzlefile.Paths(j.quota.From)...)
	}
	return files
}

// suggestGrowing names the faster search for the hardest puzzles.
func suggestGrowing(log io.Writer, plan pipeline.Plan) {
	for _, quota := range plan.Quotas {
		shares, _ := order.Quota(quota).Shares() // The plan has been checked.
		if slices.ContainsFunc(shares, func(s order.Share) bool { return climb.SoonerFromRandom(s.Order) }) {
			fmt.Fprintln(log, "note: puzzles this hard come far sooner with --from random, or --from a file of hard ones")
			return
		}
	}
}

// runPlan exports a run that fell short too, but not one that was broken off.
func (j *generateJob) runPlan(c *cli.Context, plan pipeline.Plan) error {
	summary, err := pipeline.Run(c.Context, j.corpus, plan, j.options)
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
		if err := j.writeParquet(c.Context, c.App.ErrWriter); err != nil {
			return err
		}
	}
	if summaryErr != nil {
		return fmt.Errorf("the puzzles are in %s, but the summary was not written: %w", j.corpus, summaryErr)
	}
	return err
}

func (j *generateJob) writeParquet(ctx context.Context, log io.Writer) error {
	corpus, err := store.Open(ctx, j.corpus)
	if err != nil {
		return err
	}
	defer corpus.Close()
	meter := progress.Start(log, 0, "puzzles exported")
	defer meter.Stop()
	options := export.Options{
		Format: export.Parquet, Inputs: j.inputs(), Force: j.force,
		Progress: func(n int) { meter.Add(int64(n)) },
	}
	files, err := export.Write(ctx, corpus, j.parquet, options)
	for _, file := range files {
		fmt.Fprintf(meter, "wrote %s to %s\n", humanize.Plural(file.Puzzles, "puzzle"), file.Path)
	}
	return err
}

func (j *generateJob) printUnrated(c *cli.Context) error {
	if name := firstTyped(c, ratedFlags...); name != "" {
		return cmdline.Usagef("--unrated only prints puzzles, so it cannot go with --%s", name)
	}
	plan, err := planOf(j.quota)
	if err != nil {
		return err
	}
	// Only someone who watches the puzzles go to a file gets the seed and a bar.
	if terminal.Is(c.App.ErrWriter) && !terminal.Is(c.App.Writer) {
		j.options.Log = c.App.ErrWriter
	}
	return pipeline.Unrated(c.Context, c.App.Writer, plan.Quotas[0], j.options)
}

// readPlan returns the plan of the file or of the flags. With --resume and
// neither, it is empty.
func (j *generateJob) readPlan(c *cli.Context) (pipeline.Plan, error) {
	quotaFlag := firstTyped(c, quotaFlags()...)
	switch {
	case quotaFlag != "" && firstTyped(c, "plan") != "":
		return pipeline.Plan{}, cmdline.Usagef("--%s cannot go with --plan: put it in the plan's quotas", quotaFlag)
	case j.options.Resume && quotaFlag == "" && firstTyped(c, "plan") == "":
		return pipeline.Plan{}, nil
	case quotaFlag != "" || j.plan == "":
		if !j.quota.SaysHowHard() && j.quota.Pattern == "" && j.quota.From == "" {
			j.quota.Band = allBands
		}
		return planOf(j.quota)
	}
	file, err := readPlanFile(c, j.plan)
	if err != nil {
		return pipeline.Plan{}, err
	}
	j.planInputs = file.Inputs
	var plan pipeline.Plan
	for _, quota := range file.Quotas {
		plan.Quotas = append(plan.Quotas, pipeline.Quota(quota))
	}
	return plan, nil
}

// planOf makes a plan of the flags.
func planOf(quota order.Quota) (plan pipeline.Plan, err error) {
	if quota.Pattern != "" {
		quota.Pattern, err = order.LoadPattern(quota.Pattern, quota.Pattern)
	}
	if err == nil {
		_, err = quota.Shares()
	}
	if err != nil {
		return plan, cmdline.Exit(cmdline.StatusUsage, err)
	}
	return pipeline.Plan{Quotas: []pipeline.Quota{pipeline.Quota(quota)}}, nil
}
