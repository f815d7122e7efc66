// Package ninefold makes Sudoku puzzles to order, and gives hints in words. It
// needs no database and no metrics library, and writes no file.
//
// The packages below it go further: solver/grid has the grid and its rules,
// solver solves and counts, rating rates, pipeline fills a corpus on all cores,
// and corpus reads one.
package ninefold
