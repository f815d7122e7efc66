package schema

import (
	"encoding/json"
	"errors"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Field is one of an imported table's other columns, in one row.
type Field struct{ Name, Value string }

// EncodeExtra returns fields as [Row.Extra] holds them: a JSON object of
// strings, in the order given. No fields give the empty string.
func EncodeExtra(fields []Field) string {
	if len(fields) == 0 {
		return ""
	}
	members := make([]string, len(fields))
	for i, field := range fields {
		members[i] = quote(field.Name) + ":" + quote(field.Value)
	}
	return "{" + strings.Join(members, ",") + "}"
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // A string always encodes.
	return string(quoted)
}

// ExtraFields yields the fields of a [Row.Extra], in order.
func ExtraFields(extra string) iter.Seq[Field] {
	return func(yield func(Field) bool) {
		for rest := extra; ; {
			var field Field
			var found bool
			field.Name, rest, _ = nextString(rest)
			field.Value, rest, found = nextString(rest)
			if !found || !yield(field) {
				return
			}
		}
	}
}

// nextString returns the first string in some JSON, and what follows it.
func nextString(text string) (value, rest string, found bool) {
	start := strings.IndexByte(text, '"')
	if start < 0 {
		return "", "", false
	}
	escaped := false
	for end := start + 1; end < len(text); end++ {
		switch text[end] {
		case '\\':
			escaped = true
			end++
		case '"':
			if escaped {
				value, found = unquote(text[start : end+1])
				return value, text[end+1:], found
			}
			return text[start+1 : end], text[end+1:], true
		}
	}
	return "", "", false
}

func unquote(quoted string) (value string, ok bool) {
	err := json.Unmarshal([]byte(quoted), &value)
	return value, err == nil
}

func setExtra(p *Row, v Value) error {
	var fields map[string]*string
	valid := json.Unmarshal([]byte(v.Text), &fields) == nil && fields != nil
	for _, value := range fields {
		valid = valid && value != nil
	}
	if !valid {
		return errors.New("it is not a JSON object of strings")
	}
	p.Extra = v.Text
	return nil
}

// ExtraColumns gathers the fields of many rows into columns for an export. The
// zero value has seen no row.
type ExtraColumns struct {
	names  []string // in the order of their tables
	shapes map[string]shape
}

// Add takes note of the fields of a [Row.Extra].
func (x *ExtraColumns) Add(extra string) {
	if x.shapes == nil {
		x.shapes = map[string]shape{}
	}
	// A column that was empty in the earlier rows goes before the one that follows it here.
	var unplaced []string
	for field := range ExtraFields(extra) {
		before, seen := x.shapes[field.Name]
		if !seen {
			before = shape{whole: true, real: true}
			unplaced = append(unplaced, field.Name)
		} else if len(unplaced) > 0 && !slices.Contains(unplaced, field.Name) {
			x.names = slices.Insert(x.names, slices.Index(x.names, field.Name), unplaced...)
			unplaced = nil
		}
		x.shapes[field.Name] = shape{whole: before.whole && isWhole(field.Value), real: before.real && isReal(field.Value)}
	}
	x.names = append(x.names, unplaced...)
}

// A shape tells what all the values of a column are. A value is a number only if
// no digit would be lost: 007 and a grid are text.
type shape struct{ whole, real bool }

func isWhole(value string) bool {
	n, err := strconv.ParseInt(value, 10, 64)
	return err == nil && strconv.FormatInt(n, 10) == value
}

func isReal(value string) bool {
	const (
		exactWholes = 1 << 53 // Each whole number below this is a float64.
		maxLength   = len("-1.2345678901234567e-100")
	)
	number, err := strconv.ParseFloat(value, 64)
	return err == nil && math.Abs(number) < exactWholes && len(value) <= maxLength && json.Valid([]byte(value))
}

// importedPrefix goes before the name of a field that another column has.
const importedPrefix = "imported_"

// Columns returns a column for each field. Its name is the field's, with
// "imported_" before it if that is in [Columns] or in taken, and with a number
// after it if that name is in use too. Case is ignored, as SQL ignores it.
func (x *ExtraColumns) Columns(taken ...string) []Column {
	inUse := map[string]bool{}
	claim := func(name string) bool {
		free := !inUse[strings.ToLower(name)]
		inUse[strings.ToLower(name)] = true
		return free
	}
	for _, c := range Columns {
		claim(c.Name)
	}
	for _, name := range taken {
		claim(name)
	}
	columns := make([]Column, len(x.names))
	var clashes []*Column
	for i, name := range x.names {
		columns[i] = extraColumn(name, x.shapes[name])
		if !claim(name) {
			clashes = append(clashes, &columns[i])
		}
	}
	for _, c := range clashes {
		name := importedPrefix + c.Name
		c.Name = name
		for n := 2; !claim(c.Name); n++ {
			c.Name = name + "_" + strconv.Itoa(n)
		}
	}
	return columns
}

func extraColumn(name string, s shape) Column {
	text := func(p *Row) Value {
		for field := range ExtraFields(p.Extra) {
			if field.Name == name {
				return Value{Text: field.Value}
			}
		}
		return Value{Null: true}
	}
	// A row that was added after the shape was settled may hold no number.
	column := Column{Name: name, Kind: Text, Part: Origin, Nullable: true, Get: text}
	switch {
	case s.whole:
		column.Kind = Int64
		column.Get = func(p *Row) Value {
			n, err := strconv.ParseInt(text(p).Text, 10, 64)
			return Value{Int: n, Null: err != nil}
		}
	case s.real:
		column.Kind = Real
		column.Get = func(p *Row) Value {
			if v := text(p); isReal(v.Text) {
				return v
			}
			return Value{Null: true}
		}
	}
	return column
}
