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
// Each share of each quota must also pass any further checks.
func Read(r io.Reader, name string, further ...func(*order.Order) error) (*File, error) {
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
	f := &File{Dir: filepath.Dir(name), name: name, settings: map[string]map[string]any{}, places: findPlaces(text)}
	if err := f.decode(document, further); err != nil {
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

func (f *File) decode(document map[string]any, further []func(*order.Order) error) error {
	for _, key := range slices.Sorted(maps.Keys(document)) {
		_, isSettings := settingTables[key]
		settings, isTable := document[key].(map[string]any)
		switch {
		case key == "quota":
		case !isSettings:
			err := fmt.Errorf("unknown key %.40q: a plan holds only [[quota]] tables, with the keys %s, "+
				"one [book] and one [bench]", key, strings.Join(quotaKeys(), ", "))
			return f.errorAt(err, place{table: top, key: key})
		case !isTable:
			return f.errorAt(fmt.Errorf("start the %s's settings with the line [%[1]s]", key), place{table: top, key: key})
		default:
			f.settings[key] = settings
		}
	}
	firstQuota := place{table: top, key: "quota"}
	tables, ok := document["quota"].([]any)
	if !ok {
		return f.errorAt(errors.New("the plan has no quota: start each with the line [[quota]]"), firstQuota)
	}
	err := f.decodeQuotas(tables)
	if err == nil {
		err = Check(f.Quotas, further...)
	}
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
	for i, table := range tables[:min(len(tables), order.MostQuotas)] {
		if err := f.decodeQuota(&f.Quotas[i], table); err != nil {
			return &QuotaError{Index: i, Err: err}
		}
	}
	return nil
}

func (f *File) decodeQuota(q *order.Quota, value any) error {
	table, ok := value.(map[string]any)
	if !ok {
		return errors.New("it must be a table with the keys " + strings.Join(quotaKeys(), ", "))
	}
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if err := f.set(q, key, table[key]); err != nil {
			return &order.KeyError{Key: key, Err: err}
		}
	}
	if q.Count == 0 {
		return errors.New("it has no count")
	}
	return nil
}

func quotaKeys() []string {
	keys := []string{"count"}
	for _, word := range order.Words {
		keys = append(keys, word.Key)
	}
	return append(keys, "patience", "name")
}

func (f *File) set(q *order.Quota, key string, value any) (err error) {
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
		q.Name, err = textOf(&order.Word{Key: key, Example: "Monday"}, value)
	default:
		err = f.setWord(&q.Order, key, value)
	}
	return err
}

// setWord looks for the files that a word names beside the plan.
func (f *File) setWord(o *order.Order, key string, value any) error {
	word := order.WordOf(key)
	if word == nil {
		return fmt.Errorf("unknown key %.40q: choose from %s", key, strings.Join(quotaKeys(), ", "))
	}
	text, err := textOf(word, value)
	switch {
	case err != nil:
	case key == "from" && namesFile(text):
		text = f.beside(text)
		if !namesFile(text) { // It was written as ./random, and is a file.
			text = "./" + text
		}
		f.Inputs = append(f.Inputs, puzzlefile.Paths(text)...)
	case key == "pattern":
		f.Inputs = append(f.Inputs, f.beside(text))
		text, err = order.LoadPattern(text, f.beside(text))
	}
	if err != nil {
		return err
	}
	return o.Set(key, text)
}

func namesFile(from string) bool { return from != order.FromRandom && from != order.FromSelf }

func (f *File) beside(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(f.Dir, path)
}

// textOf returns a value as a flag would have it, if its type suits the word.
func textOf(word *order.Word, value any) (string, error) {
	_, isBool := value.(bool)
	_, isWhole := value.(int64)
	switch {
	case word.Example == "" && !isBool:
		return "", fmt.Errorf("%s must be true or false, without quotes", word.Key)
	case word.Number && !isWhole:
		return "", fmt.Errorf("%s must be a whole number, 1 or more, without quotes", word.Key)
	case word.Example == "" || isWhole:
		return fmt.Sprint(value), nil
	}
	if number, ok := value.(float64); ok {
		return strconv.FormatFloat(number, 'f', -1, 64), nil
	}
	if text, _ := value.(string); text != "" {
		return text, nil
	}
	return "", fmt.Errorf("%s takes one word or number, as in %[1]s = %q", word.Key, word.Example)
}
