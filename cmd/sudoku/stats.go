package main

import (
	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/cmd/internal/stats"
	"example.com/ninefold/internal/puzzlefile/records"
)

func statsCommand() *cli.Command {
	var (
		chosen selection
		by     string
		format records.Format
	)
	return &cli.Command{
		Name:  "stats",
		Usage: "sum up a corpus",
		Description: `Shows the puzzles by band, by the techniques of the rated and of the simple path,
and by run. With --by it prints one table, and with --format that table as records,
by band unless told otherwise.

Examples:
  sudoku stats
  sudoku stats --run latest
  sudoku stats --by rating --band extreme
  sudoku stats --by simple-technique --format csv`,
		Flags: append(chosen.flags(),
			cmdline.Flag("by", "count by `KEY`: "+cmdline.List(stats.Keys()), &by, stats.ParseKey),
			cmdline.Format(&format)),
		Before: cmdline.NoArguments,
		Action: func(c *cli.Context) error {
			corpus, err := chosen.open(c.Context)
			if err != nil {
				return err
			}
			defer corpus.Close()
			counts, err := stats.Gather(c.Context, corpus, chosen.filter)
			if err != nil {
				return err
			}
			return counts.Write(c.App.Writer, by, format)
		},
	}
}
