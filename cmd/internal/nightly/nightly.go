// Package nightly is the work of "sudoku nightly": it runs generate, the benchmark,
// export and report in turn, and gives its verdict on them.
package nightly

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"example.com/ninefold"
	"example.com/ninefold/cmd/internal/benchcmd"
	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/order/plan"
	"example.com/ninefold/internal/report"
	"example.com/ninefold/internal/storage/output"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/atomicfile"
	"example.com/ninefold/internal/support/metrics"
	"example.com/ninefold/pipeline"
)

// The files of a night, in its folder.
const (
	corpusFile    = "corpus.db"
	playersFile   = "players.db"
	parquetFile   = "corpus.parquet"
	variantsFile  = "variants.parquet"
	reportFile    = "report.html"
	benchmarkFile = "benchmark.txt"
	verdictFile   = "night.json"
)

// The steps of a night, as the verdict and the metrics name them.
const (
	folderStep    = "folder"
	metricsStep   = "metrics"
	resumeStep    = "resume"
	generateStep  = "generate"
	benchmarkStep = "benchmark"
	exportStep    = "export"
	variantsStep  = "variants"
	stockStep     = "stock"
	reportStep    = "report"
)

var steps = []string{
	folderStep, metricsStep, resumeStep, generateStep, benchmarkStep, exportStep, variantsStep, stockStep, reportStep,
}

// A Night is one run of the whole job. Most steps are a command line, run in this
// process, so they do just what they do when typed.
type Night struct {
	Dir  string
	Plan string // a file; "" for the built-in plan

	// WorkArgs go to generate, also when it resumes. GenerateArgs go only to
	// tonight's run, and BenchArgs to the benchmark.
	WorkArgs, GenerateArgs, BenchArgs []string
	Metrics                           metrics.Options
	Stock                             Stock

	Sudoku         func() *cli.App // returns the program, ready for one command
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	verdict report.Night
	before  state
	census  store.Census // after generate
}

// Run returns an error with the exit status of the last step that failed.
func (n *Night) Run(ctx context.Context) error {
	n.begin()
	hasFolder := n.do(folderStep, func() error { return os.MkdirAll(n.Dir, 0o777) })
	n.do(metricsStep, n.dropBrokenOutlets)
	exporter, err := metrics.Start("nightly", metrics.Options{File: n.Metrics.File, Gateway: n.Metrics.Gateway}, n.Stderr)
	if err != nil {
		return err
	}
	if hasFolder {
		_ = n.writeVerdict() // It says "running", and stays so if the night is killed.
		n.work(ctx)
		n.conclude(ctx)
		if err := n.writeVerdict(); err != nil {
			n.do(reportStep, func() error { return err })
		}
	}
	n.conclude(ctx)
	if hasFolder && n.wentOn() && ctx.Err() == nil {
		err = n.summarize()
	}
	n.showMetrics(exporter)
	exporter.Finish(n.verdict.ExitStatus == 0 && err == nil)
	if status := n.verdict.ExitStatus; status != 0 && ctx.Err() == nil {
		return cmdline.Exit(status, err) // The step has said why.
	}
	return errors.Join(err, ctx.Err())
}

// dropBrokenOutlets turns off a textfile that cannot be written and a port that is
// busy. They fail the night, but do not cost its puzzles.
func (n *Night) dropBrokenOutlets() (err error) {
	try := func(setting *string, outlet metrics.Options) {
		exporter, fault := metrics.Start("nightly", outlet, io.Discard)
		if fault == nil {
			exporter.Close()
		} else {
			*setting, err = "", errors.Join(err, fault)
		}
	}
	try(&n.Metrics.File, metrics.Options{File: n.Metrics.File})
	try(&n.Metrics.Addr, metrics.Options{Addr: n.Metrics.Addr})
	return err
}

// work runs the steps after generate each whether or not the one before it failed.
// The report is made even if generate failed, so that it does not tell of an earlier night.
func (n *Night) work(ctx context.Context) {
	corpus := n.path(corpusFile)
	n.before = look(ctx, corpus)
	file, text := n.readPlan()
	n.generate(ctx, text)
	n.count(ctx)
	if n.wentOn() {
		n.benchmark(ctx, file)
		n.export(ctx)
	}
	if ctx.Err() != nil || !n.hasCorpus() && !exists(n.path(reportFile)) {
		return
	}
	if n.hasCorpus() && file.Quotas != nil && n.Stock.isWanted(corpus) {
		n.do(stockStep, func() (err error) {
			n.verdict.Stock, err = n.Stock.Count(ctx, corpus, file.Quotas)
			return err
		})
	}
	n.conclude(ctx)
	n.do(reportStep, func() error { return n.writeReport(ctx) })
}

// readPlan returns the plan, and its text unless it is a file. Any mistake in it
// is left for generate to name.
func (n *Night) readPlan() (file *plan.File, text string) {
	var source io.Reader
	var typed strings.Builder
	switch n.Plan {
	case "":
		typed.WriteString(ninefold.NightlyPlan())
		source = strings.NewReader(typed.String())
	case "-":
		source = io.TeeReader(n.Stdin, &typed)
	default:
		opened, err := os.Open(n.Plan)
		if err != nil {
			return &plan.File{}, ""
		}
		defer opened.Close()
		source = opened
		if info, err := opened.Stat(); err == nil && info.Mode()&os.ModeNamedPipe != 0 { // It can be read only once.
			source, n.Plan = io.TeeReader(opened, &typed), "-"
		}
	}
	file, _ = plan.Read(source, cmp.Or(n.Plan, "-"))
	return cmp.Or(file, &plan.File{}), typed.String()
}

