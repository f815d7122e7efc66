package store

import (
	"context"
	"slices"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// A Filter selects the puzzles that meet all its conditions. A zero field is no
// condition. Match, PerFamily and Limit come last, in that order: each chooses
// among the puzzles that pass all before it.
type Filter struct {
	Bands                []rating.Band // any of these
	MinER, MaxER         rating.Score
	MinEffort, MaxEffort int
	Techniques           []rating.Technique // the rated path uses all of these
	MinClues, MaxClues   int
	Symmetries           []grid.Symmetry // any of these
	Runs                 []int64         // any of these

	// SimpleTechniques are all used by the simple path. For an untagged row, that
	// path is worked out as the row is read.
	SimpleTechniques []catalog.Technique

	// Match is any further condition. One scan calls it from one goroutine, and at
	// most once for a puzzle. With a Limit, it may pass puzzles that are not taken.
	Match func(context.Context, *schema.Row) (bool, error)

	// PerFamily takes at most so many of each family, the oldest.
	PerFamily int

	// Limit takes at most so many, spread over the bands as evenly as the
	// corpus allows, and the oldest of each band.
	Limit int
}

// A condition is an SQL expression over puzzle_rows, with its arguments.
type condition struct {
	text string
	args []any
}

var everything = condition{text: "TRUE"}

func (c condition) and(text string, args ...any) condition {
	return condition{text: c.text + " AND " + text, args: slices.Concat(c.args, args)}
}

func andOneOf[T any](c condition, column string, values []T, stored func(T) any) condition {
	if len(values) == 0 {
		return c
	}
	args := make([]any, len(values))
	for i, value := range values {
		args[i] = stored(value)
	}
	return c.and(column+" IN "+placeholders(len(args)), args...)
}

func (c condition) andInBands(bands []rating.Band) condition {
	return andOneOf(c, "band", bands, func(band rating.Band) any { return band.String() })
}

// andBetween takes a bound of 0 for none.
func (c condition) andBetween(column string, least, most int) condition {
	if least != 0 {
		c = c.and(column+" >= ?", least)
	}
	if most != 0 {
		c = c.and(column+" <= ?", most)
	}
	return c
}

// condition returns as much of the filter as SQL can say.
func (f Filter) condition() condition {
	c := everything.andInBands(f.Bands)
	c = andOneOf(c, "symmetry", f.Symmetries, func(s grid.Symmetry) any { return s.String() })
	c = andOneOf(c, "run", f.Runs, func(run int64) any { return run })
	c = c.andBetween("er_tenths", int(f.MinER), int(f.MaxER))
	c = c.andBetween("effort", f.MinEffort, f.MaxEffort)
	c = c.andBetween("clues", f.MinClues, f.MaxClues)
	for _, technique := range f.Techniques {
		c = c.and("instr(techniques, ?)", `"`+technique.String()+`"`)
	}
	for _, technique := range f.SimpleTechniques {
		c = c.and("(simple_techniques IS NULL OR instr(simple_techniques, ?))", `"`+technique.String()+`"`)
	}
	return c
}

// needsRows reports whether there is more to the filter than SQL and the limit.
func (f Filter) needsRows() bool {
	return len(f.SimpleTechniques) > 0 || f.Match != nil || f.PerFamily > 0
}
