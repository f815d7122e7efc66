package store_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"testing"

	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/internal/teach"
	"example.com/ninefold/rating"
)

// BenchmarkInsert fills a new corpus in commits of about a second's generation.
func BenchmarkInsert(b *testing.B) {
	const size, commit, shard = 1_000_000, 200_000, 1000
	var puzzles []teach.Graded
	for _, p := range storetest.Synthetic(0, 5*shard) {
		if p.Band() == rating.Easy {
			puzzles = append(puzzles, p.Graded)
		}
	}
	random := rand.NewChaCha8([32]byte{})
	for b.Loop() {
		w := newWriter(b)
		run := startRun(b, w, store.Run{})
		for number := uint64(0); number < size/shard; {
			batch, err := w.Begin(run)
			must(b, err)
			for range commit / shard {
				for i := range puzzles {
					_, _ = random.Read(puzzles[i].ID[:])
				}
				_, err := batch.Take(store.Quota{Count: size}, store.Shard{Number: number, Puzzles: puzzles})
				must(b, err)
				number++
			}
			must(b, batch.Commit())
		}
		must(b, w.Close())
		info, err := os.Stat(w.Path())
		must(b, err)
		b.ReportMetric(float64(info.Size())/size, "bytes/puzzle")
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*size), "ns/puzzle")
}

// BenchmarkPick takes one random puzzle of a band, and of a rare technique.
func BenchmarkPick(b *testing.B) {
	for _, size := range []int{10_000, 1_000_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			s := storetest.Open(b, storetest.Create(b, storetest.Synthetic(0, size)))
			for _, shelf := range []store.Shelf{store.BandShelf(rating.Hard), store.TechniqueShelf(rating.Jellyfish)} {
				b.Run(string(shelf), func(b *testing.B) {
					random := rand.New(rand.NewPCG(1, 2))
					for b.Loop() {
						for _, err := range s.Walk(b.Context(), shelf, random.Uint64()) {
							must(b, err)
							break
						}
					}
				})
			}
		})
	}
}

// BenchmarkOpen opens a corpus and picks a puzzle, as a server does for each deal.
func BenchmarkOpen(b *testing.B) {
	for name, path := range map[string]string{
		"newest":    storetest.Create(b, storetest.Synthetic(0, 100)),
		"version 1": storetest.Fixture(b, "v1.db"),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(b, store.Read(b.Context(), path, func(s *store.Store) error {
					for _, err := range s.Walk(b.Context(), store.BandShelf(rating.Hard), 0) {
						return err
					}
					return errors.New("no hard puzzle")
				}))
			}
		})
	}
}
