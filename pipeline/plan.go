package pipeline

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/ninefold/internal/search/order"
	"example.com/ninefold/internal/search/shard"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// The limits of a plan.
const (
	maxQuotas = 1000
	maxCount  = 1_000_000_000
)

// A Plan is a list of quotas. Quotas that ask for the same thing count as one,
// with the sum of their counts.
type Plan struct {
	Quotas []Quota `toml:"quota"`
}

// A Quota asks for Count new puzzles. Its other fields hold the words of a
// plan file, and one that is left empty sets no condition.
type Quota struct {
	Count     int    `toml:"count"`
	Band      string `toml:"band,omitempty"`      // "easy" to "extreme", or "any"; "easy,hard" splits Count evenly
	Rating    string `toml:"rating,omitempty"`    // of ER: "4.2", "4.5-5.4" or "9.0+"
	Technique string `toml:"technique,omitempty"` // one that the solving path uses, such as "x-wing"
	Clues     string `toml:"clues,omitempty"`     // "24" or "22-26"
	Symmetry  string `toml:"symmetry,omitempty"`  // a [grid.Symmetry] or "random"; "rotate180" if empty
	Minimal   bool   `toml:"minimal,omitempty"`   // no clue can go, or under a symmetry no orbit of clues

	// Patience is the work without a new puzzle after which the quota is given
	// up. One unit is about the work of digging one candidate. If it is 0, a run
	// with a time limit never gives up, and any other has a default.
	Patience int64 `toml:"patience,omitempty"`
}

// Check returns the first mistake in the plan: a word that is not known, or a
// quota that contradicts itself.
func (p Plan) Check() error {
	_, err := p.demands()
	return err
}

// A demand is a quota as a run sees it.
type demand struct {
	order    shard.Order
	count    int
	patience int64
}

// demands reads the quotas and joins those that ask for the same thing. The
// error for a quota is a *quotaError.
func (p Plan) demands() ([]demand, error) {
	switch n := len(p.Quotas); {
	case n == 0:
		return nil, errors.New("the plan has no quota")
	case n > maxQuotas:
		return nil, fmt.Errorf("the plan has %s quotas; the limit is %s", humanize.Count(n), humanize.Count(maxQuotas))
	}
	var demands []demand
	for i, quota := range p.Quotas {
		bands := strings.Split(quota.Band, ",")
		for j, band := range bands {
			if quota.Band = band; len(bands) > 1 && strings.TrimSpace(band) == "" {
				quota.Band = " " // which is no band, where "" is any
			}
			order, key, err := quota.order()
			if err != nil {
				return nil, &quotaError{index: i, key: key, err: err}
			}
			share := (quota.Count + len(bands) - 1 - j) / len(bands)
			demands = addDemand(demands, demand{order, share, quota.Patience})
		}
	}
	return demands, nil
}

func addDemand(demands []demand, d demand) []demand {
	same := slices.IndexFunc(demands, func(other demand) bool { return other.order == d.order })
	switch {
	case same >= 0:
		demands[same].count += d.count
		demands[same].patience = max(demands[same].patience, d.patience)
	case d.count > 0:
		demands = append(demands, d)
	}
	return demands
}

// A quotaError is a mistake in one quota of a plan.
type quotaError struct {
	index int
	key   string // the one at fault, or "" for the quota as a whole
	err   error
}

func (e *quotaError) Error() string { return fmt.Sprintf("quota %d: %v", e.index+1, e.err) }
func (e *quotaError) Unwrap() error { return e.err }

// order reads the quota's words. With an error it returns the key at fault, if
// there is just one.
func (q Quota) order() (o shard.Order, key string, err error) {
	o = shard.Order{Min: rating.MinScore, Max: rating.MaxScore, Symmetry: grid.Rotate180, Minimal: q.Minimal}
	if q.Count < 1 || q.Count > maxCount {
		return o, "count", errCount
	}
	if q.Patience < 0 {
		return o, "patience", errPatience
	}
	for _, field := range []struct {
		key, text string
		read      func(*shard.Order, string) error
	}{
		{"band", q.Band, readBand},
		{"rating", q.Rating, readRating},
		{"technique", q.Technique, readTechnique},
		{"clues", q.Clues, readClues},
		{"symmetry", q.Symmetry, readSymmetry},
	} {
		if field.text == "" {
			continue
		}
		if err := field.read(&o, strings.ToLower(strings.TrimSpace(field.text))); err != nil {
			return o, field.key, err
		}
	}
	return o, "", o.Check()
}

var (
	errCount    = errors.New("count must be a whole number from 1 to " + humanize.Count(maxCount))
	errPatience = errors.New("patience must be a whole number, 1 or more")
)

func readBand(o *shard.Order, text string) error {
	bands, err := order.Bands(text)
	if len(bands) == 1 {
		o.Min, o.Max = bands[0].Range()
	}
	return err
}

// readRating narrows the range that the band has set.
func readRating(o *shard.Order, text string) error {
	least, most, err := order.Rating(text)
	switch {
	case err != nil:
		return err
	case least > o.Max || most < o.Min:
		return fmt.Errorf("the rating %s is outside the band %v, which is %v-%v", text, o.Min.Band(), o.Min, o.Max)
	}
	o.Min, o.Max = max(o.Min, least), min(o.Max, most)
	return nil
}

func readTechnique(o *shard.Order, text string) (err error) {
	o.Technique, err = order.Technique(text)
	return err
}

func readClues(o *shard.Order, text string) (err error) {
	o.MinClues, o.MaxClues, err = order.Clues(text)
	return err
}

func readSymmetry(o *shard.Order, text string) (err error) {
	if text == "random" {
		o.Symmetry, o.RandomSymmetry = grid.NoSymmetry, true
		return nil
	}
	if o.Symmetry, err = grid.ParseSymmetry(text); err != nil {
		return fmt.Errorf("%w, random", err)
	}
	return nil
}
