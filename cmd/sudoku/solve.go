package main

import (
	"math"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/cmd/internal/solve"
	"example.com/ninefold/cmd/internal/terminal"
	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/solver"
)

func solveCommand() *cli.Command {
	var in input
	var interactive bool
	options := solve.Options{Limit: 2}
	return &cli.Command{
		Name:      "solve",
		Usage:     "solve puzzles, and check that each has one solution",
		ArgsUsage: "[FILE...]",
		Description: `Prints puzzle, solutions and solution for each puzzle. The solution is empty
unless the count is 1, and the exit status is 1 if any count was not.
On a terminal, a single puzzle is drawn as a grid.

Examples:
  sudoku solve puzzles.txt
  sudoku solve --limit 1000 --format tsv draft.sdk
  sudoku solve --interactive puzzles.txt`,
		Flags: []cli.Flag{
			cmdline.Int("limit", "count up to `N` solutions; 1 stops at the first", &options.Limit, 1, math.MaxInt),
			&cli.BoolFlag{Name: "interactive", Usage: "ask which puzzle of FILE to solve", Destination: &interactive},
			cmdline.Flag("engine", "solve with `ENGINE`: vector, portable, dancing-links or backtracking (default: the fastest)", &options.Engine, parseEngine),
			cmdline.Format(&options.Format),
			in.flag(),
			cmdline.Workers(&options.Workers),
		},
		Action: func(c *cli.Context) error {
			if interactive {
				return in.interactive(c)
			}
			options.Draw = !c.IsSet("format") && terminal.Is(c.App.Writer)
			return in.run(c, func(files *puzzlefile.Input) error {
				tally, err := solve.Run(c.Context, files, c.App.Writer, options)
				if err != nil {
					return err
				}
				return tally.Err()
			})
		},
	}
}

func parseEngine(name string) (solver.Engine, error) {
	_, err := solver.New(solver.Engine(name))
	return solver.Engine(name), err
}
