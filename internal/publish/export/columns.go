package export

import (
	"context"
	"slices"
	"time"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/publish/exclude"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store"
)

// A column is one of the corpus, or one that the export adds.
type column struct {
	schema.Column
	value func(e *entry) schema.Value // nil for the steps
	steps []stepField
	bare  bool // CSV never has to quote it, which is so for most of a row
}

// lastReleased is the last column of the first format version. The steps came
// after it there, so they still do, and newer columns follow them.
const lastReleased = "techniques"

// lastColumn follows even those that an export adds, which are older than it.
const lastColumn = "kind"

// findColumns returns the columns of a table. The first come before all others.
// They are found once, so that the parts of a split agree though an import is at work.
func (x *exporter) findColumns(ctx context.Context, first ...column) ([]column, error) {
	if x.columns != nil {
		return x.columns, nil
	}
	columns := slices.Clone(first)
	var last []column
	for _, c := range schema.Exported() {
		// A table of classic puzzles keeps the types that it has always had.
		c.Nullable = c.Nullable || c.ClassicOnly && x.mayHoldVariants()
		if c.Name == lastColumn {
			last = append(last, storedColumn(c))
			continue
		}
		columns = append(columns, storedColumn(c))
		if c.Name == lastReleased && x.Steps {
			columns = append(columns, column{Column: schema.Column{Name: "steps"}, steps: x.Trace.fields()})
		}
	}
	if len(x.chapters) > 0 {
		columns = append(columns, textColumn("quota", func(e *entry) string { return x.chapters[e.quota].name }))
	}
	if x.dated {
		columns = append(columns, textColumn("date", func(e *entry) string { return e.date.Format(time.DateOnly) }))
	}
	if x.Augment > 0 {
		columns = append(columns, intColumn("variant", func(e *entry) int { return e.variant }))
	}
	if isFolder(x.path) {
		columns = append(columns, textColumn("split", func(e *entry) string { return e.part.String() }))
	}

	// The slow conditions do not count here, at the price of a column with no values.
	filter := x.Filter
	if len(x.Quotas) > 0 || x.isRepeat() {
		filter = store.Everything()
	}
	imported, err := x.from.ExtraColumns(ctx, filter, append(namesOf(columns), lastColumn)...)
	for _, c := range imported {
		columns = append(columns, storedColumn(c))
	}
	x.columns = slices.Concat(columns, last)
	return x.columns, err
}

func (x *exporter) mayHoldVariants() bool {
	if x.isRepeat() {
		return slices.ContainsFunc(x.edition.listings, func(l exclude.Listing) bool { return !l.Puzzle.IsClassic() })
	}
	return !x.Filter.Classic() || slices.ContainsFunc(x.Quotas, func(q order.Quota) bool { return !q.Order.Classic() })
}

func namesOf(columns []column) (names []string) {
	for _, c := range columns {
		names = append(names, c.Name)
	}
	return names
}

func storedColumn(c schema.Column) column {
	return column{
		Column: c, value: func(e *entry) schema.Value { return c.Value(&e.Row) },
		bare: c.Kind == schema.ID || c.Stored == "puzzle" || c.Stored == "solution",
	}
}

func textColumn(name string, text func(*entry) string) column {
	return column{
		Column: schema.Column{Name: name, Kind: schema.Text, Few: true},
		value:  func(e *entry) schema.Value { return schema.Value{Text: text(e)} },
	}
}

func intColumn(name string, number func(*entry) int) column {
	return column{
		Column: schema.Column{Name: name, Kind: schema.Int32},
		value:  func(e *entry) schema.Value { return schema.Value{Int: int64(number(e))} },
	}
}
