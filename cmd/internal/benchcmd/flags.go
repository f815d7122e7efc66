package benchcmd

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/bench"
	"example.com/ninefold/internal/support/metrics"
)

type options struct {
	config                       bench.Config
	engines, externals, sets     []string
	trusted, countsOnly          []string
	corpus                       bench.Corpus
	record, force                bool
	format, html, save, baseline string
	threshold                    float64 // percent
	metrics                      metrics.Options
}

var formats = map[string]func(*bench.Results, io.Writer) error{
	"table":    (*bench.Results).WriteTable,
	"json":     (*bench.Results).WriteJSON,
	"markdown": (*bench.Results).WriteMarkdown,
	"benchfmt": (*bench.Results).WriteBenchfmt,
}

func (o *options) flags() []cli.Flag {
	return slices.Concat(o.entryFlags(), o.methodFlags(), o.outputFlags(), cmdline.Metrics(&o.metrics))
}

// entryFlags say who is measured, and on what.
func (o *options) entryFlags() []cli.Flag {
	sets := strings.Join(bench.BuiltinSets(), ", ")
	ofCorpus := func(key string) func(string) error {
		return func(text string) error { return o.corpus.Order.Set(key, text) }
	}
	return []cli.Flag{
		cmdline.Words("solver", "measure only the built-in solvers `NAME,NAME`: "+cmdline.List(engineChoices()),
			func(word string) error {
				engine, err := cmdline.OneOf(engineChoices()...)(word)
				o.engines = append(o.engines, engine)
				return err
			}),
		cmdline.Strings("external", "also measure a program, given as `NAME=COMMAND`", &o.externals),
		cmdline.Strings("trust-unique",
			"take it on trust that the program `NAME` proves uniqueness without reporting it", &o.trusted),
		cmdline.Strings("counts-only", "let the program `NAME` report the number of solutions without a solution",
			&o.countsOnly),
		cmdline.Strings("set", "measure on `NAME|FILE`: "+sets+", a file, or - for stdin", &o.sets),
		cmdline.String("corpus", "measure on each band of the corpus `FILE`", &o.corpus.Path),
		cmdline.Each("band", "take only the corpus's bands `B,B`", ofCorpus("band")),
		cmdline.Each("kind", "take the corpus's `KINDS`, such as killer,16x16, or any (default: classic)", ofCorpus("kind")),
		cmdline.Switch("latest", "take only the puzzles of the corpus's latest generate", &o.corpus.Latest),
		cmdline.Switch("record", "keep the results in the corpus, for sudoku report", &o.record),
	}
}

func (o *options) methodFlags() []cli.Flag {
	config := &o.config
	*config = bench.Config{Mode: bench.Auto, Seed: 1, Timeout: bench.DefaultTimeout, CPU: bench.OneCPU}
	return []cli.Flag{
		cmdline.Flag("mode",
			"rank in `MODE`: unique, first, count (all solutions), or auto for the one that each program is seen to work in",
			&config.Mode, cmdline.OneOf(bench.Unique, bench.First, bench.Count, bench.Auto)),
		cmdline.Int("size",
			"fill each set out with shuffles, or sample it down, to `N` puzzles a round (default: to fit --time)",
			&config.Size, 1, bench.MaxSize),
		cmdline.Int("rounds",
			fmt.Sprintf("time `N` rounds (default: %d, or fewer of a program that is slow to start)", bench.DefaultRounds),
			&config.Rounds, bench.MinRounds, bench.MaxRounds),
		cmdline.Duration("time",
			fmt.Sprintf("measure for about `DURATION` in all (default: up to %v, or what --size needs)", bench.DefaultTime),
			&config.Time, time.Nanosecond),
		cmdline.Duration("timeout", "fail a solver if one run of it takes `DURATION`", &config.Timeout, time.Nanosecond),
		cmdline.Int("seed", "shuffle with the seed `N`", &config.Seed, 0, math.MaxUint64),
		cmdline.Flag("cpu", "run solvers on `CPU`: one, all, or a CPU's number", &config.CPU, bench.ParseCPU),
	}
}

func (o *options) outputFlags() []cli.Flag {
	o.format, o.threshold = "table", 10
	return []cli.Flag{
		cmdline.Flag("format", "print results as `FORMAT`: table, json, markdown or benchfmt",
			&o.format, cmdline.OneOf("table", "json", "markdown", "benchfmt")),
		cmdline.String("html", "also write a page with charts to `FILE`", &o.html),
		cmdline.String("save", "also write the results as JSON to `FILE`; if that is the baseline, add them to its history",
			&o.save),
		cmdline.Force(&o.force),
		cmdline.String("baseline", "fail on a significant slowdown from the results in `FILE`, JSON or benchfmt",
			&o.baseline),
		cmdline.Flag("threshold", "let a slowdown of up to `PERCENT` pass", &o.threshold, parsePercent),
	}
}

// check refuses flags that make no sense together.
func (o *options) check(c *cli.Context) error {
	for _, flag := range []string{"band", "kind", "latest", "record"} {
		if c.IsSet(flag) && o.corpus.Path == "" {
			return cmdline.Usagef("--%s needs --corpus", flag)
		}
	}
	if c.IsSet("threshold") && o.baseline == "" {
		return cmdline.Usagef("--threshold needs --baseline")
	}
	if o.trusted != nil && o.config.Mode == bench.Count {
		return cmdline.Usagef("--mode count checks each count, so --trust-unique has no place in it")
	}
	return nil
}

func parsePercent(text string) (float64, error) {
	percent, err := strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64)
	if err == nil && 0 <= percent && percent < 100 {
		return percent, nil
	}
	return 0, errors.New("need a percentage from 0 to under 100")
}
