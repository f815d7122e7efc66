package main

import (
	"cmp"
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/storage/ingest"
	"example.com/ninefold/internal/support/humanize"
)

func rerateCommand() *cli.Command {
	var options ingest.Options
	return &cli.Command{
		Name:  "rerate",
		Usage: "bring the ratings and techniques of older rows up to date",
		Description: `Rates again the puzzles of an older rater version, and those cut short. Fills in
the techniques of the simple path where they are missing or of an older catalogue.
What is done is kept about once a second, so it can be stopped and run again.
A rating that was cut short goes further only on a larger --budget.

Examples:
  sudoku rerate
  sudoku rerate --corpus research.db --budget 10000000000`,
		Flags: []cli.Flag{
			cmdline.Corpus(&options.Corpus),
			cmdline.Budget(&options.Budget),
			cmdline.Workers(&options.Workers),
		},
		Action: func(c *cli.Context) error {
			options.Log = c.App.ErrWriter
			result, err := ingest.Rerate(c.Context, options)
			if err != nil && result == (ingest.Rerated{}) {
				return err
			}
			return cmp.Or(err, reportRerate(c, result))
		},
	}
}

func reportRerate(c *cli.Context, result ingest.Rerated) error {
	summary := fmt.Sprintf("%s rated again, %s changed\n",
		humanize.Plural(result.Puzzles, "puzzle"), humanize.Count(result.Changed))
	if result.Tagged > 0 {
		summary += humanize.Plural(result.Tagged, "puzzle") + " tagged with the techniques of the simple path\n"
	}
	_, err := io.WriteString(c.App.Writer, summary)
	warnOfBounds(c, result.Inexact)
	return summaryError(err)
}

// warnOfBounds tells of the n puzzles that were stored with a lower bound for ER.
func warnOfBounds(c *cli.Context, n int) {
	if n > 0 {
		fmt.Fprintf(c.App.ErrWriter, "warning: the budget ran out on %s, stored as \"at least\" a rating; "+
			"rerate with a larger --budget goes further\n", humanize.Plural(n, "puzzle"))
	}
}
