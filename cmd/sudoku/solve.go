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
	var interactive, all bool
	options := solve.Options{Limit: 2}
	return &cli.Command{
		Name:      "solve",
		Usage:     "solve puzzles, and check that each has one solution",
		ArgsUsage: "[FILE...]",
		Description: `Prints puzzle, solutions and solution for each puzzle. The solution is empty
unless the count is 1, and the exit status is 1 if any count was not.
With --limit, tables add solutions_exact, which is false if the count stopped
there. Without it, a count of 2 means two or more.
The cells that several solutions leave unsettled are named on stderr.
Puzzles may be of any kind. Pencil marks count: only the candidates given are
tried.
On a terminal, a single puzzle is drawn as a grid.

With --all, prints puzzle, number and solution for each solution as it is found,
up to --limit if that is given. The exit status is then 1 only if there is none.

Examples:
  sudoku solve puzzles.txt
  sudoku solve 'https://sudokupad.app/fpuzzlesN4Ig...'
  sudoku solve --all draft.sdk | head
  sudoku solve --limit 1000 --format tsv draft.sdk
  sudoku solve --interactive puzzles.txt`,
		Flags: []cli.Flag{
			cmdline.Int("limit", "count up to `N` solutions; 1 stops at the first", &options.Limit, 1, math.MaxInt),
			cmdline.Switch("all", "list every solution", &all),
			cmdline.Switch("interactive", "ask which puzzle of FILE to solve", &interactive),
			cmdline.Flag("engine",
				"solve with `ENGINE`: vector, portable, dancing-links or backtracking (default: the fastest)",
				&options.Engine, parseEngine),
			cmdline.Format(&options.Format),
			in.kindFlag(),
			in.flag(),
			cmdline.Workers(&options.Workers),
		},
		Action: func(c *cli.Context) error {
			switch {
			case interactive && all:
				return cmdline.Usagef("--all and --interactive cannot be used together")
			case interactive:
				return in.interactive(c)
			case all:
				if !c.IsSet("limit") {
					options.Limit = math.MaxInt
				}
				return in.run(c, func(files *puzzlefile.Input) error {
					return solve.All(c.Context, files, c.App.Writer, options)
				})
			}
			options.ShowLimit = c.IsSet("limit")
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
