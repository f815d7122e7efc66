package ingest

import (
	"slices"
	"strconv"
	"strings"

	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/storage/schema"
)

// Limits on the other columns of a table. What passes them is left out.
const (
	MaxColumns  = 256      // different names in one import
	MaxRowBytes = 64 << 10 // of the values kept with one puzzle
)

// admitted holds the names of the columns that an import keeps.
type admitted map[string]bool

// fields returns the columns of a row that have a value, under names that all
// differ. It reports whether the limit on names let all of them through.
func (names admitted) fields(columns []puzzlefile.Column) (fields []schema.Field, whole bool) {
	whole = true
	uses := map[string]int{}
	for _, column := range columns {
		name := column.Name
		uses[name]++
		if uses[name] > 1 {
			name += "_" + strconv.Itoa(uses[name])
		}
		switch {
		case column.Value == "":
		case !names[name] && len(names) == MaxColumns:
			whole = false
		default:
			names[name] = true
			fields = append(fields, schema.Field{Name: name, Value: column.Value})
		}
	}
	return fields, whole
}

// keepFields gives a puzzle, which has its ID, the other fields of its row. It
// reports whether the limit on their size let all of them through.
//
// A field "family" that holds an id is the puzzle's family. A row whose field
// "id" is the puzzle's own comes from one of our exports, so the fields that the
// corpus works out by itself are dropped.
func keepFields(p *schema.Row, fields []schema.Field) (whole bool) {
	exported := slices.ContainsFunc(fields, func(field schema.Field) bool {
		return field.Name == "id" && withoutApostrophe(field.Value) == p.ID.String()
	})
	var kept []schema.Field
	whole, room := true, MaxRowBytes
	for _, field := range fields {
		if field.Name == "family" {
			if family, err := schema.ParseID(withoutApostrophe(field.Value)); err == nil {
				if family != p.ID {
					p.Family = family
				}
				continue
			}
		}
		switch {
		case exported && isWorkedOut(field.Name):
		case field.Name == "clues" && field.Value == strconv.Itoa(p.Puzzle.Clues()):
		case field.Name == "kind" && field.Value == p.Puzzle.Kind().String():
		case len(field.Name)+len(field.Value) > room:
			whole = false
		default:
			room -= len(field.Name) + len(field.Value)
			kept = append(kept, field)
		}
	}
	p.Extra = schema.EncodeExtra(kept)
	return whole
}

// withoutApostrophe undoes what an export does for a spreadsheet's sake.
func withoutApostrophe(id string) string { return strings.TrimPrefix(id, "'") }

// isWorkedOut reports whether a corpus fills a column of our exports by itself.
func isWorkedOut(name string) bool {
	name, _, _ = strings.Cut(name, ".")     // Parquet gives each field of a list its own column.
	if name == "source" || name == "kind" { // An export of an older version may have a table's own kind.
		return false
	}
	return name == "steps" || slices.ContainsFunc(schema.Columns, func(c schema.Column) bool { return c.Name == name })
}
