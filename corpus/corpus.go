// Package corpus reads a corpus of rated puzzles, as `sudoku generate` and
// `sudoku import` make it, and exports it.
//
// Reading never changes the corpus, and may go on while a run adds to it.
package corpus

import (
	"context"
	"iter"

	"example.com/ninefold/internal/storage/export"
	"example.com/ninefold/internal/storage/sqlitefile"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// Errors that name a file wrap these to say why it was refused.
var (
	ErrNotCorpus = sqlitefile.ErrForeign // it is some other kind of file
	ErrDamaged   = sqlitefile.ErrDamaged // it is cut short, or a page or a row is malformed
	ErrNewer     = sqlitefile.ErrNewer   // its format is of a later release
)

// A Puzzle is one row of a corpus.
type Puzzle struct {
	ID           grid.ID   // shared by all equivalent puzzles, in every corpus
	Puzzle       grid.Grid // as generated or given
	Solution     grid.Grid
	Symmetry     grid.Symmetry
	Rating       rating.Rating
	RaterVersion int   // the rating.Version that gave Rating
	Run          int64 // the number of the run that added it
}

// A Filter selects the puzzles that meet all its conditions. A zero field is no
// condition, so the zero Filter selects every puzzle.
type Filter struct {
	Bands              []rating.Band // any of these
	MinER, MaxER       rating.Score
	Techniques         []rating.Technique // the solving path uses all of these
	MinClues, MaxClues int
	Symmetries         []grid.Symmetry // any of these
	Runs               []int64         // any of these

	// Limit takes at most so many, spread over the bands as evenly as the
	// corpus allows, and the oldest of each band.
	Limit int
}

// A Corpus is a corpus file open for reading. It is safe for concurrent use.
type Corpus struct{ store *store.Store }

// Open opens a corpus, or an SQLite export of one. It needs no right to write.
// A missing file gives an error that wraps [io/fs.ErrNotExist].
func Open(ctx context.Context, path string) (*Corpus, error) {
	s, err := store.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	return &Corpus{s}, nil
}

// Close releases the file.
func (c *Corpus) Close() error { return c.store.Close() }

// Count returns the number of puzzles that a filter selects.
func (c *Corpus) Count(ctx context.Context, filter Filter) (int, error) {
	return c.store.Count(ctx, store.Filter(filter))
}

// Puzzles yields the puzzles that a filter selects, oldest first, in constant
// memory. It leaves out those that are added after it starts. An error is the
// last thing yielded.
func (c *Corpus) Puzzles(ctx context.Context, filter Filter) iter.Seq2[Puzzle, error] {
	return func(yield func(Puzzle, error) bool) {
		for p, err := range c.store.Puzzles(ctx, store.Filter(filter)) {
			if !yield(Puzzle{p.ID, p.Puzzle, p.Solution, p.Symmetry, p.Rating, p.RaterVersion, p.Run}, err) || err != nil {
				return
			}
		}
	}
}

// Export writes the puzzles that a filter selects to a file, and returns how
// many there were. The extension gives the format: .parquet, .db, .csv, .jsonl,
// .txt or .pdf. The file is replaced whole or not at all, and may not be the
// corpus itself.
func (c *Corpus) Export(ctx context.Context, path string, filter Filter) (int, error) {
	files, err := export.Write(ctx, c.store, path, export.Options{Filter: store.Filter(filter)})
	if err != nil {
		return 0, err
	}
	return files[0].Puzzles, nil
}
