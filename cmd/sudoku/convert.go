package main

import (
	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/puzzlefile"
)

const convertBatch = 1024

func convertCommand() *cli.Command {
	var (
		in        input
		canonical bool
		format    = puzzlefile.Line
	)
	to := cmdline.Flag("to", "write `FORMAT`: line, grid or numbered", &format, puzzlefile.ParseOutputFormat)
	to.Aliases = []string{"format", "output-format"}
	return &cli.Command{
		Name:      "convert",
		Usage:     "rewrite puzzles of any format, one to a line",
		ArgsUsage: "[FILE...]",
		Description: `Reads one-line lists, nine-line and forum grids, numbered puzzles.txt, CSV, JSON,
OpenSudoku XML, share links, pencil marks, and Parquet and SQLite corpora,
gzipped or not. The format is told from the content.

Examples:
  sudoku convert forum-post.txt
  sudoku convert --to numbered list.sdm > puzzles.txt
  sudoku convert --canonical a.txt b.csv | sort -u`,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "canonical", Usage: "write the canonical form, which equivalent puzzles share", Destination: &canonical},
			to,
			in.flag(),
		},
		Action: func(c *cli.Context) error {
			return in.run(c, func(files *puzzlefile.Input) error {
				out := puzzlefile.NewWriter(c.App.Writer, format)
				defer out.Close()
				err := files.Batches(c.Context, convertBatch, func(batch *puzzlefile.Batch) error {
					if canonical {
						for i := range batch.Grids {
							batch.Grids[i] = batch.Grids[i].Canonical()
						}
					}
					return out.Write(batch.Grids)
				})
				if err != nil {
					return err
				}
				return out.Finish()
			})
		},
	}
}
