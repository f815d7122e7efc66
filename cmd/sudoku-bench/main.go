// Sudoku-bench measures Sudoku solvers against each other, and checks their
// answers. docs/bench.md is its manual.
package main

import (
	"os"

	"example.com/ninefold/cmd/internal/benchcmd"
	"example.com/ninefold/cmd/internal/cmdline"
)

func main() {
	benchcmd.BeSolverIfAsked()
	os.Exit(cmdline.Main(benchcmd.App()))
}
