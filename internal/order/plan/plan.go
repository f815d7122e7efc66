// Package plan reads plan files: quotas in the words of package order, and the
// settings of the book that prints them and of the night's benchmark.
package plan

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/support/humanize"
)

// A File is a plan that has been read and checked.
type File struct {
	// In Quotas, a file of starting puzzles is named as seen from the working directory.
	Quotas []order.Quota

	// Dir is the folder from which the plan names other files.
	Dir string

	// Inputs are the files of patterns and of starting puzzles that it may name.
	Inputs []string

	name     string
	settings map[string]map[string]any // by the name of their table
	places   places
}

// Book hands each key of the [book] table to set, in the order of the file, and
// adds the line to an error. A value is as go-toml decodes it into any.
func (f *File) Book(set func(key string, value any) error) error { return f.eachSetting("book", set) }

// Bench is [File.Book] for the [bench] table.
func (f *File) Bench(set func(key string, value any) error) error { return f.eachSetting("bench", set) }

func (f *File) eachSetting(table string, set func(key string, value any) error) error {
	at := func(key string) place { return place{table: settingTables[table], key: key} }
	keys := slices.Sorted(maps.Keys(f.settings[table]))
	slices.SortStableFunc(keys, func(a, b string) int { return f.places[at(a)] - f.places[at(b)] })
	for _, key := range keys {
		err := set(key, f.settings[table][key])
		if err == nil {
			continue
		}
		if slices.Contains(quotaKeys(), key) {
			err = fmt.Errorf("%w; if %s belongs to a quota, put it under that [[quota]]", err, key)
		}
		return f.errorAt(fmt.Errorf("%s: %w", table, err), at(key), place{table: top, key: table})
	}
	return nil
}

// A QuotaError is a mistake in one quota of a plan.
type QuotaError struct {
	Index int
	Err   error
}

func (e *QuotaError) Error() string { return fmt.Sprintf("quota %d: %v", e.Index+1, e.Err) }
func (e *QuotaError) Unwrap() error { return e.Err }

// Check returns the first mistake among the quotas of a plan: see [order.Quota.Check].
func Check(quotas []order.Quota, further ...func(*order.Order) error) error {
	switch n := len(quotas); {
	case n == 0:
		return errors.New("the plan has no quota")
	case n > order.MostQuotas:
		return fmt.Errorf("the plan has %s quotas; the limit is %s", humanize.Count(n), humanize.Count(order.MostQuotas))
	}
	for i := range quotas {
		if err := quotas[i].Check(further...); err != nil {
			return &QuotaError{Index: i, Err: err}
		}
	}
	return nil
}
