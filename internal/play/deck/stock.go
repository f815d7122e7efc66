package deck

import (
	"context"
	"encoding/hex"

	"example.com/ninefold/internal/play/playerdb"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/solver/grid"
)

// DailyStock counts the puzzles of a corpus that have not yet been a daily in a
// players file, by kind and band. It changes neither file.
func DailyStock(ctx context.Context, corpusPath, playersPath string) (store.Census, error) {
	dailies, err := playerdb.ReadDailyIDs(ctx, playersPath)
	if err != nil {
		return nil, err
	}
	return StockWithout(ctx, corpusPath, dailies)
}

// StockWithout counts the puzzles of a corpus by kind and band, but for those with some ids.
func StockWithout(ctx context.Context, corpusPath string, ids []string) (stock store.Census, err error) {
	err = store.Read(ctx, corpusPath, func(corpus *store.Store) error {
		stock, err = corpus.Census(ctx)
		if err != nil {
			return err
		}
		used, err := seqsOf(ctx, corpus, ids)
		if err != nil {
			return err
		}
		for p, err := range corpus.PuzzlesAt(ctx, used) {
			if err != nil {
				return err
			}
			// A puzzle that has come since the census was not counted.
			if bands := stock[p.Puzzle.Kind()]; bands[p.Band()] > 0 {
				bands[p.Band()]--
			}
		}
		return nil
	})
	return stock, err
}

// seqsOf returns the row numbers of the ids that a corpus has.
func seqsOf(ctx context.Context, corpus *store.Store, ids []string) (seqs []int64, err error) {
	for _, text := range ids {
		var id grid.ID
		decoded, _ := hex.DecodeString(text) // A damaged id is in no corpus.
		copy(id[:], decoded)
		seq, found, err := corpus.SeqOf(ctx, id)
		if err != nil {
			return nil, err
		}
		if found {
			seqs = append(seqs, seq)
		}
	}
	return seqs, nil
}
