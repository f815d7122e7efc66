package storage

import (
	"context"
	"iter"
	"os"
	"slices"

	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/storage/parquetfile"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store"
)

// Readers returns what lets a [puzzlefile.Input] read Parquet and SQLite files.
func Readers() puzzlefile.Readers {
	return puzzlefile.Readers{
		puzzlefile.Parquet: puzzlefile.TableReader(readParquet),
		puzzlefile.SQLite:  puzzlefile.TableReader(readSQLite),
	}
}

func readParquet(_ context.Context, path string, choose puzzlefile.Chooser) iter.Seq2[[]string, error] {
	return func(yield func([]string, error) bool) {
		file, err := os.Open(path)
		if err != nil {
			yield(nil, err)
			return
		}
		defer file.Close()
		info, err := file.Stat()
		if err != nil {
			yield(nil, err)
			return
		}
		parquetfile.Rows(file, info.Size(), choose)(yield)
	}
}

// readSQLite offers the columns that an export of the corpus would have.
func readSQLite(ctx context.Context, path string, choose puzzlefile.Chooser) iter.Seq2[[]string, error] {
	return func(yield func([]string, error) bool) {
		corpus, err := store.Open(ctx, path)
		if err != nil {
			yield(nil, err)
			return
		}
		defer corpus.Close()
		columns, err := chooseColumns(ctx, corpus, choose)
		if err != nil {
			yield(nil, err)
			return
		}
		row := make([]string, len(columns))
		if len(columns) == 1 && columns[0].Name == "puzzle" {
			for text, err := range corpus.PuzzleTexts(ctx) {
				row[0] = text
				if !yield(row, err) {
					return
				}
			}
			return
		}
		for p, err := range corpus.Puzzles(ctx, store.Everything()) {
			for i := range columns {
				row[i] = columns[i].Format(columns[i].Value(&p))
			}
			if !yield(row, err) || err != nil {
				return
			}
		}
	}
}

func chooseColumns(ctx context.Context, corpus *store.Store, choose puzzlefile.Chooser) ([]schema.Column, error) {
	extra, err := corpus.ExtraColumns(ctx, store.Everything())
	if err != nil {
		return nil, err
	}
	offered := slices.Concat(schema.Exported(), extra)
	names := make([]string, len(offered))
	for i, column := range offered {
		names[i] = column.Name
	}
	indexes, err := choose(names)
	chosen := make([]schema.Column, len(indexes))
	for i, index := range indexes {
		chosen[i] = offered[index]
	}
	return chosen, err
}
