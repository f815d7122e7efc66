package export

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/publish/exclude"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// take returns the rows that a filter selects. Under a limit those are the
// oldest, or for the random order a sample. Either is spread over the kinds, and
// within each over the bands.
func (x *exporter) take(ctx context.Context, f store.Filter) ([]int64, error) {
	limit := f.Limit
	if x.Order != AtRandom || limit == 0 {
		return x.from.Seqs(ctx, f)
	}
	f.Limit = 0
	all, err := x.from.Seqs(ctx, f)
	if err != nil {
		return nil, err
	}
	census, err := x.from.Census(ctx, f.Runs...)
	if err != nil {
		return nil, err
	}
	fails := func(seq int64) bool {
		_, passes := slices.BinarySearch(all, seq)
		return !passes
	}
	lot := func(seq int64) uint64 { return exclude.Mix(exclude.Mix(uint64(seq)) + exclude.Mix(x.Seed+1)) }
	byName := func(a, b puzzle.Kind) int { return cmp.Compare(a.String(), b.String()) }
	var kinds [][]int64
	for _, kind := range slices.SortedFunc(maps.Keys(census), byName) {
		var bands [][]int64
		for _, band := range slices.Sorted(maps.Keys(census[kind])) {
			if !f.TakesKind(kind) || len(f.Bands) > 0 && !slices.Contains(f.Bands, band) {
				continue
			}
			group := order.Order{Kinds: []puzzle.Kind{kind}, Bands: []rating.Band{band}}
			seqs, err := x.from.Seqs(ctx, store.Filter{Order: group, Runs: f.Runs})
			if err != nil {
				return nil, err
			}
			seqs = slices.DeleteFunc(seqs, fails)
			slices.SortFunc(seqs, func(a, b int64) int { return cmp.Compare(lot(a), lot(b)) })
			bands = append(bands, seqs)
		}
		kinds = append(kinds, inTurn(bands, limit))
	}
	return inTurn(kinds, limit), nil
}

// inTurn takes the first of each list, then the second of each, up to a limit.
func inTurn(lists [][]int64, limit int) (taken []int64) {
	for round := 0; len(taken) < limit; round++ {
		before := len(taken)
		for _, list := range lists {
			if round < len(list) && len(taken) < limit {
				taken = append(taken, list[round])
			}
		}
		if len(taken) == before {
			break
		}
	}
	return taken
}
