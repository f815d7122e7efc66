package order

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/solver/grid"
)

// The limits on a plan.
const (
	MostCount  = 1_000_000_000 // of one quota
	MostQuotas = 1000
)

// A Quota asks for Count puzzles that meet an order.
type Quota struct {
	Name  string // a label that a person chose, or ""
	Count int
	Order Order

	// Patience is the work without a new puzzle after which a search gives the
	// quota up. If it is 0, the search chooses.
	Patience int64
}

// Label returns the quota's name, or else words that describe it.
func (q *Quota) Label() string {
	if q.Name != "" {
		return q.Name
	}
	var orders []string
	for _, share := range q.Shares() {
		orders = append(orders, share.Order.String())
	}
	return strings.Join(orders, "; ")
}

// Shares splits the count evenly over the kinds and the bands that the order
// lists. A share has at most one of each, and a count of 1 or more. A classic one
// has both ends of its ratings, and of its clues if it says how many.
func (q *Quota) Shares() []Quota {
	return slices.DeleteFunc(q.allShares(), func(share Quota) bool { return share.Count == 0 })
}

func (q *Quota) allShares() (shares []Quota) {
	kinds, bands := eachAlone(q.Order.Kinds), eachAlone(q.Order.Bands)
	n := len(kinds) * len(bands)
	for _, band := range bands {
		for _, kind := range kinds {
			share := *q
			share.Count = (q.Count + n - 1 - len(shares)) / n
			share.Order.Kinds, share.Order.Bands = kind, band
			share.Order.complete()
			shares = append(shares, share)
		}
	}
	return shares
}

// eachAlone returns a list of one for each item, or for no items one empty list.
func eachAlone[T any](items []T) [][]T {
	if len(items) == 0 {
		return [][]T{nil}
	}
	return slices.Collect(slices.Chunk(items, 1))
}

// complete fills in what a share leaves unsaid.
func (o *Order) complete() {
	o.ByOrbit = o.Placings()[0] != grid.NoSymmetry || len(o.Symmetries) > 1
	if o.HasPattern() && !o.ByOrbit {
		o.Symmetries = nil // The pattern decides it.
	}
	if !o.Classic() {
		return
	}
	o.MinER, o.MaxER = o.ratings()
	for _, band := range o.Bands {
		lowest, highest := band.Range()
		o.MinER, o.MaxER = max(o.MinER, lowest), min(o.MaxER, highest)
	}
	if o.HasClues() {
		o.MinClues, o.MaxClues = max(o.MinClues, grid.FewestClues), min(cmp.Or(o.MaxClues, grid.Cells), grid.Cells-1)
	}
}

// A KeyError is a mistake in the value of one key of a quota.
type KeyError struct {
	Key string
	Err error
}

func (e *KeyError) Error() string { return e.Err.Error() }
func (e *KeyError) Unwrap() error { return e.Err }

func keyErrorf(key, format string, args ...any) error {
	return &KeyError{Key: key, Err: fmt.Errorf(format, args...)}
}

// The mistakes in a quota's numbers.
var (
	ErrCount    = errors.New("count must be a whole number from 1 to " + humanize.Count(MostCount))
	ErrPatience = errors.New("patience must be a whole number, 1 or more")
)

// Check refuses a quota that no puzzle can meet, where that can be known without
// a search. It also holds each share against any further checks. A mistake in
// one key is a *KeyError.
func (q *Quota) Check(further ...func(*Order) error) error {
	switch {
	case q.Count < 1 || q.Count > MostCount:
		return &KeyError{Key: "count", Err: ErrCount}
	case q.Patience < 0:
		return &KeyError{Key: "patience", Err: ErrPatience}
	}
	if err := checkLabel("name", q.Name); err != nil {
		return &KeyError{Key: "name", Err: err}
	}
	if err := q.Order.Check(); err != nil {
		return err
	}
	checks := append([]func(*Order) error{(*Order).checkPossible}, further...)
	for _, share := range q.allShares() {
		if o := &share.Order; o.MinER > o.MaxER {
			lowest, highest := o.Bands[0].Range()
			return keyErrorf("rating", "the rating %s is outside the band %v, which is %v-%v",
				q.Order.ratingText(), o.Bands[0], lowest, highest)
		}
		for _, check := range checks {
			if err := check(&share.Order); err != nil {
				return err
			}
		}
	}
	return nil
}
