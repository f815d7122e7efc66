package plan

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/puzzlefile"
)

const maxBytes = 1 << 20

// Read reads and checks a plan in TOML. The name is its path: an error starts
// with that and the line, and the files that the plan names are found beside it.
func Read(r io.Reader, name string) (*File, error) {
	text, err := order.ReadText(r, maxBytes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	// Decoding into a struct would ignore the case of keys, and name Go's types
	// in its errors.
	var document map[string]any
	if err := toml.Unmarshal(text, &document); err != nil {
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := syntax.Position()
			name = fmt.Sprintf("%s:%d", name, line)
		}
		return nil, fmt.Errorf("%s: not valid TOML: %s", name, strings.TrimPrefix(err.Error(), "toml: "))
	}
	f := &File{Dir: filepath.Dir(name), name: name, places: findPlaces(text)}
	if err := f.decode(document); err != nil {
		return nil, err
	}
	return f, nil
}

// errorAt puts the name of the file before err, and the line of the first of
// the places that the file has.
func (f *File) errorAt(err error, places ...place) error {
	for _, place := range places {
		if line, ok := f.places[place]; ok {
			return fmt.Errorf("%s:%d: %w", f.name, line, err)
		}
	}
	return fmt.Errorf("%s: %w", f.name, err)
}

func (f *File) decode(document map[string]any) error {
	for _, key := range slices.Sorted(maps.Keys(document)) {
		if key != "quota" && key != "book" {
			err := fmt.Errorf("unknown key %.40q: a plan holds only [[quota]] tables, with the keys %s, and one [book]",
				key, quotaKeys())
			return f.errorAt(err, place{table: top, key: key})
		}
	}
	if book, ok := document["book"]; ok {
		f.book, ok = book.(map[string]any)
		if !ok {
			return f.errorAt(errors.New("start the book's settings with the line [book]"), place{table: top, key: "book"})
		}
	}
	firstQuota := place{table: top, key: "quota"}
	tables, ok := document["quota"].([]any)
	if !ok {
		return f.errorAt(errors.New("the plan has no quota: start each with the line [[quota]]"), firstQuota)
	}
	err := f.decodeQuotas(tables)
	if err == nil {
		return nil
	}
	mistake, ok := errors.AsType[*QuotaError](err)
	if !ok {
		return f.errorAt(err)
	}
	quota := place{table: mistake.Index}
	key := quota
	if inKey, ok := errors.AsType[*order.KeyError](err); ok {
		key.key = inKey.Key
	}
	return f.errorAt(err, key, quota, firstQuota)
}

func (f *File) decodeQuotas(tables []any) error {
	f.Quotas = make([]order.Quota, len(tables))
	for i, table := range tables[:min(len(tables), MostQuotas)] {
		if err := f.decodeQuota(&f.Quotas[i], table); err != nil {
			return &QuotaError{Index: i, Err: err}
		}
	}
	return Check(f.Quotas)
}

func (f *File) decodeQuota(q *order.Quota, value any) error {
	table, ok := value.(map[string]any)
	if !ok {
		return errors.New("it must be a table with the keys " + quotaKeys())
	}
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if err := set(q, key, table[key]); err != nil {
			return &order.KeyError{Key: key, Err: err}
		}
	}
	if q.Count == 0 {
		return errors.New("it has no count")
	}
	if q.From != "" && q.From != order.FromRandom {
		q.From = f.beside(q.From)
		if q.From == order.FromRandom { // It was written as ./random, and is a file.
			q.From = "./" + q.From
		}
		f.Inputs = append(f.Inputs, puzzlefile.Paths(q.From)...)
	}
	if q.Pattern != "" {
		path := f.beside(q.Pattern)
		f.Inputs = append(f.Inputs, path)
		pattern, err := order.LoadPattern(q.Pattern, path)
		if err != nil {
			return &order.KeyError{Key: "pattern", Err: err}
		}
		q.Pattern = pattern
	}
	return nil
}

func (f *File) beside(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(f.Dir, path)
}

func quotaKeys() string {
	keys := []string{"count"}
	for _, word := range order.Words {
		keys = append(keys, word.Key)
	}
	return strings.Join(append(keys, "patience", "name"), ", ")
}

func set(q *order.Quota, key string, value any) error {
	number, _ := value.(int64)
	switch key {
	case "count":
		if number < 1 || number > order.MostCount {
			return fmt.Errorf("%w, without quotes", order.ErrCount)
		}
		q.Count = int(number)
	case "patience":
		if number < 1 {
			return order.ErrPatience
		}
		q.Patience = number
	case "name":
		return setField(&q.Name, key, value, "Monday")
	default:
		i := slices.IndexFunc(order.Words, func(word order.Word) bool { return word.Key == key })
		if i < 0 {
			return fmt.Errorf("unknown key %.40q: choose from %s", key, quotaKeys())
		}
		return setField(order.Words[i].Field(q), key, value, order.Words[i].Example)
	}
	return nil
}

func setField(field any, key string, value any, example string) error {
	switch field := field.(type) {
	case *bool:
		on, ok := value.(bool)
		if !ok {
			return fmt.Errorf("%s must be true or false, without quotes", key)
		}
		*field = on
	case *int:
		number, _ := value.(int64)
		if number < 1 || number > order.MostCount {
			return fmt.Errorf("%s must be a whole number, 1 or more, without quotes", key)
		}
		*field = int(number)
	case *string:
		*field = textOf(value)
		if *field == "" {
			return fmt.Errorf("%s takes one word or number, as in %[1]s = %q", key, example)
		}
	}
	return nil
}

// textOf returns a string or a number as text, and anything else as "".
func textOf(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case int64:
		return strconv.FormatInt(value, 10)
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return ""
}
