package schema

import (
	"fmt"
	"slices"
	"strconv"
)

// A Kind is the type of a column. It tells which field of a [Value] counts.
type Kind int

// The kinds of column.
const (
	Text       Kind = iota // Text
	ID                     // Text: 32 hex digits, which SQLite holds as 16 bytes
	StepCounts             // Text: steps by technique, as a JSON object; see [ParseCounts]
	Real                   // Text: a number as JSON writes it
	Int32                  // Int
	Int64                  // Int
	Score                  // Int: tenths
	Bool                   // Int: 0 or 1
)

// IsText reports whether values of the kind are in [Value.Text].
func (k Kind) IsText() bool { return k < Int32 }

// A Value is one field of a row.
type Value struct {
	Null bool
	Int  int64
	Text string
}

// A Part is a group of columns that are worked out together.
type Part int

// The parts of a row.
const (
	Grids  Part = iota // what follows from the puzzle alone
	Rated              // what the rater gives
	Tagged             // what the simple path gives
	Origin             // where the puzzle came from, which nothing can work out again
)

// A Column ties a field of [Row] to the SQL table and to the exports.
type Column struct {
	Name   string // in the exports; empty if they leave it out
	Stored string // in the table puzzle_rows; empty if it is kept elsewhere
	Doc    string // what it holds, for the reference page
	Kind   Kind
	Part   Part
	Few    bool // it has few different values

	Nullable    bool // it may be null in a row of any kind
	ClassicOnly bool // it is null for a variant, and only then

	// Get returns what is stored.
	Get func(*Row) Value
	// Set takes a stored value that is not null, and refuses one that Get could
	// not have given. It is nil if the column follows from others.
	Set func(*Row, Value) error
	// IfNull, if not nil, gives what the exports show in place of a null.
	IfNull func(*Row) Value
}

// Exported returns the columns of an export, in order.
func Exported() []Column {
	return slices.DeleteFunc(slices.Clone(Columns), func(c Column) bool { return c.Name == "" })
}

// Value returns what the exports show.
func (c *Column) Value(p *Row) Value {
	v := c.Get(p)
	if v.Null && c.IfNull != nil {
		return c.IfNull(p)
	}
	return v
}

// Format spells a value out. A null is empty.
func (c *Column) Format(v Value) string {
	switch {
	case v.Null || c.Kind.IsText():
		return v.Text
	case c.Kind == Score:
		return strconv.FormatFloat(c.Float(v), 'f', 1, 64)
	case c.Kind == Bool:
		return strconv.FormatBool(v.Int != 0)
	}
	return strconv.FormatInt(v.Int, 10)
}

// Float returns a value of a [Score] or [Real] column.
func (c *Column) Float(v Value) float64 {
	if c.Kind == Score {
		return float64(v.Int) / 10
	}
	number, _ := strconv.ParseFloat(v.Text, 64) // Only numbers make a column Real.
	return number
}

// Check reports a stored value that is not that of p.
func (c *Column) Check(stored Value, p *Row) error {
	right := c.Get(p)
	if stored == right {
		return nil
	}
	return fmt.Errorf("%s is %s, but should be %s", c.Label(), c.describe(stored), c.describe(right))
}

// Label returns the name for messages.
func (c *Column) Label() string {
	if c.Name == "" {
		return c.Stored
	}
	return c.Name
}

func (c *Column) describe(v Value) string {
	if v.Null {
		return "null"
	}
	return fmt.Sprintf("%.400s", c.Format(v))
}

// Compare reports the first column of a part in which a stored row differs from
// one that was worked out again.
func Compare(stored, right *Row, part Part) error {
	for i := range Columns {
		if c := &Columns[i]; c.Part == part {
			if err := c.Check(c.Get(stored), right); err != nil {
				return err
			}
		}
	}
	return nil
}