func (n *Night) generate(ctx context.Context, planText string) {
	command, defaults := append([]string{"generate"}, n.WorkArgs...), n.defaults()
	if run := n.before.brokenOff; run != nil {
		args := slices.Concat(command, []string{"--resume", "--seed", strconv.FormatUint(run.Seed, 10)})
		n.call(ctx, resumeStep, n.Sudoku(), n.Stdout, args, defaults...)
	}
	app := n.Sudoku()
	app.Reader = n.Stdin
	if cmp.Or(n.Plan, "-") == "-" {
		app.Reader = strings.NewReader(planText)
	}
	defaults = append(defaults, "--plan="+cmp.Or(n.Plan, "-"))
	result := n.call(ctx, generateStep, app, n.Stdout, slices.Concat(command, n.GenerateArgs), defaults...)
	summary, _ := result.(pipeline.Summary)
	for _, q := range summary.Quotas {
		quota := report.Quota{Name: q.Name, Kind: q.Kind.String(), Wanted: q.Wanted, Made: q.Made}
		n.verdict.Quotas = append(n.verdict.Quotas, quota)
	}
}

// wentOn reports whether the night goes on past generate, as it does after a short quota.
func (n *Night) wentOn() bool {
	outcome := n.step(generateStep).Outcome
	return outcome == report.OK || outcome == report.Short
}

// hasCorpus reports whether there is a corpus that could be read after generate.
func (n *Night) hasCorpus() bool { return n.census != nil || n.wentOn() }

// benchmark takes its flags from BenchArgs, then from the plan, then from the night.
func (n *Night) benchmark(ctx context.Context, file *plan.File) {
	var defaults []string
	_ = file.Bench(func(key string, value any) error { // The step generate has checked each.
		flags, err := benchcmd.PlanFlags(key, value, file.Dir)
		defaults = append(defaults, flags...)
		return err
	})
	defaults = slices.Concat(defaults, n.defaults(), []string{"--latest=true", "--record=true", "--time=5s"})
	if !slices.ContainsFunc(n.verdict.Quotas, func(q report.Quota) bool { return q.Kind == "classic" && q.Made > 0 }) {
		defaults = append(defaults, "--kind=any")
	}
	var tables bytes.Buffer
	n.noteBenchmark(n.call(ctx, benchmarkStep, benchcmd.App(), &tables, n.BenchArgs, defaults...))
	if ctx.Err() != nil {
		return
	}
	if err := atomicfile.WriteFile(n.path(benchmarkFile), tables.Bytes()); err != nil {
		n.do(benchmarkStep, func() error { return err })
	}
}

// export leaves out the file of classic puzzles only if the corpus has others and none of those.
func (n *Night) export(ctx context.Context) {
	corpus, census := n.path(corpusFile), n.census
	var variants []string
	for _, kind := range report.Variants(census) {
		variants = append(variants, kind.String())
	}
	write := func(step, file string, kinds ...string) {
		args := []string{"export", "--corpus", corpus, "--kind", strings.Join(kinds, ","), "--out", n.path(file)}
		n.call(ctx, step, n.Sudoku(), io.Discard, args)
	}
	if variants == nil || len(census) > len(variants) {
		write(exportStep, parquetFile, "classic")
	}
	if variants != nil {
		write(variantsStep, variantsFile, variants...)
	}
}

func (n *Night) writeReport(ctx context.Context) error {
	path := n.path(reportFile)
	if err := (output.Guard{Inputs: []string{n.path(corpusFile)}}).Check(path, output.Plain); err != nil {
		return err
	}
	page := report.Unread(n.path(corpusFile), time.Now())
	if n.hasCorpus() {
		var err error
		page, err = report.Read(ctx, n.path(corpusFile), time.Now())
		if err != nil {
			return err
		}
	}
	page.Night, page.Stock = &n.verdict, n.verdict.Stock
	return atomicfile.Write(path, page.Write)
}

// call runs a command as a step, unless the night has been interrupted, and returns its result.
func (n *Night) call(
	ctx context.Context, name string, app *cli.App, stdout io.Writer, args []string, defaults ...string,
) any {
	if ctx.Err() != nil {
		return nil
	}
	app.Writer, app.ErrWriter = stdout, n.Stderr
	start := time.Now()
	outcome := cmdline.Call(ctx, app, append([]string{app.Name}, args...), defaults...)
	n.note(name, start, outcome)
	return outcome.Result
}

// do runs a function as a step, and reports whether it worked.
func (n *Night) do(name string, work func() error) bool {
	start := time.Now()
	var outcome cmdline.Outcome
	if err := work(); errors.Is(err, context.Canceled) {
		outcome.Status = cmdline.StatusInterrupted
	} else if err != nil {
		fmt.Fprintln(n.Stderr, "sudoku:", err)
		outcome = cmdline.Outcome{Status: cmdline.StatusFailure, Message: err.Error()}
	}
	n.note(name, start, outcome)
	return outcome.Status == 0
}

func (n *Night) path(name string) string { return filepath.Join(n.Dir, name) }

// defaults returns the flags that generate and the benchmark share.
func (n *Night) defaults() []string {
	m := n.Metrics
	return []string{
		"--corpus=" + n.path(corpusFile),
		"--metrics-addr=" + m.Addr, "--metrics-file=" + m.File, "--push-gateway=" + m.Gateway,
	}
}

func besideCorpus(corpus, name string) string { return filepath.Join(filepath.Dir(corpus), name) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
