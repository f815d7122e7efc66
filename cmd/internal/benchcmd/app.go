// Package benchcmd is the command line of sudoku-bench: its flags, and their
// wiring to package bench. "sudoku nightly" runs it in process.
package benchcmd

import (
	"context"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/bench"
	"example.com/ninefold/solver"
)

// serveFlag, followed by an engine and a mode, is how the program starts itself
// to time a built-in solver as a whole process.
const serveFlag = "--be-solver"

// BeSolverIfAsked runs a built-in solver and exits, if that is what this process
// was started for. A program that runs [App] must call it first in main.
func BeSolverIfAsked() {
	if len(os.Args) != 4 || os.Args[1] != serveFlag {
		return
	}
	engine, mode := solver.Engine(os.Args[2]), bench.Mode(os.Args[3])
	if err := bench.Serve(context.Background(), engine, mode, os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(cmdline.StatusFailure)
	}
	os.Exit(0)
}

// App returns the command. Each one is good for one run.
func App() *cli.App {
	var o options
	return &cli.App{
		Name:      "sudoku-bench",
		Usage:     "measure Sudoku solvers against each other, and check every answer",
		UsageText: "sudoku-bench [options]",
		Description: `An external program gets one puzzle a line on stdin, or in the file {in}, and answers on
stdout, or in the file {out}. Its answer is the last full grid on a line, a grid of nine
lines, a count, "none" or "many". It is run without a shell. Speeds are by CPU time.

Exit status: 0 done; 1 a solver was wrong, crashed, timed out or fell behind its
baseline, or an input was bad; 2 wrong usage; 130 interrupted.

Examples:
  sudoku-bench
  sudoku-bench --external 'qqwing=qqwing --solve --one-line' --set minimal
  sudoku-bench --external 'mine=./mine {in} {out}' --set hard.txt --size 30000 --html bench.html
  sudoku-bench --set very-hard --set low-clue
  sudoku-bench --mode count --external 'qqwing=qqwing --solve --count-solutions'
  sudoku-bench --set killer --set 16x16
  sudoku-bench --external 'mine=./mine' --baseline history.json --save history.json`,
		Flags: o.flags(),
		Before: func(c *cli.Context) error {
			if c.Args().Present() {
				return cmdline.Usagef("unexpected argument %q; a file of puzzles goes after --set", c.Args().First())
			}
			return o.check(c)
		},
		Action: o.run,
	}
}
