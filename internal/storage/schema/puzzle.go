// Package schema says what a row of a corpus holds. It knows no file format, so
// code that only makes puzzles can use it without SQLite.
package schema

import (
	"iter"
	"strconv"

	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// A Puzzle is one row of a corpus.
type Puzzle struct {
	ID       grid.ID
	Puzzle   grid.Grid // as generated or given
	Solution grid.Grid
	Symmetry grid.Symmetry
	Rating   rating.Rating

	// The store fills these in.
	RaterVersion int
	Run          int64
	Seq          int64 // the row's number, which grows in the order of adding
}

// Counts yields the techniques of a rating's path with their numbers of steps,
// in the order of the ladder.
func Counts(r *rating.Rating) iter.Seq2[rating.Technique, int] {
	return func(yield func(rating.Technique, int) bool) {
		for technique, steps := range &r.Counts {
			if steps > 0 && !yield(rating.Technique(technique), int(steps)) {
				return
			}
		}
	}
}

// AppendCounts appends [Counts] as a JSON object: {"hidden-single":52,"x-wing":1}.
func AppendCounts(text []byte, r *rating.Rating) []byte {
	text = append(text, '{')
	for technique, steps := range Counts(r) {
		if text[len(text)-1] != '{' {
			text = append(text, ',')
		}
		text = append(append(append(text, '"'), technique.String()...), '"', ':')
		text = strconv.AppendInt(text, int64(steps), 10)
	}
	return append(text, '}')
}
