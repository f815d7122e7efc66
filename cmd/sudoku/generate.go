package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/cmd/internal/terminal"
	"example.com/ninefold/internal/search/cluster"
	"example.com/ninefold/internal/storage/export"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/internal/support/metrics"
	"example.com/ninefold/internal/support/progress"
	"example.com/ninefold/pipeline"
)

// generateJob holds the flags of generate.
type generateJob struct {
	quota                 pipeline.Quota
	options               pipeline.Options
	metrics               metrics.Options
	nats                  cluster.Options
	plan, corpus, parquet string
	seed                  uint64
	unrated               bool
}

func generateCommand() *cli.Command {
	job := &generateJob{quota: pipeline.Quota{Count: 100}}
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

func (j *generateJob) fillCorpus(c *cli.Context) (err error) {
	plan, err := j.readPlan(c)
	if err != nil {
		return err
	}
	if err = j.metrics.Check(); err == nil && j.nats.URL != "" {
		err = j.nats.Check()
	}
	if err != nil {
		return cmdline.Exit(cmdline.StatusUsage, err)
	}
	exporter, err := metrics.Start("generate", j.metrics, c.App.ErrWriter)
	if err != nil {
		return err
	}
	defer func() { exporter.Finish(err == nil) }()
	if j.parquet != "" {
		if err := export.Check(j.corpus, j.parquet, export.Options{Format: export.Parquet}); err != nil {
			return err
		}
	}
	if j.nats.URL != "" {
		conn, err := cluster.Connect(c.Context, j.nats, "generate")
		if err != nil {
			return err
		}
		defer conn.Close()
		j.options.Pool = conn.Pool()
	}
	j.options.Log, j.options.Metrics = c.App.ErrWriter, exporter.Registry
	return j.runPlan(c, plan)
}

// runPlan exports a run that fell short too, but not one that was broken off.
func (j *generateJob) runPlan(c *cli.Context, plan pipeline.Plan) error {
	summary, err := pipeline.Run(c.Context, j.corpus, plan, j.options)
	if len(summary.Quotas) == 0 {
		return err
	}
	fmt.Fprintln(c.App.Writer, summary)
	if err != nil {
		fmt.Fprintf(c.App.ErrWriter, "What was made is kept in %s; generate --resume goes on from there.\n", j.corpus)
	}
	if j.parquet != "" && (err == nil || errors.Is(err, pipeline.ErrShort)) {
		if err := j.writeParquet(c.Context, c.App.ErrWriter); err != nil {
			return err
		}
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
	files, err := export.Write(ctx, corpus, j.parquet, export.Options{Format: export.Parquet, Progress: func(n int) { meter.Add(int64(n)) }})
	for _, file := range files {
		fmt.Fprintf(meter, "wrote %s to %s\n", humanize.Plural(file.Puzzles, "puzzle"), file.Path)
	}
	return err
}

func (j *generateJob) printUnrated(c *cli.Context) error {
	if name := firstTyped(c, ratedFlags...); name != "" {
		return cmdline.Usagef("--unrated only prints puzzles, so it cannot go with --%s", name)
	}
	if _, err := planOf(j.quota); err != nil {
		return err
	}
	// Only someone who watches the puzzles go to a file gets the seed and a bar.
	if terminal.Is(c.App.ErrWriter) && !terminal.Is(c.App.Writer) {
		j.options.Log = c.App.ErrWriter
	}
	return pipeline.Unrated(c.Context, c.App.Writer, j.quota, j.options)
}

// readPlan returns the plan of the file or of the flags. With --resume and
// neither, it is empty.
func (j *generateJob) readPlan(c *cli.Context) (pipeline.Plan, error) {
	quotaFlag := firstTyped(c, quotaFlags...)
	switch {
	case quotaFlag != "" && firstTyped(c, "plan") != "":
		return pipeline.Plan{}, cmdline.Usagef("--%s cannot go with --plan: put it in the plan's quotas", quotaFlag)
	case j.options.Resume && quotaFlag == "" && firstTyped(c, "plan") == "":
		return pipeline.Plan{}, nil
	case quotaFlag != "" || j.plan == "":
		if j.quota.Band+j.quota.Rating+j.quota.Technique == "" {
			j.quota.Band = allBands
		}
		return planOf(j.quota)
	}
	source := c.App.Reader
	if j.plan != "-" {
		file, err := os.Open(j.plan)
		if err != nil {
			return pipeline.Plan{}, err
		}
		defer file.Close()
		source = file
	}
	plan, err := pipeline.ReadPlan(source, j.plan)
	if err != nil {
		return plan, cmdline.Exit(cmdline.StatusUsage, err)
	}
	return plan, nil
}

// planOf makes a plan of the flags. Its one quota needs no number in an error.
func planOf(quota pipeline.Quota) (pipeline.Plan, error) {
	plan := pipeline.Plan{Quotas: []pipeline.Quota{quota}}
	if err := plan.Check(); err != nil {
		return plan, cmdline.Exit(cmdline.StatusUsage, errors.Unwrap(err))
	}
	return plan, nil
}
