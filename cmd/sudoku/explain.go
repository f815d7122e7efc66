package main

import (
	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/cmd/internal/explain"
	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/teach/paths"
)

func explainCommand() *cli.Command {
	var (
		in      input
		options explain.Options
		kind    paths.Kind
	)
	path := cmdline.Flag("path", "follow the `KIND` of path: rated, simple or short", &kind, paths.ParseKind)
	path.DefaultText = "rated; simple for a variant"
	return &cli.Command{
		Name:      "explain",
		Usage:     "show how to solve puzzles, step by step",
		ArgsUsage: "[FILE...]",
		Description: `Prints a path that solves each puzzle: for every step, the technique, the cells,
why it works and what follows. Chains are spelled out link by link. It starts
from the pencil marks, if there are any. A puzzle that is full, or does not have
exactly one solution, is reported instead.

  --path rated   the path behind the rating, which only classic puzzles have
  --path simple  the easiest technique at each turn, without needless steps
  --path short   looks ahead, for the fewest advanced steps

TSV, CSV and JSON Lines have a record for each step:

  puzzle        the puzzle, on one line
  step          its number, from 1
  rating        its score, if the rating took the step
  technique     its id; "unknown" marks where a path stops short
  placement     r3c4=7 puts 7 in row 3, column 4
  eliminations  r3c4-7 removes the candidate 7 from that cell
  pattern       a more specific name that players know, such as full-house

JSON Lines adds the step's name, text, board, candidates, evidence and eureka.

Examples:
  sudoku explain --path simple puzzle.txt | less
  sudoku explain --format tsv puzzles.txt

"sudoku steps --help" lists the techniques of the simple and short paths. Those
of the rated path, and their scores:` + techniqueTable(),
		Flags: []cli.Flag{
			path,
			cmdline.Format(&options.Format),
			briefFlag(&options.Brief),
			in.flag(),
			in.kindFlag(),
			cmdline.Workers(&options.Workers),
			cmdline.Budget(&options.Budget),
		},
		Action: func(c *cli.Context) error {
			if c.IsSet("path") {
				options.Path = &kind
			}
			return in.run(c, func(files *puzzlefile.Input) error {
				return explain.Run(c.Context, files, c.App.Writer, options)
			})
		},
	}
}

func briefFlag(into *bool) cli.Flag {
	return cmdline.Switch("brief", "leave the grids and lessons out of the text", into)
}
