package store_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/storage/sqlitefile"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/rating"
)

// A reader checks no pages first, so it must notice when damage hides rows from it.
func TestDamageNeverHidesRows(t *testing.T) {
	puzzles := storetest.Synthetic(0, 120)
	original := storetest.Create(t, puzzles)
	sound, err := os.ReadFile(original)
	must(t, err)
	filter := store.Filter{Order: order.Order{Bands: []rating.Band{rating.Hard}}}

	random, path, reported := rand.New(rand.NewPCG(1, 2)), filepath.Join(t.TempDir(), "corpus.db"), 0
	for range 150 {
		p := &puzzles[random.IntN(len(puzzles))]
		// A row's size, number and types come just before its id.
		at := bytes.Index(sound, append(p.ID[:], p.Puzzle.String()...)) - random.IntN(30)
		data := bytes.Clone(sound)
		copy(data[at:], bytes.Repeat([]byte{byte(random.Uint32())}, 1+random.IntN(4)))
		must(t, os.WriteFile(path, data, 0o600))
		got := 0
		err := store.Read(t.Context(), path, func(s *store.Store) error {
			for _, err := range s.Puzzles(t.Context(), filter) {
				if err != nil {
					return err
				}
				got++
			}
			return nil
		})
		if errors.Is(err, sqlitefile.ErrDamaged) {
			reported++
		} else if err != nil || got != len(puzzles)/5 {
			t.Errorf("damage at %d: got %d rows, and %v", at, got, err)
		}
	}
	if reported == 0 {
		t.Error("no damage was met")
	}
}

func TestARowMayBeDeletedWhileTheCorpusIsRead(t *testing.T) {
	path, read := storetest.Create(t, storetest.Synthetic(0, 1500)), 0
	for _, err := range storetest.Open(t, path).Puzzles(t.Context(), store.Filter{}) {
		must(t, err)
		if read == 0 {
			storetest.Exec(t, path, "DELETE FROM puzzle_rows WHERE seq = 1400")
		}
		read++
	}
	if read != 1499 {
		t.Errorf("read %d rows, want 1499", read)
	}
}
