// Sudoku generates, solves, rates, stores and serves Sudoku puzzles.
package main

import (
	"os"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/benchcmd"
	"example.com/ninefold/cmd/internal/cmdline"
)

func main() {
	benchcmd.BeSolverIfAsked()
	os.Exit(cmdline.Main(newApp()))
}

func newApp() *cli.App {
	return &cli.App{
		Name:  "sudoku",
		Usage: "generate, solve, rate, store and serve Sudoku puzzles",
		Description: `Results go to stdout, and progress and errors to stderr. No FILE, or -, is stdin.
A FILE of puzzles may also be a folder, or the puzzle itself.

Exit status: 0 done; 1 a failure, or some input was bad; 2 wrong usage;
3 a quota was not met; 130 interrupted.

Examples:
  sudoku nightly --dir out
  sudoku generate --count 1000 --parquet corpus.parquet
  sudoku solve puzzles.txt
  sudoku rate --format tsv puzzles.txt
  sudoku serve`,
		Commands: []*cli.Command{
			nightlyCommand(),
			generateCommand(),
			solveCommand(),
			rateCommand(),
			explainCommand(),
			stepsCommand(),
			convertCommand(),
			scoreCommand(),
			importCommand(),
			exportCommand(),
			statsCommand(),
			reportCommand(),
			verifyCommand(),
			rerateCommand(),
			serveCommand(),
			playersCommand(),
			workerCommand(),
		},
	}
}
