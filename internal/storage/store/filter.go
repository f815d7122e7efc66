package store

import (
	"cmp"
	"context"
	"slices"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// A Filter selects the puzzles that meet an order and its own conditions. A zero
// field is no condition, so the zero Filter selects every classic puzzle. Match,
// the order's PerFamily and Limit come last, in that order: each chooses among the
// puzzles that pass all before it, the oldest first.
type Filter struct {
	order.Order

	Runs        []int64 // any of these
	First, Last int64   // the bounds of the rows' numbers

	// Match is any further condition. One scan calls it from one goroutine, and at
	// most once for a puzzle. With a Limit, it may pass puzzles that are not taken.
	Match func(context.Context, *schema.Row) (bool, error)

	// Limit takes at most so many, spread over the kinds and then over their bands
	// as evenly as the corpus allows, and the oldest of each.
	Limit int
}

// Everything returns the filter that selects every puzzle of every kind.
func Everything() Filter { return Filter{Order: order.Order{AnyKind: true}} }

// A condition is an SQL expression over puzzle_rows, with its arguments.
type condition struct {
	text string
	args []any
}

var everything, nothing = condition{text: "TRUE"}, condition{text: "FALSE"}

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

// groups returns what the filter says of kinds, bands and runs. It holds for the
// table of tallies too.
func (f Filter) groups() condition {
	c := everything
	if !f.AnyKind {
		c = c.andOfKinds(f.Kinds)
	}
	return andOneOf(c.andInBands(f.Bands), "run", f.Runs, func(run int64) any { return run })
}

// andOfKinds takes no kinds for classic.
func (c condition) andOfKinds(kinds []puzzle.Kind) condition {
	if !slices.ContainsFunc(kinds, func(kind puzzle.Kind) bool { return !kind.IsClassic() }) {
		return c.and("kind IS NULL")
	}
	column := "kind" // This form can use the index of variants.
	if slices.Contains(kinds, puzzle.Kind{}) {
		column = "coalesce(kind, 'classic')"
	}
	return andOneOf(c, column, kinds, func(kind puzzle.Kind) any { return kind.String() })
}

func (f Filter) scope() scope {
	within := span{first: cmp.Or(f.First, allRows.first), last: cmp.Or(f.Last, allRows.last)}
	return scope{within: within, groups: f.groups()}
}

// byTallies reports whether the filter takes whole groups.
func (f Filter) byTallies() bool {
	return !f.needsRows() && f.First == 0 && f.Last == 0 && f.condition().text == f.groups().text
}

// condition returns as much of the filter as SQL can say.
func (f Filter) condition() condition {
	c := andOneOf(f.groups(), "symmetry", f.Symmetries, func(s grid.Symmetry) any { return s.String() })
	if f.MinER > rating.MinScore {
		c = c.and("er_tenths >= ?", int(f.MinER))
	}
	// A lower bound meets no upper one.
	if 0 < f.MaxER && f.MaxER < rating.MaxScore {
		c = c.and("er_exact AND er_tenths <= ?", int(f.MaxER))
	}
	if 0 < f.MaxEffort && f.MaxEffort < order.MostEffort {
		c = c.and("er_exact AND effort <= ?", f.MaxEffort)
	} else if f.MaxEffort > 0 {
		c = c.and("effort IS NOT NULL")
	}
	c = c.andBetween("effort", f.MinEffort, 0).andBetween("clues", f.MinClues, f.MaxClues)
	if f.NoClues {
		c = c.and("clues = 0")
	}
	for _, technique := range f.Techniques {
		c = c.and("instr(coalesce(techniques, simple_techniques), ?)", `"`+technique.String()+`"`)
	}
	// These only spare the judge some rows. It finds the path of one that is untagged.
	for _, technique := range f.SimpleTechniques {
		c = c.and("(simple_techniques IS NULL OR instr(simple_techniques, ?))", `"`+technique.String()+`"`)
	}
	if f.MinHardest != catalog.Unknown || f.MaxHardest != catalog.Unknown {
		others := slices.DeleteFunc(catalog.All(), func(t catalog.Technique) bool {
			return f.MinHardest <= t && t <= cmp.Or(f.MaxHardest, t)
		})
		c = andOneOf(c, "coalesce(simple_technique, '') NOT", others, func(t catalog.Technique) any { return t.String() })
	}
	return c
}

// needsRows reports whether there is more to the filter than SQL and the limit.
func (f Filter) needsRows() bool { return f.NeedsJudge() || f.Match != nil || f.PerFamily > 0 }
