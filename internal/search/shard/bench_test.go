package shard

import (
	"testing"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/search/searchtest"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
)

// reportYield computes an order's shards from the given one on, on one worker.
func reportYield(b *testing.B, o order.Order, first uint64) {
	b.Helper()
	compute, s := New(), shardOf(o, 0, first)
	var puzzles, work int64
	for ; b.Loop(); s.Number++ {
		result := computed(b, compute, s)
		puzzles += int64(len(result.Puzzles))
		work += result.Tallies[0].Work
	}
	b.ReportMetric(float64(puzzles)/b.Elapsed().Seconds(), "puzzles/s")
	b.ReportMetric(float64(work)/b.Elapsed().Seconds(), "work/s")
}

// BenchmarkShard gives one worker's rate in each band, once the shards are large.
func BenchmarkShard(b *testing.B) {
	for _, band := range rating.Bands() {
		b.Run(band.String(), func(b *testing.B) {
			reportYield(b, searchtest.Order("band="+band.String()), 40)
		})
	}
}

// BenchmarkYield gives one worker's rate for each way to order each technique.
func BenchmarkYield(b *testing.B) {
	for _, technique := range catalog.All() {
		id := technique.String()
		for _, way := range []struct {
			name  string
			quota string
		}{
			{name: "needs", quota: "needs=" + id},
			{name: "besides-singles", quota: "needs=" + id + " besides=singles"},
			{name: "technique", quota: "technique=" + id},
		} {
			b.Run(id+"/"+way.name, func(b *testing.B) {
				shares, err := searchtest.Shares(way.quota)
				if err != nil {
					b.Skip(err)
				}
				reportYield(b, shares[0].Order, 0)
			})
		}
	}
}

// BenchmarkHardTail gives one worker's rate for the hardest puzzles, from nothing.
// They are so rare that it takes a -benchtime of minutes.
func BenchmarkHardTail(b *testing.B) {
	for _, least := range []string{"9.5+", "10.0+", "10.5+"} {
		b.Run(least, func(b *testing.B) { reportYield(b, searchtest.Order("rating="+least), 0) })
	}
}
