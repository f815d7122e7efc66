package main

import (
	"cmp"
	"fmt"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/storage/ingest"
	"example.com/ninefold/internal/support/humanize"
)

func importCommand() *cli.Command {
	var (
		in      input
		source  string
		options ingest.Options
	)
	return &cli.Command{
		Name:      "import",
		Usage:     "check, rate and store other people's puzzles",
		ArgsUsage: "FILE...",
		Description: `Adds each puzzle of any kind that has one solution, as it is given. One that is
equivalent to a stored puzzle is already known, and no error. Anything else is
refused with its place and cause, and the exit status is then 1. A table's other
columns are kept with its puzzles, and export gives them back.

Examples:
  sudoku import puzzles.txt more.sdm
  sudoku import --source 'Gordon Royle, 17 clues' --corpus research.db 17-clue.txt.gz`,
		Flags: []cli.Flag{
			cmdline.Corpus(&options.Corpus),
			&cli.StringFlag{
				Name: "source", Usage: "record `TEXT` as where the puzzles came from",
				DefaultText: "each file's name", Destination: &source,
			},
			in.flag(),
			cmdline.Budget(&options.Budget),
			cmdline.Workers(&options.Workers),
		},
		Action: func(c *cli.Context) error {
			return in.run(c, func(files *puzzlefile.Input) error {
				options.Log = c.App.ErrWriter
				result, err := ingest.Import(c.Context, files, source, options)
				if err != nil && result.Added == 0 {
					return err
				}
				return cmp.Or(err, reportImport(c, result))
			})
		},
	}
}

func reportImport(c *cli.Context, result ingest.Imported) error {
	_, err := fmt.Fprintf(c.App.Writer, "%s added, %s already known, %s refused\n",
		humanize.Count(result.Added), humanize.Count(result.Known), humanize.Count(result.Refused))
	warnOfBounds(c, result.Inexact)
	if result.Trimmed > 0 {
		fmt.Fprintf(c.App.ErrWriter, "warning: some columns of %s were left out: the limits are %d names, and %d KiB a row\n",
			humanize.Plural(result.Trimmed, "puzzle"), ingest.MaxColumns, ingest.MaxRowBytes>>10)
	}
	return summaryError(err)
}

// summaryError tells that the work is stored, though its summary was not written.
func summaryError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the work is stored, but its summary cannot be written: %w", err)
}
