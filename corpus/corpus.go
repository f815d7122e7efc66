// Package corpus reads a corpus of rated puzzles, as `sudoku generate` and
// `sudoku import` make it, and exports it.
//
// Reading never changes the corpus, and may go on while a run adds to it.
package corpus

import (
	"context"
	"iter"

	"example.com/ninefold/internal/publish/export"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/sqlitefile"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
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

	// Family is the ID of the puzzle's first ancestor, or its own if it has none.
	Family grid.ID
	// SimpleTechnique is the id of the hardest technique on the simple path, such
	// as "skyscraper". It is empty for a row that `sudoku rerate` has yet to tag.
	SimpleTechnique string

	tags  paths.Tags
	extra string
}

// SimpleTechniques yields the id of each technique on the simple path, from the
// easiest, with its number of steps.
func (p *Puzzle) SimpleTechniques() iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for technique, steps := range schema.SimpleCounts(&p.tags) {
			if !yield(technique.String(), steps) {
				return
			}
		}
	}
}

// Extra yields the name and the value of each other column of the table that
// the puzzle was imported from.
func (p *Puzzle) Extra() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for field := range schema.ExtraFields(p.extra) {
			if !yield(field.Name, field.Value) {
				return
			}
		}
	}
}

func newPuzzle(row *schema.Row) Puzzle {
	p := Puzzle{
		ID: row.ID, Puzzle: *row.Puzzle.Givens.Classic(), Solution: *row.Solution.Classic(), Symmetry: row.Symmetry,
		Rating: row.Rating, RaterVersion: row.RaterVersion, Run: row.Run,
		Family: row.FamilyID(), tags: row.Tags, extra: row.Extra,
	}
	if row.Tagged() {
		p.SimpleTechnique = row.Tags.Hardest.String()
	}
	return p
}

// A Filter selects the puzzles that meet all its conditions. A zero field is no
// condition, so the zero Filter selects every puzzle.
type Filter struct {
	Bands              []rating.Band // any of these
	MinER, MaxER       rating.Score
	Techniques         []rating.Technique // the rated path uses all of these
	MinClues, MaxClues int
	Symmetries         []grid.Symmetry // any of these
	Runs               []int64         // any of these

	// Limit takes at most so many, spread over the bands as evenly as the
	// corpus allows, and the oldest of each band.
	Limit int

	MinEffort, MaxEffort int // seconds
	// SimpleTechniques are the ids of techniques that the simple path all uses.
	SimpleTechniques []string
}

func (f Filter) stored() (store.Filter, error) {
	stored := store.Filter{
		Bands: f.Bands, MinER: f.MinER, MaxER: f.MaxER, Techniques: f.Techniques,
		MinClues: f.MinClues, MaxClues: f.MaxClues, Symmetries: f.Symmetries, Runs: f.Runs,
		Limit: f.Limit, MinEffort: f.MinEffort, MaxEffort: f.MaxEffort,
	}
	for _, id := range f.SimpleTechniques {
		technique, err := catalog.Parse(id)
		if err != nil {
			return store.Filter{}, err
		}
		stored.SimpleTechniques = append(stored.SimpleTechniques, technique)
	}
	return stored, nil
}

// A Corpus is a corpus file open for reading. It is safe for concurrent use.
type Corpus struct{ store *store.Store }

// Open opens a corpus, or an SQLite export of one, of any released version. It
// needs no right to write.
// A missing file gives an error that wraps [io/fs.ErrNotExist].
func Open(ctx context.Context, path string) (*Corpus, error) {
	s, err := store.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	return &Corpus{store: s}, nil
}

// Close releases the file.
func (c *Corpus) Close() error { return c.store.Close() }

// Count returns the number of puzzles that a filter selects.
func (c *Corpus) Count(ctx context.Context, filter Filter) (int, error) {
	stored, err := filter.stored()
	if err != nil {
		return 0, err
	}
	return c.store.Count(ctx, stored)
}

// Puzzles yields the puzzles that a filter selects, oldest first, a page at a
// time. It leaves out those that are added after it starts. An error is the last
// thing yielded.
func (c *Corpus) Puzzles(ctx context.Context, filter Filter) iter.Seq2[Puzzle, error] {
	return func(yield func(Puzzle, error) bool) {
		stored, err := filter.stored()
		if err != nil {
			yield(Puzzle{}, err)
			return
		}
		for row, err := range c.store.Puzzles(ctx, stored) {
			if !yield(newPuzzle(&row), err) || err != nil {
				return
			}
		}
	}
}

// Export writes the puzzles that a filter selects to a file, and returns how
// many there were. The extension gives the format: .parquet, .db, .csv, .jsonl,
// .txt or .pdf. The file is replaced whole or not at all. It may be an earlier
// export, but no working corpus or other database.
func (c *Corpus) Export(ctx context.Context, path string, filter Filter) (int, error) {
	stored, err := filter.stored()
	if err != nil {
		return 0, err
	}
	files, err := export.Write(ctx, c.store, path, export.Options{Filter: stored})
	if err != nil {
		return 0, err
	}
	return files[0].Puzzles, nil
}
