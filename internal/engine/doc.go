// Package engine owns the code that must be fastest.
//
// For classic puzzles that is the solver's sweep, in plain Go and in assembly
// (lanes), counting in bulk (count), paths in small graphs (reach), the rater's
// sets of cells (cellset), and grids as text by the vector (gridtext).
//
// Package general solves under any rules, and hands the deductions of a plain
// 16x16 to the vector unit (sixteen). The program in asm writes the assembly.
package engine
