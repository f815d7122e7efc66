package store

import (
	"context"
	"database/sql"
	"slices"
	"strings"

	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// A Filter selects the puzzles that meet all its conditions. A zero field is no
// condition.
type Filter struct {
	Bands              []rating.Band // any of these
	MinER, MaxER       rating.Score
	Techniques         []rating.Technique // the path uses all of these
	MinClues, MaxClues int
	Symmetries         []grid.Symmetry // any of these
	Runs               []int64         // any of these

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
	return condition{c.text + " AND " + text, slices.Concat(c.args, args)}
}

func andOneOf[T any](c condition, column string, values []T, stored func(T) any) condition {
	if len(values) == 0 {
		return c
	}
	args := make([]any, len(values))
	for i, value := range values {
		args[i] = stored(value)
	}
	return c.and(column+" IN (?"+strings.Repeat(", ?", len(args)-1)+")", args...)
}

// condition leaves out the limit.
func (f Filter) condition() condition {
	c := andOneOf(everything, "band", f.Bands, func(b rating.Band) any { return b.String() })
	c = andOneOf(c, "symmetry", f.Symmetries, func(s grid.Symmetry) any { return s.String() })
	c = andOneOf(c, "run", f.Runs, func(run int64) any { return run })
	for _, bound := range []struct {
		text  string
		value int
	}{
		{"er_tenths >= ?", int(f.MinER)}, {"er_tenths <= ?", int(f.MaxER)},
		{"clues >= ?", f.MinClues}, {"clues <= ?", f.MaxClues},
	} {
		if bound.value != 0 {
			c = c.and(bound.text, bound.value)
		}
	}
	for _, technique := range f.Techniques {
		c = c.and("instr(techniques, ?)", `"`+technique.String()+`"`)
	}
	return c
}

// Count returns the number of puzzles that a filter selects. It reads every row.
func (s *Store) Count(ctx context.Context, f Filter) (int, error) {
	c := f.condition()
	var n int
	err := s.db.QueryRowContext(ctx, "SELECT count(*) FROM puzzle_rows WHERE "+c.text, c.args...).Scan(&n)
	if f.Limit > 0 {
		n = min(n, f.Limit)
	}
	return n, s.explain(err)
}

// CountOfRun returns the number of a run's puzzles by the name of their band. It
// reads every row.
func (s *Store) CountOfRun(ctx context.Context, run int64) (map[string]int, error) {
	return s.countByBand(ctx, Filter{Runs: []int64{run}}.condition())
}

func (s *Store) countByBand(ctx context.Context, c condition) (map[string]int, error) {
	counts := map[string]int{}
	_, err := collect(ctx, s, func(rows *sql.Rows) (band string, err error) {
		var n int
		err = rows.Scan(&band, &n)
		counts[band] = n
		return band, err
	}, "SELECT band, count(*) FROM puzzle_rows WHERE "+c.text+" GROUP BY band", c.args...)
	return counts, err
}

// shares divides a limit among the bands of the rows that meet c, one each in
// turn from the easiest, passing over a band that has run out.
func (s *Store) shares(ctx context.Context, c condition, limit int) (map[string]int, error) {
	available, err := s.countByBand(ctx, c)
	shares := map[string]int{}
	for before := 0; limit != before; {
		before = limit
		for _, band := range rating.Bands() {
			if name := band.String(); limit > 0 && shares[name] < available[name] {
				shares[name]++
				limit--
			}
		}
	}
	return shares, err
}
