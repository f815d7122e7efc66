// Package engine owns the code that must be fastest: the solver's sweep in plain
// Go and in assembly (lanes), counting in bulk (count), paths in small graphs
// (reach), sets of cells (cellset), grids as text by the vector (gridtext), and the
// program that writes the assembly (asm).
package engine
