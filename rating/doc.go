// Package rating rates puzzles on the scale of Sudoku Explainer 1.2.1, and
// gives the steps behind each rating. It follows a description of that
// program's behaviour, quirks included, and shares no code with it.
//
// A puzzle is solved as a person would solve it. The levels of a ladder of
// techniques are tried in order, one step is taken from the first level that
// has any, and the search starts again from the first level until the grid is
// full. Each step has a [Score], and the puzzle's [Rating] sums them up.
//
// [Rater.Rate] gives the rating alone, and is the fast way. [Rater.Path] also
// gives every [Step] with its evidence, and [Rater.Next] gives the one step
// that follows any [Position]. [Rater.RateFrom] and [Rater.PathFrom] start from
// pencil marks.
//
// # Terms
//
// A candidate is a digit that may still stand in a cell. A step places a digit
// or eliminates candidates. Two cells that share a house are peers, and see
// each other. A line is a row or a column.
//
// A constraint is a set of candidates, its options, of which exactly one is
// true: the digits of a cell, or the places of a digit in a house. Sudoku
// Explainer calls the second kind a region. Two options of one constraint are
// rivals, and have a weak link: if one is true, the other is false. If they are
// its only options they are partners, and have a strong link too: if one is
// false, the other is true. A chain follows links from an assumption, and each
// of its nodes says that a candidate is true or false.
package rating

// The speed comes from doing no work that cannot change the step:
//
//   - The solution is known, so hidden singles are placed a wave at a time, and
//     only assumptions that are wrong are followed.
//   - A level skips the houses, digits or cells that have not changed since it last
//     found nothing.
//   - With the solution, one test tells whether a house has a subset of any size,
//     and few aligned exclusions and cycles need trying.
//   - Chains are first sought for 64 assumptions at once, one in each bit of a word.
//     Only the shortest are then traced in Sudoku Explainer's order.
//   - From level 26, the inner steps of a position are kept for the next assumption,
//     level or step that leads to it. An assumption is dropped once all that it could
//     still lead to is longer than the best chain.
//   - Evidence is built only for Path and Next. Under a ceiling, a puzzle is dropped
//     at the first level that must exceed it.

// Version changes whenever some puzzle would get a different [Rating].
const Version = 1
