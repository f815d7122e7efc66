package export

import (
	"context"
	"math"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/storage/store"
)

// Left is how many puzzles a quota could still take.
type Left struct {
	Name    string `json:"name"`
	Wanted  int    `json:"wanted"` // by each export
	Left    int    `json:"left"`
	AtLeast bool   `json:"at_least,omitempty"` // the counting stopped at Left
}

// stockEditions is how many times a quota's count is worth counting.
const stockEditions = 100

// Stock returns what each quota could take by itself, beside the puzzles of some
// used lists and their kin. A quota of several bands or kinds takes them evenly,
// so the scarcest sets its stock. It writes nothing, and a list must exist.
func Stock(ctx context.Context, corpus *store.Store, quotas []order.Quota, usedLists []string) ([]Left, error) {
	x := &exporter{excluded: newBarred(), published: newBarred()}
	for _, path := range usedLists {
		if err := x.published.AddList(ctx, corpus, path); err != nil {
			return nil, err
		}
	}
	var stock []Left
	for _, quota := range quotas {
		left := math.MaxInt
		for _, share := range quota.Shares() {
			filter := store.Filter{Order: share.Order, Limit: stockEditions * share.Count}
			rows, err := corpus.Seqs(ctx, x.narrowed(filter, nil))
			if err != nil {
				return nil, err
			}
			left = min(left, len(rows)*quota.Count/share.Count)
		}
		stock = append(stock, Left{
			Name: quota.Label(), Wanted: quota.Count, Left: left, AtLeast: left == stockEditions*quota.Count,
		})
	}
	return stock, nil
}
