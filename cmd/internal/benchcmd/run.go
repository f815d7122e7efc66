package benchcmd

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/bench"
	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/storage/output"
	"example.com/ninefold/internal/support/atomicfile"
	"example.com/ninefold/internal/support/metrics"
)

func (o *options) run(c *cli.Context) (err error) {
	o.config.Solvers, err = o.chooseSolvers(c)
	if err != nil {
		return err
	}
	if err := o.checkOutputs(c); err != nil {
		return err
	}
	exporter, err := metrics.Start("bench", o.metrics, c.App.ErrWriter)
	if err != nil {
		return err
	}
	defer func() { exporter.Finish(err == nil) }()
	o.config.Log, o.config.Metrics = c.App.ErrWriter, exporter
	return o.measure(c)
}

// checkOutputs finds a file that cannot or must not be written before the
// measuring, and not after it.
func (o *options) checkOutputs(c *cli.Context) error {
	setFiles := slices.DeleteFunc(slices.Clone(o.sets), isBuiltinSet)
	if len(setFiles) > 0 {
		if err := output.CheckStdout(c.App.Writer, c.App.Reader, setFiles); err != nil {
			return err
		}
	}
	inputs := append([]string{o.corpus.Path}, puzzlefile.Paths(setFiles...)...)
	for _, s := range o.config.Solvers {
		inputs = append(inputs, s.Files()...)
	}
	outputs := []string{o.save, o.html, o.metrics.File}
	for i, path := range outputs {
		switch {
		case path == "":
			continue
		case isAmong(path, outputs[:i]):
			return cmdline.Usagef("%s is named twice, and would be overwritten", path)
		case !o.force && (isAmong(path, inputs) || path != o.save && isAmong(path, []string{o.baseline})):
			return cmdline.Usagef("%s is an input, and would be overwritten; --force allows that", path)
		}
		guard := output.Guard{Inputs: inputs, Force: o.force}
		if err := cmp.Or(guard.Check(path, output.Plain), atomicfile.Try(path)); err != nil {
			return err
		}
	}
	return nil
}

func isAmong(path string, others []string) bool {
	return slices.ContainsFunc(others, func(other string) bool { return other != "" && output.SameFile(path, other) })
}

// readBaseline lets a history start from no file, or an empty one.
func (o *options) readBaseline(log io.Writer) (b *bench.Baseline, err error) {
	if o.baseline == "" {
		return nil, nil
	}
	b = &bench.Baseline{Threshold: o.threshold / 100, Grows: o.save != "" && output.SameFile(o.save, o.baseline)}
	if info, err := os.Stat(o.baseline); b.Grows && (errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0) {
		fmt.Fprintf(log, "%s is new: this run starts its history\n", o.baseline)
		return b, nil
	}
	b.Last, err = bench.ReadBaseline(o.baseline)
	return b, err
}

func (o *options) measure(c *cli.Context) (err error) {
	baseline, err := o.readBaseline(c.App.ErrWriter)
	if err != nil {
		return err
	}
	o.config.Baseline = baseline
	o.config.Sets, err = o.chooseSets(c)
	if err != nil {
		return err
	}
	results, err := bench.Run(c.Context, o.config)
	if err != nil {
		return err
	}

	var compareErr error
	if baseline != nil {
		var warnings []string
		warnings, compareErr = results.Compare(baseline)
		for _, warning := range warnings {
			fmt.Fprintln(c.App.ErrWriter, "warning:", warning)
		}
		for _, ranking := range results.Rankings {
			ranking.Show(o.config.Metrics)
		}
	}
	cmdline.SetResult(c, results)
	failure := errors.Join(compareErr, results.Err())
	return errors.Join(o.publish(c, results, failure != nil), failure)
}

// publish sends the results everywhere that they can go, whatever fails.
func (o *options) publish(c *cli.Context, results *bench.Results, failed bool) error {
	toFile := func(path string, write func(io.Writer) error) error {
		if path == "" {
			return nil
		}
		return atomicfile.Write(path, write)
	}
	errs := []error{toFile(o.html, results.WriteHTML)}
	switch baseline := o.config.Baseline; {
	case baseline == nil || !baseline.Grows:
		errs = append(errs, toFile(o.save, results.WriteJSON))
	case failed:
		fmt.Fprintf(c.App.ErrWriter, "warning: %s stays as it was: a run that fails does not join its history\n", o.save)
	default:
		errs = append(errs, toFile(o.save, baseline.Extend(results, o.config.Sets).WriteJSON))
	}
	if o.record {
		errs = append(errs, o.corpus.Keep(c.Context, results))
	}
	return errors.Join(append(errs, formats[o.format](results, c.App.Writer))...)
}
