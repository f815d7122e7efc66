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
func DailyStock(ctx context.Context, corpusPath, playersPath string) (stock store.Census, err error) {
	dailies, err := playerdb.DailyIDs(ctx, playersPath)
	if err != nil {
		return nil, err
	}
	err = store.Read(ctx, corpusPath, func(corpus *store.Store) error {
		stock, err = corpus.Census(ctx)
		if err != nil {
			return err
		}
		used, err := seqsOf(ctx, corpus, dailies)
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
