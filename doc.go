// Package ninefold makes, rates and teaches Sudoku puzzles. README.md describes
// the programs, and docs/architecture.md the packages.
package ninefold
