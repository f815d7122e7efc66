package main

import (
	"slices"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/cmd/internal/nightly"
)

func nightlyCommand() *cli.Command {
	night := &nightly.Night{Sudoku: newApp}
	return &cli.Command{
		Name:  "nightly",
		Usage: "do the whole night: generate, benchmark, export and report",
		Description: `Finishes a run that was broken off, and then adds the plan's puzzles to
DIR/corpus.db. Writes corpus.parquet, variants.parquet, benchmark.txt and
report.html beside it, and its verdict to night.json, also when it fails.
A short quota (exit status 3) or a failed benchmark fails the night, but only
after the export and the report. The SUDOKU_* variables reach every step.
The plan's [bench] table takes the flags of sudoku-bench as its keys.

Examples:
  sudoku nightly --dir out
  sudoku nightly --dir out --plan mine.toml --time-limit 2h --push-gateway 127.0.0.1:9091
  sudoku nightly --dir out --used used.txt --stock-plan book.toml`,
		Flags: slices.Concat([]cli.Flag{
			cmdline.Setting("dir", "keep the corpus and the night's files in `DIR`", &night.Dir),
			&cli.StringFlag{
				Name: "plan", Usage: "take the quotas from the TOML `FILE`", DefaultText: "the built-in one",
				Destination: &night.Plan, EnvVars: cmdline.Env("plan"),
			},
			passOn("seed", "draw the puzzles from seed `N`", &night.GenerateArgs),
			passOn("time-limit", "stop generating after `DURATION`", &night.WorkArgs),
			passOn("workers", "generate on `N` cores", &night.WorkArgs),
			passOn("nats", "leave the work to the workers on the NATS server at `URL`", &night.WorkArgs),
			cmdline.Strings("generate-arg", "add `WORD` to the command line of generate", &night.GenerateArgs),
			cmdline.Strings("bench-arg", "add `WORD` to the command line of sudoku-bench", &night.BenchArgs),
		}, night.Stock.Flags(), cmdline.Metrics(&night.Metrics)),
		Action: func(c *cli.Context) error {
			if night.Dir == "" {
				return cmdline.Usagef("--dir DIR is needed, such as --dir out")
			}
			night.Stdin, night.Stdout, night.Stderr = c.App.Reader, c.App.Writer, c.App.ErrWriter
			return night.Run(c.Context)
		},
	}
}

// passOn returns a flag that adds itself to a step's arguments.
func passOn(name, usage string, args *[]string) cli.Flag {
	return cmdline.Flag(name, usage, args, func(value string) ([]string, error) {
		return append(*args, "--"+name, value), nil
	})
}
