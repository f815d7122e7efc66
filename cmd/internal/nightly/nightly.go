// Package nightly is the work of "sudoku nightly": it runs generate, the benchmark,
// export and report in turn, and sums them up.
package nightly

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/urfave/cli/v2"

	"example.com/ninefold"
	"example.com/ninefold/cmd/internal/benchcmd"
	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/atomicfile"
	"example.com/ninefold/internal/support/metrics"
)

// The files of a night, in its folder.
const (
	corpusFile    = "corpus.db"
	parquetFile   = "corpus.parquet"
	reportFile    = "report.html"
	benchmarkFile = "benchmark.txt"
)

// The steps of a night, as the summary and the metrics name them.
const (
	folder    = "folder"
	resume    = "resume"
	generate  = "generate"
	benchmark = "benchmark"
	export    = "export"
	report    = "report"
)

var steps = []string{folder, resume, generate, benchmark, export, report}

// A Night is one run of the whole job. Each step is a command line, run in this
// process, so it does just what it does when typed.
type Night struct {
	Dir  string
	Plan string // a file; "" for the built-in plan

	// WorkArgs go to generate, also when it resumes. GenerateArgs go only to
	// tonight's run, and BenchArgs to the benchmark.
	WorkArgs, GenerateArgs, BenchArgs []string
	Metrics                           metrics.Options

	Sudoku         func() *cli.App // returns the program, ready for one command
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	statuses map[string]int // the exit status of each step that has run
}

// Run returns an error with the exit status of the last step that failed.
func (n *Night) Run(ctx context.Context) (err error) {
	folderErr := os.MkdirAll(n.Dir, 0o777) // The metrics file may be in it.
	outlets := metrics.Options{File: n.Metrics.File, Gateway: n.Metrics.Gateway}
	exporter, err := metrics.Start("nightly", outlets, n.Stderr)
	if err != nil {
		return errors.Join(folderErr, err)
	}
	defer func() {
		n.recordSteps(exporter.Registry)
		exporter.Finish(err == nil)
	}()
	n.statuses = map[string]int{folder: 0}
	if folderErr != nil {
		n.statuses[folder] = cmdline.StatusFailure
		return folderErr
	}

	before := n.look(ctx)
	if n.fill(ctx, before.brokenOff) {
		n.publish(ctx)
		if ctx.Err() == nil {
			err = n.summarize(before, n.look(ctx))
		}
	}
	for _, step := range slices.Backward(steps) {
		if status := n.statuses[step]; status != 0 {
			return cmdline.Exit(status, err) // The step has said why.
		}
	}
	return errors.Join(err, ctx.Err())
}

// fill adds puzzles to the corpus, and reports whether the night goes on, as it
// does after a quota that fell short.
func (n *Night) fill(ctx context.Context, brokenOff *store.Run) bool {
	command := slices.Concat([]string{"generate", "--corpus", n.path(corpusFile)}, n.metricsArgs(), n.WorkArgs)
	if brokenOff != nil {
		seed := strconv.FormatUint(brokenOff.Seed, 10)
		n.step(ctx, resume, n.Sudoku(), n.Stdout, slices.Concat(command, []string{"--resume", "--seed", seed})...)
	}
	app, plan := n.Sudoku(), n.Plan
	app.Reader = n.Stdin
	if plan == "" {
		app.Reader, plan = strings.NewReader(ninefold.NightlyPlan()), "-"
	}
	n.step(ctx, generate, app, n.Stdout, slices.Concat(command, []string{"--plan", plan}, n.GenerateArgs)...)
	return ctx.Err() == nil && (n.statuses[generate] == 0 || n.statuses[generate] == cmdline.StatusShort)
}

// publish runs the other steps, each whether or not the one before it failed.
func (n *Night) publish(ctx context.Context) {
	corpus := n.path(corpusFile)
	var tables bytes.Buffer
	args := []string{"--corpus", corpus, "--latest", "--record", "--time", "5s"}
	n.step(ctx, benchmark, benchcmd.App(), &tables, slices.Concat(args, n.metricsArgs(), n.BenchArgs)...)
	if ctx.Err() == nil {
		n.keepTables(&tables)
	}
	n.step(ctx, export, n.Sudoku(), io.Discard, "export", "--corpus", corpus, "--out", n.path(parquetFile))
	n.step(ctx, report, n.Sudoku(), io.Discard, "report", "--corpus", corpus, "--out", n.path(reportFile))
}

func (n *Night) keepTables(tables *bytes.Buffer) {
	err := atomicfile.Write(n.path(benchmarkFile), func(w io.Writer) error {
		_, err := tables.WriteTo(w)
		return err
	})
	if err != nil {
		fmt.Fprintln(n.Stderr, "sudoku:", err)
		n.statuses[benchmark] = cmdline.StatusFailure
	}
}

// step runs a command, unless the night has been interrupted.
func (n *Night) step(ctx context.Context, name string, app *cli.App, stdout io.Writer, args ...string) {
	if ctx.Err() == nil {
		app.Writer, app.ErrWriter = stdout, n.Stderr
		n.statuses[name] = cmdline.Run(ctx, app, append([]string{app.Name}, args...))
	}
}

func (n *Night) path(name string) string { return filepath.Join(n.Dir, name) }

func (n *Night) metricsArgs() []string {
	m := n.Metrics
	return []string{"--metrics-addr", m.Addr, "--metrics-file", m.File, "--push-gateway", m.Gateway}
}

func (n *Night) recordSteps(registry prometheus.Registerer) {
	failed := promauto.With(registry).NewGaugeVec(prometheus.GaugeOpts{
		Name: "sudoku_nightly_step_failed", Help: "1 if this step of the last night failed.",
	}, []string{"step"})
	for step, status := range n.statuses {
		failed.WithLabelValues(step).Set(float64(min(status, 1)))
	}
}
