// Package corpus reads a corpus of rated puzzles, as `sudoku generate` and
// `sudoku import` make it, and exports it.
//
// Reading never changes the corpus, and may go on while a run adds to it.
package corpus

import (
	"context"
	"errors"
	"iter"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/publish/export"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/sqlitefile"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// Errors that name a file wrap these to say why it was refused.
var (
	ErrNotCorpus = sqlitefile.ErrForeign // it is some other kind of file
	ErrDamaged   = sqlitefile.ErrDamaged // it is cut short, or a page or a row is malformed
	ErrNewer     = sqlitefile.ErrNewer   // its format is of a later release
)

// A Puzzle is a classic puzzle of a corpus.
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

	details
}

// An Entry is a puzzle of any kind in a corpus. Its fields are those of a [Puzzle].
type Entry struct {
	ID       grid.ID
	Puzzle   puzzle.Puzzle // with its rules
	Solution puzzle.Grid
	Symmetry grid.Symmetry
	Band     rating.Band   // of the rating, or for a variant of the simple path
	Rating   rating.Rating // zero for a variant
	Run      int64

	Family          grid.ID
	SimpleTechnique string

	details
}

type details struct {
	tags  paths.Tags
	extra string
}

// SimpleTechniques yields the id of each technique on the simple path, from the
// easiest, with its number of steps.
func (p *details) SimpleTechniques() iter.Seq2[string, int] {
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
func (p *details) Extra() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for field := range schema.ExtraFields(p.extra) {
			if !yield(field.Name, field.Value) {
				return
			}
		}
	}
}

func hardest(row *schema.Row) string {
	if !row.Tagged() {
		return ""
	}
	return row.Tags.Hardest.String()
}

func newPuzzle(row *schema.Row) Puzzle {
	return Puzzle{
		ID: row.ID, Puzzle: *row.Puzzle.Givens.Classic(), Solution: *row.Solution.Classic(), Symmetry: row.Symmetry,
		Rating: row.Rating, RaterVersion: row.RaterVersion, Run: row.Run,
		Family: row.FamilyID(), SimpleTechnique: hardest(row), details: details{tags: row.Tags, extra: row.Extra},
	}
}

func newEntry(row *schema.Row) Entry {
	return Entry{
		ID: row.ID, Puzzle: row.Puzzle, Solution: row.Solution, Symmetry: row.Symmetry,
		Band: row.Band(), Rating: row.Rating, Run: row.Run,
		Family: row.FamilyID(), SimpleTechnique: hardest(row), details: details{tags: row.Tags, extra: row.Extra},
	}
}

// A Filter selects the puzzles that meet all its conditions. A zero field is no
// condition, so the zero Filter selects every classic puzzle.
type Filter struct {
	Bands              []rating.Band // any of these
	MinER, MaxER       rating.Score
	Techniques         []rating.Technique // the rated path uses all of these
	MinClues, MaxClues int
	Symmetries         []grid.Symmetry // any of these
	Runs               []int64         // any of these

	// Limit takes at most so many, spread over the kinds and bands as evenly as
	// the corpus allows, and the oldest of each.
	Limit int

	MinEffort, MaxEffort int // seconds
	// SimpleTechniques are the ids of techniques that the simple path all uses.
	SimpleTechniques []string
	// Hardest is the id of the simple path's hardest technique, or a stretch of the
	// catalogue that it lies in, such as "naked-pair..x-wing".
	Hardest string

	Kinds   []puzzle.Kind // any of these; if there are none, classic
	AnyKind bool
}

func (f Filter) stored() (store.Filter, error) {
	stored := store.Filter{Runs: f.Runs, Limit: f.Limit, Order: order.Order{
		Kinds: f.Kinds, AnyKind: f.AnyKind, Bands: f.Bands, MinER: f.MinER, MaxER: f.MaxER, Techniques: f.Techniques,
		MinClues: f.MinClues, MaxClues: f.MaxClues, Symmetries: f.Symmetries, MinEffort: f.MinEffort, MaxEffort: f.MaxEffort,
	}}
	if f.Hardest != "" {
		if err := stored.Set("hardest", f.Hardest); err != nil {
			return store.Filter{}, err
		}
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

// Kinds returns the number of puzzles of each kind that the corpus has.
func (c *Corpus) Kinds(ctx context.Context) (map[puzzle.Kind]int, error) {
	census, err := c.store.Census(ctx)
	counts := map[puzzle.Kind]int{}
	for kind := range census {
		counts[kind] = census.Of(kind)
	}
	return counts, err
}

// Puzzles yields the classic puzzles that a filter selects, oldest first, a page at
// a time. It leaves out those that are added after it starts. An error is the last
// thing yielded. A filter that takes other kinds is an error: see [Corpus.Entries].
func (c *Corpus) Puzzles(ctx context.Context, filter Filter) iter.Seq2[Puzzle, error] {
	stored, err := filter.stored()
	if err == nil && !stored.Classic() {
		err = errors.New("corpus: a Puzzle is classic; use Entries for other kinds")
	}
	return each(c.store.Puzzles(ctx, stored), err, newPuzzle)
}

// Entries is [Corpus.Puzzles] for a filter of any kinds.
func (c *Corpus) Entries(ctx context.Context, filter Filter) iter.Seq2[Entry, error] {
	stored, err := filter.stored()
	return each(c.store.Puzzles(ctx, stored), err, newEntry)
}

// each yields what convert makes of rows, or only the refusal if that is not nil.
func each[T any](rows iter.Seq2[schema.Row, error], refusal error, convert func(*schema.Row) T) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var none T
		if refusal != nil {
			yield(none, refusal)
			return
		}
		for row, err := range rows {
			if err != nil {
				yield(none, err)
				return
			}
			if !yield(convert(&row), nil) {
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
