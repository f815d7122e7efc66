package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/order/plan"
	"example.com/ninefold/internal/publish/export"
	"example.com/ninefold/internal/storage"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/internal/support/printable"
	"example.com/ninefold/internal/support/progress"
	"example.com/ninefold/internal/support/version"
)

// exportJob holds the flags of export.
type exportJob struct {
	selection
	out      string
	planPath string
	plan     *plan.File // nil without --plan
	bookKeys map[string]any
	options  export.Options
}

func (j *exportJob) run(c *cli.Context) error {
	if err := j.checkFlags(c); err != nil {
		return err
	}
	if j.out == "/dev/stdout" { // As a path, it would replace the file that stdout goes to.
		j.out = export.Stdout
	}
	o := &j.options
	o.Trace.PathChosen = cmdline.Typed(c, "path")
	o.Steps = o.Steps || o.Trace.PathChosen || cmdline.Typed(c, "trace")
	o.Inputs, o.Readers = slices.Concat(j.inputs, []string{j.planPath}), storage.Readers()
	o.Stdout, o.Stderr, o.Version = c.App.Writer, c.App.ErrWriter, version.String()
	if err := j.readPlan(c); err != nil {
		return err
	}
	if err := j.designBook(); err != nil {
		return cmdline.Exit(cmdline.StatusUsage, err)
	}
	summary, err := export.Describe(j.corpus, j.out, *o)
	if err == nil && len(j.bookKeys) > 0 && !summary.HasPages {
		err = errors.New("a title, a paper size and puzzles a page need a .pdf file")
	}
	if err != nil {
		return cmdline.Exit(cmdline.StatusUsage, err)
	}
	files, err := j.write(c)
	if errors.Is(err, export.ErrShort) {
		return cmdline.Exit(cmdline.StatusShort, err)
	}
	if err != nil {
		return err
	}
	if summary.LooksNumeric {
		fmt.Fprintln(c.App.ErrWriter, looksNumericNote)
	}
	if j.out == export.Stdout {
		return nil
	}
	return reportExport(c.App.Writer, files, summary)
}

func (j *exportJob) checkFlags(c *cli.Context) error {
	switch {
	case j.out == "":
		return cmdline.Usagef("--out FILE is needed")
	case j.planPath != "" && j.typedCondition(c) != "":
		return cmdline.Usagef("--%s cannot go with --plan: make it a key of the plan's quotas", j.typedCondition(c))
	case cmdline.Typed(c, "seed") && j.options.Order != export.AtRandom && firstTyped(c, "augment", "sizes") == "":
		return cmdline.Usagef("--seed needs --order random, --sizes or --augment")
	}
	return nil
}

// readPlan makes the options ask for the plan's quotas, if there is a plan.
func (j *exportJob) readPlan(c *cli.Context) (err error) {
	if j.planPath == "" {
		return nil
	}
	j.plan, err = readPlanFile(c, j.planPath)
	if err != nil {
		return err
	}
	j.options.Inputs = append(j.options.Inputs, j.plan.Inputs...)
	j.options.Quotas = j.plan.Quotas
	return nil
}

// designBook takes the settings of the plan's [book] table, and then those of the flags.
func (j *exportJob) designBook() error {
	book := &j.options.Book
	if j.plan != nil {
		if err := j.plan.Book(book.Set); err != nil {
			return err
		}
		book.FindFontsIn(j.plan.Dir)
	}
	for key, value := range j.bookKeys {
		if err := book.Set(key, value); err != nil {
			return err
		}
	}
	return nil
}

func (j *exportJob) write(c *cli.Context) ([]export.File, error) {
	corpus, err := j.open(c.Context)
	if err != nil {
		return nil, err
	}
	defer corpus.Close()
	o := j.options
	o.Filter, o.Conditions = j.filter, j.describeConditions()
	if j.plan == nil && o.Edition == "" && !export.IsBackup(j.out, o) {
		if err := j.noteOtherKinds(c.Context, corpus, c.App.ErrWriter); err != nil {
			return nil, err
		}
	}

	var meter *progress.Meter
	stop := func() {
		if meter != nil {
			meter.Stop()
		}
	}
	defer stop()
	o.Begin = func(total int) { meter = progress.Start(c.App.ErrWriter, int64(total), "puzzles") }
	o.Progress = func(n int) { meter.Add(int64(n)) }
	o.Note = func(text string) {
		stop() // Notes come before the first row or after the last.
		fmt.Fprintln(c.App.ErrWriter, printable.String(text))
	}
	return export.Write(c.Context, corpus, j.out, o)
}

// describeConditions words for the manifest what a filter's fields do not show.
func (j *exportJob) describeConditions() map[string]string {
	conditions := map[string]string{}
	for key, text := range map[string]string{
		"plan": j.planPath, "exclude": strings.Join(j.options.Exclude, ", "), "used": j.options.Used,
	} {
		if text != "" {
			conditions[key] = text
		}
	}
	for key, text := range j.conditions.Words() {
		if slices.Contains([]string{"kind", "hardest", "needs", "pattern", "minimal"}, key) {
			conditions[key] = text
		}
	}
	if conditions["needs"] != "" {
		conditions["besides"] = j.conditions.Besides.String()
	}
	return conditions
}

const looksNumericNote = "note: load the column solution as text, or pandas, DuckDB, pyarrow and polars " +
	"take it for a number: see sudoku export --help"

func reportExport(w io.Writer, files []export.File, summary export.Summary) error {
	var report strings.Builder
	for _, file := range files {
		puzzles, path := humanize.Plural(file.Puzzles, "puzzle"), printable.String(file.Path)
		if file.Files > 0 {
			fmt.Fprintf(&report, "wrote %s as %s, listed in %s\n", puzzles, humanize.Plural(file.Files, file.Noun), path)
			continue
		}
		fmt.Fprintf(&report, "wrote %s to %s\n", puzzles, path)
	}
	if summary.Manifest != "" {
		fmt.Fprintf(&report, "wrote the manifest to %s\n", printable.String(summary.Manifest))
	}
	_, err := io.WriteString(w, report.String())
	return err
}
