// Package support holds the packages that know nothing of Sudoku, and import
// nothing else of the project.
package support
