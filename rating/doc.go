// Package rating rates puzzles on the scale of Sudoku Explainer 1.2.1, and
// gives the steps behind each rating.
//
// A puzzle is solved as a person would solve it. The levels of a ladder of
// techniques are tried in order, one step is taken from the first level that
// has any, and the climb starts again until the grid is full. Each step has a
// [Score], and the puzzle's [Rating] sums them up.
//
// [Rater.Rate] gives the rating alone, and is the fast way. [Rater.Path] also
// gives every [Step] with its evidence, and [Rater.Next] gives the one step
// that follows any [Position].
//
// # Terms
//
// A candidate is a digit that may still stand in a cell. A step places a digit
// or eliminates candidates. Two cells that share a house are peers, and see
// each other. A line is a row or a column.
package rating

// Version changes whenever some puzzle would get a different [Rating].
const Version = 1
