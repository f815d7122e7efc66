package main

import (
	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/cmd/internal/convert"
	"example.com/ninefold/internal/puzzlefile"
)

func convertCommand() *cli.Command {
	var in input
	options := convert.Options{Format: puzzlefile.Line}
	to := cmdline.Flag("to", "write `FORMAT`: line, grid, numbered or link", &options.Format, puzzlefile.ParseOutputFormat)
	to.Aliases = []string{"format", "output-format"}
	return &cli.Command{
		Name:      "convert",
		Usage:     "rewrite puzzles of any format, one to a line",
		ArgsUsage: "[FILE...]",
		Description: `Reads one-line lists, nine-line and forum grids, numbered puzzles.txt, CSV, JSON,
matrices from programs, Excel, NumPy, saved games, links, Solo game ids, and
Parquet and SQLite corpora, plain, gzipped or zipped. The format is told from the
content. A puzzle keeps its rules. Pencil marks are kept where they are the clues,
and are otherwise dropped, with a note. --to link opens each puzzle in SudokuPad.

Examples:
  sudoku convert forum-post.txt
  sudoku convert --to numbered list.sdm > puzzles.txt
  sudoku convert --to link killers.txt
  sudoku convert --canonical a.txt b.csv | sort -u
  sudoku convert --minimize drafts.txt`,
		Flags: []cli.Flag{
			cmdline.Switch("canonical", "write the canonical form, which equivalent puzzles share", &options.Canonical),
			cmdline.Switch("minimize", "remove clues until none can go without a second solution", &options.Minimize),
			to,
			in.kindFlag(),
			in.flag(),
			cmdline.Workers(&options.Workers),
		},
		Action: func(c *cli.Context) error {
			return in.run(c, func(files *puzzlefile.Input) error {
				return convert.Run(c.Context, files, c.App.Writer, options)
			})
		},
	}
}
