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
		Description: `Reads a table with the columns puzzle and answer, as CSV, TSV, JSON, JSON Lines,
Excel or Parquet. An answer may be any text with a grid in it, or a list of moves
such as "r3c6: 5". One that is missing or malformed is wrong, and no error. If
another column could hold the answers, --answer must say which does.
Prints a record for each band, then the total:

  band         easy, medium, hard, expert, extreme or total
  puzzles      the rows marked
  solved       those whose answer is the solution
  cells        the empty cells of those puzzles
  cells_right  those of them that the answers have right
  no_grid      the answers in which no grid was found
  solved_rate  solved / puzzles
  cell_rate    cells_right / cells

--each prints puzzle, line, band, solved, cells, cells_right, no_grid and the
grid that was found, for each answer.

Examples:
  sudoku score --each --format csv answers.jsonl
  sudoku score answers.jsonl
  sudoku score --answer prediction --format csv run-7.parquet`,
		Flags: []cli.Flag{
			&cli.StringFlag{
				Name: "answer", Usage: "take the answers from `COLUMN`", DefaultText: score.DefaultColumn,
				Destination: &options.Column,
			},
			cmdline.Switch("each", "print a record for each answer", &options.Each),
			in.kindFlag(),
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
