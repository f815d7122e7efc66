package storage

import (
	"context"
	"iter"
	"os"

	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/storage/parquetfile"
	"example.com/ninefold/internal/storage/store"
)

// Readers returns what lets a [puzzlefile.Input] read Parquet and SQLite files.
func Readers() puzzlefile.Readers {
	return puzzlefile.Readers{puzzlefile.Parquet: readParquet, puzzlefile.SQLite: readSQLite}
}

func readParquet(_ context.Context, path string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		file, err := os.Open(path)
		if err != nil {
			yield("", err)
			return
		}
		defer file.Close()
		info, err := file.Stat()
		if err != nil {
			yield("", err)
			return
		}
		parquetfile.Puzzles(file, info.Size())(yield)
	}
}

func readSQLite(ctx context.Context, path string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		corpus, err := store.Open(ctx, path)
		if err != nil {
			yield("", err)
			return
		}
		defer corpus.Close()
		corpus.PuzzleTexts(ctx)(yield)
	}
}
