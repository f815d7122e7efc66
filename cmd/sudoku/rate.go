package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/cmd/internal/rate"
	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/rating"
)

func rateCommand() *cli.Command {
	var (
		in      input
		options = rate.Options{Format: records.Text}
	)
	return &cli.Command{
		Name:      "rate",
		Usage:     "rate puzzles on the scale of Sudoku Explainer",
		ArgsUsage: "[FILE...]",
		Description: `Prints a record for each puzzle that has exactly one solution, and reports the rest:

  puzzle     the puzzle's one line of text
  er         the score of the hardest step, from 1.0 to about 12
  ep         the hardest score up to the first placement
  ed         the score of the first step
  band       easy, medium, hard, expert or extreme
  technique  that of the hardest step
  effort     about how many seconds a practised player takes
  er_exact   false if the budget ran out; ">=9.5" then means "at least 9.5"

--format forum prints the puzzle and ED=er/ep/ed, as the players' forum does.
A position with pencil marks is rated from its candidates.
A variant has only a band and a technique, the hardest of its simple path. Its
other fields are empty, or a dash in the text format.

Examples:
  sudoku rate puzzles.txt
  sudoku rate --format forum puzzles.txt
  sudoku generate --unrated --count 100 | sudoku rate --format csv
  sudoku rate --budget 10000000000 hardest.txt

Techniques and their scores:` + techniqueTable(),
		Flags: []cli.Flag{
			cmdline.Flag("format", "print records as `FORMAT`: text, tsv, csv, jsonl or forum",
				&options.Format, rate.ParseFormat),
			in.kindFlag(),
			in.flag(),
			cmdline.Workers(&options.Workers),
			cmdline.Budget(&options.Budget),
		},
		Action: func(c *cli.Context) error {
			return in.run(c, func(files *puzzlefile.Input) error {
				refused, err := rate.Run(c.Context, files, c.App.Writer, options)
				if err == nil && refused > 0 {
					return cmdline.Exit(cmdline.StatusFailure, nil)
				}
				return err
			})
		},
	}
}

func techniqueTable() string {
	var table strings.Builder
	for _, technique := range rating.Techniques() {
		lowest, highest := technique.Range()
		fmt.Fprintf(&table, "\n  %-28v %v", technique, lowest)
		if highest > lowest {
			fmt.Fprintf(&table, " to %v", highest)
		}
	}
	return table.String()
}
