// Package plan reads plan files: quotas in the words of package order, and the
// settings of the book that prints them.
package plan

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/support/humanize"
)

// MostQuotas is the most that a plan may have.
const MostQuotas = 1000

// A File is a plan that has been read and checked.
type File struct {
	// In Quotas, a pattern's file has been replaced by the pattern, and a file
	// of starting puzzles is named as seen from the working directory.
	Quotas []order.Quota

	// Dir is the folder from which the plan names other files.
	Dir string

	// Inputs are the files of patterns and of starting puzzles that it may name.
	Inputs []string

	name   string
	book   map[string]any
	places places
}

// Book hands each key of the [book] table to set, in the order of the file, and
// adds the line to an error. A value is as go-toml decodes it into any.
func (f *File) Book(set func(key string, value any) error) error {
	line := func(key string) int { return f.places[place{table: bookTable, key: key}] }
	keys := slices.Sorted(maps.Keys(f.book))
	slices.SortStableFunc(keys, func(a, b string) int { return line(a) - line(b) })
	for _, key := range keys {
		if err := set(key, f.book[key]); err != nil {
			return f.errorAt(fmt.Errorf("book: %w", err), place{table: bookTable, key: key}, place{table: top, key: "book"})
		}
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

// Check returns the first mistake among the quotas of a plan: a word that is
// not known, or a quota that contradicts itself.
func Check(quotas []order.Quota) error {
	switch n := len(quotas); {
	case n == 0:
		return errors.New("the plan has no quota")
	case n > MostQuotas:
		return fmt.Errorf("the plan has %s quotas; the limit is %s", humanize.Count(n), humanize.Count(MostQuotas))
	}
	for i, quota := range quotas {
		if _, err := quota.Shares(); err != nil {
			return &QuotaError{Index: i, Err: err}
		}
	}
	return nil
}
