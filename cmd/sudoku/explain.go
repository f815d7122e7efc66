package main

import (
	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/cmd/internal/explain"
	"example.com/ninefold/internal/puzzlefile"
)

func explainCommand() *cli.Command {
	var (
		in      input
		options explain.Options
	)
	return &cli.Command{
		Name:      "explain",
		Usage:     "show how to solve puzzles, step by step",
		ArgsUsage: "[FILE...]",
		Description: `Prints the path behind each puzzle's rating: for every step, the technique, the
cells, why it works and what follows. Chains are spelled out link by link. A
puzzle that is full, or does not have exactly one solution, is reported instead.

TSV, CSV and JSON Lines have a record for each step:

  puzzle        the 81 cells
  step          its number, from 1
  rating        its score
  technique     its id; "unknown" marks where a path stops short
  placement     r3c4=7 puts 7 in row 3, column 4
  eliminations  r3c4-7 removes the candidate 7 from that cell
  pattern       a name that players know, such as skyscraper or xy-chain

JSON Lines adds the step's name, text, board, candidates and evidence.

Examples:
  sudoku explain puzzle.txt | less
  sudoku explain --format tsv puzzles.txt

Techniques and their scores:` + techniqueTable(),
		Flags: []cli.Flag{
			cmdline.Format(&options.Format),
			&cli.BoolFlag{Name: "brief", Usage: "leave the grids and lessons out of the text", Destination: &options.Brief, DisableDefaultText: true},
			in.flag(), cmdline.Workers(&options.Workers), cmdline.Budget(&options.Budget),
		},
		Action: func(c *cli.Context) error {
			return in.run(c, func(files *puzzlefile.Input) error { return explain.Run(c.Context, files, c.App.Writer, options) })
		},
	}
}
