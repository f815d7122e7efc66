package store

import (
	"database/sql"
	"encoding/hex"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/sqlitefile"
	"example.com/ninefold/solver/puzzle"
)

// A columnList is some columns of the table puzzle_rows.
type columnList []*schema.Column

// storedColumns returns the columns of some parts of a row, or of all parts.
func storedColumns(parts ...schema.Part) (list columnList) {
	for i := range schema.Columns {
		c := &schema.Columns[i]
		if c.Stored != "" && (len(parts) == 0 || slices.Contains(parts, c.Part)) {
			list = append(list, c)
		}
	}
	return list
}

var (
	allColumns     = storedColumns()
	revisedColumns = storedColumns(schema.Rated, schema.Tagged)

	selectRows = "SELECT seq, " + allColumns.names() + " FROM puzzle_rows"
	reviseRow  = fmt.Sprintf("UPDATE puzzle_rows SET (%s) = %s WHERE seq = ?",
		revisedColumns.names(), placeholders(len(revisedColumns)))
)

func (list columnList) names() string {
	names := make([]string, len(list))
	for i, c := range list {
		names[i] = c.Stored
	}
	return strings.Join(names, ", ")
}

// placeholders returns "(?, ?, ?)" for 3.
func placeholders(n int) string { return "(?" + strings.Repeat(", ?", n-1) + ")" }

// get returns what is stored of a row, in the room of values.
func (list columnList) get(values []schema.Value, p *schema.Row) []schema.Value {
	values = values[:0]
	for _, c := range list {
		values = append(values, c.Get(p))
	}
	return values
}

// argument returns a column's value as a statement takes it.
func argument(c *schema.Column, v schema.Value) any {
	switch {
	case v.Null:
		return nil
	case c.Kind == schema.ID:
		id, _ := hex.DecodeString(v.Text) // An id is always hex.
		return id
	case c.Kind.IsText():
		return v.Text
	}
	return v.Int
}

// digestOf returns a hash of a row's number and values.
func digestOf(seq int64, values []schema.Value) uint64 {
	const odd = 0x9e3779b97f4a7c15
	digest := uint64(seq)
	for _, v := range values {
		part := uint64(v.Int)
		if v.Text != "" {
			part = xxhash.Sum64String(v.Text)
		}
		digest = (bits.RotateLeft64(digest, 31) ^ part) * odd
	}
	return digest
}

// storedKind returns what the column kind holds.
func storedKind(kind puzzle.Kind) any {
	if kind.IsClassic() {
		return nil
	}
	return kind.String()
}

func parseKind(stored field) (puzzle.Kind, error) {
	if stored.Null {
		return puzzle.Kind{}, nil
	}
	return puzzle.ParseKind(stored.Text)
}

// A RowError reports a row that cannot be read, or that contradicts itself.
type RowError struct {
	Seq int64
	ID  string // as stored, in hex
	Err error
}

func (e *RowError) Error() string { return fmt.Sprintf("row %d (id %.32s): %v", e.Seq, e.ID, e.Err) }

// Is makes a RowError match sqlitefile.ErrDamaged.
func (e *RowError) Is(target error) bool { return target == sqlitefile.ErrDamaged }

// A field takes one value from SQLite. The table is STRICT, so its type is the
// column's.
type field schema.Value

func (f *field) Scan(stored any) error {
	switch stored := stored.(type) {
	case nil:
		*f = field{Null: true}
	case int64:
		*f = field{Int: stored}
	case string:
		*f = field{Text: stored}
	case []byte:
		*f = field{Text: hex.EncodeToString(stored)}
	default:
		return fmt.Errorf("%w: a row holds a value of type %T", sqlitefile.ErrDamaged, stored)
	}
	return nil
}

// A row is a puzzle that was read, or else its Seq and a *RowError.
type row struct {
	schema.Row
	fault error
}

// A rowScanner reads the results of selectRows.
type rowScanner struct {
	seq     field
	fields  []field
	targets []any
}

func newRowScanner() *rowScanner {
	s := &rowScanner{fields: make([]field, len(allColumns))}
	s.targets = []any{&s.seq}
	for i := range s.fields {
		s.targets = append(s.targets, &s.fields[i])
	}
	return s
}

func (s *rowScanner) scan(rows *sql.Rows, into *row) error {
	if err := rows.Scan(s.targets...); err != nil {
		return err
	}
	*into = row{Row: schema.Row{Seq: s.seq.Int}}
	if err := s.decode(&into.Row); err != nil {
		// The id is the first column.
		fault := &RowError{Seq: s.seq.Int, ID: s.fields[0].Text, Err: err}
		*into = row{Row: schema.Row{Seq: s.seq.Int}, fault: fault}
	}
	return nil
}

func (s *rowScanner) decode(p *schema.Row) error {
	for i, c := range allColumns {
		if stored := schema.Value(s.fields[i]); c.Set != nil && !stored.Null {
			if err := c.Set(p, stored); err != nil {
				return fmt.Errorf("%s: %w", c.Label(), err)
			}
		}
	}
	// A column that follows from others must agree with them, and so must a null.
	classic := p.Puzzle.IsClassic()
	for i, c := range allColumns {
		stored := schema.Value(s.fields[i])
		if c.Set == nil || stored.Null || c.Part == schema.Tagged && !p.Tagged() || c.ClassicOnly && !classic {
			if err := c.Check(stored, p); err != nil {
				return err
			}
		}
	}
	return nil
}
