// Package puzzle says what a puzzle is, at any size and under any rules.
//
// [Rules] are the side of the square, the houses, each cell's peers and the
// cages. A house holds every digit once. Peers hold different digits, whether
// they share a house, share a cage or stand a knight's move apart. A [Puzzle] is
// rules and givens, and has one text form and one id.
//
// Classic 9x9 is one value of Rules, [Classic]. Its cells and houses have the
// numbers that they have in package grid.
package puzzle
