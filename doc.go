// Package ninefold makes Sudoku puzzles to order, and gives hints in words. It
// needs no database and no metrics library, and writes no file.
//
// The packages below it go further: solver/grid has the classic grid,
// solver/puzzle has other sizes and rules, solver solves and counts, rating rates,
// pipeline fills a corpus on all cores, and corpus reads one.
package ninefold
