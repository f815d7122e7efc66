package benchcmd

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/bench"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/atomicfile"
	"example.com/ninefold/internal/support/metrics"
)

func (o *options) run(c *cli.Context) (err error) {
	if o.config.Solvers, err = o.chooseSolvers(c); err != nil {
		return err
	}
	if err := o.checkOutputs(); err != nil {
		return err
	}
	exporter, err := metrics.Start("bench", o.metrics, c.App.ErrWriter)
	if err != nil {
		return err
	}
	defer func() { exporter.Finish(err == nil) }()
	return o.measure(c, bench.NewGauges(exporter.Registry))
}

// checkOutputs finds a file that cannot or must not be written before the
// measuring, and not after it. --save may replace the baseline.
func (o *options) checkOutputs() error {
	taken := append([]string{o.corpus.Path, o.metrics.File}, o.sets...)
	for _, path := range []string{o.save, o.html} {
		others := taken
		if taken = append(taken, path, o.baseline); path == "" {
			continue
		}
		if slices.ContainsFunc(others, func(other string) bool { return other != "" && store.SameFile(path, other) }) {
			return cmdline.Usagef("%s is named twice, and would be overwritten", path)
		}
		trial, err := atomicfile.Create(path)
		if err != nil {
			return err
		}
		trial.Discard()
	}
	return nil
}

func (o *options) measure(c *cli.Context, gauges *bench.Gauges) (err error) {
	var baseline *bench.Results
	if o.baseline != "" {
		if baseline, err = bench.ReadBaseline(o.baseline); err != nil {
			return err
		}
	}
	if o.config.Sets, err = o.chooseSets(c); err != nil {
		return err
	}
	o.config.OnRanking = gauges.Set
	o.config.OnContest = func(set string, mode bench.Mode, number, total int) {
		fmt.Fprintf(c.App.ErrWriter, "measuring %d of %d: %s (%s)\n", number, total, set, mode)
	}
	results, err := bench.Run(c.Context, o.config)
	if err != nil {
		return err
	}

	var compareErr error
	if baseline != nil {
		var warnings []string
		warnings, compareErr = results.Compare(baseline, o.threshold/100)
		for _, warning := range warnings {
			fmt.Fprintln(c.App.ErrWriter, "warning:", warning)
		}
		for _, ranking := range results.Rankings {
			gauges.Set(ranking)
		}
	}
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
	if o.save != "" && store.SameFile(o.save, o.baseline) && failed {
		fmt.Fprintf(c.App.ErrWriter, "warning: %s stays as it was: a run that fails does not replace its baseline\n", o.save)
	} else {
		errs = append(errs, toFile(o.save, results.WriteJSON))
	}
	if o.record {
		errs = append(errs, o.corpus.Keep(c.Context, results))
	}
	return errors.Join(append(errs, formats[o.format](results, c.App.Writer))...)
}
