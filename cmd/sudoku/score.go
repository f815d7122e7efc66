package main

import (
	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/cmd/internal/score"
	"example.com/ninefold/internal/puzzlefile"
)

func scoreCommand() *cli.Command {
	var (
		in      input
		options score.Options
	)
	return &cli.Command{
		Name:      "score",
		Usage:     "mark a model's answers to puzzles",
		ArgsUsage: "[FILE...]",
		Description: `Reads a table with the columns puzzle and answer, as CSV, TSV, JSON, JSON Lines
or Parquet. An answer may be any text with a grid in it. One that is missing or
malformed is wrong, and no error. Prints a record for each band, then the total:

  band         easy, medium, hard, expert, extreme or total
  puzzles      the rows marked
  solved       those whose answer is the solution
  cells        the empty cells of those puzzles
  cells_right  those of them that the answers have right
  no_grid      the answers in which no grid was found
  solved_rate  solved / puzzles
  cell_rate    cells_right / cells

Examples:
  sudoku score answers.jsonl
  sudoku score --answer prediction --format csv run-7.parquet`,
		Flags: []cli.Flag{
			&cli.StringFlag{
				Name: "answer", Usage: "take the answers from `COLUMN`", Value: "answer", Destination: &options.Column,
			},
			cmdline.Format(&options.Format),
			cmdline.Workers(&options.Workers),
		},
		Action: func(c *cli.Context) error {
			return in.run(c, func(files *puzzlefile.Input) error {
				return score.Run(c.Context, files, c.App.Writer, options)
			})
		},
	}
}
